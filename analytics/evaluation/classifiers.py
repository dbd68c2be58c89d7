"""Madrero's comparison (3.5, 3.6): three classifiers on three sets of variables, and two ways of recalibrating."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
lazy from scipy.linalg import LinAlgWarning
lazy from sklearn.calibration import CalibratedClassifierCV
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.model_selection import GridSearchCV, PredefinedSplit
lazy from sklearn.neural_network import MLPClassifier
lazy from sklearn.pipeline import Pipeline
lazy from sklearn.preprocessing import StandardScaler
lazy from xgboost import DMatrix, XGBClassifier

from analytics.evaluation.expected_goals import valued_shots
from analytics.evaluation.scores import calibration, losses, scores
from analytics.evaluation.study import Findings, Lacking
from analytics.football import pitch
from analytics.football.folds import FOLDS
from analytics.football.shot_context import CONTEXTS
from analytics.models.xg import shooters
from analytics.models.xg.inputs import model_inputs
from analytics.models.xg.model import from_row
from analytics.models.xg.shooter_training import fit_shooters
from analytics.store.dataset import Dataset

TEST_FOLD = 0
FEWEST_SHOTS = 1500
SYNTHETIC_SHARE = 0.02  # Made-up misses from where nobody shoots (3.3). They train, and are never scored or shown.
NOBODY_SHOOTS = 40.0  # Metres from goal.

# The thesis's Table 2. Body part goes with the player here, as it does there.
LOCATION = {
    "Depth": pitch.X,
    "Centrality": 1 - pitch.off_centre() / pitch.MIDDLE,
    "Distance": pitch.goal_distance(),
    "Bearing": pitch.goal_bearing(),
    "Opening": pitch.goal_opening(),
}
_SET_PIECES = ("corner", "direct_free_kick", "indirect_free_kick", "penalty")
CONTEXT = {label: pl.col("context") == name for name, label in CONTEXTS.items() if name not in _SET_PIECES}
BODY = {"Header": pl.col("body_part") == "head", "Left foot": pl.col("body_part") == "left_foot"}
RATED = {"Overall": pl.col("overall"), "Shooting": pl.col("shooting"), "Ability": shooters.ABILITY}

CLASSIFIERS: dict[str, tuple[Callable[[], Any], dict[str, list[Any]]]] = {
    "Logistic regression": (lambda: LogisticRegression(solver="newton-cholesky"), {"alpha": [100, 10, 0.1]}),
    "XGBoost": (
        lambda: XGBClassifier(learning_rate=0.06, min_child_weight=10, subsample=0.7, max_bin=64, n_jobs=1),
        {"max_depth": [2, 3, 4], "n_estimators": [100, 200]},
    ),
    "Neural network": (
        lambda: MLPClassifier((24, 12), batch_size=512, learning_rate_init=0.004, max_iter=25, random_state=0),
        {"alpha": [0.03, 0.3]},
    ),
}
# Madrero's test log loss on other data (Table 3), by classifier and then by set of variables.
THESIS = dict(
    zip(CLASSIFIERS, [(0.2608, 0.2564, 0.2558), (0.2577, 0.2538, 0.2536), (0.2601, 0.2571, 0.2554)], strict=True)
)


def compare(dataset: Dataset) -> Findings:
    """Open-play shots. One fold of matches is the test set, and the other four tune by cross-validation."""
    shots = shooters.with_shooters(dataset.table("chances"), dataset.table("people"), dataset.table("player_ratings"))
    shots = shots.with_columns(xg=valued_shots(dataset)["xg_player"]).filter(situation="open_play")
    if shots.height < FEWEST_SHOTS:
        raise Lacking(
            f"It needs {FEWEST_SHOTS:,} open-play shots, and there are {shots.height:,}. Import more matches."
        )
    if shots.select("fold", "goal").n_unique() < 2 * FOLDS:
        raise Lacking(f"It needs goals and misses in each of {FOLDS} groups of matches. Import more matches.")
    shots = shots.with_columns(learned=_learned_ratings(dataset, shots), real=True)
    train, test = _with_synthetic_misses(shots.filter(pl.col("fold") != TEST_FOLD)), shots.filter(fold=TEST_FOLD)
    player = BODY | (RATED if shots["overall"].is_not_null().any() else {"Learned rating": pl.col("learned")})
    sets = {"Location": LOCATION, "+ context": LOCATION | CONTEXT, "+ player": LOCATION | CONTEXT | player}
    real, goals, folds = train["real"].to_numpy(), test["goal"].to_numpy(), PredefinedSplit(train["fold"])

    table, curves, best = [], [], {}
    for number, (variables, columns) in enumerate(sets.items()):
        known, unseen = _matrices(columns, train, test)
        for name, (make, grid) in CLASSIFIERS.items():
            pipeline = Pipeline([("scale", StandardScaler()), ("model", make())])
            search = GridSearchCV(
                pipeline, {f"model__{k}": v for k, v in grid.items()}, scoring="neg_log_loss", cv=folds
            )
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Few epochs are the point.
                warnings.simplefilter("ignore", LinAlgWarning)  # The logistic fit then changes solver by itself.
                best[name] = search.fit(known, train["goal"].to_numpy()).best_estimator_
            fitted, predicted = (best[name].predict_proba(part)[:, 1] for part in (known[real], unseen))
            row = {"classifier": name, "variables": variables}
            chosen = ", ".join(f"{key.removeprefix('model__')} {value}" for key, value in search.best_params_.items())
            training = losses(train["goal"].to_numpy()[real], fitted).mean()
            table.append(row | {"train_log_loss": float(training), **scores(goals, predicted)})
            table[-1] |= {"thesis": THESIS[name][number], "chosen": chosen}
            curves += [row | point for point in calibration(goals, predicted).to_dicts()]
    table.append({"classifier": "Touchline", "variables": "All", **scores(goals, test["xg"].to_numpy())})

    recalibrated = [{"recalibration": "None", **scores(goals, best["XGBoost"].predict_proba(unseen)[:, 1])}]
    for label, method in (("Isotonic regression", "isotonic"), ("Platt scaling", "sigmoid")):
        model = CalibratedClassifierCV(best["XGBoost"], method=method, cv=folds).fit(known, train["goal"].to_numpy())
        recalibrated.append({"recalibration": label, **scores(goals, model.predict_proba(unseen)[:, 1])})
    return {
        "classifiers": table,
        "classifier_calibration": curves,
        "recalibration": recalibrated,
        "thesis_shap": _global_shap(best["XGBoost"], unseen, list(columns)),
    }


def _learned_ratings(dataset: Dataset, shots: pl.DataFrame) -> np.ndarray:
    """Ratings from goals, for each fold from the training folds other than itself. The test fold is in none."""
    average = from_row(dataset.table("xg_models").row(TEST_FOLD, named=True))
    logits, folds = average.logit(model_inputs(shots).to_numpy(order="c")), shots["fold"].to_numpy()
    learned = np.zeros(shots.height)
    for fold in np.unique(folds):
        others = (folds != fold) & (folds != TEST_FOLD)
        learned[folds == fold] = fit_shooters(shots.filter(others), logits[others]).effect(shots.filter(fold=fold))
    return learned


def _with_synthetic_misses(train: pl.DataFrame) -> pl.DataFrame:
    """Real shooters and folds, drawn at random, miss from random places far from goal."""
    random, count = np.random.default_rng(0), round(train.height * SYNTHETIC_SHARE)
    x, y = random.uniform(0, (pitch.LENGTH, pitch.WIDTH), (count, 2)).T
    misses = train[random.integers(train.height, size=count)].with_columns(
        x=x, y=y, goal=False, real=False, context=pl.lit("outside_box"), body_part=pl.lit("right_foot")
    )
    return pl.concat([train, misses.filter(pitch.goal_distance() >= NOBODY_SHOOTS)])


def _matrices(columns: dict[str, pl.Expr], train: pl.DataFrame, test: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """What is unknown, such as an unlinked shooter's rating, is the training mean: no shot is dropped."""
    known, unseen = (part.select(**columns).cast(pl.Float32).to_numpy() for part in (train, test))
    means = np.ma.masked_invalid(known).mean(axis=0).filled(0).astype(np.float32)
    return np.where(np.isnan(known), means, known), np.where(np.isnan(unseen), means, unseen)


def _global_shap(pipeline: Pipeline, inputs: np.ndarray, names: list[str]) -> list[dict[str, Any]]:
    """Mean absolute SHAP value of each variable, in log-odds (3.7)."""
    values = pipeline["model"].get_booster().predict(DMatrix(pipeline["scale"].transform(inputs)), pred_contribs=True)
    ranked = sorted(zip(np.abs(values[:, :-1]).mean(axis=0).tolist(), names, strict=True), reverse=True)
    return [{"variable": name, "importance": size} for size, name in ranked]
