"""How much a player passes, how safely, and where to."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, Sum, group, share, total_of
from analytics.metrics.sources import OPEN_PLAY_PASSES, PASSES

PROGRESSIVE = 0.25  # The share of the distance to goal that a progressive pass gains.
LONG_PASS = 30.0  # Metres.
SWITCH = 36.6  # Metres across the pitch, which is the usual 40 yards.

_END = (pitch.END_X, pitch.END_Y)
GAINED = pitch.goal_distance() - pitch.goal_distance(*_END)  # Metres closer to goal.
ENTERS_BOX = pitch.in_box(*_END) & ~pitch.in_box()
ENTERS_FINAL_THIRD = (pitch.END_X >= pitch.FINAL_THIRD) & (pitch.X < pitch.FINAL_THIRD)

COMPLETED, EXPECTED = pl.col("completed"), pl.col("expected_completion")
_ARRIVED_IN_PLAY = COMPLETED & ~pl.col("set_piece")
IS_PROGRESSIVE = _ARRIVED_IN_PLAY & (pitch.goal_distance(*_END) <= (1 - PROGRESSIVE) * pitch.goal_distance())
IS_INTO_BOX = _ARRIVED_IN_PLAY & ENTERS_BOX
IS_LONG = pitch.distance(pitch.X, pitch.Y, *_END) >= LONG_PASS
IS_CROSS = pl.col("kind") == "cross"

passes = Sum("passes", PASSES)
completed = Sum("completed_passes", PASSES, COMPLETED)
placed = Sum("placed_passes", OPEN_PLAY_PASSES, pitch.X.is_not_null())
judged = Sum("judged_passes", PASSES, EXPECTED.is_not_null())
long_passes = Sum("long_passes", OPEN_PLAY_PASSES, IS_LONG)
crosses = Sum("crosses", OPEN_PLAY_PASSES, IS_CROSS)
completed_crosses = Sum("completed_crosses", OPEN_PLAY_PASSES, IS_CROSS & COMPLETED)


def _place(name: str, label: str, help: str, of: pl.Expr, signed: bool = False) -> Metric:
    where = Sum(name, OPEN_PLAY_PASSES, of=of)
    return Metric(name, label, help, where, placed, good=None, unit="metres", signed=signed)


METRICS = group(
    "Passing",
    total_of(passes, "Passes", "Passes attempted.", rate_digits=1),
    total_of(completed, "Completed passes", "Passes that reached a team-mate.", rate_digits=1),
    share("completion", "Completed", "The share of passes that reached a team-mate.", completed, passes),
    share(
        "expected_completion",
        "Expected completion",
        "How often passes of the same kind, place and direction arrive. It is low for a player who takes risks.",
        Sum("expected_completed", PASSES, EXPECTED.is_not_null(), EXPECTED),
        judged,
        good=None,
    ),
    share(
        "completion_above_expected",
        "Completed above expected",
        "Completion, less that of passes of the same kind, place and direction.",
        Sum("completed_above_expected", PASSES, EXPECTED.is_not_null(), COMPLETED - EXPECTED),
        judged,
        digits=1,
        signed=True,
    ),
    share(
        "pressed_completion",
        "Completed under pressure",
        "The share of passes that arrived while an opponent was closing the player down.",
        Sum("pressed_completed", PASSES, pl.col("pressed") & COMPLETED, needs=("pressed",)),
        Sum("pressed_passes", PASSES, pl.col("pressed"), needs=("pressed",)),
    ),
    total_of(
        Sum("progressive_passes", OPEN_PLAY_PASSES, IS_PROGRESSIVE),
        "Progressive passes",
        "Completed open-play passes that get a quarter closer to goal. FBref and Wyscout ask for fixed distances.",
    ),
    total_of(
        Sum("passing_gain", OPEN_PLAY_PASSES, COMPLETED & (GAINED > 0), GAINED),
        "Metres passed forward",
        "How much closer to goal the completed open-play passes took the ball. Backward ones count as 0.",
        unit="metres",
        rate_digits=0,
    ),
    total_of(
        Sum("passes_into_final_third", OPEN_PLAY_PASSES, COMPLETED & ENTERS_FINAL_THIRD),
        "Passes into the final third",
        "Completed open-play passes into the final third from outside.",
    ),
    total_of(
        Sum("passes_into_box", OPEN_PLAY_PASSES, IS_INTO_BOX),
        "Passes into the box",
        "Completed open-play passes into the box from outside.",
    ),
    total_of(
        Sum("switches", OPEN_PLAY_PASSES, COMPLETED & ((pitch.END_Y - pitch.Y).abs() >= SWITCH) & ~IS_CROSS),
        "Switches",
        "Completed open-play passes that go 40 yards across the pitch, other than crosses.",
    ),
    total_of(long_passes, "Long passes", "Open-play passes of 30 metres or more."),
    share(
        "long_completion",
        "Long passes completed",
        "The share of open-play passes of 30 metres or more that arrived.",
        Sum("completed_long_passes", OPEN_PLAY_PASSES, IS_LONG & COMPLETED),
        long_passes,
    ),
    total_of(crosses, "Crosses", "Crosses tried in open play."),
    total_of(completed_crosses, "Completed crosses", "Open-play crosses that reached a team-mate."),
    share("cross_completion", "Cross accuracy", "The share of crosses that arrived.", completed_crosses, crosses),
    _place("pass_depth", "Passes from", "How far from the own goal line the average open-play pass starts.", pitch.X),
    _place("pass_width", "Width", "How far from the middle the average open-play pass starts.", pitch.off_centre()),
    _place(
        "pass_side",
        "Side",
        "How far to the left of the middle the average open-play pass starts. The right is negative.",
        pitch.Y - pitch.MIDDLE,
        signed=True,
    ),
)
