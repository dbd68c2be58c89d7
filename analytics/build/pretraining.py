"""Training the models that ship with the package, on a dataset of the open Wyscout data."""

import sys
from pathlib import Path

import polars as pl

from analytics.football.folds import FOLDS
from analytics.metrics.ratings import priors
from analytics.metrics.ratings.basis import rated_rows
from analytics.models.keeping import post_shot
from analytics.models.passing import boosted
from analytics.models.passing.borrowing import shipped_path
from analytics.models.passing.methods import SEARCHED
from analytics.models.value import worth
from analytics.models.xg import model
from analytics.store.dataset import Dataset

OPEN_DATA_MATCHES = 1941


def pretrain(dataset: Dataset) -> None:
    """The files hold parameters and match ids, never events."""
    if not dataset.manifest.credit or dataset.manifest.matches != OPEN_DATA_MATCHES:
        sys.exit(f"Dataset {dataset.name!r} is not the open data, the only data whose licence lets its models ship.")
    chances = dataset.table("chances")
    learned_from = [chances.filter(pl.col("fold") != fold)["match_id"].unique().sort() for fold in range(FOLDS)]
    models = dataset.table("xg_models").with_columns(matches=pl.Series(learned_from))
    _write(models, model.SHIPPED)
    _write(dataset.table("post_shot_models"), post_shot.SHIPPED)
    _write(dataset.table("worth_models"), worth.SHIPPED)
    rated = rated_rows(dataset.table("player_matches"), dataset.table("player_credits"))
    _write(priors.priors(rated), priors.SHIPPED)

    plays = dataset.scan("plays").collect().hstack(dataset.table("neighbour_values").select(SEARCHED))
    for models in boosted.fit(plays.lazy(), SEARCHED).partition_by("name"):
        _write(models, shipped_path(models["name"][0]))
    _write(dataset.table("zones"), shipped_path("zones"))


def _write(models: pl.DataFrame, path: Path) -> None:
    models.write_parquet(path, compression_level=19, statistics=False)
