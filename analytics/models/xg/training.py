"""Fitting each fold's model on the other folds' shots, from nothing or from the shipped model."""

import math
from dataclasses import replace

import numpy as np
import polars as pl
lazy import xgboost as xgb
lazy from scipy.special import expit, logit

from analytics.football.folds import FOLDS, for_each_fold
from analytics.models.boosting.forest import from_booster
from analytics.models.xg.inputs import BUILD_UP, DIRECTION, EVENT_INPUTS, INPUTS, PHASES, RARE, STRETCHES, model_inputs
from analytics.models.xg.logistic import fit_logistic
from analytics.models.xg.model import Model, Trees, as_table, from_row, is_alone, shipped

LEARN_ALONE = 30_000  # With this many shots to learn from, a dataset borrows nothing.
LEARN_TREES = 1_000  # With fewer, a borrowed model gets no trees of its own.
LEARN_AT_ALL = 200  # With fewer, it is used as it is.

# The stretches and `byline` say nothing new to a tree. The last two can be unknown, and a tree that parts the known
# from the unknown would credit or blame them whichever way they stand.
CURVE_ONLY = (*STRETCHES, "byline", "weak_foot", "pressed")
# The gap to the keeper follows from the shot's distance and the keeper's, so it has no line of its own.
DEFENDERS = [name for name in BUILD_UP["defenders"] if name != "keeper_gap"]
CURVE = (*CURVE_ONLY, "log_opening", "bearing", "head", "direct_free_kick", *DEFENDERS, *RARE)
TREE_INPUTS = INPUTS[: -len(RARE)]
ROUNDS = 400
BOOSTING = {
    "objective": "binary:logistic",
    "base_score": 0.5,  # Log-odds of 0: the curve is the starting point.
    "eta": 0.035,
    "max_depth": 4,
    "min_child_weight": 20,
    "subsample": 0.7,
    "colsample_bynode": 0.3,
    "reg_lambda": 100,
    "max_bin": 64,
    "nthread": 1,
    "monotone_constraints": tuple(DIRECTION.get(name, 0) for name in TREE_INPUTS),
}
ALONE_SHARE = 0.15  # Of the rounds. Without the build-up there is far less to learn.
ALONE_BOOSTING = BOOSTING | {"eta": 0.08, "reg_lambda": 30, "max_depth": 3, "colsample_bynode": 1}
PATIENCE = 25  # Rounds without a gain before a borrowed model stops growing.

# How far data may plausibly move a slope, in log-odds per standard deviation: in a model learned from nothing, one
# that is added to a borrowed model, and one that is borrowed.
FREE, ADDED, NUDGE = 2.0, 0.2, 0.05
RARE_EFFECT = 0.3  # Log-odds, for having one of `RARE` or not.
RELEVEL, REWEIGHT = 0.3, 0.15  # And the borrowed model's level and weight.
# And its trees' weight apart. They guess at the defence from the build-up, which matters less once defenders are seen.
REWEIGHT_TREES = 0.2
PENALTIES_KNOWN = 200  # The borrowed penalty rate counts as this many penalties.


def xg_models(chances: pl.DataFrame) -> pl.DataFrame:
    return as_table(fold_models(chances))


def fold_models(chances: pl.DataFrame) -> list[Model]:
    def train(fold: int) -> Model:
        training = chances.filter(pl.col("fold") != fold)
        if training.height >= LEARN_ALONE:
            return learn(training)
        borrowed = shipped(fold)
        # The shipped model would look too good on the matches that it learned from.
        return adapt(from_row(borrowed), training.filter(~pl.col("match_id").is_in(borrowed["matches"])), fold)

    return for_each_fold(train)


def learn(training: pl.DataFrame) -> Model:
    """From nothing. Fewer shots bear fewer trees."""
    rounds = round(ROUNDS * min(training.height / LEARN_ALONE, 1) ** 0.5)
    inputs, goals = _without_penalties(training)
    model = _fit_curve(Model(), inputs, goals)
    unmarked = np.outer(np.arange(len(goals)) % 2, np.isin(INPUTS, PHASES))  # Half the shots, to learn both cases.
    blind = _matrix(model, np.where(np.isin(INPUTS, EVENT_INPUTS) | unmarked, np.nan, inputs), goals)
    trees = [Trees(1.0, True, from_booster(xgb.train(ALONE_BOOSTING, blind, math.ceil(rounds * ALONE_SHARE))))]
    if (seen := ~is_alone(inputs)).any():
        booster = xgb.train(BOOSTING, _matrix(model, inputs[seen], goals[seen]), rounds)
        trees.append(Trees(1.0, False, from_booster(booster)))
    return replace(model, penalty=_penalty(training, 0.5, 2), trees=tuple(trees))


def adapt(borrowed: Model, training: pl.DataFrame, fold: int) -> Model:
    """Go from borrowing towards learning as far as the training shots justify.

    The curve is refitted with the borrowed model as its prior. Trees are then added for as long as they help on one
    training fold that is kept aside.
    """
    if training.height < LEARN_AT_ALL:
        return borrowed
    model = _fit_curve(borrowed, *_without_penalties(training))
    model = replace(model, penalty=_penalty(training, expit(borrowed.penalty), PENALTIES_KNOWN))
    aside = pl.col("fold") == (fold + 1) % FOLDS
    alone = 2 * training["shots_alone"].sum() > training.height
    usual = training.filter(pl.col("shots_alone") == float(alone))
    (inputs, goals), (check, scored) = (_without_penalties(usual.filter(part)) for part in (~aside, aside))
    if len(goals) < LEARN_TREES or not scored.any():
        return model
    validation = _matrix(model, check, scored)
    trees = xgb.train(
        BOOSTING,
        _matrix(model, inputs, goals),
        ROUNDS,
        evals=[(validation, "aside")],
        early_stopping_rounds=PATIENCE,
        verbose_eval=False,
    )
    return replace(model, trees=(*model.trees, Trees(1.0, alone, from_booster(trees[: trees.best_iteration + 1]))))


def _without_penalties(chances: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    kept = chances.filter(pl.col("situation") != "penalty")
    return model_inputs(kept).to_numpy(order="c"), kept["goal"].to_numpy()


def _matrix(start: Model, inputs: np.ndarray, goals: np.ndarray) -> xgb.DMatrix:
    hidden = np.isin(TREE_INPUTS, CURVE_ONLY)
    offered = np.where(hidden, np.nan, inputs[:, : len(TREE_INPUTS)])
    return xgb.DMatrix(offered, goals, base_margin=start.logit(inputs), feature_weights=~hidden, nthread=1)


def _penalty(chances: pl.DataFrame, prior: float, weight: float) -> float:
    taken = chances.filter(pl.col("situation") == "penalty")["goal"].to_numpy()
    return float(logit((taken.sum() + prior * weight) / (len(taken) + weight)))


def _fit_curve(start: Model, inputs: np.ndarray, goals: np.ndarray) -> Model:
    """`start`, reweighted, plus straight lines in the `CURVE` inputs that respect `DIRECTION`."""
    terms = [INPUTS.index(name) for name in CURVE]
    values = np.ma.masked_invalid(inputs[:, terms].astype(float))
    known = start.slopes[terms] != 0
    centres, slopes = start.centres.copy(), np.zeros(len(INPUTS))
    centres[terms] = np.where(known, centres[terms], values.mean(axis=0).filled(0))
    rare = np.isin(CURVE, RARE)
    centres[np.array(terms)[rare]] = 0  # The usual shot has none of them, and gets no credit for that.
    scale = np.maximum(values.std(axis=0).filled(1), 0.1)
    direction = np.array([DIRECTION.get(name, 0) for name in CURVE])
    borrowed = start.logit(inputs)
    from_trees = borrowed - replace(start, trees=()).logit(inputs)
    spread = np.where(known, NUDGE, ADDED if known.any() else FREE) / scale
    spread[rare] = RARE_EFFECT
    centred = (values - centres[terms]).filled(0)
    level, extra, extra_trees, *added = fit_logistic(
        np.column_stack([np.ones(len(goals)), borrowed - start.intercept, from_trees, centred]),
        goals,
        spread=np.array([RELEVEL if known.any() else 10, REWEIGHT, REWEIGHT_TREES, *spread]),
        offset=borrowed,
        lowest=np.array([-np.inf, -1, -np.inf, *np.where(direction > 0, 0, -np.inf)]),
        highest=np.array([np.inf, np.inf, np.inf, *np.where(direction < 0, 0, np.inf)]),
    )
    slopes[terms] = added
    trees = tuple(replace(trees, weight=max(1 + extra + extra_trees, 0) * trees.weight) for trees in start.trees)
    return Model(start.intercept + level, start.penalty, (1 + extra) * start.slopes + slopes, centres, trees)
