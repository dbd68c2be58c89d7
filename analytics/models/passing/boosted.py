"""Boosted models of passes, one for each fold, stored as a table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
lazy import xgboost as xgb

from analytics.football import pitch
from analytics.football.folds import for_each_fold
from analytics.football.pitch import END_X, END_Y, X, Y
from analytics.football.possessions import changes
from analytics.football.schema import schema
from analytics.models.boosting.forest import from_booster, from_bytes

# What the passer was handed.
POSITION = {
    "x": X,
    "off_centre": pitch.off_centre(),
    "from_goal": pitch.goal_distance(),
    "gain_5s": X - pl.col("x_5s"),
    "gain_15s": X - pl.col("x_15s"),
    "restart": pl.col("restart").to_physical(),
    "passes_before": pl.int_range(pl.len())
    - pl.when(changes("sequence_id")).then(pl.int_range(pl.len())).forward_fill(),
    "since_last": pl.when(~changes("attack_id")).then(pl.col("clock").diff() / 1000),
}
# And what the passer did with it.
PASS = POSITION | {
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
SAMPLE = 130_000  # Of the passes whose target is 0, and of the others, a model learns from at most this many each.
MOST_MATCHES = 2500  # A larger dataset lends this many, evenly spread.
MODELS = schema(name=pl.String, fold=pl.Int8, logistic=pl.Boolean, forest=pl.Binary)


@dataclass(frozen=True)
class Target:
    value: pl.Expr
    rows: pl.Expr  # The passes to learn from.
    inputs: Mapping[str, pl.Expr]  # `POSITION` or `PASS`.
    logistic: bool = True  # For a value between 0 and 1.


UNKNOWN = -999  # Below any real value. XGBoost is a third quicker on a table without gaps.
BIN_SAMPLE = 30_000  # Passes from which the inputs' bins are cut, once for all the models.
_INPUTS = [value.cast(pl.Float32).fill_null(UNKNOWN).alias(name) for name, value in PASS.items()]


def fit(plays: pl.LazyFrame, targets: Mapping[str, Target]) -> pl.DataFrame:
    """Each fold's models learn from the other folds' matches."""
    matches = plays.select(pl.col("match_id").unique().sort()).collect().to_series()
    spread = np.linspace(0, len(matches) - 1, min(len(matches), MOST_MATCHES)).round().astype(int)
    labels = {f"{name}?": pl.when(t.rows).then(t.value).cast(pl.Float32) for name, t in targets.items()}
    table = (
        plays.filter(pl.col("match_id").is_in(matches[spread].implode())).select("fold", *_INPUTS, **labels).collect()
    )
    inputs, folds = table.select(*PASS).to_numpy(order="c"), table["fold"].to_numpy()
    lots = np.random.default_rng(0).random(table.height)
    few = inputs[lots * table.height < BIN_SAMPLE]
    bins = {n: xgb.QuantileDMatrix(few[:, :n], max_bin=BINS, nthread=1) for n in (len(POSITION), len(PASS))}

    def learn(name: str, fold: int) -> bytes:
        values, target = table[f"{name}?"].to_numpy(), targets[name]
        known = np.flatnonzero((folds != fold) & ~np.isnan(values))
        rare = (values[known] != 0).astype(int)
        weights = np.maximum(np.bincount(rare, minlength=2) / SAMPLE, 1)[rare]
        drawn = lots[known] * weights < 1
        rows, width = known[drawn], len(target.inputs)
        sample = xgb.QuantileDMatrix(
            inputs[rows, :width], values[rows], weight=weights[drawn], ref=bins[width], max_bin=BINS, nthread=1
        )
        objective = "reg:logistic" if target.logistic else "reg:squarederror"
        return from_booster(xgb.train(BOOSTING | {"objective": objective}, sample, ROUNDS)).to_bytes()

    by_fold = for_each_fold(lambda fold: [(name, fold, t.logistic, learn(name, fold)) for name, t in targets.items()])
    return pl.DataFrame([row for rows in by_fold for row in rows], schema=MODELS, orient="row")


def predict(plays: pl.DataFrame, models: pl.DataFrame, asked: Mapping[str, pl.Expr]) -> pl.DataFrame:
    """A column for each model that is asked, filled on the rows where its condition holds."""
    inputs, folds = plays.select(_INPUTS).to_numpy(order="c"), plays["fold"].to_numpy()
    wanted, found = plays.select(**asked), {name: np.full(plays.height, np.nan) for name in asked}

    def score(fold: int) -> None:
        for name, _, logistic, stored in models.filter(pl.col("name").is_in(list(asked)), fold=fold).rows():
            if len(rows := np.flatnonzero((folds == fold) & wanted[name].to_numpy())):
                margin = from_bytes(stored).margin(inputs[rows])
                found[name][rows] = 1 / (1 + np.exp(-margin)) if logistic else margin

    for_each_fold(score)
    return pl.DataFrame(found, nan_to_null=True)
