"""How much a player passes, how safely, and where to."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, Sum, group, share, total_of
from analytics.metrics.sources import OPEN_PLAY_PASSES, PASSES

PROGRESSIVE = 0.25  # The share of the distance to goal that a progressive pass gains.
LONG_PASS = 30.0  # Metres.

COMPLETED = pl.col("completed")
_END, _ARRIVED_IN_PLAY = (pitch.END_X, pitch.END_Y), COMPLETED & ~pl.col("set_piece")
IS_PROGRESSIVE = _ARRIVED_IN_PLAY & (pitch.goal_distance(*_END) <= (1 - PROGRESSIVE) * pitch.goal_distance())
IS_INTO_BOX = _ARRIVED_IN_PLAY & pitch.in_box(*_END) & ~pitch.in_box()
IS_LONG = pitch.distance(pitch.X, pitch.Y, *_END) >= LONG_PASS

passes = Sum("passes", PASSES)
completed = Sum("completed_passes", PASSES, COMPLETED)
placed = Sum("placed_passes", OPEN_PLAY_PASSES, pitch.X.is_not_null())

METRICS = group(
    "Passing",
    total_of(passes, "Passes", "Passes attempted.", rate_digits=1),
    total_of(completed, "Completed passes", "Passes that reached a team-mate.", rate_digits=1),
    share("completion", "Completed", "The share of passes that reached a team-mate.", completed, passes),
    total_of(
        Sum("progressive_passes", OPEN_PLAY_PASSES, IS_PROGRESSIVE),
        "Progressive passes",
        "Completed open-play passes that get a quarter closer to goal.",
    ),
    total_of(
        Sum("passes_into_box", OPEN_PLAY_PASSES, IS_INTO_BOX),
        "Passes into the box",
        "Completed open-play passes into the box from outside.",
    ),
    total_of(Sum("long_passes", OPEN_PLAY_PASSES, IS_LONG), "Long passes", "Open-play passes of 30 metres or more."),
    total_of(Sum("crosses", OPEN_PLAY_PASSES, pl.col("kind") == "cross"), "Crosses", "Crosses tried in open play."),
    Metric(
        "pass_depth",
        "Passes from",
        "How far from the own goal line the average open-play pass is played.",
        Sum("pass_depth", OPEN_PLAY_PASSES, of=pitch.X),
        placed,
        good=None,
        unit="metres",
    ),
    Metric(
        "pass_width",
        "Width",
        "How far from the middle of the pitch the average open-play pass is played.",
        Sum("pass_width", OPEN_PLAY_PASSES, of=pitch.off_centre()),
        placed,
        good=None,
        unit="metres",
    ),
)
