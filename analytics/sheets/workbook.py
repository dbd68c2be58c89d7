"""A table as an xlsx workbook. XlsxWriter makes all but the rows, which Polars formats a column at a time.

Written cell by cell, a season's explanations would take over a minute.
"""

import io
import re
import zipfile
from typing import IO

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from analytics.sheets.cells import SPREADSHEET_EPOCH

SHEET = "xl/worksheets/sheet1.xml"
LONGEST_TEXT = 32_767  # In one cell.
WIDEST = 60  # Characters, for a column.
SAMPLE, BATCH = 1_000, 20_000  # Rows that set the widths, and rows held as XML at a time.


def write_workbook(rows: pl.LazyFrame, target: IO[bytes], credit: str) -> None:
    top, height = rows.head(SAMPLE).collect(), rows.select(pl.len()).collect().item()
    empty = io.BytesIO()
    with Workbook(empty, {"in_memory": True}) as book:
        book.set_properties({"comments": credit})
        sheet = book.add_worksheet()
        bold, day, decimal = map(book.add_format, ({"bold": 1}, {"num_format": "yyyy-mm-dd"}, {"num_format": "0.000"}))
        for place, column in enumerate(top):
            texts = (column.round(3) if column.dtype.is_float() else column).cast(pl.String).drop_nulls()
            width = min(max([len(column.name) + 2, *texts.str.len_chars()]) + 2, WIDEST)
            look = day if column.dtype == pl.Date else decimal if column.dtype.is_float() else None
            sheet.set_column(place, place, width, look)
            sheet.write_string(0, place, column.name, bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, height, top.width - 1)
    cells = [_cell(pl.nth(place), dtype, day.xf_index, decimal.xf_index) for place, dtype in enumerate(top.dtypes)]
    row = pl.concat_str(pl.lit("<row>"), *cells, pl.lit("</row>"))

    with zipfile.ZipFile(empty) as parts, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as whole:
        for name in parts.namelist():
            if name != SHEET:
                whole.writestr(name, parts.read(name))
        extent = f'<dimension ref="{xl_range(0, 0, height, top.width - 1)}"/>'
        before, end, after = re.sub("<dimension [^>]*>", extent, parts.read(SHEET).decode()).partition("</sheetData>")
        with whole.open(SHEET, "w") as xml:
            xml.write(before.encode())
            for batch in rows.collect_batches(chunk_size=BATCH):
                xml.write(batch.select(row.str.join("")).item().encode())
            xml.write((end + after).encode())


def _cell(value: pl.Expr, dtype: pl.DataType, day_style: int, decimal_style: int) -> pl.Expr:
    """Text is always an inline string, so it can never be taken for a formula or a link."""
    if dtype == pl.Boolean:
        cell = pl.format('<c t="b"><v>{}</v></c>', value.cast(pl.Int8))
    elif dtype == pl.Date:
        cell = pl.format(f'<c s="{day_style}"><v>{{}}</v></c>', (value - SPREADSHEET_EPOCH).dt.total_days())
    elif dtype.is_float():
        cell = pl.format(f'<c s="{decimal_style}"><v>{{}}</v></c>', pl.when(value.is_finite()).then(value))
    elif dtype.is_numeric():
        cell = pl.format("<c><v>{}</v></c>", value)
    else:
        text = (
            value.cast(pl.String)
            .str.slice(0, LONGEST_TEXT)
            .str.replace_all(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]", "")  # XML has no way to hold these.
            .str.replace_all(r"_x[0-9A-Fa-f]{4}_", "_x005F$0")  # Or else a spreadsheet takes it for a character's code.
            .str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
        )
        cell = pl.format('<c t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>', text)
    return cell.fill_null("<c/>")
