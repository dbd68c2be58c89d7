"""Tables as files, for the command line and the pages' download buttons alike. Rows stream from the stored tables."""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import polars as pl
import polars.selectors as cs

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset, in_matches
lazy from analytics.files.workbook import write_workbook

FORMATS = (".csv", ".xlsx", ".parquet")
XLSX_ROWS = 2**20 - 1  # A worksheet's limit, less the header.
FORMULA = r"^[=+\-@\t\r]"  # A spreadsheet runs a CSV's cell that starts like this. An apostrophe keeps it text.
MAIN_TABLES = {
    "players": "Each player in each competition and season.",
    "player_teams": "Each player at each of their teams, by competition and season.",
    "teams": "Each team in each competition and season.",
    "metrics": "What each column of the players and teams means.",
    "matches": "Each match, with its score and xG.",
    "appearances": "Who played in each match, and for how long.",
    "shots": "Each shot, with its xG for an average player and for its shooter.",
    "explanations": "What each factor adds to each shot's xG.",
    "passes": "Each pass, with its value by every method.",
    "styles": "Each team's style of play.",
    "forecasts": "Each method's chances of a home win, a draw and an away win.",
    "links": "The links made to ratings, market values, Elo and odds.",
    "link_doubts": "Who is left unlinked, with the best candidate.",
    "imports": "The import report.",
    "events": "Every event, in metres. Inferred carries and recipients are marked.",
    "shapes": "Each player's position in each formation that the provider gives.",
}


def table_rows(dataset: Dataset, table: str, matches: Sequence[str] | None = None) -> pl.LazyFrame:
    rows = dataset.scan(table)
    return rows if matches is None else in_matches(rows, matches)


def row_count(dataset: Dataset, table: str, matches: Sequence[str] | None = None) -> int:
    return table_rows(dataset, table, matches).select(pl.len()).collect().item()


def refusal(schema: pl.Schema, count: int, suffix: str) -> str | None:
    """Why such a table does not fit such a file."""
    if suffix != ".parquet" and any(dtype.is_nested() or dtype == pl.Binary for dtype in schema.dtypes()):
        return "it holds lists, which fit a .parquet file only"
    if suffix == ".xlsx" and count > XLSX_ROWS:
        return f"it has {count:,} rows, and a worksheet holds {XLSX_ROWS:,}"
    return None


def export_table(dataset: Dataset, table: str, output: Path | None) -> None:
    """A file that is there already stays whole until the new one is."""
    suffix = output.suffix.lower() if output else ".csv"
    if suffix not in FORMATS:
        raise TouchlineError(f"{output}: the name must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}.")
    rows = dataset.scan(table)
    partial = output and output.with_name(f"{output.name}.{os.getpid()}.partial")
    try:
        schema, count = rows.collect_schema(), row_count(dataset, table)
        if cause := refusal(schema, count, suffix):
            fitting = " or ".join(other for other in FORMATS if not refusal(schema, count, other))
            raise TouchlineError(f"Table {table!r} cannot be written as {suffix}: {cause}. Use {fitting}.")
        if not (output and partial):
            _write(rows, suffix, dataset, sys.stdout.buffer)
            return
        with partial.open("wb") as file:
            _write(rows, suffix, dataset, file)
        partial.replace(output)
    except (OSError, pl.exceptions.ComputeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        if cause.startswith("Broken pipe"):  # As after `| head`. Polars gives the error no number.
            return
        raise TouchlineError(f"Cannot write table {table!r} to {output or 'standard output'}: {cause}.") from error
    finally:
        if partial:
            partial.unlink(missing_ok=True)


def as_file(rows: pl.DataFrame | pl.LazyFrame, suffix: str, dataset: Dataset) -> bytes:
    """For a download. A CSV starts with a byte-order mark, without which Excel garbles accents."""
    buffer = io.BytesIO()
    if suffix == ".csv":
        buffer.write(codecs.BOM_UTF8)
    _write(rows.lazy(), suffix, dataset, buffer)
    return buffer.getvalue()


def _write(rows: pl.LazyFrame, suffix: str, dataset: Dataset, target: IO[bytes]) -> None:
    """Simulated rows say so in a column of their own, which survives being pasted elsewhere."""
    if dataset.manifest.simulated:
        rows = rows.with_columns(data=pl.lit("simulated"))
    if suffix == ".parquet":
        rows.sink_parquet(target, metadata={"credit": dataset.manifest.credit})
    elif suffix == ".xlsx":
        write_workbook(rows, target, dataset.manifest.credit)
    else:
        without_formulas(rows).sink_csv(target)


def without_formulas(rows: pl.LazyFrame) -> pl.LazyFrame:
    """For a CSV: no cell or header is one that a spreadsheet would run."""
    texts = rows.with_columns(cs.string().str.replace(FORMULA, "'$0"))
    return texts.rename(lambda name: re.sub(FORMULA, r"'\g<0>", name))
