"""Tables as files, for the command line and the pages' download buttons alike."""

import io
import sys
from pathlib import Path
from typing import IO

import polars as pl
import polars.selectors as cs

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset
from analytics.store.draft import write_atomically

FORMATS = (".csv", ".xlsx", ".parquet")
XLSX_ROWS = 2**20 - 1  # A worksheet's limit, less the header.


def export_table(dataset: Dataset, table: str, output: Path | None) -> None:
    suffix = output.suffix.lower() if output else ".csv"
    if suffix not in FORMATS:
        raise TouchlineError(f"{output}: the name must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}.")
    frame = dataset.table(table)
    if suffix != ".parquet" and frame.select(cs.nested() | cs.binary()).width:
        raise TouchlineError(f"Table {table!r} holds lists, which fit a .parquet file only.")
    if suffix == ".xlsx" and frame.height > XLSX_ROWS:
        raise TouchlineError(
            f"{output}: {table!r} has {frame.height:,} rows, and a worksheet holds {XLSX_ROWS:,}. Use .csv or .parquet."
        )
    content = as_file(frame, suffix, dataset)
    if output:
        write_atomically(output, content)
    else:
        sys.stdout.buffer.write(content)


def as_file(frame: pl.DataFrame, suffix: str, dataset: Dataset) -> bytes:
    """Simulated rows say so in a column of their own, which survives being pasted elsewhere."""
    if dataset.manifest.simulated:
        frame = frame.with_columns(data=pl.lit("simulated"))
    buffer = io.BytesIO()
    if suffix == ".parquet":
        frame.write_parquet(buffer, metadata={"credit": dataset.manifest.credit})
    elif suffix == ".xlsx":
        _write_xlsx(frame, buffer, dataset.manifest.credit)
    else:
        # A spreadsheet runs a cell that starts like a formula. An apostrophe keeps it text.
        frame.with_columns(cs.string().str.replace(r"^[=+\-@\t\r]", "'$0")).write_csv(buffer)
    return buffer.getvalue()


def _write_xlsx(frame: pl.DataFrame, target: IO[bytes], credit: str) -> None:
    from xlsxwriter import Workbook

    with Workbook(target, {"strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}) as book:
        book.set_properties({"comments": credit})
        frame.write_excel(book, autofit=True, freeze_panes=(1, 0), dtype_formats={pl.Int64: "0"})
