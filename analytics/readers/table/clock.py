"""When each row happened, from a clock, a minute or seconds, with or without its period."""

import re
from datetime import datetime

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import PERIOD_START_MINUTE, SHOOT_OUT
from analytics.readers.table.words import PERIODS
from analytics.sheets.cells import Quantity, read_ids, read_numbers, read_texts
from analytics.sheets.sheet import Sheet, header_key

PERIOD = ("period", "periodid", "half", "matchperiod")
MINUTE = ("minute", "min", "minutes", "mins")
CLOCK = ("time", "clock", "matchtime", "gametime", "timestamp")
SECONDS = ("seconds", "timeseconds", "second", "sec", "secs", "eventsec", "times")
TIME = (*MINUTE, *CLOCK, *SECONDS)

LAST_MINUTE = 150
LONGEST_PERIOD = 70 * 60
STARTS = {period: 60 * minute for period, minute in PERIOD_START_MINUTE.items()}
DAY_ZERO = datetime(1899, 12, 31)  # A workbook's times of day come with this date.
STEP_BACK = 30  # Seconds. Rows that are tagged by hand can be a little out of order.

_CLOCK = re.compile(r"(?:(?P<stopped>\d{2,3})(?::00)?\+)?(?P<parts>\d{1,5}(?::\d\d?){0,2})(?:[.,](?P<fraction>\d+))?")
_AT, _PERIOD = pl.col("at"), pl.col("period")


def read_clock(sheet: Sheet) -> pl.DataFrame:
    """`period` if it is given, and `at`: seconds on whichever clock the table uses."""
    periods = read_ids(sheet, PERIOD)
    for word in (words := periods.drop_nulls().unique(maintain_order=True)):
        if header_key(word) not in PERIODS:
            raise sheet.fault(periods, word, "is not a period: 1 or 2, 3 or 4 in extra time, or 5 in a shoot-out")
    period = periods.replace_strict({w: int(PERIODS[header_key(w)]) for w in words}, default=None, return_dtype=pl.Int8)
    seconds = read_numbers(sheet, SECONDS, Quantity("a number of seconds", 0, 60 * LAST_MINUTE, "s"))
    table = pl.DataFrame({"period": period, "at": seconds, "on_match_clock": False})
    if (seconds > 60).any() or not any(key in sheet.headers for key in (*MINUTE, *CLOCK)):
        return table
    clock = read_texts(sheet, CLOCK)
    if clock.is_null().all() or (any(key in sheet.headers for key in MINUTE) and _is_kick_off(clock, sheet)):
        clock = read_texts(sheet, MINUTE)
    readings = _readings(sheet, clock, counted=seconds.is_null().all())
    at, added_to = (
        clock.replace_strict({text: both[n] for text, both in readings.items()}, default=None, return_dtype=pl.Float64)
        for n in (0, 1)
    )
    ended = added_to.replace_strict({start: n - 1 for n, start in STARTS.items() if n > 1}, default=None)
    if not clock.str.contains(":").any():
        at += seconds.fill_null(0)
    return table.with_columns(_PERIOD.fill_null(ended.cast(pl.Int8)), at=at, on_match_clock=True)


def _is_kick_off(clock: pl.Series, sheet: Sheet) -> bool:
    """Beside a column of minutes, `time` may be the time of day."""
    return clock.n_unique() < sheet.column(MINUTE).n_unique() or not clock.str.contains(":").any()


def _readings(sheet: Sheet, column: pl.Series, counted: bool) -> dict[str, tuple[float, int | None]]:
    """Each text as seconds, and the seconds at which stoppage time began if it is written like 45+2.

    A whole minute that is `counted` is one as reports give it: the 23rd lasts from 22:00 to 23:00.
    """
    found = {}
    for text in column.drop_nulls().unique(maintain_order=True):
        if not (parts := _CLOCK.fullmatch(_without_date(re.sub(r"['’′]|mins?\.?", "", text)).replace(" ", ""))):
            raise sheet.fault(column, text, "is not a time in a match: write it like 23, 45+2 or 67:30")
        found[text] = [int(part) for part in parts["parts"].split(":")], parts["fraction"], parts["stopped"]
    hours = [numbers for numbers, _, _ in found.values() if len(numbers) == 3]
    # A spreadsheet takes 23:10 for ten past eleven at night, and saves it as 23:10:00.
    shifted = all(numbers[2] == 0 for numbers in hours) and any(numbers[0] > LAST_MINUTE / 60 for numbers in hours)
    whole = counted and all(len(numbers) == 1 and not int(fraction or 0) for numbers, fraction, _ in found.values())
    readings = {}
    for text, (numbers, fraction, stopped) in found.items():
        numbers = numbers[:2] if shifted else numbers
        at = sum(number * 60**place for place, number in enumerate(reversed(numbers))) + float(f"0.{fraction or 0}")
        added_to = 60 * int(stopped) if stopped else None
        at = max((60 * at if len(numbers) == 1 else at) + (added_to or 0) - 30 * whole, 0.0)
        if at > 60 * LAST_MINUTE or any(number >= 60 for number in numbers[1:]):
            raise sheet.fault(column, text, 'is not a time in a match. If these are seconds, name the column "seconds"')
        readings[text] = at, added_to
    return readings


def _without_date(text: str) -> str:
    if not (parts := re.fullmatch(r"(1899-12-31|1900-01-0[1-9]) (\d\d)(:.*)", text)):
        return text
    return f"{(datetime.fromisoformat(parts[1]) - DAY_ZERO).days * 24 + int(parts[2])}{parts[3]}"


def in_periods(sheet: Sheet, rows: pl.DataFrame) -> pl.DataFrame:
    """Rows with `read_clock`'s columns and a `match_id`, with `period` filled in and `seconds` from its start."""
    given = not read_texts(sheet, PERIOD).is_null().all()
    if given:  # It may stand only on a period's first row.
        rows = rows.with_columns(_PERIOD.forward_fill().over("match_id"))
    # Shots without a clock keep their order, and are spread evenly over the match.
    clockless, share = pl.col("clockless"), (pl.int_range(pl.len()) + 0.5) / pl.len()
    period = pl.when(clockless).then(1 + (share > 0.5).cast(pl.Int8)).otherwise(_period_by_clock())
    rows = rows.with_columns(_PERIOD.fill_null(period.over("match_id")).cast(pl.Int8))
    spread = share.over("match_id", "period") * pl.when(_PERIOD <= 2).then(STARTS[2]).otherwise(STARTS[4] - STARTS[3])
    start = _PERIOD.replace_strict(STARTS, default=0)
    later = _PERIOD.is_between(2, SHOOT_OUT - 1)
    # The 45th minute can open the second half, as the 0th can open the first.
    runs_on = (start - 60 <= _AT).filter(later).all() & (
        pl.col("on_match_clock").any() | (_AT.filter(later) > LONGEST_PERIOD).any() | (_AT.filter(later).count() > 3)
    )
    rows = rows.with_columns(
        seconds=pl.when(clockless)
        .then(spread)
        .when(_PERIOD == SHOOT_OUT)
        .then(_AT.fill_null(0) - _AT.min().over("match_id", "period").fill_null(0))
        .when(runs_on.over("match_id") | (not given))
        .then((_AT - start).clip(0))
        .otherwise(_AT)
        .round(3)
    )
    for row in rows.filter(pl.col("seconds") > LONGEST_PERIOD).head(1).iter_rows(named=True):
        raise TouchlineError(
            f"line {row['line']} is {row['seconds'] / 60:.0f} minutes into period {row['period']}. Count time from "
            "the start of each period, or on a match clock whose second half starts at 45:00"
        )
    return rows.drop("at", "on_match_clock")


def _period_by_clock() -> pl.Expr:
    """Past 45:00 is the second half, unless the clock later steps back to about there: then it was stoppage time."""
    has_extra_time = (_AT.filter(_PERIOD.is_null()) > STARTS[4] + 60).any()
    steps_back = _AT.diff() < -STEP_BACK
    in_order = (steps_back.sum() < SHOOT_OUT) & ~(_AT.diff() < -STARTS[2] / 3).any()
    period = pl.lit(1)
    for later in (2, 3, 4):
        restarts = steps_back & _AT.is_between(STARTS[later], STARTS[later] + 5 * 60) & in_order
        yet_to_restart = restarts.cum_sum() < restarts.sum().clip(0, 1)
        begun = (STARTS[later] <= _AT) & ~yet_to_restart & (has_extra_time | (later == 2))
        period = period + begun.fill_null(False).cast(pl.Int8)
    return period
