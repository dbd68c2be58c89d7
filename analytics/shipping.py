"""Rebuilds the models that ship with the package, from a dataset of the open Wyscout data:

python -m analytics.shipping open
"""

import sys

import polars as pl

from analytics import Dataset, open_dataset
from analytics.football.folds import FOLDS
from analytics.xg import training

OPEN_DATA_MATCHES = 1941


def ship(dataset: Dataset) -> None:
    """The files hold parameters and match ids, never events."""
    if not dataset.manifest.credit or dataset.manifest.matches != OPEN_DATA_MATCHES:
        sys.exit(f"Dataset {dataset.name!r} is not the open data, the only data whose licence lets its models ship.")
    chances = dataset.table("chances")
    learned_from = [chances.filter(pl.col("fold") != fold)["match_id"].unique().sort() for fold in range(FOLDS)]
    models = dataset.table("xg_models").with_columns(matches=pl.Series(learned_from))
    models.write_parquet(training.SHIPPED, compression_level=19, statistics=False)


if __name__ == "__main__":
    ship(open_dataset(sys.argv[1]))
