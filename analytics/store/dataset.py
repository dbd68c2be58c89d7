"""Reading a stored dataset."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

lazy import polars as pl

from analytics.errors import TouchlineError, advice
from analytics.store.manifest import Manifest, read_manifest
from analytics.store.table_files import is_whole
from analytics.store.workspace import TABLES, dataset_folder, dataset_names


@dataclass(frozen=True)
class Dataset:
    """One build of a dataset. Once replaced, it stays readable for at least an hour."""

    name: str
    folder: Path
    manifest: Manifest

    def __hash__(self) -> int:
        return hash((self.folder, self.manifest.built_at))

    @property
    def table_names(self) -> list[str]:
        return sorted(self.manifest.tables)

    def damaged_files(self, table: str) -> list[str]:
        """The table's files that are missing, or are no longer what was written."""
        built = datetime.fromisoformat(self.manifest.built_at).timestamp()
        files = self.manifest.tables.get(table, [])
        return [file for file in files if not is_whole(self.folder / TABLES / file, built)]

    def expect(self, table: str) -> None:
        if table not in self.table_names:
            raise TouchlineError(
                f"Dataset {self.name!r} has no table {table!r}. It has: {', '.join(self.table_names)}."
            )

    def paths(self, table: str) -> list[Path]:
        self.expect(table)
        if self.damaged_files(table):
            mend = advice(command="Open the dataset again", page="Reload the page")
            raise TouchlineError(
                f"Table {table!r} of dataset {self.name!r} is missing or damaged. "
                f"{mend}: that mends it, or says which files to supply."
            )
        return [self.folder / TABLES / file for file in self.manifest.tables[table]]

    def scan(self, table: str) -> pl.LazyFrame:
        """A table as a lazy frame, for reading a few rows or columns of a large one."""
        return pl.scan_parquet(self.paths(table), glob=False, hive_partitioning=False)

    def table(self, table: str) -> pl.DataFrame:
        """A whole table as a Polars frame."""
        try:
            return self.scan(table).collect()
        except pl.exceptions.ComputeError as error:
            mend = advice(command="`touchline build --full`", page="“Build in full” on the Data page")
            raise TouchlineError(
                f"Table {table!r} of dataset {self.name!r} is damaged ({error}). {mend} checks every file."
            ) from error


def in_matches(rows: pl.LazyFrame, matches: Sequence[str]) -> pl.LazyFrame:
    # The range lets whole row groups be skipped.
    within = pl.col("match_id").is_between(pl.lit(min(matches, default="")), pl.lit(max(matches, default="")))
    return rows.filter(within, pl.col("match_id").is_in(matches))


def open_dataset(name: str | None = None) -> Dataset:
    """The dataset of that name, as it is stored. Without a name: the real one imported last, else the simulated one."""
    names = dataset_names()
    make_one = advice(command="Make one with `touchline import`.", page="Make one on the Data page.")
    if name is None:
        if not names:
            raise TouchlineError(f"There is no dataset yet. {make_one}")
        return next(iter(readable_datasets()), None) or open_dataset(names[0])
    folder = dataset_folder(name)
    if name not in names:
        known = f"There are: {', '.join(names)}." if names else make_one
        raise TouchlineError(f"There is no dataset {name!r}. {known}")
    return Dataset(name, folder, read_manifest(folder))


def readable_datasets() -> list[Dataset]:
    """Every dataset that opens: real before simulated, and the latest import first."""
    found = []
    for name in dataset_names():
        with suppress(TouchlineError):
            found.append(open_dataset(name))
    return sorted(found, key=lambda d: (not d.manifest.simulated, d.manifest.imported_at), reverse=True)
