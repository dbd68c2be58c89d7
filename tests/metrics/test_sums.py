import polars as pl
import pytest

from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.matches import matches
from analytics.metrics.totals import totals
from tests.incidents import event, pass_, shot
from tests.metrics.by_hand import of_player, of_team

ME = {"player_id": "me"}


def test_the_open_play_filter_takes_out_set_pieces_and_their_shots():
    play = (pass_(restart="corner", **ME), shot(situation="corner", xg=0.2, **ME), pass_(**ME), shot(xg=0.3, **ME))
    assert [of_player(name, *play) for name in ("passes", "xg")] == [2, 0.5]
    assert [of_player(name, *play, open_play=True) for name in ("passes", "xg")] == [1, 0.3]


def test_what_the_source_does_not_record_is_null_and_what_was_not_done_is_0():
    assert of_player("passes", shot(**ME), recorded=["shots"]) is None
    assert of_player("passes", shot(**ME), pass_()) == 0
    assert of_player("ecom", shot(**ME), pass_(value=None)) is None


def test_a_rate_counts_only_the_minutes_of_matches_that_can_say():
    played = pl.LazyFrame({"player_id": "me", "minutes": [90.0, 90.0, None], "passes": [30, None, 5]})
    table = totals(played, ["player_id"], [PLAYER_COLUMNS["passes"], PLAYER_COLUMNS["passes_90"]])
    assert table.row(0) == ("me", 35, 30.0)


def test_shots_without_a_place_are_not_worth_0_xg():
    unplaced = shot(at=(None, None), xg=None, **ME)
    assert of_player("xg", unplaced) is None
    assert of_player("xg", unplaced, shot(**ME)) == 0.1

    calendar = pl.DataFrame({"match_id": ["m"], "home_team_id": "A", "away_team_id": "B", "home_goals": 0})
    shots = pl.DataFrame({"match_id": ["m"], "team_id": "A", "attack_id": 1, "xg": None, "xg_player": None})
    table = matches(calendar.with_columns(away_goals=0), shots.cast({pl.Null: pl.Float64}))
    assert table.select("home_xg", "away_xg").row(0) == (None, 0.0)


def test_a_team_has_its_own_and_its_opponents_sums_at_each_state():
    play = (
        shot(xg=0.4, goal=True, seconds=600),  # The goal itself was scored at level.
        shot(xg=0.2, team="B", seconds=900),
        event("touch", own_goal=True, seconds=1800),
        shot(xg=0.1, seconds=2400),
    )
    assert of_team("xg", *play, state="level") == 0.5
    assert of_team("xg_against", *play, state="winning") == of_team("xg", *play, team_id="B", state="losing") == 0.2
    assert (of_team("goals", *play), of_team("goals_against", *play, state="winning")) == (1, 1)
    assert of_team("xg_per_match", *play, state="level") == pytest.approx(1.0)  # Half of the match was level.
