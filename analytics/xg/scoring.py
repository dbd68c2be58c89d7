"""Every shot's xG and explanation, from the models that never saw its match."""

import numpy as np
import polars as pl

from analytics.football.folds import for_each_fold
from analytics.xg import model, shooters
from analytics.xg.chances import SHOT_COLUMNS
from analytics.xg.explanations import explained_xg, factors_in, in_points
from analytics.xg.inputs import model_inputs
from analytics.xg.training import fold_models

SHOT = ["match_id", "event_id"]


def expected_goals(chances: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """xG for an average player, its SHAP values in log-odds, and the fold models."""
    models, inputs, folds = fold_models(chances), model_inputs(chances).to_numpy(order="c"), chances["fold"].to_numpy()
    by_fold = pl.concat(for_each_fold(lambda fold: models[fold].shap(inputs[folds == fold])))
    shap = by_fold[np.argsort(np.argsort(folds, kind="stable"))]
    if not shap["defenders"].ne(0).any():  # Most providers do not record them.
        shap = shap.drop("defenders")
    xg = shap.select(xg=explained_xg(factors_in(shap)))
    return chances.select(*SHOT, "player_id", "sequence_id").hstack(xg), shap, model.as_table(models)


def shots(
    chances: pl.DataFrame,
    xg_factors: pl.DataFrame,
    xg_models: pl.DataFrame,
    people: pl.DataFrame,
    player_ratings: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """The tables `shots` and `explanations`, with the shooter added to each, and the folds' shooter models."""
    known = shooters.with_shooters(chances, people, player_ratings)
    effect, fitted = shooters.out_of_fold(known, [model.from_row(row) for row in xg_models.iter_rows(named=True)])
    shap = {"xg": xg_factors, "xg_player": xg_factors.with_columns(shooter=effect)}
    values = [frame.select(explained_xg(factors_in(frame)).alias(name)).to_series() for name, frame in shap.items()]
    explanations = pl.concat(
        in_points(chances.select(*SHOT, model=pl.lit(name)).hstack(frame), [*SHOT, "model"])
        for name, frame in shap.items()
    )
    table = (
        chances.select(SHOT_COLUMNS).hstack(values).hstack(chances.select("provider_xg", "sequence_id", "attack_id"))
    )
    return table, explanations.sort(*SHOT, "model", maintain_order=True), shooters.as_table(fitted)
