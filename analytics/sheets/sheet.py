"""Tables as people save them: CSV or xlsx, with any separator, titles, notes and empty rows. Cells stay text."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import charset_normalizer
import fastexcel
import polars as pl

from analytics.errors import TouchlineError
from analytics.readers.files import InputFile

SEPARATORS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # By preference: a few names are too little to guess from.
MAX_ROWS_ABOVE_HEADER = 30
NOT_A_ROW = re.compile(r"# .*|(grand )?totals?:?", re.IGNORECASE)  # By its first cell.
ZIP_SIGNATURE = b"PK"  # A workbook is a zip.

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
        found = (self.cells[key].str.normalize("NFKC") for key in spellings if key in self.headers)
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
    except fastexcel.FastExcelError as error:
        raise TouchlineError("it is not a whole xlsx workbook") from error


def starts_a_table(head: bytes, is_header: Callable[[Collection[str]], bool]) -> bool:
    """Whether the first bytes of a text file show such a header. JSON and XML never count."""
    if head.lstrip(codecs.BOM_UTF8 + b" \r\n\t").startswith((b"[", b"{", b"<")):
        return False
    with suppress(TouchlineError):
        tops = (row for rows in _splittings(head) for _, row in islice(rows, MAX_ROWS_ABOVE_HEADER + 1))
        return any(is_header({header_key(cell) for cell in row}) for row in tops)
    return False


def _worksheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    workbook = fastexcel.read_excel(content)
    for name in workbook.sheet_names:
        grid = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        yield name, enumerate(grid.cast(pl.String).fill_null("").iter_rows(), start=1)


def _splittings(content: bytes) -> Iterator[Rows]:
    """The text split at each separator in turn: the right one is the one that shows a known header."""
    decodings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    text = str(min(decodings, key=lambda decoding: ENCODINGS.index(decoding.encoding), default=""))
    return (_split(text, separator) for separator in SEPARATORS)


def _split(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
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


def _holds_a_row(cell: str, width: int) -> bool:
    return any(line.count(separator) >= width - 1 for line in cell.split("\n")[1:] for separator in SEPARATORS)


def _sheet(header: list[str], rows: Rows) -> Sheet:
    width = len(header)
    lines, body = [], []
    for line, row in rows:
        cells = [cell.strip() for cell in row]
        if "\n" in "".join(cells) and any(_holds_a_row(cell, width) for cell in cells):
            raise TouchlineError(f"line {line} opens a quotation mark that runs over the rows below it")
        # A lone cell is a note or a subtitle, and a header comes again where files were pasted together.
        if len(cells) - cells.count("") < 2 or cells == header or NOT_A_ROW.fullmatch(cells[0]):
            continue
        if any(cells[width:]):
            raise TouchlineError(f'line {line} has more cells than the header: put quotes around values like "1,5"')
        lines.append(line)
        body.append(cells + [""] * (width - len(cells)))
    keys = [header_key(cell) for cell in header]
    places = {key: keys.index(key) for key in keys if key}
    columns = [pl.Series(key, [row[place] or None for row in body], pl.String) for key, place in places.items()]
    return Sheet(pl.DataFrame(columns), lines, {key: header[place] for key, place in places.items()})
