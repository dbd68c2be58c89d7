"""The models must find, in the events alone, what the simulation planted."""

import polars as pl
import pytest
from sklearn.metrics import adjusted_rand_score, log_loss

from analytics import player_metrics
from analytics.models.passing.methods import DEFAULT_METHOD


def over_both_seasons(demo):
    return demo.table("player_matches").group_by("player_id").agg(pl.col(pl.Float64, pl.Int64).sum())


def test_good_passers_top_the_ranking(demo, league):
    regulars = over_both_seasons(demo).filter(pl.col("minutes") >= 1500)
    best = regulars.sort(pl.col(f"value_{DEFAULT_METHOD}") / pl.col("minutes"), descending=True)["player_id"]
    planted = league[1].good_passers
    assert len(planted & set(best[: 2 * len(planted)])) >= 0.75 * len(planted)


def test_good_finishers_get_the_largest_lift_from_the_shooter_model(demo, league):
    lift = over_both_seasons(demo).sort(pl.col("xg_player") - pl.col("xg"), descending=True)["player_id"]
    planted = league[1].good_finishers
    assert len(planted & set(lift[: 2 * len(planted)])) >= 0.75 * len(planted)


@pytest.mark.parametrize(
    ("talent", "rating"),
    [("good_dribblers", "carrying"), ("good_defenders", "defending"), ("good_keepers", "goalkeeping")],
)
def test_each_planted_talent_tops_its_rating(demo, league, talent, rating):
    best = player_metrics(demo).sort(f"value_added_{rating}", descending=True, nulls_last=True)["player_id"]
    planted = getattr(league[1], talent)
    assert len(planted & set(best[: 2 * len(planted)])) >= 0.75 * len(planted)


def test_styles_are_recovered(demo, league):
    styles = demo.table("styles")
    assert adjusted_rand_score([league[1].styles[team] for team in styles["team_id"]], styles["cluster"]) > 0.9
    assert styles["style"].n_unique() == 6


def test_the_long_ball_style_is_named_and_drawn_as_such(demo):
    longest = demo.table("styles").sort("long_balls").row(-1, named=True)
    assert longest["style"].startswith(("Long ball", "Direct"))
    moves = demo.table("style_clusters").filter(clusters=6, cluster=longest["cluster"])["moves"][0]
    assert all(move["passes"] <= 3 and move["share"] > move["usual"] for move in moves)


def test_xg_beats_a_constant_and_adds_up_to_the_goals(demo):
    shots = demo.table("shots")
    constant = log_loss(shots["goal"], [shots["goal"].mean()] * shots.height)
    assert log_loss(shots["goal"], shots["xg_player"]) < log_loss(shots["goal"], shots["xg"]) < 0.88 * constant
    assert abs(shots["xg"].sum() - shots["goal"].sum()) < 2 * (shots["xg"] * (1 - shots["xg"])).sum() ** 0.5
