"""Contests for the ball."""

import polars as pl

from analytics.metrics.definition import Sum, group, total_of
from analytics.metrics.sources import EVENTS

KIND = pl.col("kind")

METRICS = group(
    "Duels",
    total_of(Sum("take_ons", EVENTS, KIND.is_in(["take_on", "dribble"])), "Take-ons", "Duels with the ball."),
    total_of(Sum("aerials", EVENTS, KIND == "aerial"), "Aerial duels", "Duels in the air, won or lost."),
    total_of(
        Sum("challenges", EVENTS, (KIND == "tackle") | pl.col("interception")),
        "Challenges",
        "Tackles tried, and interceptions.",
    ),
)
