"""Numbers, dates and set words as people type them. What cannot be read is an error that names its line."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from analytics.linking.sheets import Sheet, header_key

BLANKS = ("-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")  # How programs and websites write an empty cell.
MULTIPLES = {
    "": 1,
    **dict.fromkeys(("k", "th", "tsd"), 1_000),
    **dict.fromkeys(("m", "mn", "mio", "mill", "million"), 1_000_000),
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
FIRST_YEAR = 1850
CENTURY_PIVOT = 50  # A two-digit year below this is in the 2000s.
SPREADSHEET_EPOCH = date(1899, 12, 30)

_NUMBER = re.compile(r"\+?([\d.,]*\d)(e[+-]?\d{1,2})?([a-z]*)\.?")
_AROUND_NUMBER = re.compile(r"[\s'’€★]|euros?|eur|(?<=\d)[+-]\d\d?$")  # The last is a rating's form, as in "85+2".
_AROUND_DATE = re.compile(
    r"[t\s,]+\d\d?:\d\d.*"  # The time of day.
    r"|\(\d+\)$"  # An age.
    r"|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|(?<=\d)(st|nd|rd|th)\b"
)


@dataclass(frozen=True)
class Quantity:
    """What a column of numbers holds. Its range settles whether 1.500 is one and a half or fifteen hundred."""

    name: str
    lowest: float
    highest: float


def read_numbers(sheet: Sheet, spellings: Iterable[str], quantity: Quantity) -> pl.Series:
    """A column's numbers. A zero below the range is null: exports write it for what is unknown."""
    column = sheet.column(spellings)
    numbers = {}
    for text in _filled(column):
        readings = _number_readings(text)
        if readings == {0} and quantity.lowest > 0:
            continue
        possible = [number for number in readings if quantity.lowest <= number <= quantity.highest]
        if not possible:
            limits = f"from {quantity.lowest:,.0f} to {quantity.highest:,.0f}"
            raise sheet.fault(column, text, f"is not {quantity.name} {limits}")
        if len(possible) > 1:
            raise sheet.fault(column, text, "can be read in two ways: write it in full, without separators")
        numbers[text] = possible[0]
    return column.replace_strict(numbers, default=None, return_dtype=pl.Float64)


def read_dates(sheet: Sheet, spellings: Iterable[str], like: Iterable[str] = ()) -> pl.Series:
    """A column's dates. The whole column settles whether days or months come first, or else the column `like` it."""
    column = sheet.column(spellings)
    readings = {text: _date_readings(text) for text in _filled(column)}
    for text, both in readings.items():
        if not any(both):
            raise sheet.fault(column, text, "is not a date: write it as YYYY-MM-DD")
    day_first, month_first = ({text: both[order] for text, both in readings.items()} for order in (0, 1))
    fitting = [dates for dates in (day_first, month_first) if all(dates.values())]
    if len(fitting) == 2:
        others = [_date_readings(text) for text in _filled(sheet.column(like))]
        fitting = [dates for order, dates in enumerate(fitting) if all(both[order] for both in others)] or fitting
    if not fitting:
        text = next(text for text, day in day_first.items() if not day)
        raise sheet.fault(column, text, "has the month first, unlike other rows: write dates as YYYY-MM-DD")
    if fitting[0] != fitting[-1]:
        text = next(text for text in readings if day_first[text] != month_first[text])
        raise sheet.fault(column, text, "may have the day or the month first: write dates as YYYY-MM-DD")
    return column.replace_strict(fitting[0], default=None, return_dtype=pl.Date)


def read_choices(sheet: Sheet, spellings: Iterable[str], meanings: Mapping[str, str | None]) -> pl.Series:
    """A column of set words, each replaced by its meaning."""
    column = sheet.column(spellings)
    chosen = {}
    for text in _filled(column):
        if header_key(text) not in meanings:
            raise sheet.fault(column, text, f"is none of {', '.join(meanings)}")
        chosen[text] = meanings[header_key(text)]
    return column.replace_strict(chosen, default=None, return_dtype=pl.String)


def _filled(column: pl.Series) -> list[str]:
    return [text for text in column.drop_nulls().unique(maintain_order=True) if text.casefold() not in BLANKS]


def _number_readings(text: str) -> set[float]:
    """What the text means with a decimal point, and with a decimal comma."""
    parts = _NUMBER.fullmatch(_AROUND_NUMBER.sub("", text.casefold()))
    if not parts or parts[3] not in MULTIPLES:
        return set()
    return {
        round(float(parts[1].replace(group, "").replace(point, ".") + (parts[2] or "")) * MULTIPLES[parts[3]], 6)
        for point, group in (".,", ",.")
        if re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}([{group}]\d{{3}})+)([{point}]\d+)?", parts[1])
    }


def _date_readings(text: str) -> tuple[date | None, date | None]:
    """The date if days come first, and if months do. They are the same where the spelling leaves no doubt."""
    bare = _AROUND_DATE.sub("", text.casefold())
    if re.fullmatch(r"\d{5}(\.\d+)?", bare):
        serial = SPREADSHEET_EPOCH + timedelta(days=int(float(bare)))
        return serial, serial
    parts = [bare[:4], bare[4:6], bare[6:]] if re.fullmatch(r"\d{8}", bare) else re.findall(r"\d+|[^\W\d]+", bare)
    if len(parts) != 3:
        return None, None
    first, second, last = parts
    if first.isalpha():
        day = _date(last, first, second)
    elif len(first) == 4:
        day = _date(first, second, last)
    elif second.isalpha() or "." in bare:  # No country writes the month first with dots.
        day = _date(last, second, first)
    else:
        return _date(last, second, first), _date(last, first, second)
    return day, day


def _date(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        century = 0 if len(year) != 2 else 2000 if int(year) < CENTURY_PIVOT else 1900
        found = date(century + int(year), MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month), int(day))
        return found if found.year >= FIRST_YEAR else None
    return None
