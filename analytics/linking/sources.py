"""The stored outside tables: reading files into them, and adding to what is stored."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile, Skipped, find_files
from analytics.files.spreadsheet import Sheet, read_sheets
from analytics.football.schema import conform
from analytics.linking.editions import UPDATE_HEADERS, read_editions
from analytics.linking.layouts import OUTCOMES, RATINGS, Tables, find_layout
from analytics.wording import counted, listed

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
    "outside_ratings": pl.Schema(
        {**_PERSON, "foot": pl.String(), **dict.fromkeys(RATINGS, pl.Float64()), "edition": pl.Int64()}
    ),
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
    "outside_ratings": ["record", "edition"],
    "outside_players": ["record"],
    "outside_values": ["record", "date"],
    "outside_elo": ["club", "valid_from"],
    "outside_odds": ["date", "home_team", "away_team"],
}
# The columns without which a row is of no use, and what a message calls them.
NEEDED = {
    "outside_ratings": (["name", "overall"], "a name or an overall rating"),
    "outside_players": (["name"], "a name"),
    "outside_values": (["record", "value"], "a player or a value"),
    "outside_elo": (["club", "elo"], "a club or an Elo rating"),
    "outside_odds": (["date", "home_team", "away_team", "home"], "a date, a team or three odds"),
}
MOST_LINES = 10  # Named in a note.
NO_LAYOUT = (
    "it is not a CSV or xlsx table of ratings (name, overall), market values (name, value), Elo (club, elo) "
    "or odds (date, home team, away team, home odds, draw odds, away odds)"
)


def read_outside(
    paths: Sequence[Path], note: Callable[[str], object] = lambda _: None, encoding: str | None = None
) -> tuple[Tables, list[Skipped]]:
    """The outside tables that these files add to, and the files that could not be used.

    `note` hears a sentence for each thing that was assumed or left out. `encoding` is for text that is not Unicode.
    """
    files, skipped = find_files(paths)
    parts: dict[str, list[pl.DataFrame]] = {}
    for file in files:
        try:
            found, notes = _read_file(file, encoding)
            for table, rows in found:
                parts.setdefault(table, []).append(conform(rows, SCHEMAS[table]))
            for text in dict.fromkeys(notes):
                note(f"{file.name}: {text}.")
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


def _read_file(file: InputFile, encoding: str | None) -> tuple[list[tuple[str, pl.DataFrame]], list[str]]:
    """The rows that it adds to each table, and the notes on it."""
    sheets = read_sheets(file, lambda headers: find_layout(headers) is not None, encoding)
    if not sheets:
        raise TouchlineError(NO_LAYOUT)
    usable: list[tuple[str, pl.DataFrame]] = []
    notes: list[str] = []
    for sheet in sheets:
        tables, remarks = _read_sheet(sheet, file.name)
        notes += [*sheet.notes, *(f'in sheet "{sheet.name}", {text}' if sheets[1:] else text for text in remarks)]
        if all(rows.height for rows in tables.values()):
            usable += tables.items()
    if not usable:
        raise TouchlineError("no row has both a name and a rating, a value or three odds")
    return usable, notes


def _read_sheet(sheet: Sheet, file_name: str) -> tuple[Tables, list[str]]:
    layout = find_layout(sheet.headers)
    assert layout
    tables, notes = {}, []
    for table, rows in layout.read(sheet).items():
        rows = rows.with_columns(line=pl.Series(sheet.lines, dtype=pl.Int64))
        if table == "outside_ratings":
            update = sheet.column(UPDATE_HEADERS).str.replace(",", ".").cast(pl.Float64, strict=False)
            rows = rows.with_columns(edition=read_editions(sheet, file_name), update=update)
        needed, words = NEEDED[table]
        tables[table] = rows.drop_nulls(needed)
        if (lacking := rows.filter(pl.any_horizontal(pl.col(needed).is_null()))).height:
            notes.append(f"{counted(lacking.height, 'row')} without {words} went unused ({_lines(lacking)})")
    if "outside_ratings" in tables:
        tables["outside_ratings"], remarks = _settled_ratings(tables["outside_ratings"])
        notes += remarks
    return tables, notes


def _settled_ratings(rows: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """Of an edition's updates the first counts, as later ones know how the season went. Other rivals are unused."""
    key, update = KEYS["outside_ratings"], pl.col("update")
    rows = rows.filter(update.eq_missing(update.min().over(key)))
    contested = pl.col("overall").n_unique().over(key) > 1
    settled, rivals = rows.filter(~contested), rows.filter(contested)
    notes = []
    if rivals.height:
        question = (
            f"{counted(rivals['record'].n_unique(), 'player has', 'players have')} several overall ratings "
            f"({_lines(rivals)}). Which is meant? Add a column called edition or id, or keep one row each"
        )
        if settled.is_empty():
            raise TouchlineError(question)
        notes.append(f"{question}. Until then they go unused")
    absent = [name.replace("_", " ") for name in RATINGS if settled[name].is_null().all()]
    if absent and settled.height:
        notes.append(f"no ratings were found for {listed(absent)}")
    return settled, notes


def _lines(rows: pl.DataFrame) -> str:
    named = ", ".join(map(str, rows["line"].head(MOST_LINES)))
    return f"{'line' if rows.height == 1 else 'lines'} {named}{', …' if rows.height > MOST_LINES else ''}"


def _canonical(table: str, parts: list[pl.DataFrame]) -> pl.DataFrame:
    rows = pl.concat(parts)
    name, record = pl.col("name"), pl.col("record")
    if table == "outside_ratings":  # A row without an edition serves every season, until a later row replaces it.
        rows = rows.filter(pl.col("edition").is_not_null() | record.is_last_distinct())
    rows = rows.unique(KEYS[table], keep="last").sort(KEYS[table])
    if "outside_id" not in rows.columns:
        return rows
    by_name = record.str.starts_with(name + " (") & (record.n_unique().over(name) == 1)
    return rows.with_columns(outside_id=pl.when(by_name).then(name).otherwise(record))
