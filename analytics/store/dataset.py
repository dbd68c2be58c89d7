"""Reading a stored dataset."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from analytics.errors import TouchlineError
from analytics.store.manifest import Manifest, read_manifest
from analytics.store.workspace import dataset_folder, dataset_names

if TYPE_CHECKING:
    import polars as pl

TABLES = "tables"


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

    def paths(self, table: str) -> list[Path]:
        if table not in self.manifest.tables:
            raise TouchlineError(
                f"Dataset {self.name!r} has no table {table!r}. It has: {', '.join(self.table_names)}."
            )
        paths = [self.folder / TABLES / file for file in self.manifest.tables[table]]
        for path in paths:
            if not path.is_file():
                raise TouchlineError(f"{path} is missing. Open the dataset again, or mend it with `touchline build`.")
        return paths

    def scan(self, table: str) -> pl.LazyFrame:
        """A table as a lazy frame, for reading a few rows or columns of a large one."""
        import polars as pl  # Commands that read no table start faster without it.

        return pl.scan_parquet(self.paths(table), glob=False, hive_partitioning=False)

    def table(self, table: str) -> pl.DataFrame:
        import polars as pl

        try:
            return self.scan(table).collect()
        except pl.exceptions.ComputeError as error:
            raise TouchlineError(f"Table {table!r} in {self.folder / TABLES} is damaged: {error}") from error


def in_matches(rows: pl.LazyFrame, matches: Sequence[str]) -> pl.LazyFrame:
    import polars as pl

    # The range lets whole row groups be skipped.
    within = pl.col("match_id").is_between(pl.lit(min(matches, default="")), pl.lit(max(matches, default="")))
    return rows.filter(within, pl.col("match_id").is_in(matches))


def open_dataset(name: str | None = None) -> Dataset:
    """The dataset of that name. Without a name: the real one imported last, or else the simulated one."""
    names = dataset_names()
    if name is None:
        if not names:
            raise TouchlineError("There is no dataset yet. Make one with `touchline import`.")
        return next(iter(readable_datasets()), None) or open_dataset(names[0])
    folder = dataset_folder(name)
    if name not in names:
        known = f"There are: {', '.join(names)}." if names else "Make one with `touchline import`."
        raise TouchlineError(f"There is no dataset {name!r}. {known}")
    return Dataset(name, folder, read_manifest(folder))


def readable_datasets() -> list[Dataset]:
    """Every dataset that opens: real before simulated, and the latest import first."""
    found = []
    for name in dataset_names():
        with suppress(TouchlineError):
            found.append(open_dataset(name))
    return sorted(found, key=lambda d: (not d.manifest.simulated, d.manifest.imported_at), reverse=True)
