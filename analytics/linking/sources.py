"""The stored outside tables: reading files into them, and adding to what is stored."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import conform
from analytics.linking.layouts import OUTCOMES, RATINGS, Tables, find_layout
from analytics.readers.files import InputFile, Skipped, find_files
from analytics.sheets.sheet import read_sheets

# `record` identifies a person for good. `outside_id` is what users see: the file's own id, else the name, with the
# birth date or club after it only if the name is shared.
_PERSON = pl.Schema(
    {
        **dict.fromkeys(("record", "outside_id", "name", "full_name", "club"), pl.String()),
        "birth_date": pl.Date(),
        "keeper": pl.Boolean(),
    }
)
SCHEMAS: dict[str, pl.Schema] = {
    "outside_ratings": pl.Schema({**_PERSON, "foot": pl.String(), **dict.fromkeys(RATINGS, pl.Float64())}),
    "outside_players": _PERSON,
    "outside_values": pl.Schema({"record": pl.String, "date": pl.Date, "value": pl.Float64}),
    "outside_elo": pl.Schema(
        {
            "club": pl.String,
            "country": pl.String,
            "level": pl.Int64,
            "elo": pl.Float64,
            "valid_from": pl.Date,
            "valid_to": pl.Date,
        }
    ),
    "outside_odds": pl.Schema(
        {
            "date": pl.Date(),
            **dict.fromkeys(("home_team", "away_team"), pl.String()),
            **dict.fromkeys(("home_goals", "away_goals"), pl.Int64()),
            **dict.fromkeys(OUTCOMES, pl.Float64()),  # Decimal odds.
        }
    ),
}
KEYS = {
    "outside_ratings": ["record"],
    "outside_players": ["record"],
    "outside_values": ["record", "date"],
    "outside_elo": ["club", "valid_from"],
    "outside_odds": ["date", "home_team", "away_team"],
}
NO_LAYOUT = (
    "it is not a CSV or xlsx table of ratings (name, overall), market values (name, value), Elo (club, elo) "
    "or odds (date, home team, away team, home odds, draw odds, away odds)"
)


def read_outside(paths: Sequence[Path]) -> tuple[Tables, list[Skipped]]:
    """The outside tables that these files add to, and the files that could not be used."""
    files, skipped = find_files(paths)
    parts: dict[str, list[pl.DataFrame]] = {}
    for file in files:
        try:
            for table, rows in _read_file(file):
                parts.setdefault(table, []).append(conform(rows, SCHEMAS[table]))
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
    if not parts:
        causes = [f"{skip.file}: {skip.cause}." for skip in skipped] or [
            f"{path}: it holds no files." for path in paths
        ]
        raise TouchlineError("\n".join(causes))
    return {table: _canonical(table, parts[table]) for table in SCHEMAS if table in parts}, skipped


def merge_outside(table: str, stored: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """The stored rows with the new ones, which replace those of the same key."""
    return _canonical(table, [conform(rows, SCHEMAS[table]) for rows in (stored, new)])


def _read_file(file: InputFile) -> list[tuple[str, pl.DataFrame]]:
    sheets = read_sheets(file, lambda headers: find_layout(headers) is not None)
    if not sheets:
        raise TouchlineError(NO_LAYOUT)
    found = [layout.read(sheet) for sheet in sheets if (layout := find_layout(sheet.headers))]
    usable = [tables for tables in found if all(rows.height for rows in tables.values())]
    if not usable:
        raise TouchlineError("no row has both a name and a rating, a value or three odds")
    return [part for tables in usable for part in tables.items()]


def _canonical(table: str, parts: list[pl.DataFrame]) -> pl.DataFrame:
    rows = pl.concat(parts).unique(KEYS[table], keep="last").sort(KEYS[table])
    if "outside_id" not in rows.columns:
        return rows
    name, record = pl.col("name"), pl.col("record")
    return rows.with_columns(
        outside_id=pl.when(record.str.starts_with(name + " (") & name.is_unique()).then(name).otherwise(record)
    )
