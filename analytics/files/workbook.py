"""A table as an xlsx workbook."""

import io
from tempfile import TemporaryDirectory
from typing import IO

import polars as pl
import polars.selectors as cs
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

WIDEST = 60  # Characters, for a column.
SAMPLE = 1_000  # Rows that set the widths.


class _OpenBuffer(io.BytesIO):
    """After an error XlsxWriter abandons its zip, which writes its end when it is collected. Here that cannot fail."""

    def close(self) -> None:
        pass


def write_workbook(rows: pl.LazyFrame, target: IO[bytes], credit: str) -> None:
    """Text is written as text, and so is never taken for a formula or a link. A full disk is an OSError."""
    table = rows.with_columns(
        pl.when(cs.float().is_finite()).then(cs.float()),
        cs.string().str.replace(r"(?s)^<r>.*</r>$", "$0 "),  # XlsxWriter would copy such text into its XML as it is.
    ).collect()
    packed = _OpenBuffer()
    try:
        with TemporaryDirectory(prefix="touchline-", ignore_cleanup_errors=True) as scratch:
            _pack(table, packed, credit, scratch)
    except FileCreateError as error:  # XlsxWriter's wrapping of an OSError.
        raise error.args[0] from None
    target.write(packed.getbuffer())


def _pack(table: pl.DataFrame, target: IO[bytes], credit: str, scratch: str) -> None:
    with Workbook(target, {"constant_memory": True, "tmpdir": scratch}) as book:
        book.set_properties({"comments": credit})
        sheet = book.add_worksheet()
        bold, day, decimal = map(book.add_format, ({"bold": 1}, {"num_format": "yyyy-mm-dd"}, {"num_format": "0.000"}))
        for place, column in enumerate(table.head(SAMPLE)):
            texts = (column.round(3) if column.dtype.is_float() else column).cast(pl.String).drop_nulls()
            width = min(max([len(column.name) + 2, *texts.str.len_chars()]) + 2, WIDEST)
            look = day if column.dtype == pl.Date else decimal if column.dtype.is_float() else None
            sheet.set_column(place, place, width, look)
            sheet.write_string(0, place, column.name, bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, table.height, table.width - 1)
        writers = [sheet.write_string if dtype.to_python() is str else sheet.write for dtype in table.dtypes]
        for line, row in enumerate(table.iter_rows(), 1):
            for place, value in enumerate(row):
                if value is not None:
                    writers[place](line, place, value)
