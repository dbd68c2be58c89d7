"""Fouls and cards."""

import polars as pl

from analytics.metrics.definition import Sum, group, total_of
from analytics.metrics.players.defending import DEFENDING
from analytics.metrics.sources import EVENTS

METRICS = group(
    "Discipline",
    total_of(
        Sum("fouls", DEFENDING, pl.col("type") == "foul", needs=("fouls",)), "Fouls", "Fouls committed.", good="low"
    ),
    total_of(
        Sum("yellow_cards", EVENTS, pl.col("card").is_in(["yellow", "second_yellow"]), needs=("cards",)),
        "Yellow cards",
        "Yellow cards in the events, second ones included.",
        good="low",
    ),
    total_of(
        Sum("red_cards", EVENTS, pl.col("sent_off"), needs=("cards",)),
        "Red cards",
        "Dismissals in the events, be it for a second yellow.",
        good="low",
    ),
)
