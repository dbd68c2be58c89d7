"""The user's corrected links: a file of their own, of which each build keeps a copy."""

from pathlib import Path

lazy import polars as pl

from analytics.errors import TouchlineError
from analytics.store.draft import Draft, as_parquet, write_atomically
from analytics.store.table_files import file_name
from analytics.store.workspace import USER

FILE = Path(USER, "link_corrections.parquet")
TABLE = "corrections"
COLUMNS = ["source", "id", "outside_id"]


def take_into(draft: Draft) -> None:
    """Copy the file into the build. Without the file, the build's earlier copy stands."""
    path = draft.folder / FILE
    if not path.exists():
        return
    content = path.read_bytes()
    if draft.manifest.tables.get(TABLE) == [file_name(TABLE, content)] and draft.has(TABLE):
        return
    try:
        pl.read_parquet(content, columns=COLUMNS)
    except pl.exceptions.PolarsError as error:
        raise TouchlineError(
            f"{FILE.as_posix()} in the folder of dataset {draft.name!r} is damaged. Delete that file and try again: "
            "the corrected links are then taken from the last build."
        ) from error
    draft.put_parquet(TABLE, content)


def save(draft: Draft, corrections: pl.DataFrame) -> None:
    path = draft.folder / FILE
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, as_parquet(corrections))
    take_into(draft)
