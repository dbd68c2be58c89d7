"""Tables as people save them: CSV or xlsx, with any separator, titles, notes and empty rows. Cells stay text."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat, zip_longest

import charset_normalizer
import fastexcel
import polars as pl

from analytics.errors import TouchlineError
from analytics.readers.files import GB, MAX_FILE_BYTES, InputFile

SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # By preference: a few names are too little to guess from.
MAX_ROWS_ABOVE_HEADER = 30
NOT_A_ROW = r"(?i)^(# .*|(grand )?totals?:?)$"  # By its first cell.
UNIT = re.compile(r"(?i)\(.*\)|\[.*]|[-–%€]|m|met(re|er)s|s|secs?|seconds|mins?|minutes|eur|euros|mm:ss")
BATCH = 20_000  # Rows that are held as Python's strings at a time.
MOST_COUNTED = 20  # So many separators on one line of a cell make it a row, however wide the table.
LINE = "line"
MAX_CELLS = 100_000_000  # From a worksheet's first cell to its last. They are all held in memory, empty or not.
ZIP_SIGNATURE = b"PK"  # A workbook is a zip.
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)

Rows = Iterator[tuple[int, Sequence[str]]]  # Each with its line number.


@dataclass(frozen=True)
class Sheet:
    """The rows under a header. Columns are named by `header_key`, and an empty cell is null."""

    cells: pl.DataFrame
    lines: list[int]
    headers: dict[str, str]  # As they were typed, for messages.
    name: str = ""  # A worksheet's.

    def column(self, spellings: Iterable[str]) -> pl.Series:
        """The first of these columns that the sheet has, else one of nulls."""
        found = (
            self.cells[key].str.normalize("NFKC").str.replace_all("’", "'") for key in spellings if key in self.headers
        )
        return next(found, pl.repeat(None, self.cells.height, dtype=pl.String, eager=True))

    def fault(self, column: pl.Series, value: str, cause: str) -> TouchlineError:
        line = self.lines[(column == value).arg_true()[0]]
        return TouchlineError(f'line {line}: "{value}" under "{self.headers[column.name]}" {cause}')


def header_key(header: str) -> str:
    """One spelling for "Birth Date", "birth_date" and "BIRTHDATE"."""
    return re.sub(r"[\W_]", "", header.casefold())


def read_sheets(file: InputFile, is_header: Callable[[Collection[str]], bool]) -> list[Sheet]:
    """The file's tables whose header keys `is_header` accepts: one at most from a CSV, one a sheet from a workbook."""
    content = file.read()
    try:
        if content.startswith(ZIP_SIGNATURE):
            named = ((name, _tables([rows], is_header)) for name, rows in _worksheets(content))
            return [replace(sheet, name=name) for name, sheets in named for sheet in sheets]
        return list(islice(_tables(_splittings(content), is_header), 1))
    except (fastexcel.FastExcelError, *_BROKEN_ZIP) as error:
        raise TouchlineError("it is not a whole xlsx workbook") from error


def starts_a_table(head: bytes, is_header: Callable[[Collection[str]], bool]) -> bool:
    """Whether the first bytes of a text file show such a header. JSON and XML never count."""
    if head.lstrip(codecs.BOM_UTF8 + b" \r\n\t").startswith((b"[", b"{", b"<")):
        return False
    with suppress(TouchlineError):
        tops = (row for rows in _splittings(head) for _, row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1))
        return any(is_header({header_key(cell) for cell in row}) for row in tops)
    return False


def _check_size(content: bytes) -> None:
    """The workbook's reader would end the whole process on running out of memory."""
    parts = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in parts.infolist()) > MAX_FILE_BYTES:
        raise TouchlineError(f"it unpacks to more than the limit of {MAX_FILE_BYTES // GB} GB a file")
    for name in (name for name in parts.namelist() if name.startswith("xl/worksheets/")):
        letters, last_row = set(), 0
        for cell in _FILLED_CELL.finditer(parts.read(name)):
            letters.add(cell[1])
            last_row = max(last_row, int(cell[2]))
        last = max(letters, key=lambda column: (len(column), column), default=b"")
        if last_row * sum((letter - ord("@")) * 26**n for n, letter in enumerate(reversed(last))) > MAX_CELLS:
            raise TouchlineError(f"a sheet reaches to {last.decode()}{last_row}: delete the cells outside its table")


def _worksheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    _check_size(content)
    workbook = fastexcel.read_excel(content)
    for name in workbook.sheet_names:
        grid = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        yield name, enumerate(grid.cast(pl.String).fill_null("").iter_rows(), start=1)


def _splittings(content: bytes) -> Iterator[Rows]:
    """The text split at each separator in turn: the right one is the one that shows a known header."""
    decodings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    text = str(min(decodings, key=lambda decoding: ENCODINGS.index(decoding.encoding), default="")).encode()
    return (_split(text, separator) for separator in SEPARATORS)


def _split(text: bytes, separator: str) -> Rows:
    reader = csv.reader(io.TextIOWrapper(io.BytesIO(text), "utf-8"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise TouchlineError(f"line {line} is not a row of a table ({error})") from error


def _tables(grids: Iterable[Rows], is_header: Callable[[Collection[str]], bool]) -> Iterator[Sheet]:
    for rows in grids:
        for _, row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1):
            if is_header({header_key(cell) for cell in row}):
                yield _sheet([cell.strip() for cell in row], rows)
                break


def _sheet(header: list[str], rows: Rows) -> Sheet:
    parts = [_cells(header, [])]
    while batch := list(islice(rows, BATCH)):
        parts.append(_cells(header, batch))
    table = pl.concat(parts, rechunk=True)
    if table.height and all(UNIT.fullmatch(cell) for cell in table.drop(LINE).row(0) if cell):
        table = table[1:]
    keys = [header_key(cell) for cell in header]
    places = {key: keys.index(key) for key in keys if key}
    cells = table.select(pl.nth(place).alias(key) for key, place in places.items())
    return Sheet(cells, table[LINE].to_list(), {key: header[place] for key, place in places.items()})


def _cells(header: list[str], rows: list[tuple[int, Sequence[str]]]) -> pl.DataFrame:
    """The rows that hold data, in columns named by their places, and last their lines."""
    width, lines = len(header), pl.Series(LINE, [line for line, _ in rows], pl.Int64)
    columns = islice(zip_longest(*(row for _, row in rows), fillvalue=""), width)
    padded = islice(chain(columns, repeat([""] * len(rows))), width)
    table = pl.DataFrame([pl.Series(str(place), cells, pl.String) for place, cells in enumerate(padded)])
    cell = pl.exclude(LINE)
    table = table.select(pl.all().str.strip_chars().replace("", None)).with_columns(lines)
    swallowed = "|".join(rf"\n([^\n{mark}]*[{mark}]){{{min(width, MOST_COUNTED) - 1}}}" for mark in SEPARATORS)
    for line in table.filter(pl.any_horizontal(cell.str.contains(swallowed)))[LINE].head(1):
        raise TouchlineError(f"line {line} opens a quotation mark that runs over the rows below it")
    # A lone cell is a note or a subtitle, and a header comes again where files were pasted together.
    table = table.filter(
        pl.sum_horizontal(cell.is_not_null()) > 1,
        pl.any_horizontal(pl.nth(place).fill_null("") != name for place, name in enumerate(header)),
        ~pl.nth(0).str.contains(NOT_A_ROW).fill_null(False),
    )
    overlong = [line for line, row in rows if len(row) > width and "".join(row[width:]).strip()]
    for line in table.filter(pl.col(LINE).is_in(overlong))[LINE].head(1):
        raise TouchlineError(f'line {line} has more cells than the header: put quotes around values like "1,5"')
    return table
