import polars as pl

from analytics.football.schema import LINEUPS, conform
from analytics.models.keeping import post_shot
from analytics.models.keeping.attempts import UNSETTLING, attempts
from tests.incidents import event, events, shot

SPELLS = [
    {"player_id": "first", "on_period": 1, "on_seconds": 0.0, "off_period": 2, "off_seconds": 600.0},
    {"player_id": "second", "on_period": 2, "on_seconds": 600.0},
]
KEEPERS = conform(pl.DataFrame([{"match_id": "m", "team_id": "B"} | spell for spell in SPELLS]), LINEUPS)


def faced(*rows, lineups=KEEPERS):
    game = events(*rows)
    shots = game.filter(type="shot").with_columns(xg=0.1)
    chances = shots.lazy().with_columns(**dict.fromkeys(UNSETTLING, pl.lit(None, pl.Float32)))
    table = attempts(game.lazy(), shots, chances, lineups, lineups.with_columns(position=pl.lit("GK")))
    return table.with_columns(post_shot.post_shot_xg(table, pl.read_parquet(post_shot.SHIPPED)))


def saved(**more):
    return shot((90, 34), shot_outcome="saved", **more)


def test_a_corner_is_harder_to_save_than_a_shot_at_the_keeper():
    rows = saved(goal_y=34.0, goal_z=1.2), saved(), saved(goal_y=37.2, goal_z=2.2), saved(goal_y=30.8, goal_z=2.2)
    straight, unplaced, left, right = faced(*rows)["post_shot_xg"]
    assert straight < unplaced < left == right


def test_only_shots_on_target_have_it():
    misses = [shot(shot_outcome=outcome) for outcome in ("blocked", "off_target", "post")]
    table = faced(*misses, saved(), shot(goal=True))
    assert table["on_target"].to_list() == [False, False, False, True, True]
    assert table["post_shot_xg"].is_not_null().equals(table["on_target"])


def test_what_is_said_of_goals_alone_is_not_used():
    goal = shot((90, 34), goal=True, shot_outcome="goal", goal_y=37.0, goal_z=2.0)
    assert faced(goal, shot())["on_target"].to_list() == [None, None]
    assert faced(goal, saved())["post_shot_xg"].n_unique() == 1


def test_the_keeper_is_whoever_was_on_the_pitch_or_else_made_the_save():
    table = faced(saved(), saved(period=2, seconds=30), saved(period=2, seconds=900), saved(team="B", period=2))
    assert table["keeper_id"].to_list() == ["first", "first", "second", None]
    stand_in = event("save", team="B", player_id="striker")
    assert faced(saved(), stand_in, lineups=KEEPERS.clear())["keeper_id"].item() == "striker"


def test_a_folds_goals_do_not_reach_its_own_model(demo):
    table = demo.table("attempts")
    own = table["fold"] == 2
    told = table.with_columns(pl.col("goal") ^ own)
    before, after = (post_shot.post_shot_xg(table, post_shot.learn(rows)) for rows in (table, told))
    assert before.filter(own).equals(after.filter(own))
    assert not before.filter(~own).equals(after.filter(~own))
