"""The pass models that ship with the package, for datasets too small to learn their own."""

from pathlib import Path

import polars as pl

FEWEST_TO_SEARCH = 100_000  # Completed passes, of which a match has about 700. With fewer, neighbours are too sparse.


def completed_passes(plays: pl.LazyFrame) -> int:
    return plays.select(pl.col("completed").sum()).collect().item()


def shipped_path(name: str) -> Path:
    return Path(__file__).with_name(f"shipped_{name}.parquet")


def shipped(name: str) -> pl.DataFrame:
    """A model for each fold. A match that they learned from has the same fold here, and so gets the one without it."""
    return pl.read_parquet(shipped_path(name), glob=False)
