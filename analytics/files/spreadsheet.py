"""Tables as people save them: CSV, xlsx or Parquet, with any separator, titles and notes. Cells stay text."""

import codecs
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice, repeat, zip_longest

import polars as pl

from analytics.errors import TouchlineError
from analytics.files import frames, xlsx_rows
from analytics.files.csv_rows import SEPARATORS, CharacterSet, Rows, Splitting, decode, splittings
from analytics.files.inputs import InputFile
from analytics.files.text import by_distinct
from analytics.wording import counted

MAX_ROWS_ABOVE_HEADER = 30
UNIT = re.compile(r"(?i)\(.*\)|\[.*]|[-–%€]|m|met(re|er)s|s|secs?|seconds|mins?|minutes|eur|euros|mm:ss")
BATCH = 20_000  # Rows that are held as Python's strings at a time.
MOST_COUNTED = 20  # So many separators on one line of a cell make it a row, however wide the table.
MOST_STRAYS_NAMED = 5
LINE, WHY = "line", "why"

# Why a row that is not empty is no row of the table.
TITLE, UNITS, HEADER_AGAIN = "a title above the header", "a row of units", "a repeated header"
NOTE, TOTAL = "a note", "a total"

type HeaderTest = Callable[[Collection[str]], bool]


@dataclass(frozen=True)
class Sheet:
    """The rows under a header. Columns are named by `header_key`, and an empty cell is null."""

    cells: pl.DataFrame
    lines: list[int]
    headers: dict[str, str]  # As they were typed, for messages.
    passed_over: dict[int, str] = field(default_factory=dict)  # Every other line that is not empty, and why.
    name: str = ""  # A worksheet's.
    character_set: CharacterSet | None = None
    unread: tuple[str, ...] = ()  # What else its workbook holds.

    def column(self, spellings: str | Iterable[str]) -> pl.Series:
        """The first of these columns that the sheet has, else one of nulls."""
        keys = [spellings] if isinstance(spellings, str) else spellings
        for key in keys:
            if key in self.headers:
                return _normalised(self.cells[key])
        return pl.repeat(None, self.cells.height, dtype=pl.String, eager=True)

    def with_columns(self, **columns: pl.Expr | pl.Series) -> Sheet:
        """The sheet with these columns of text, in place of any that have the same keys."""
        cells = self.cells.with_columns(**{header_key(name): cells.cast(pl.String) for name, cells in columns.items()})
        return replace(self, cells=cells, headers={header_key(name): name for name in columns} | self.headers)

    def fault(self, column: pl.Series, value: str, cause: str) -> TouchlineError:
        return TouchlineError(f"{self.cell(column, value)} {cause}")

    def cell(self, column: pl.Series, value: str) -> str:
        """Where a value first stands, as a message names it."""
        line = self.lines[(column == value).arg_true()[0]]
        return f'line {line}: "{value}" under "{self.headers[column.name]}"'

    @property
    def notes(self) -> list[str]:
        """What a report should say of how the file was read."""
        notes = list(self.unread)
        if (chosen := self.character_set) and chosen.assumed:
            notes.append(f'it is not Unicode, and is read as {chosen.name}: check the spelling of "{chosen.sample}"')
        return notes


def _normalised(cells: pl.Series) -> pl.Series:
    if (cells.str.len_bytes() == cells.str.len_chars()).all():  # ASCII has just one form.
        return cells
    return by_distinct(cells, lambda texts: texts.str.normalize("NFKC").str.replace_all("’", "'"))


def header_key(header: str) -> str:
    """One spelling for "Birth Date", "birth_date" and "BIRTHDATE"."""
    return re.sub(r"[\W_]", "", header.casefold())


def read_sheets(file: InputFile, is_header: HeaderTest, encoding: str | None = None) -> list[Sheet]:
    """The file's tables whose header keys `is_header` accepts: one at most from a CSV, one a sheet from a workbook.

    `encoding` is for a text file that is not Unicode.
    """
    content = file.read()
    if content.startswith(xlsx_rows.OLD_EXCEL_SIGNATURE):
        raise TouchlineError("it is an old .xls workbook, or has a password: save it as .xlsx, without one")
    if content.startswith(frames.PARQUET_SIGNATURE):
        return _parquet_tables(content, is_header)
    if content.startswith(xlsx_rows.ZIP_SIGNATURE):
        try:
            return _workbook_tables(content, is_header)
        except xlsx_rows.BROKEN as error:
            raise TouchlineError("it is not a whole xlsx workbook") from error
    text, character_set = decode(content, encoding)
    return [replace(sheet, character_set=character_set) for sheet in islice(_tables(splittings(text), is_header), 1)]


def starts_a_table(head: bytes, is_header: HeaderTest) -> bool:
    """Whether the first bytes of a text file show such a header. JSON and XML never count."""
    if head.lstrip(codecs.BOM_UTF8 + b" \r\n\t").startswith((b"[", b"{", b"<")):
        return False
    # Known headers are ASCII, so dropping every other byte serves for any character set, wherever `head` is cut.
    text = head.replace(b"\0", b"").decode("ascii", errors="ignore")
    with suppress(TouchlineError):
        tops = (row for rows in splittings(text) for _, row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1))
        return any(is_header({header_key(cell) for cell in row}) for row in tops)
    return False


def _parquet_tables(content: bytes, is_header: HeaderTest) -> list[Sheet]:
    """Rows are numbered as the lines of a CSV would be."""
    places = _places(frames.parquet_header(content))
    if not is_header(places.keys()):
        return []
    cells = frames.parquet_cells(content).select(pl.nth(place).alias(key) for key, (place, _) in places.items())
    return [Sheet(cells, list(range(2, cells.height + 2)), {key: typed for key, (_, typed) in places.items()})]


def _workbook_tables(content: bytes, is_header: HeaderTest) -> list[Sheet]:
    content, strays = xlsx_rows.without_strays(content)
    sheets, unread = [], []
    for name, rows in xlsx_rows.worksheets(content):
        if (first := next(rows, None)) is None:
            continue
        if sheet := next(_tables([chain([first], rows)], is_header), None):
            sheets.append(replace(sheet, name=name))
        else:
            unread.append(f'sheet "{name}" has no known header, and was not read')
    if strays:
        named = ", ".join(strays[:MOST_STRAYS_NAMED]) + (" …" if len(strays) > MOST_STRAYS_NAMED else "")
        unread.append(f"{counted(len(strays), 'cell')} far outside the table went unread ({named})")
    return [replace(sheet, unread=tuple(unread)) for sheet in sheets]


def _tables(grids: Iterable[Rows | Splitting], is_header: HeaderTest) -> Iterator[Sheet]:
    for grid in grids:
        rows = iter(grid)
        titles: dict[int, str] = {}
        for line, row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1):
            if is_header({header_key(cell) for cell in row}):
                header = [cell.strip() for cell in row]
                regular = grid.regular_cells(line, len(header)) if isinstance(grid, Splitting) else None
                if regular is None:
                    yield _sheet(header, _row_by_row(header, rows), titles)
                else:
                    numbered = regular.with_columns(pl.int_range(pl.len()).alias(LINE) + line + 1)
                    yield _sheet(header, _marked(header, _stripped(numbered)), titles)
                break
            if "".join(row).strip(SEPARATORS + " "):
                titles[line] = TITLE


def _row_by_row(header: list[str], rows: Rows) -> pl.DataFrame:
    parts = [_cells(header, [])]
    while batch := list(islice(rows, BATCH)):
        parts.append(_cells(header, batch))
    return pl.concat(parts)


def _sheet(header: list[str], table: pl.DataFrame, titles: dict[int, str]) -> Sheet:
    """`table` comes from `_marked`."""
    table = _with_totals_marked(table.rechunk())
    passed_over = titles | dict(table.drop_nulls(WHY).select(LINE, WHY).iter_rows())
    table = table.filter(pl.col(WHY).is_null()).drop(WHY)
    if table.height and all(UNIT.fullmatch(cell) for cell in table.drop(LINE).row(0) if cell):
        passed_over[table[LINE][0]] = UNITS
        table = table[1:]
    places = _places(header)
    cells = table.select(pl.nth(place).alias(key) for key, (place, _) in places.items())
    return Sheet(cells, table[LINE].to_list(), {key: typed for key, (_, typed) in places.items()}, passed_over)


def _places(header: list[str]) -> dict[str, tuple[int, str]]:
    """Each column's key, with its place and its header. A header that comes twice is numbered the second time."""
    seen: Counter[str] = Counter()
    places = {}
    for place, typed in enumerate(header):
        if key := header_key(typed):
            seen[key] += 1
            name = typed if seen[key] == 1 else f"{typed} (no. {seen[key]})"
            places[header_key(name)] = place, name
    return places


def _cells(header: list[str], rows: list[tuple[int, Sequence[str]]]) -> pl.DataFrame:
    width, lines = len(header), pl.Series(LINE, [line for line, _ in rows], pl.Int64)
    columns = islice(zip_longest(*(row for _, row in rows), fillvalue=""), width)
    padded = islice(chain(columns, repeat([""] * len(rows))), width)
    table = pl.DataFrame([pl.Series(str(place), cells, pl.String) for place, cells in enumerate(padded)])
    table = _stripped(table.with_columns(lines))
    swallowed = "|".join(rf"\n([^\n{mark}]*[{mark}]){{{min(width, MOST_COUNTED) - 1}}}" for mark in SEPARATORS)
    for line in table.filter(pl.any_horizontal(pl.exclude(LINE).str.contains(swallowed)))[LINE].head(1):
        raise TouchlineError(f"line {line} opens a quotation mark that runs over the rows below it")
    return _marked(header, table, [line for line, row in rows if len(row) > width and "".join(row[width:]).strip()])


def _stripped(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.exclude(LINE).str.strip_chars().replace("", None))


def _marked(header: list[str], table: pl.DataFrame, overlong_lines: Sequence[int] = ()) -> pl.DataFrame:
    """The rows that are not empty, in columns named by their places. Last come their lines, and why any is no data."""
    cell, overlong = pl.exclude(LINE), pl.col(LINE).is_in(list(overlong_lines))
    filled = pl.sum_horizontal(cell.is_not_null())
    # "# 9" is a shirt number, and a row with an x and a y is no comment.
    numbers = pl.sum_horizontal(cell.str.contains(r"^-?\d+([.,]\d+)?$"))
    is_comment = pl.nth(0).str.contains(r"^#\s+[^\d\s]") & (numbers < 2)
    is_lone = (filled <= 1) & ~pl.any_horizontal(cell.str.to_lowercase() == "goal").fill_null(False)
    is_header = pl.all_horizontal(pl.nth(place).fill_null("") == name for place, name in enumerate(header))
    why = pl.when(is_lone | is_comment).then(pl.lit(NOTE)).when(is_header).then(pl.lit(HEADER_AGAIN))
    table = table.filter((filled > 0) | overlong)
    suspects = table.filter((filled <= 1) | pl.nth(0).str.starts_with("#") | (pl.nth(0).fill_null("") == header[0]))
    reasons = dict(suspects.select(LINE, why).iter_rows())
    table = table.with_columns(pl.col(LINE).replace_strict(reasons, default=None, return_dtype=pl.String).alias(WHY))
    for line in table.filter(overlong, pl.col(WHY).is_null())[LINE].head(1):
        raise TouchlineError(f'line {line} has more cells than the header: put quotes around values like "1,5"')
    return table


def _with_totals_marked(table: pl.DataFrame) -> pl.DataFrame:
    """A row that starts with "Total" is one, unless it is filled like the others: a team may have that name."""
    cell, is_data = pl.exclude(LINE, WHY), pl.col(WHY).is_null()
    labelled = is_data & pl.nth(0).str.contains(r"(?i)^(grand )?totals?:?$").fill_null(False)
    if not table.select(labelled.any()).item():
        return table
    always_filled = cell.is_not_null().filter(is_data & ~labelled).all() & (is_data & ~labelled).any()
    has_gap = pl.any_horizontal(cell.is_null() & always_filled)
    has_words = pl.sum_horizontal(cell.str.contains(r"\p{L}")) > 1
    closes = (labelled.sum() == 1) & (pl.col(LINE) == pl.col(LINE).filter(is_data).max())
    is_total = labelled & (has_gap | (closes & ~has_words))
    return table.with_columns(pl.when(is_total).then(pl.lit(TOTAL)).otherwise(WHY).alias(WHY))
