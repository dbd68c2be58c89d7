"""Fitting each fold's shooter effects, on top of its model for an average player."""

import numpy as np
import polars as pl
lazy from scipy import sparse

from analytics.football.folds import for_each_fold
from analytics.models.xg.inputs import model_inputs
from analytics.models.xg.logistic import fit_logistic
from analytics.models.xg.model import Model, from_table
from analytics.models.xg.shooters import TRAITS, Shooters, as_table, centred_traits, traits, with_shooters

FINISHING_SPREAD = 0.16  # The standard deviation of players' true finishing, in log-odds, beyond their traits.


def shooter_models(
    chances: pl.DataFrame, xg_models: pl.DataFrame, people: pl.DataFrame, player_ratings: pl.DataFrame
) -> pl.DataFrame:
    known = with_shooters(chances, people, player_ratings)
    return as_table(fold_shooters(known, from_table(xg_models)))


def fit_shooters(shots: pl.DataFrame, average_logit: np.ndarray) -> Shooters:
    centres = list(traits(shots).mean().fill_null(0.0).row(0))
    players = shots["player_id"].drop_nulls().unique().sort()
    rows = np.flatnonzero(shots["player_id"].is_not_null())
    columns = shots["player_id"].drop_nulls().rank("dense").to_numpy().astype(int) - 1
    who = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(shots.height, len(players)))
    fitted = fit_logistic(
        sparse.hstack([sparse.csr_array(centred_traits(shots, centres)), who], format="csr"),
        shots["goal"].to_numpy(),
        spread=np.array([*(spread for _, spread in TRAITS.values()), *[FINISHING_SPREAD] * len(players)]),
        offset=average_logit,
    ).tolist()
    return Shooters(fitted[: len(TRAITS)], centres, dict(zip(players, fitted[len(TRAITS) :], strict=True)))


def fold_shooters(shots: pl.DataFrame, models: list[Model]) -> list[Shooters]:
    """`models` are the folds' average-player models."""
    inputs, folds = model_inputs(shots).to_numpy(order="c"), shots["fold"].to_numpy()
    return for_each_fold(lambda k: fit_shooters(shots.filter(folds != k), models[k].logit(inputs[folds != k])))
