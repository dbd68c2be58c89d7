"""The user's corrected links and positions: files of their own, of which each build keeps a copy."""

from pathlib import Path
from typing import NamedTuple

lazy import polars as pl

from analytics.errors import TouchlineError
from analytics.store.draft import Draft, as_parquet, write_atomically
from analytics.store.table_files import file_name
from analytics.store.workspace import USER


class Kept(NamedTuple):
    file: Path
    columns: list[str]
    what: str


LINKS, POSITIONS = "corrections", "position_corrections"
TABLES = {
    LINKS: Kept(Path(USER, "link_corrections.parquet"), ["source", "id", "outside_id"], "links"),
    POSITIONS: Kept(Path(USER, "position_corrections.parquet"), ["player_id", "position"], "positions"),
}


def take_into(draft: Draft) -> None:
    """Copy the files into the build. Without a file, the build's earlier copy stands."""
    for table, kept in TABLES.items():
        if (draft.folder / kept.file).exists():
            _take(draft, table, kept)


def _take(draft: Draft, table: str, kept: Kept) -> None:
    content = (draft.folder / kept.file).read_bytes()
    if draft.manifest.tables.get(table) == [file_name(table, content)] and draft.has(table):
        return
    try:
        pl.read_parquet(content, columns=kept.columns)
    except pl.exceptions.PolarsError as error:
        raise TouchlineError(
            f"{kept.file.as_posix()} in the folder of dataset {draft.name!r} is damaged. Delete that file and try "
            f"again: the corrected {kept.what} are then taken from the last build."
        ) from error
    draft.put_parquet(table, content)


def save(draft: Draft, corrections: pl.DataFrame, table: str) -> None:
    path = draft.folder / TABLES[table].file
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, as_parquet(corrections))
    _take(draft, table, TABLES[table])
