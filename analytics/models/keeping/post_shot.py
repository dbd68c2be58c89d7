"""Post-shot xG: the chance that a shot on target beats an average keeper, given its xG and where it was placed.

It is a logistic regression, so a model learned on ninths of the goal carries over smoothly to exact placement.
"""

from pathlib import Path

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.football.folds import FOLDS, for_each_fold
from analytics.football.schema import schema
from analytics.models.keeping.attempts import SHOT
from analytics.models.xg.logistic import fit_logistic

SHIPPED = Path(__file__).with_name("shipped.parquet")
MODELS = schema(fold=pl.Int8, model=pl.String, coefficients=pl.List(pl.Float64))
LEARN_ALONE = 10_000  # With this many shots on target, a dataset borrows nothing.
LEARN_AT_ALL = 200  # With fewer, the shipped models are used as they are.
FREE, NUDGE = 0.7, 0.15  # How far the data may plausibly move a new coefficient and a borrowed one, in log-odds.

# Each term is scaled to about 1.
_XG = pl.col("xg").clip(0.001, 0.999)
_CHANCE = {
    "level": pl.repeat(1, pl.len()),
    "xg": (_XG / (1 - _XG)).log() + 2,
    "range": (pitch.goal_distance().clip(1) / 14).log() * 2,
    "head": pl.col("body_part").eq_missing("head"),
    "bearing": pitch.goal_bearing() / 30 - 1,
    "free_kick": pl.col("restart").eq_missing("free_kick"),
}
_ACROSS = ((pl.col("goal_y") - pitch.MIDDLE) / (pitch.GOAL_WIDTH / 2)).clip(-1, 1)
_UP = (pl.col("goal_z") / pitch.GOAL_HEIGHT).clip(0, 1)
_WIDE = (_ACROSS.abs() - 1 / 6).clip(0) * 2  # The first sixth is within the keeper's body.
_LOW, _HIGH = (0.5 - _UP).clip(0) * 3, (_UP - 0.5).clip(0) * 3
_PLACEMENT = {
    "wide": _WIDE,
    "low": _LOW,
    "high": _HIGH,
    "low_corner": _WIDE * _LOW,
    "top_corner": _WIDE * _HIGH,
    "far_post": -_ACROSS * (pitch.Y - pitch.MIDDLE).sign() * pitch.goal_bearing() / 30,
}
_BENDS = [
    _CHANCE["xg"] ** 2 / 2,
    _CHANCE["range"] ** 2 / 2,
    _CHANCE["range"] * _CHANCE["head"],
    (pitch.goal_distance().clip(28, 50) - 28) / 10,
]
# Centred, so that a shot whose build-up is unknown counts as a usual one.
_UNSETTLED = [
    *((pl.col(name).clip(0, 90) / 30 - 1.3).fill_null(0) for name in ("pass_swing", "touch_swing")),
    ((pl.col("gain_2s") / 10).clip(-2, 3) - 0.9).fill_null(0),
    pl.col("keeper_rushed").fill_null(0),
]
_UNPLACED = [*_CHANCE.values(), *_BENDS, *_UNSETTLED]
_PLACED = [*_UNPLACED, *(chance * place for chance in _CHANCE.values() for place in _PLACEMENT.values())]

_VALUED = pl.col("on_target").fill_null(False) & pl.col("xg").is_not_null()
_PENALTY = pl.col("restart").eq_missing("penalty")
# Each model's shots and terms. A shot takes the last that applies to it.
_FORMS = {
    "unplaced": (~_PENALTY, _UNPLACED),
    "placed": (~_PENALTY & pl.col("placed"), _PLACED),
    "penalty": (_PENALTY, [_CHANCE["level"]]),  # A keeper guesses at a penalty, so all on target count alike.
}


def post_shot_models(attempts: pl.DataFrame) -> pl.DataFrame:
    shots = attempts.filter(_VALUED)
    if shots.height >= LEARN_ALONE:
        return learn(shots)
    borrowed = pl.read_parquet(SHIPPED, glob=False)
    return learn(shots, borrowed) if shots.height >= LEARN_AT_ALL else borrowed


def learn(attempts: pl.DataFrame, borrowed: pl.DataFrame | None = None) -> pl.DataFrame:
    """Each fold's models learn from the other folds' shots, starting from nothing or from borrowed ones."""

    def fit(fold: int, model: str) -> list[float]:
        applies, terms = _FORMS[model]
        shots = attempts.filter(_VALUED, applies, pl.col("fold") != fold)
        design = _design(shots, terms)
        start = np.zeros(len(terms)) if borrowed is None else _coefficients(borrowed, fold, model)
        spread = np.full(len(terms), FREE if borrowed is None else NUDGE)
        return (start + fit_logistic(design, shots["goal"].to_numpy(), spread, design @ start)).round(6).tolist()

    by_fold = for_each_fold(lambda fold: [(fold, model, fit(fold, model)) for model in _FORMS])
    return pl.DataFrame([row for rows in by_fold for row in rows], MODELS, orient="row")


def shots(valued_shots: pl.DataFrame, attempts: pl.DataFrame, post_shot_models: pl.DataFrame) -> pl.DataFrame:
    """The table `shots`: each with its xG, where it went, and who was in goal."""
    ends = attempts.select(*SHOT, "on_target", "keeper_id", "shot_outcome", "goal_y", "goal_z")
    ends = ends.with_columns(post_shot_xg(attempts, post_shot_models))
    return valued_shots.join(ends, on=SHOT, how="left", maintain_order="left")


def post_shot_xg(attempts: pl.DataFrame, models: pl.DataFrame) -> pl.Series:
    """By the models that never saw the shot's match. Null unless it was on target."""
    logit = np.full(attempts.height, np.nan)
    for model, (applies, terms) in _FORMS.items():
        shots = attempts.with_row_index().filter(_VALUED, applies)
        by_fold = np.array([_coefficients(models, fold, model) for fold in range(FOLDS)])
        logit[shots["index"].to_numpy()] = (_design(shots, terms) * by_fold[shots["fold"].to_numpy()]).sum(axis=1)
    return pl.Series("post_shot_xg", (1 / (1 + np.exp(-logit))).round(6), nan_to_null=True)


def _design(shots: pl.DataFrame, terms: list[pl.Expr]) -> np.ndarray:
    return shots.lazy().select(term.cast(pl.Float64).alias(str(n)) for n, term in enumerate(terms)).collect().to_numpy()


def _coefficients(models: pl.DataFrame, fold: int, model: str) -> np.ndarray:
    return models.filter(fold=fold, model=model)["coefficients"].item().to_numpy()
