"""Making chances for others."""

import polars as pl

from analytics.metrics.definition import Sum, group, total_of
from analytics.metrics.sources import PASSES

IS_KEY_PASS = pl.col("key_pass")

METRICS = group(
    "Creating",
    total_of(Sum("assists", PASSES, pl.col("assist")), "Assists", "Passes that the provider credits with a goal."),
    total_of(Sum("key_passes", PASSES, IS_KEY_PASS), "Key passes", "Completed passes that set up a team-mate's shot."),
    total_of(
        Sum("xa", PASSES, IS_KEY_PASS, pl.col("outcome")),
        "xA",
        "Expected assists: the xG of the shots that the player's key passes set up.",
        unit="goals",
        digits=1,
    ),
)
