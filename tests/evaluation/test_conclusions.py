"""The Models page, on findings made up so that the right verdict is plain."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import product

import polars as pl
import pytest

from analytics.evaluation import conclusions
from tests.queries.views import advice, shown

LEAD = {"gain": 0.02, "low": 0.01, "high": 0.03}
DOUBT = {"gain": 0.01, "low": -0.01, "high": 0.03}
SCORES = {"auc": 0.8, "brier": 0.08, "ece": 0.004}
CURVE = [{"predicted": 0.05, "scored": 0.04, "shots": 900}, {"predicted": 0.3, "scored": 0.32, "shots": 900}]
TRIED = list(product(("Location", "+ player"), ("Logistic regression", "XGBoost")))
RESULTS = {
    "xg": {
        "accuracy": [
            {"model": "Constant", "shots": 1800, "log_loss": 0.33, **SCORES},
            {"model": "Average player", "shots": 1800, "log_loss": 0.28, **SCORES},
        ],
        "calibration": [{"model": "Average player", **point} for point in CURVE],
        "totals": [{"season": "1", "errors_apart": -2.6}, {"season": "2", "errors_apart": 2.4}],
        "shap": [{"effect": 0.05, "variable": "Distance"}],
    },
    "xg_gains": {
        "gains": [
            {"inputs": "Location", "log_loss": 0.31},
            {"inputs": "+ final pass", "log_loss": 0.29, **LEAD},
            {"inputs": "+ shooter", "log_loss": 0.28, **DOUBT},
        ]
    },
    "xg_classifiers": {
        "classifiers": [
            *(
                {"classifier": name, "variables": variables, "log_loss": 0.3 - number / 100, "thesis": 0.25}
                for number, (variables, name) in enumerate(TRIED)
            ),
            {"classifier": "Touchline", "variables": "All", "log_loss": 0.275},
        ],
        "classifier_calibration": [{"classifier": c, "variables": v, **point} for v, c in TRIED for point in CURVE],
        "thesis_shap": [{"variable": "Distance", "importance": 0.5}],
    },
    "pass_ratings": {
        "ratings": [
            {"method": "PVA", "vision": 0.5, "thesis": None, "within_role": 0.42, **LEAD},
            {"method": "PPV", "vision": 0.6, "thesis": 0.68, "within_role": 0.40},
            {"method": "Assists", "vision": 0.4, "thesis": None, "within_role": 0.41, **DOUBT},
        ]
    },
    "pass_market": {"lacking": "It needs market values. Add them with `touchline link`."},
    "pass_forecast": {
        "forecast": [
            {"method": "Results' frequencies", "matches": 90, "log_loss": 1.06},
            {"method": "Best: goals and xG", "matches": 90, "log_loss": 1.05, **DOUBT},
            {"method": "The bookmaker", "matches": 90, "log_loss": 0.95, **LEAD},
            {"method": "PPV", "matches": 90, "log_loss": 1.04, **LEAD},
        ]
    },
}


@pytest.fixture
def studied(demo, monkeypatch):
    """The demo under another name, so that no page remembers it."""
    monkeypatch.setattr(conclusions, "stored_results", lambda _: (RESULTS, True))
    return replace(demo, name="studied")


@pytest.fixture
def found(studied):
    return conclusions.findings(studied)[1]


def test_the_scorecard_has_methods_then_baselines_and_only_what_was_studied(found):
    card = conclusions.scorecard(found)
    assert card.columns == ["method", "kind_of_measure", "vision", "thesis_vision", "within_role", "forecast"]
    assert card.rows() == [
        ("PVA", "Method", 0.5, None, 0.42, None),
        ("PPV", "Method", 0.6, 0.68, 0.40, 1.04),
        ("Assists", "Baseline", 0.4, None, 0.41, None),
    ]
    assert "method is **PVA** (0.420), and the best baseline is **Assists** (0.410)" in conclusions.methods_verdict(
        card
    )


def test_verdicts_follow_the_figures_even_when_they_are_unflattering(found):
    assert "**beats**" in conclusions.xg_verdict(found) and "in 1 of 2 competitions" in conclusions.xg_verdict(found)
    assert "**does not beat**" in conclusions.xg_verdict(found | {"accuracy": found["accuracy"].reverse()})
    assert "Too few shots" in conclusions.xg_verdict(found | {"accuracy": found["accuracy"].with_columns(shots=25)})
    assert "**final pass**" in conclusions.gains_verdict(found) and "**1 of 2**" in conclusions.gains_verdict(found)
    assert "**XGBoost** (+ player), with a log loss of **0.2700**" in conclusions.classifiers_verdict(found)
    assert "not clearly better" in conclusions.forecast_verdict(found) and "**0.9500**" in conclusions.forecast_verdict(
        found
    )


def test_the_grid_sets_classifiers_against_variables(found):
    assert conclusions.classifier_grid(found["classifiers"]).to_dicts()[1] == {
        "classifier": "XGBoost",
        "Location": "0.2900 (0.2500)",
        "+ player": "0.2700 (0.2500)",
    }


@pytest.mark.parametrize(
    ("part", "study", "charts"),
    [
        ("xg", "accuracy", 2),
        ("xg", "gains", 1),
        ("xg", "classifiers", 2),
        ("pass", "methods", 1),
        ("pass", "forecast", 1),
    ],
)
def test_each_study_is_drawn_with_its_limits(studied, part, study, charts):
    app = shown(studied, "models", part=part, study=study)
    assert len(app.get("plotly_chart")) == charts
    assert "Run the studies" not in [button.label for button in app.button]
    assert conclusions.LIMITS[part][1] in app.markdown[-1].value


def test_a_study_that_lacks_its_data_says_what_to_link(studied):
    assert "Only a real dataset can link" in advice(shown(studied, "models", part="pass", study="market"))


@pytest.mark.parametrize("stored", [{}, RESULTS], ids=["none", "from-an-earlier-release"])
def test_every_tab_offers_the_studies_while_any_is_missing(demo, monkeypatch, stored):
    monkeypatch.setattr(conclusions, "stored_results", lambda _: (stored, False))
    fresh = replace(demo, name=f"unstudied-{len(stored)}")
    for part, study in (("xg", "accuracy"), ("xg", "reasons"), ("pass", "search"), ("odds", "")):
        assert shown(fresh, "models", part=part, study=study).button[0].label == "Run the studies"


def test_a_simple_count_that_wins_and_a_broken_promise_are_named(found):
    assert "**PVA** agrees best" in (said := conclusions.agreement_verdict(found["ratings"], "within_role"))
    assert "is clear" in said and "does no better" in said
    beaten = found["ratings"].with_columns(within_role=pl.Series([0.42, 0.4, 0.5]))
    assert "“Assists”, does better still (0.500)" in conclusions.agreement_verdict(beaten, "within_role")
    checks = pl.DataFrame({"promise": ["A", "B"], "promised": 0.9, "observed": [0.9, 0.7], "holds": ["Yes", "No"]})
    said = conclusions.promises_verdict({"ranges": checks})
    assert "**1 of 2 stated" in said and "**B:** promised 90.0%, observed 70.0%" in said


def test_reading_the_findings_loads_no_library_that_learns(demo):
    script = (
        "import sys; from analytics import open_dataset; from analytics.evaluation.conclusions import findings; "
        "findings(open_dataset('demo')); sys.exit(bool({'xgboost', 'sklearn'} & sys.modules.keys()))"
    )
    subprocess.run(
        [sys.executable, "-c", script], check=True, env=os.environ | {"TOUCHLINE_HOME": str(demo.folder.parent)}
    )
