"""Shots, and what came of them."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, Sum, group, in_goals, share, total_of
from analytics.metrics.sources import GOALS, SHOTS

XG = pl.col("xg")
NO_PENALTY = pl.col("restart").ne_missing("penalty")
IS_ON_TARGET = pl.col("goal") | (pl.col("shot_outcome") == "saved")

shots = Sum("shots", SHOTS)
xg = Sum("xg", SHOTS, of=XG)
xg_player = Sum("xg_player", SHOTS, of=pl.col("xg_player"))
non_penalty_xg = Sum("non_penalty_xg", SHOTS, NO_PENALTY, XG)
non_penalty_shots = Sum("non_penalty_shots", SHOTS, NO_PENALTY)
placed = Sum("placed_shots", SHOTS, NO_PENALTY & XG.is_not_null())
on_target = Sum("shots_on_target", SHOTS, NO_PENALTY & IS_ON_TARGET, needs=("shot_outcomes",))

METRICS = group(
    "Shooting",
    total_of(Sum("goals", GOALS, pl.col("goal")), "Goals", "Goals, penalties included."),
    total_of(
        Sum("non_penalty_goals", GOALS, pl.col("goal") & NO_PENALTY), "Non-penalty goals", "Goals without penalties."
    ),
    total_of(shots, "Shots", "Shots, blocked ones and penalties included."),
    in_goals(xg, "xG", "Expected goals: what an average player scores from these shots."),
    in_goals(non_penalty_xg, "Non-penalty xG", "Expected goals without penalties."),
    in_goals(xg_player, "xG, own shooters", "What shooters of this quality score from these shots."),
    in_goals(
        Sum("goals_above_xg", SHOTS, NO_PENALTY, pl.col("goal") - XG),
        "Non-penalty goals − xG",
        "Goals beyond what an average player scores from the same shots, without penalties.",
        signed=True,
    ),
    Metric(
        "shot_quality",
        "Non-penalty xG/shot",
        "How good the average chance was, without penalties.",
        non_penalty_xg,
        placed,
        unit="goals",
        digits=2,
    ),
    total_of(on_target, "Shots on target", "Shots that scored or were saved, without penalties."),
    share(
        "shot_accuracy",
        "On target",
        "The share of shots that scored or were saved, without penalties.",
        on_target,
        non_penalty_shots,
    ),
    total_of(
        Sum("shots_in_box", SHOTS, NO_PENALTY & pitch.in_box()),
        "Shots in the box",
        "Shots from inside the penalty area, without penalties.",
    ),
    Metric(
        "shot_distance",
        "Shot distance",
        "How far from the middle of the goal the average shot is taken, without penalties.",
        Sum("shot_distance", SHOTS, NO_PENALTY, pitch.goal_distance()),
        placed,
        good="low",
        unit="metres",
        digits=1,
    ),
)
