"""How good the stored xG is, and what each part of the model adds."""

import numpy as np
import polars as pl
lazy from scipy.special import expit

from analytics.evaluation.players import largest_season
from analytics.evaluation.scores import calibration, losses, paired_gain, scores
from analytics.evaluation.study import Findings, Lacking
from analytics.football.calendar import SEASON
from analytics.football.folds import FOLDS, for_each_fold
from analytics.models.xg import shooters, training
from analytics.models.xg.inputs import BASELINE, BUILD_UP, FACTORS, model_inputs
from analytics.models.xg.model import from_table
from analytics.models.xg.shooter_training import fold_shooters
from analytics.queries.scope import matches_in
from analytics.store.dataset import Dataset

FROM_PLAY = ~pl.col("situation").is_in(["penalty", "direct_free_kick"])
MODELS = {"xg": "Average player", "xg_player": "This shooter", "provider_xg": "The provider's own"}
FEWEST_TO_LEARN = 3000
# The build-up's factors in the order in which they are added. Each step also has those before it.
STEPS = {
    "Location and body part": (),
    "+ set piece or open play": ("situation",),
    "+ final pass": ("assist",),
    "+ last moments": ("last_moments", "challenge"),
    "+ build-up, time and venue": ("tempo", "match"),
    "+ defenders and keeper": ("pressure", "defenders"),
    "+ technique": ("technique",),
}


def valued_shots(dataset: Dataset) -> pl.DataFrame:
    """The shots that have an xG, row for row with `chances`."""
    return dataset.table("shots").drop_nulls("xg")


def judged(dataset: Dataset) -> pl.Series:
    """Which shots the figures are about: the largest season's, without penalties and direct free kicks."""
    matches = matches_in(dataset, largest_season(dataset))["match_id"]
    return valued_shots(dataset).select(FROM_PLAY & pl.col("match_id").is_in(matches.implode())).to_series()


def accuracy(dataset: Dataset) -> Findings:
    every = valued_shots(dataset)
    shots = every.filter(judged(dataset))
    if shots.is_empty():
        raise Lacking("There are no shots from play.")
    goals = shots["goal"].to_numpy()
    predictions = {"Constant": np.full(len(goals), goals.mean())}
    predictions |= {label: shots[name].to_numpy() for name, label in MODELS.items() if not shots[name].has_nulls()}
    by_season = (
        every.filter(FROM_PLAY)
        .join(dataset.table("matches"), on="match_id")
        .group_by(SEASON)
        .agg(
            pl.col("xg").sum(),
            shots=pl.len(),
            goals=pl.col("goal").sum(),
            error=(pl.col("xg") * (1 - pl.col("xg"))).sum().sqrt(),
        )
        .select(*SEASON, "shots", "goals", "xg", errors_apart=(pl.col("goals") - pl.col("xg")) / pl.col("error"))
    )
    effects = (
        dataset.scan("explanations")
        .filter(pl.col("factor") != BASELINE, model="xg_player")
        .join(shots.lazy(), on=["match_id", "event_id"], how="semi")
        .group_by("factor")
        .agg(effect=pl.col("contribution").abs().mean())
        .select(pl.col("effect"), variable=pl.col("factor").replace_strict(FACTORS))
    )
    return {
        "accuracy": [{"model": name, "shots": len(goals), **scores(goals, xg)} for name, xg in predictions.items()],
        "calibration": [
            {"model": name, **point}
            for name, xg in list(predictions.items())[1:]
            for point in calibration(goals, xg).to_dicts()
        ],
        "totals": by_season.sort(SEASON).to_dicts(),
        "shap": effects.sort("effect", descending=True).collect().to_dicts(),
    }


def gains(dataset: Dataset) -> Findings:
    """The model learned afresh with more and more of its inputs, then the stored one, then the shooter."""
    chances, stored, chosen = dataset.table("chances"), valued_shots(dataset), judged(dataset).to_numpy()
    if chosen.sum() < FEWEST_TO_LEARN or chances["fold"].n_unique() < FOLDS:
        raise Lacking(f"It needs {FEWEST_TO_LEARN:,} shots from play in one season. Import more matches.")
    recorded = [f for f, names in BUILD_UP.items() if any(chances[name].is_not_null().any() for name in names)]
    predictions, hidden = {}, list(BUILD_UP)
    for label, added in STEPS.items():
        hidden = [factor for factor in hidden if factor not in added]
        if not added or set(added) & set(recorded):
            complete = not set(hidden) & set(recorded) and chances.height * (FOLDS - 1) / FOLDS >= training.LEARN_ALONE
            predictions[label] = stored["xg"].to_numpy() if complete else _learned_without(chances, hidden)
    if not np.array_equal(list(predictions.values())[-1], stored["xg"]):
        predictions["+ borrowing the shipped model"] = stored["xg"].to_numpy()
    if dataset.table("player_ratings").height:
        predictions["+ shooter, from goals scored"] = _without_ratings(dataset, chances)
        predictions["+ FIFA ratings"] = stored["xg_player"].to_numpy()
    else:
        predictions["+ shooter, from goals scored"] = stored["xg_player"].to_numpy()

    goals, rows, before = chances["goal"].to_numpy()[chosen], [], None
    for label, xg in predictions.items():
        after = losses(goals, xg[chosen])
        gain: dict[str, float] = (
            {} if before is None else paired_gain(before, after, chances["match_id"].filter(chosen))
        )
        rows.append({"inputs": label, "log_loss": float(after.mean()), **gain})
        before = after
    return {"gains": rows}


def _learned_without(chances: pl.DataFrame, factors: list[str]) -> np.ndarray:
    # Penalties and direct free kicks stay marked, or they would blur the shots that are judged.
    names = [name for f in factors for name in BUILD_UP[f] if name not in ("penalty", "direct_free_kick")]
    blind = chances.with_columns(pl.lit(None, pl.Float32).alias(name) for name in names)
    return learned_afresh(blind, taught_by=blind)


def learned_afresh(chances: pl.DataFrame, taught_by: pl.DataFrame) -> np.ndarray:
    """Each chance's xG from a model of the other folds of `taught_by`, which borrows nothing."""
    inputs, folds, xg = model_inputs(chances).to_numpy(order="c"), chances["fold"].to_numpy(), np.zeros(chances.height)
    for fold, model in enumerate(for_each_fold(lambda fold: training.learn(taught_by.filter(pl.col("fold") != fold)))):
        xg[folds == fold] = expit(model.logit(inputs[folds == fold]))
    return xg


def _without_ratings(dataset: Dataset, chances: pl.DataFrame) -> np.ndarray:
    known = shooters.with_shooters(chances, dataset.table("people"), dataset.table("player_ratings").clear())
    fitted = fold_shooters(known, from_table(dataset.table("xg_models")))
    average = valued_shots(dataset)["xg"].to_numpy()
    return expit(np.log(average / (1 - average)) + shooters.out_of_fold(known, fitted))
