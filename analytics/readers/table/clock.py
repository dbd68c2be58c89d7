"""The time that each row gives: a clock, a minute or seconds, with or without its period."""

import re
from datetime import datetime

import polars as pl

from analytics.files.cells import Quantity, read_ids, read_numbers, read_texts
from analytics.files.spreadsheet import Sheet, header_key
from analytics.readers.table.answers import Answers, Question, Unanswered
from analytics.readers.table.words import OUTSIDE_PLAY, PERIODS

LAST_MINUTE = 150
SECONDS_IN = {"minutes": 60, "seconds": 1, "days": 24 * 3600, "hours": 24 * 60}  # One unit of each of `CLOCKS`.
DAY_ZERO = datetime(1899, 12, 31)  # A workbook's times of day come with this date.

_CLOCK = re.compile(r"(?:(?P<stopped>\d{2,3})(?::00)?\+)?(?P<parts>\d{1,5}(?::\d\d?){0,2})(?:[.,](?P<fraction>\d+))?")


def read_clock(sheet: Sheet, answers: Answers) -> tuple[pl.DataFrame, str | None]:
    """The times as the table gives them, and what had to be assumed.

    `at` is seconds on whichever clock the table uses, `added_to` the second at which stoppage time began if it is
    written like 45+2, and `period` null unless it is given.
    """
    seconds = read_numbers(sheet, "seconds", Quantity("a number of seconds", 0, 60 * LAST_MINUTE, "s"))
    table = _periods(sheet).with_columns(at=seconds, added_to=pl.lit(None, pl.Float64), on_match_clock=False)
    if (seconds > 60).any() or not ("minute" in sheet.headers or "time" in sheet.headers):
        return table, None
    clock = read_texts(sheet, "time")
    if clock.is_null().all() or ("minute" in sheet.headers and _is_kick_off(clock, sheet)):
        clock = read_texts(sheet, "minute")
    numbers = clock.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    unit, doubt = None, None
    if numbers.null_count() == clock.null_count() < len(clock):
        unit, doubt = (answers.clock, None) if answers.clock else _unit(sheet, clock, numbers)
    if unit not in (None, "minutes"):
        at = (numbers * SECONDS_IN[unit]).round(3 if unit == "seconds" else 0)
        for text in clock.filter(~at.is_between(0, 60 * LAST_MINUTE)).head(1):
            raise _which_unit(sheet, clock, text, f"is not a time in a match, if it counts {unit}")
        return table.with_columns(at=at, on_match_clock=unit != "seconds"), doubt
    readings = _readings(sheet, clock, counted=seconds.is_null().all())
    at, added_to = (
        clock.replace_strict({text: both[n] for text, both in readings.items()}, default=None, return_dtype=pl.Float64)
        for n in (0, 1)
    )
    if not clock.str.contains(":").any():
        at += seconds.fill_null(0)
    return table.with_columns(at=at, added_to=added_to, on_match_clock=True), None


def _periods(sheet: Sheet) -> pl.DataFrame:
    """`period`, and whether the row stands `outside_play`: before the match or after it."""
    cells = read_ids(sheet, "period")
    keys = {word: header_key(word) for word in cells.drop_nulls().unique(maintain_order=True)}
    for word, key in keys.items():
        if key not in PERIODS and key not in OUTSIDE_PLAY:
            raise sheet.fault(cells, word, "is not a period: 1 or 2, 3 or 4 in extra time, or 5 in a shoot-out")
    numbers = {word: int(PERIODS[key]) for word, key in keys.items() if key in PERIODS}
    period = cells.replace_strict(numbers, default=None, return_dtype=pl.Int8)
    return pl.DataFrame({"period": period, "outside_play": cells.is_not_null() & period.is_null()})


def _unit(sheet: Sheet, clock: pl.Series, numbers: pl.Series) -> tuple[str, str | None]:
    """What bare numbers count. A spreadsheet's time that has lost its format is a share of a day."""
    precise = clock.filter(clock.str.contains(r"[.,]\d{3}"))

    def all_within_a_match(unit: str) -> bool:
        return bool((numbers * SECONDS_IN[unit] <= 60 * LAST_MINUTE).all())

    if len(precise) and all_within_a_match("days"):
        return "days", f'the times under "{sheet.headers[clock.name]}" are read as a spreadsheet\'s shares of a day'
    if all_within_a_match("hours") and (len(precise) or (all_within_a_match("days") and (numbers > 0).any())):
        text = clock.filter(numbers > 0)[0]
        raise _which_unit(sheet, clock, text, "may be minutes, or a spreadsheet's time that has lost its format")
    return "minutes", None


def _which_unit(sheet: Sheet, clock: pl.Series, text: str, cause: str) -> Unanswered:
    option = "--clock minutes, seconds, days (a spreadsheet's 0:23:10) or hours (its 23:10)"
    return Unanswered(Question("clock", f"{sheet.cell(clock, text)} {cause}. What does it count?", option))


def _is_kick_off(clock: pl.Series, sheet: Sheet) -> bool:
    """Beside a column of minutes, `time` may be the time of day."""
    return clock.n_unique() < sheet.column("minute").n_unique() or not clock.str.contains(r"^(1899|1900|[\d+]+:)").any()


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
            if len(numbers) == 1 and not stopped:
                raise _which_unit(sheet, column, text, "is not a minute of a match")
            raise sheet.fault(column, text, "is not a time in a match: write it like 23, 45+2 or 67:30")
        readings[text] = at, added_to
    return readings


def _without_date(text: str) -> str:
    if not (parts := re.fullmatch(r"(1899-12-31|1900-01-0[1-9]) (\d\d)(:.*)", text)):
        return text
    return f"{(datetime.fromisoformat(parts[1]) - DAY_ZERO).days * 24 + int(parts[2])}{parts[3]}"
