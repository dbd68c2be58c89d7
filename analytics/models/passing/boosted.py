"""Boosted estimates of what a neighbour search would give, one for each fold, stored as a table."""

from collections.abc import Sequence

import numpy as np
import polars as pl
lazy import xgboost as xgb

from analytics.football import pitch
from analytics.football.folds import for_each_fold
from analytics.football.pitch import END_X, END_Y, X, Y
from analytics.football.possessions import changes
from analytics.football.schema import schema
from analytics.models.boosting.forest import from_booster, from_bytes
from analytics.models.passing.plays import VALUED

PASS = {
    "x": X,
    "off_centre": pitch.off_centre(),
    "from_goal": pitch.goal_distance(),
    "gain_5s": X - pl.col("x_5s"),
    "gain_15s": X - pl.col("x_15s"),
    "restart": pl.col("restart").to_physical(),
    "passes_before": pl.int_range(pl.len())
    - pl.when(changes("sequence_id")).then(pl.int_range(pl.len())).forward_fill(),
    "since_last": pl.when(~changes("attack_id")).then(pl.col("clock").diff() / 1000),
    "end_x": END_X,
    "end_off_centre": pitch.off_centre(END_Y),
    "end_from_goal": pitch.goal_distance(END_X, END_Y),
    "forward": END_X - X,
    "length": pitch.distance(X, Y, END_X, END_Y),
    **{kind: pl.col("kind").eq_missing(kind) for kind in ("cross", "smart", "head")},
    "through": pl.col("through"),
    "high": pl.col("high"),
}
ROUNDS, BINS = 60, 64
BOOSTING = {"eta": 0.15, "max_depth": 6, "min_child_weight": 30, "max_bin": BINS, "nthread": 1}
SAMPLE = 200_000  # Passes to learn from.
MODELS = schema(name=pl.String, fold=pl.Int8, forest=pl.Binary)

UNKNOWN = -999  # Below any real value. XGBoost is a third quicker on a table without gaps.
_INPUTS = [value.cast(pl.Float32).fill_null(UNKNOWN).alias(name) for name, value in PASS.items()]


def fit(plays: pl.LazyFrame, names: Sequence[str]) -> pl.DataFrame:
    """A model of each named column. Each fold's models learn from the other folds' matches."""
    table = plays.select("fold", *_INPUTS, *names, valued=VALUED).filter("valued").collect()
    table = table.sample(min(SAMPLE, table.height), seed=0)

    def learn(name: str, fold: int) -> bytes:
        rows = table.filter(pl.col("fold") != fold).drop_nulls(name)
        sample = xgb.QuantileDMatrix(rows.select(*PASS).to_numpy(), rows[name].to_numpy(), max_bin=BINS, nthread=1)
        return from_booster(xgb.train(BOOSTING, sample, ROUNDS)).to_bytes()

    by_fold = for_each_fold(lambda fold: [(name, fold, learn(name, fold)) for name in names])
    return pl.DataFrame([row for rows in by_fold for row in rows], schema=MODELS, orient="row")


def predict(plays: pl.DataFrame, models: pl.DataFrame) -> pl.DataFrame:
    """A column for each model, filled for the `VALUED` passes."""
    inputs, folds = plays.select(_INPUTS).to_numpy(order="c"), plays["fold"].to_numpy()
    valued = plays.select(VALUED).to_series().to_numpy()
    found = {name: np.full(plays.height, np.nan) for name in models["name"]}

    def score(fold: int) -> None:
        if len(rows := np.flatnonzero((folds == fold) & valued)):
            for name, stored in models.filter(fold=fold).select("name", "forest").rows():
                found[name][rows] = from_bytes(stored).margin(inputs[rows])

    for_each_fold(score)
    return pl.DataFrame(found, nan_to_null=True)
