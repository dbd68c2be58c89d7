import numpy as np
import pytest
import shap
import xgboost as xgb

from analytics.models.boosting.forest import from_booster, from_bytes
from analytics.models.boosting.shapley import Explainer


def grown(seed, **settings):
    """Few inputs, so that they split twice on a path. Few values, so that rows sit on thresholds. Some are unknown."""
    random = np.random.default_rng(seed)
    inputs = random.integers(-3, 4, (700, 5)).astype(np.float32)
    happened = random.random(700) < 1 / (1 + np.exp(1 - inputs[:, 0] * inputs[:, 1] / 3 - np.abs(inputs[:, 2]) / 2))
    inputs[random.random(inputs.shape) < 0.1] = np.nan
    settings = {"objective": "binary:logistic", "min_child_weight": 4, "nthread": 1, "seed": seed} | settings
    return xgb.train(settings, xgb.DMatrix(inputs[:400], happened[:400]), 12), inputs


SETTINGS = [
    *({"max_depth": depth} for depth in range(1, 7)),
    {"max_depth": 4, "objective": "reg:squarederror", "subsample": 0.7},
    {"max_depth": 4, "gamma": 3},  # Branches that end early.
    {"max_depth": 4, "gamma": 1e6},  # No split at all.
]


@pytest.mark.parametrize(("seed", "settings"), list(enumerate(SETTINGS)))
def test_a_stored_forest_predicts_and_explains_as_xgboost_does(seed, settings):
    booster, inputs = grown(seed, **settings)
    forest = from_bytes(from_booster(booster).to_bytes())
    theirs = booster.predict(xgb.DMatrix(inputs), pred_contribs=True)
    explainer = Explainer(forest)
    assert forest.margin(inputs) == pytest.approx(booster.inplace_predict(inputs, predict_type="margin"), abs=1e-5)
    np.testing.assert_allclose(explainer.values(inputs), theirs[:, :-1], atol=1e-5)
    assert explainer.baseline == pytest.approx(theirs[0, -1], abs=1e-5)
    assert explainer.baseline + explainer.values(inputs).sum(axis=1) == pytest.approx(forest.margin(inputs), abs=1e-12)


def test_values_are_those_of_the_shap_package():
    booster, inputs = grown(20, max_depth=4)
    ours = Explainer(from_booster(booster)).values(inputs)
    np.testing.assert_allclose(ours, shap.TreeExplainer(booster).shap_values(inputs), atol=1e-5)


def test_an_infinite_input_takes_the_last_branch():
    booster, inputs = grown(21, max_depth=4, gamma=3)
    forest = from_booster(booster)
    endless, huge = (np.where(inputs > 0, top, inputs) for top in (np.inf, 1e9))
    assert (forest.margin(endless) == forest.margin(huge)).all()
    assert (Explainer(forest).values(endless) == Explainer(forest).values(huge)).all()


def test_a_split_may_part_the_known_from_the_unknown():
    inputs = np.tile([[np.nan], [1.0], [2.0]], (40, 1)).astype(np.float32)
    settings = {"max_depth": 1, "monotone_constraints": (-1,)}
    booster = xgb.train(settings, xgb.DMatrix(inputs, np.isnan(inputs[:, 0])), 2)
    assert b"Infinity" in booster.save_raw("json")
    assert from_booster(booster).margin(inputs) == pytest.approx(booster.inplace_predict(inputs), abs=1e-6)
