"""Goalkeepers against post-shot xG. Penalties are counted apart."""

import polars as pl

from analytics.metrics.definition import Metric, Sum, group, total_of
from analytics.metrics.sources import SHOTS, TURNED, Source, Tables


def _shots_faced(tables: Tables) -> pl.LazyFrame:
    """Shots on target, each as the keeper's. `shooter_id` is who took it."""
    on_target = tables.rows(SHOTS).filter("on_target")
    return on_target.with_columns(**TURNED, player_id="keeper_id", shooter_id="player_id")


SHOTS_FACED = Source(_shots_faced, ("shot_outcomes",), has_set_pieces=True)
IS_PENALTY = pl.col("situation").eq_missing("penalty")
_PREVENTED = pl.col("post_shot_xg") - pl.col("goal")

_faced = Sum("post_shot_xg_faced", SHOTS_FACED, ~IS_PENALTY, pl.col("post_shot_xg"))
_prevented = Sum("goals_prevented", SHOTS_FACED, ~IS_PENALTY, _PREVENTED)
_at_penalties = Sum("penalty_goals_prevented", SHOTS_FACED, IS_PENALTY, _PREVENTED)

METRICS = group(
    "Goalkeeping",
    total_of(
        _prevented,
        "Goals prevented",
        "Goals that an average keeper lets in from the same shots on target, less those let in. Without penalties.",
        unit="goals",
        digits=1,
        signed=True,
    ),
    total_of(
        _faced,
        "Post-shot xG faced",
        "Goals that an average keeper lets in from the shots on target that this one faced. Without penalties.",
        unit="goals",
        digits=1,
        good=None,
    ),
    Metric(
        "prevented_share",
        "Share prevented",
        "Goals prevented as a share of the post-shot xG faced, so that a busy keeper and an idle one compare.",
        _prevented,
        _faced,
        percent=True,
        signed=True,
    ),
    total_of(
        _at_penalties,
        "Penalty goals prevented",
        "Goals that an average keeper lets in from as many penalties on target, less those let in.",
        unit="goals",
        digits=1,
        signed=True,
    ),
)
