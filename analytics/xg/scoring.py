"""Every shot's xG and explanation, from the models that never saw its match."""

import numpy as np
import polars as pl

from analytics.football.folds import for_each_fold
from analytics.xg import model, shooters
from analytics.xg.chances import SHOT_COLUMNS
from analytics.xg.explanations import explained_xg, factors_in, in_points
from analytics.xg.inputs import FROM_EVENTS, model_inputs

SHOT = ["match_id", "event_id"]


def expected_goals(chances: pl.DataFrame, xg_models: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """xG for an average player, and its SHAP values in log-odds."""
    models, inputs = model.from_table(xg_models), model_inputs(chances).to_numpy(order="c")
    folds = chances["fold"].to_numpy()
    by_fold = pl.concat(for_each_fold(lambda fold: models[fold].shap(inputs[folds == fold])))
    shap = by_fold[np.argsort(np.argsort(folds, kind="stable"))]
    xg = shap.select(xg=explained_xg(factors_in(shap)))
    return chances.select(*SHOT, "team_id", "player_id", "sequence_id").hstack(xg), chances.select(SHOT).hstack(shap)


def shots(
    chances: pl.DataFrame,
    xg_factors: pl.DataFrame,
    shooter_models: pl.DataFrame,
    people: pl.DataFrame,
    player_ratings: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `shots` and `explanations`, with the shooter added to each."""
    known = shooters.with_shooters(chances, people, player_ratings)
    effect = shooters.out_of_fold(known, shooters.from_table(shooter_models))
    shap = {"xg": xg_factors, "xg_player": xg_factors.with_columns(shooter=effect)}
    values = [frame.select(explained_xg(factors_in(frame)).alias(name)).to_series() for name, frame in shap.items()]
    explanations = pl.concat(
        in_points(frame.with_columns(model=pl.lit(name)), [*SHOT, "model"]) for name, frame in shap.items()
    )
    unrecorded = pl.col("factor").is_in(["defenders", *FROM_EVENTS]) & (pl.col("contribution") == 0)
    table = chances.select(SHOT_COLUMNS).hstack(values)
    table = table.hstack(chances.select("provider_xg", "sequence_id", "attack_id"))
    return table, explanations.filter(~unrecorded).sort(*SHOT, "model", maintain_order=True)
