"""Times that cannot be right, mended and noted for the import report."""

from collections.abc import Iterable, Mapping

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import PERIOD_START_MINUTE, SHOOT_OUT
from analytics.wording import counted

EARLIEST = -1800.0  # Seconds. A change at half-time can be stamped before its period starts.
LONGEST_PERIOD = 3 * 3600.0
STRAY_SECONDS = 60.0  # An event this far from those around it is out of order, not just loosely timed.
SHORT_HALF = 44  # Minutes. A full half's last event comes later.
ROUND_MINUTES = 5  # Periods are planned in steps of this.
MOST_ADDED = 10  # Minutes of stoppage time in a short period.
NO_TIME = "without a possible period and time"
SECONDS = pl.col("seconds")


def with_possible_times(events: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, str]]:
    """The events that lie in a period, those that do not, and a note for each match with a goal among the latter.

    Such a goal stays, at the time of the event before it in the file.
    """
    in_time = SECONDS.is_between(EARLIEST, LONGEST_PERIOD).fill_null(False)
    possible = in_time & pl.col("period").is_between(1, SHOOT_OUT).fill_null(False)
    if events.select(possible.all()).item():
        return events, events.clear(), {}
    if (untimed := events.filter(~in_time, pl.col("period").is_not_null())).height > events.height / 2:
        event_id, seconds = untimed.select("event_id", "seconds").row(0)
        raise TouchlineError(f"its times are not seconds into a period: event {event_id} is at {seconds}")
    nearest = pl.when("possible").then(pl.col("period", "seconds")).forward_fill().backward_fill().over("match_id")
    marked = events.with_columns(possible=possible).with_columns(nearest)
    stays = pl.col("possible") | ((pl.col("goal") | pl.col("own_goal")) & SECONDS.is_not_null())
    notes = _notes(marked.filter(stays, ~pl.col("possible")), "goal", f"{NO_TIME} took that of the event before")
    return marked.filter(stays).drop("possible"), marked.filter(~stays).drop("possible"), notes


def short_period_starts(lengths: Mapping[int, float]) -> dict[int, int] | None:
    """The minute at which each period begins on a clock that runs on, if both halves are short. Lengths are seconds."""
    if not {1, 2} <= lengths.keys() or max(lengths[1], lengths[2]) >= SHORT_HALF * 60:
        return None

    def planned(*periods: int) -> int:
        shortest = min(lengths.get(period, LONGEST_PERIOD) for period in periods) / 60
        return int(shortest + 1) // ROUND_MINUTES * ROUND_MINUTES  # The last event can precede the whistle.

    half = planned(1, 2)
    starts = {1: 0, 2: half, 3: 2 * half, 4: 2 * half + planned(3, 4)}
    return {period: starts[period] for period in lengths}


def period_starts(moments: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The minute at which each period begins on a feed's running clock, from its events' periods and minutes.

    After short halves, that is earlier than usual: a round minute, near the end of the period before.
    """
    minutes: dict[int, set[int]] = {period: set() for period in PERIOD_START_MINUTE}
    for period, minute in moments:
        minutes.get(period, set()).add(minute)
    starts = dict(PERIOD_START_MINUTE)
    for period in range(2, SHOOT_OUT):
        if minutes[period] and minutes[period - 1]:
            first = min(minutes[period]) // ROUND_MINUTES * ROUND_MINUTES
            if max(minutes[period - 1]) - MOST_ADDED < first < starts[period]:
                starts[period] = first
    return starts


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
    return timed.drop("stamped"), _notes(strays, "event", "out of order and retimed")


def _notes(events: pl.DataFrame, noun: str, what: str) -> dict[str, str]:
    counts = events.group_by("match_id").len().iter_rows()
    return {str(match_id): f"{counted(count, noun)} {what}" for match_id, count in counts}
