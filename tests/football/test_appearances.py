import polars as pl
import pytest

from analytics.football.appearances import positions_played
from analytics.football.schema import PEOPLE, conform
from tests.incidents import events, pass_

TEAM = {
    "GK": ("goalkeeper", 8, 34),
    "LB": ("defender", 50, 60),
    "CB": ("defender", 34, 24),
    "RB": ("defender", 50, 8),
    "DM": ("midfielder", 50, 34),
    "CM": ("midfielder", 57, 42),
    "AM": ("midfielder", 66, 34),
    "LW": ("forward", 70, 47),
    "RW": ("midfielder", 66, 10),
    "ST": ("forward", 76, 34),
}


@pytest.mark.parametrize("roles_given", [True, False])
def test_positions_follow_from_where_players_act(roles_given):
    acted = events(*(pass_((x, y), player_id=name) for name, (_, x, y) in TEAM.items() for _ in range(10)))
    played = pl.DataFrame({"match_id": "m", "team_id": "A", "player_id": list(TEAM)})
    people = pl.DataFrame(
        {"player_id": list(TEAM), "role": [role if roles_given else None for role, _, _ in TEAM.values()]}
    )
    assert positions_played(played, acted, conform(people, PEOPLE))["position"].to_list() == list(TEAM)
