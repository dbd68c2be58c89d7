"""The clock as people read it, on which the second half starts where the first was planned to end."""

import polars as pl

FULL_HALF, FULL_EXTRA_HALF, SHORT_EXTRA_HALF = 45, 15, 10  # Minutes.
SHORTEST_HALF, HALVES_DIFFER = 19, 5  # Minutes. Two short halves of much the same length are a youth match.
ROUND_MINUTES = 5  # Periods are planned in steps of this.

_HALVES = pl.col("length").filter(pl.col("period") <= 2) / 60
_ARE_SHORT = (_HALVES.len() == 2) & (_HALVES.min() >= SHORTEST_HALF) & (_HALVES.max() < FULL_HALF - 1)
# Over one match's `period_lengths`: the planned minutes of its halves, if they were short.
SHORT_HALF = pl.when(_ARE_SHORT & (_HALVES.max() - _HALVES.min() <= HALVES_DIFFER)).then(
    (_HALVES.min() + 1).cast(pl.Int64) // ROUND_MINUTES * ROUND_MINUTES  # The last event can precede the whistle.
)


def start_minute(period: pl.Expr, half: pl.Expr) -> pl.Expr:
    """The minute at which a period begins, in a match whose halves last `half` minutes."""
    extra = pl.when(half < FULL_HALF).then(SHORT_EXTRA_HALF).otherwise(FULL_EXTRA_HALF)
    period = period.cast(pl.Int64)
    return (period - 1).clip(0, 2) * half + (period - 3).clip(0, 2) * extra


def start_minutes(half: int) -> dict[int, int]:
    """`start_minute` by period, the shoot-out included."""
    periods = pl.select(period=pl.int_range(1, 6))
    return dict(periods.with_columns(start=start_minute(pl.col("period"), pl.lit(half))).iter_rows())
