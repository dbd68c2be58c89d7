"""A workbook's bytes as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

import fastexcel
import polars as pl

from analytics.errors import TouchlineError
from analytics.files.csv_rows import Rows
from analytics.files.inputs import GB, MAX_FILE_BYTES

ZIP_SIGNATURE = b"PK\x03\x04"  # A workbook is a zip.
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"  # An .xls, and any workbook with a password.
# The workbook's reader holds every cell from a sheet's first to its last in memory, empty or not.
MAX_CELLS = 100_000_000
MOST_EMPTY_CELLS, MOST_EMPTY_SHARE = 1_000_000, 0.95  # Past both, a sheet is searched for stray cells.
WIDEST_GAP = 200  # Empty rows or columns. What lies beyond is no part of the table.

BROKEN = (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
_FILLED_CELL = re.compile(rb'<((?:\w+:)?c) [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>.*?</\1>', re.DOTALL)


def worksheets(content: bytes) -> Iterator[tuple[str, Rows]]:
    workbook = fastexcel.read_excel(content)
    for name in workbook.sheet_names:
        grid = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
        yield name, enumerate(grid.cast(pl.String).fill_null("").iter_rows(), start=1)


def without_strays(content: bytes) -> tuple[bytes, list[str]]:
    """The workbook less the cells that lie far outside its tables, and their addresses. Too large a one is refused."""
    parts = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in parts.infolist()) > MAX_FILE_BYTES:
        raise TouchlineError(f"it unpacks to more than the limit of {MAX_FILE_BYTES // GB} GB a file")
    strays: list[str] = []
    trimmed = {}
    for name in parts.namelist():
        if name.startswith("xl/worksheets/") and (found := _trimmed(parts.read(name))):
            trimmed[name] = found[0]
            strays += found[1]
    if not trimmed:
        return content, []
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        for name in dict.fromkeys(parts.namelist()):
            copy.writestr(name, trimmed.get(name) or parts.read(name))
    return packed.getvalue(), strays


def _trimmed(sheet: bytes) -> tuple[bytes, list[str]] | None:
    """A sheet's XML less its stray cells, and their addresses. None if it is small enough as it is."""
    letters, rows, filled = {b"A"}, {1}, 0
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[2])
        rows.add(int(cell[3]))
        filled += 1
    widest = max(letters, key=_column_number)
    span = max(rows) * _column_number(widest)
    if span > MAX_CELLS:
        raise TouchlineError(f"a sheet reaches to {widest.decode()}{max(rows)}: delete the cells outside its table")
    if span - filled <= max(MOST_EMPTY_CELLS, MOST_EMPTY_SHARE * span):
        return None
    last_row, last_column = _before_gap(rows), _before_gap(map(_column_number, letters))
    strays = []

    def unless_stray(cell: re.Match[bytes]) -> bytes:
        if int(cell[3]) <= last_row and _column_number(cell[2]) <= last_column:
            return cell[0]
        strays.append((cell[2] + cell[3]).decode())
        return b""

    return _FILLED_CELL.sub(unless_stray, sheet), strays


def _before_gap(numbers: Iterable[int]) -> int:
    ordered = sorted(numbers)
    return next((number for number, following in pairwise(ordered) if following - number > WIDEST_GAP), ordered[-1])


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
