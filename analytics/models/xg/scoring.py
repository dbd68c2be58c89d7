"""Every shot's xG and explanation, from the models that never saw its match."""

import numpy as np
import polars as pl

from analytics.football.folds import for_each_fold
from analytics.football.possessions import IS_SHOT
from analytics.football.shot_context import DEAD_BALL
from analytics.models.xg import model, shooters
from analytics.models.xg.chances import SHOT_COLUMNS
from analytics.models.xg.explanations import explained_xg, factors_in, in_points
from analytics.models.xg.inputs import FROM_EVENTS, model_inputs

SHOT = ["match_id", "event_id"]
MAY_BE_UNRECORDED = ["foot", "technique", "pressure", "defenders", *FROM_EVENTS]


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
    actions: pl.LazyFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `shots` and `explanations`, with the shooter added to each."""
    known = shooters.with_shooters(chances, people, player_ratings)
    effect = shooters.out_of_fold(known, shooters.from_table(shooter_models))
    shap = {"xg": xg_factors, "xg_player": xg_factors.with_columns(shooter=effect)}
    values = [frame.select(explained_xg(factors_in(frame)).alias(name)).to_series() for name, frame in shap.items()]
    explanations = pl.concat(
        in_points(frame.with_columns(model=pl.lit(name)), [*SHOT, "model"]) for name, frame in shap.items()
    )
    unrecorded = pl.col("factor").is_in(MAY_BE_UNRECORDED) & (pl.col("contribution") == 0)
    table = chances.select(SHOT_COLUMNS).hstack(values)
    table = table.hstack(chances.select("provider_xg", "sequence_id", "attack_id"))
    return _with_unplaced(table, actions), explanations.filter(~unrecorded).sort(*SHOT, "model", maintain_order=True)


def _with_unplaced(valued: pl.DataFrame, actions: pl.LazyFrame) -> pl.DataFrame:
    """A shot without a place still counts as a shot, and as a goal. It has no xG and no context."""
    known = [name for name in valued.columns if name not in ("context", "xg", "xg_player")]
    taken = actions.filter(IS_SHOT).with_columns(situation=DEAD_BALL).select(known).collect()
    unplaced = taken.join(valued, on=SHOT, how="anti").with_columns(pl.col("body_part").cast(pl.String))
    if unplaced.is_empty():
        return valued
    every = pl.concat([valued, unplaced], how="diagonal_relaxed").cast(valued.schema)
    return taken.select(SHOT).join(every, on=SHOT, maintain_order="left")
