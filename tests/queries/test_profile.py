import polars as pl
import pytest

from analytics import player_metrics
from analytics.football.positions import POSITIONS
from analytics.metrics.catalogue import PLAYER_METRICS
from analytics.metrics.profiles import ALL_ROUND, PROFILES
from analytics.queries import goal_mouth, profile
from analytics.queries.scope import within
from tests.queries.views import prose, shown, tables


@pytest.fixture(scope="module")
def regulars(demo, scope):
    return player_metrics(demo, season=scope.season).filter(pl.col("minutes") >= 450).sort("minutes", "player_id")


def test_every_position_has_a_profile_of_metrics_that_have_a_good_end():
    assert PROFILES.keys() == POSITIONS.keys()
    for groups in (*PROFILES.values(), ALL_ROUND):
        names = [name for metrics in groups.values() for name in metrics]
        assert len(groups) == 3 and len(set(names)) == len(names)
        assert all(PLAYER_METRICS[name].good for name in names)


@pytest.mark.parametrize("position", ["GK", "CB", "ST"])
def test_a_profile_has_the_players_own_numbers_within_their_ranges(demo, scope, regulars, position):
    own = regulars.filter(position=position).row(-1, named=True)
    numbers, values = profile.profile(demo, scope, own["player_id"], position, "pva", False)
    assert numbers.height >= 4 and ("Goalkeeping" in values["category"]) == (position == "GK")
    for table in (numbers, values):
        assert table["value"].to_list() == pytest.approx([own[name] for name in table["metric"]])
        assert table.select(pl.col("value").is_between("low", "high").all()).item() and table["low"].count()
    assert values["value"][:-1].sum() == pytest.approx(own["value_added"], abs=1e-3)


def test_the_goal_mouth_adds_up_to_goals_prevented_and_is_seen_by_the_shooter(demo, scope, regulars):
    keeper = regulars.filter(position="GK").row(-1, named=True)
    faced = goal_mouth.shots_faced(demo, scope, keeper["player_id"])
    ninths = goal_mouth.by_ninth(faced)
    assert ninths["goals_prevented"].sum() == pytest.approx(keeper["goals_prevented"], abs=1e-5)
    assert ninths["shots"].sum() == faced.height
    top_left = (pl.col("goal_y") > 35.22) & (pl.col("goal_z") >= 1.627) & (pl.col("situation") != "penalty")
    counted = within(demo, "shots", scope, keeper_id=keeper["player_id"]).filter("on_target", top_left).collect().height
    assert goal_mouth.NINTHS["20"] == "High left" and ninths.filter(ninth="20")["shots"].item() == counted > 0


def test_the_page_suits_the_position_and_a_number_opens_its_actions(demo, regulars):
    keeper, striker = (regulars.filter(position=position).row(-1, named=True) for position in ("GK", "ST"))
    assert "The goal mouth" in prose(shown(demo, "player", player=keeper["player_id"], ninth="20"))
    assert "The goal mouth" not in prose(shown(demo, "player", player=striker["player_id"]))
    opened = shown(demo, "player", player=striker["player_id"], of=striker["player_id"], actions="non_penalty_goals_90")
    assert len(tables(opened)[0]["result"]) == striker["non_penalty_goals"] > 0
