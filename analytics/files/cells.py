"""Numbers, dates and set words as people type them. What cannot be read is an error that names its line."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

import polars as pl

from analytics.files.spreadsheet import Sheet, header_key
from analytics.files.text import by_distinct

BLANKS = ("-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")  # How programs and websites write an empty cell.
MULTIPLES = {
    "": 1,
    **dict.fromkeys(("k", "th", "tsd"), 1_000),
    **dict.fromkeys(("m", "mn", "mio", "mill", "million"), 1_000_000),
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAY_FIRST, MONTH_FIRST = DATE_ORDERS = ("day-first", "month-first")
FIRST_YEAR = 1850
CENTURY_PIVOT = 50  # A two-digit year below this is in the 2000s.
SPREADSHEET_EPOCH = date(1899, 12, 30)

_NUMBER = re.compile(r"([+−-]?)([\d.,]*\d)(e[+-]?\d{1,2})?([a-z]*)\.?")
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
    unit: str = ""  # It may follow the number.


def read_numbers(sheet: Sheet, spellings: Iterable[str], quantity: Quantity) -> pl.Series:
    """A column's numbers. A zero below the range is null: exports write it for what is unknown."""
    column = sheet.column(spellings)
    if (plain := _plain_numbers(column)) is not None and plain.is_between(quantity.lowest, quantity.highest).all():
        return plain
    readings = {text: _number_readings(text.casefold().removesuffix(quantity.unit)) for text in _filled(column)}
    # A value that only one decimal mark can read speaks for the whole column.
    marks = {next(iter(by_mark)) for by_mark in readings.values() if len(by_mark) == 1}
    numbers = {}
    for text, by_mark in readings.items():
        if set(by_mark.values()) == {0} and quantity.lowest > 0:
            continue
        possible = {mark: number for mark, number in by_mark.items() if quantity.lowest <= number <= quantity.highest}
        if not possible:
            limits = f"from {quantity.lowest:,.0f} to {quantity.highest:,.0f}"
            raise sheet.fault(column, text, f"is not {quantity.name} {limits}")
        meant = {possible[mark] for mark in marks & possible.keys() or possible}
        if len(meant) > 1:
            raise sheet.fault(column, text, "can be read in two ways: write it in full, without separators")
        numbers[text] = meant.pop()
    return column.replace_strict(numbers, default=None, return_dtype=pl.Float64)


def read_ids(sheet: Sheet, spellings: Iterable[str]) -> pl.Series:
    """A column of ids, as text. A spreadsheet may have made decimals of them, or grouped their digits."""
    column = sheet.column(spellings)

    def plain(texts: pl.Series) -> pl.Series:
        ids = _without_blanks(texts).str.replace(r"^(\d+)[.,]00?$", "$1")
        if len(rounded := ids.filter(ids.str.contains(r"^\d[.,]\d+E\+\d+$"))):
            raise sheet.fault(column, rounded[0], "is an id that a spreadsheet has rounded: format the column as text")
        grouped = ids.str.contains(r"^[1-9]\d{0,2}([,. '’]\d{3})+$").fill_null(False)
        return ids.str.replace_all(r"\D", "").zip_with(grouped, ids)

    return by_distinct(column, plain)


def read_texts(sheet: Sheet, spellings: Iterable[str]) -> pl.Series:
    return by_distinct(sheet.column(spellings), _without_blanks)


def _without_blanks(texts: pl.Series) -> pl.Series:
    return texts.set(texts.str.to_lowercase().is_in(BLANKS).fill_null(False), None)


def read_dates(sheet: Sheet, spellings: Iterable[str], like: Iterable[str] = (), order: str | None = None) -> pl.Series:
    """A column's dates.

    The whole column settles whether days or months come first. Failing that, the column `like` it does, or `order`.
    """
    column = sheet.column(spellings)
    readings = {text: _date_readings(text) for text in _filled(column)}
    for text, both in readings.items():
        if not any(both):
            raise sheet.fault(column, text, "is not a date: write it as YYYY-MM-DD")
    if not any(all(both[place] for both in readings.values()) for place in (0, 1)):
        text = next(text for text, (day_first, _) in readings.items() if not day_first)
        raise sheet.fault(column, text, "has the month first, unlike other rows: write dates as YYYY-MM-DD")
    order = date_order(sheet, spellings) or date_order(sheet, like) or order
    if not order and (unsettled := two_way_date(sheet, spellings)):
        raise sheet.fault(column, unsettled, "may have the day or the month first: write dates as YYYY-MM-DD")
    dates = {text: both[order == MONTH_FIRST] for text, both in readings.items()}
    return column.replace_strict(dates, default=None, return_dtype=pl.Date)


def date_order(sheet: Sheet, spellings: Iterable[str]) -> str | None:
    """The one order in which all of a column's dates can be read, if there is just one."""
    readings = [_date_readings(text) for text in _filled(sheet.column(spellings))]
    fitting = [order for place, order in enumerate(DATE_ORDERS) if all(both[place] for both in readings)]
    return fitting[0] if len(fitting) == 1 else None


def two_way_date(sheet: Sheet, spellings: Iterable[str]) -> str | None:
    """A date such as 03/04/2025, if the column has one and its other dates do not settle the order."""
    readings = {text: _date_readings(text) for text in _filled(sheet.column(spellings))}
    if not all(all(both) for both in readings.values()):
        return None
    return next((text for text, (day_first, month_first) in readings.items() if day_first != month_first), None)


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


def _plain_numbers(column: pl.Series) -> pl.Series | None:
    """The quick way, for a column of bare digits in which no mark can be a thousands separator."""
    texts = column.unique().drop_nulls()
    for mark in ".,":
        if texts.str.contains(rf"^-?\d+([{mark}]\d+)?$").all():
            decimals = texts.filter(texts.str.contains(mark, literal=True))
            if decimals.is_empty() or not decimals.str.contains(r"^-?[1-9]\d{0,2}.\d{3}$").all():
                pointed = column if mark == "." else column.str.replace(",", ".", literal=True)
                numbers = pointed.cast(pl.Float64, strict=False)
                return numbers if numbers.null_count() == column.null_count() else None
    return None


def _number_readings(text: str) -> dict[str, float]:
    """What the text means with a decimal point, and with a decimal comma."""
    parts = _NUMBER.fullmatch(_AROUND_NUMBER.sub("", text))
    if not parts or parts[4] not in MULTIPLES:
        return {}
    factor = MULTIPLES[parts[4]] * (1 if parts[1] in "+" else -1)
    return {
        point: round(
            float(parts[2].replace(group, "").replace(point, ".") + (parts[3] or "")) * factor, 6 if parts[4] else 15
        )
        for point, group in (".,", ",.")
        if re.fullmatch(rf"(\d*|[1-9]\d{{0,2}}([{group}]\d{{3}})+)([{point}]\d+)?", parts[2])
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
