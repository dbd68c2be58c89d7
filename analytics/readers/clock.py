"""Times that cannot be right, mended and noted for the import report."""

import polars as pl

from analytics.errors import TouchlineError

EARLIEST = -1800.0  # Seconds. A change at half-time can be stamped before its period starts.
LONGEST_PERIOD = 3 * 3600.0
STRAY_SECONDS = 60.0  # An event this far from those around it is out of order, not just loosely timed.
SECONDS = pl.col("seconds")


def with_possible_times(events: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """The events less those at no time in any period, and a note for each match that lost some."""
    possible = SECONDS.is_between(EARLIEST, LONGEST_PERIOD).fill_null(False)
    lost = events.filter(~possible)
    if lost.is_empty():
        return events, {}
    if lost.height > events.height / 2:
        event_id, seconds = lost.select("event_id", "seconds").row(0)
        raise TouchlineError(f"its times are not seconds into a period: event {event_id} is at {seconds}")
    return events.filter(possible), _notes(lost, "without a possible time left out")


def on_one_clock(events: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """For events whose order is surer than their times: one that steps back, or leaps ahead, takes the time before."""
    period = ("match_id", "period")
    # Times in order are never past the median of those that follow, however long a stoppage is.
    following = SECONDS.reverse().rolling_median(11, min_samples=3).reverse().over(period)
    leaps = (SECONDS - following > STRAY_SECONDS) | (SECONDS > LONGEST_PERIOD)
    timed = events.with_columns(stamped=SECONDS, seconds=pl.when(leaps).then(0).otherwise(SECONDS)).with_columns(
        SECONDS.cum_max().over(period)
    )
    strays = timed.filter((SECONDS - pl.col("stamped")).abs() > STRAY_SECONDS)
    return timed.drop("stamped"), _notes(strays, "out of order and retimed")


def _notes(events: pl.DataFrame, what: str) -> dict[str, str]:
    counts = events.group_by("match_id").len().iter_rows()
    return {str(match_id): f"{count} event{'s' * (count > 1)} {what}" for match_id, count in counts}
