"""Getting on the ball."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Sum, group, total_of
from analytics.metrics.players.passing import COMPLETED, IS_LONG, IS_PROGRESSIVE
from analytics.metrics.sources import EVENTS, OPEN_PLAY_PASSES, Source, Tables

IS_TOUCH = (
    pl.col("type").is_in(["pass", "shot", "touch", "clearance"]) | pl.col("kind").eq_missing("dribble")
) & ~pl.col("minor")


def _receptions(tables: Tables) -> pl.LazyFrame:
    """Completed open-play passes, as their recipients'."""
    arrived = tables.rows(OPEN_PLAY_PASSES).filter(COMPLETED, pl.col("recipient_id").is_not_null())
    return arrived.with_columns(player_id="recipient_id")


RECEPTIONS = Source(_receptions, ("passes", "recipients"))
touches = Sum("touches", EVENTS, IS_TOUCH, needs=("passes",))

METRICS = group(
    "Receiving",
    total_of(touches, "Touches", "Passes, shots, dribbles, clearances and loose touches.", rate_digits=1),
    total_of(
        Sum("touches_in_box", EVENTS, IS_TOUCH & pitch.in_box() & pl.col("open_play"), needs=("passes",)),
        "Touches in the box",
        "Touches in the opponent's penalty area, without penalties.",
    ),
    total_of(Sum("passes_received", RECEPTIONS), "Passes received", "Open-play passes received.", rate_digits=1),
    total_of(
        Sum("progressive_received", RECEPTIONS, IS_PROGRESSIVE),
        "Progressive passes received",
        "Passes received that got a quarter closer to goal.",
    ),
    total_of(
        Sum("received_in_box", RECEPTIONS, pitch.in_box(pitch.END_X, pitch.END_Y)),
        "Received in the box",
        "Open-play passes received in the opponent's penalty area.",
    ),
    total_of(
        Sum("long_received", RECEPTIONS, IS_LONG),
        "Long passes received",
        "Open-play passes of 30 metres or more received.",
    ),
)
