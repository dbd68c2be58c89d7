import polars as pl
import pytest

from analytics.models.styles.profile import HABITS
from analytics.queries import styles, team_likeness
from analytics.queries.actions import find


@pytest.fixture(scope="module")
def teams(demo):
    return team_likeness.styled(demo, 6)


def team_with(**z):
    return {f"z_{name}": z.get(name) for name in HABITS}


def test_six_clusters_are_those_of_the_export(demo, teams):
    assert teams.select("cluster", "style", "firmness").equals(
        demo.table("styles").select("cluster", "style", "firmness")
    )
    assert team_likeness.styled(demo, 3)["cluster"].n_unique() == 3


def test_the_nearest_team_has_the_same_planted_style(teams, league):
    for team in teams.iter_rows(named=True):
        nearest = team_likeness.alike(teams, team, 3)
        assert league[1].styles[nearest["team_id"][0]] == league[1].styles[team["team_id"]]
        assert team["row"] not in nearest["row"] and nearest["gap"].is_sorted()


def test_a_distance_of_one_is_that_of_two_teams_at_random(teams):
    gaps = pl.concat(styles.nearest_teams(teams, team, teams.height)["gap"] for team in teams.iter_rows(named=True))
    assert (gaps**2).sum() / teams.height**2 == pytest.approx(1)


def test_a_shared_habit_stands_out_in_both_and_in_the_same_way():
    one = team_with(move_length=2, crosses=-1, width=2, height=3, directness=1)
    other = team_with(move_length=0.8, crosses=-1.5, width=-2, height=0.2)
    assert team_likeness.shared_habits(one, other) == ["crosses", "move_length"]


def test_the_long_ball_teams_are_said_to_share_long_passes(teams):
    team = teams.sort("long_balls").row(-1, named=True)
    other = team_likeness.alike(teams, team, 1).row(0, named=True)
    assert "long_balls" in team_likeness.shared_habits(team, other)
    first = team_likeness.shared_habits(team, other)[0]
    assert HABITS[first].shown.format(other[first]) in team_likeness.why_alike(teams, team, other).splitlines()[0]


@pytest.mark.parametrize(("firmness", "word"), [(1.0, "**Firm:"), (0.7, "**Fairly firm:"), (0.4, "**Borderline:")])
def test_firmness_is_put_in_words(teams, firmness, word):
    said = team_likeness.firmness_in_words(teams, teams.row(0, named=True) | {"firmness": firmness})
    assert said.startswith(word) and f"**{firmness:.0%}**" in said


def test_a_typical_move_leads_to_a_real_pass_by_a_team_of_the_cluster(demo, teams):
    moves = team_likeness.typical_moves(demo, 6, 1)
    assert moves.height == 3 and moves["as_often"].min() > 1
    for move in moves.iter_rows(named=True):
        last = find(demo, "passes", move["key"]).row(0, named=True)
        assert last["team_id"] in teams.filter(cluster=1)["team_id"]
        assert last["end_x"] == pytest.approx(move["x"][-1], abs=0.01)


def test_the_elbow_falls_as_clusters_are_added(demo):
    choices = styles.choice_of_clusters(demo.table("style_clusters"))
    assert choices["clusters"].to_list() == list(range(2, 11)) and choices["within"].is_sorted(descending=True)


def test_a_team_in_two_seasons_is_named_with_each():
    rows = pl.DataFrame({"team": ["A", "A", "A", "B"], "season": ["1", "2", "2", "1"], "competition": list("LLCL")})
    assert styles.labelled(rows)["label"].to_list() == ["A 1", "A 2 L", "A 2 C", "B"]
