"""Shots, and what came of them."""

import polars as pl

from analytics.metrics.definition import Sum, group, total_of
from analytics.metrics.sources import GOALS, SHOTS

XG = pl.col("xg")
NO_PENALTY = pl.col("restart").ne_missing("penalty")

shots = Sum("shots", SHOTS)
xg = Sum("xg", SHOTS, of=XG)
xg_player = Sum("xg_player", SHOTS, of=pl.col("xg_player"))
non_penalty_xg = Sum("non_penalty_xg", SHOTS, NO_PENALTY, XG)

METRICS = group(
    "Shooting",
    total_of(Sum("goals", GOALS, pl.col("goal")), "Goals", "Goals, penalties included."),
    total_of(shots, "Shots", "Shots, blocked ones and penalties included."),
    total_of(xg, "xG", "Expected goals: what an average player scores from these shots.", unit="goals", digits=1),
    total_of(non_penalty_xg, "Non-penalty xG", "Expected goals without penalties.", unit="goals", digits=1),
    total_of(
        xg_player, "xG, own shooters", "What shooters of this quality score from these shots.", unit="goals", digits=1
    ),
)
