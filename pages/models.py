"""Can I trust it?"""

import streamlit as st
from plotly.graph_objects import Figure

from analytics.charts.models import calibration_curves, gain_intervals, importance_bars
from analytics.evaluation.findings import CAPTIONS
from analytics.evaluation.studies import STUDIES
from analytics.passing.methods import METHODS
from analytics.tables import trust
from analytics.tables.metrics import METRICS
from analytics.tables.scope import has_passes
from analytics.tables.trust import METHOD_LABELS
from pages.widgets import data, display, jobs, layout, paths, pickers, view

# For each half of the page, its tabs: a label, and the studies that it shows.
PARTS = {
    "xg": {
        "accuracy": ("Accuracy", ["xg"]),
        "gains": ("What each input adds", ["xg_gains"]),
        "classifiers": ("Classifiers", ["xg_classifiers"]),
    },
    "pass": {
        "methods": ("Scorecard", ["pass_sense", "pass_ratings", "pass_market", "pass_reliability", "pass_forecast"]),
        "sense": ("Football sense", ["pass_sense", "pass_reliability"]),
        "ratings": ("FIFA ratings", ["pass_ratings", "search_gap"]),
        "market": ("Market value", ["pass_market"]),
        "forecast": ("Forecast", ["pass_forecast"]),
        "search": ("Distances", ["search_distances", "search_bounds"]),
    },
}
CALIBRATED = (
    "Shots in ten equal groups, from the worst chances to the best. A calibrated model follows the dotted line."
)
OVER_PPV = "Right of the line beats PPV. Bars are 95% intervals, and grey marks the simple baselines."

st.title("Can I trust it?")
with st.spinner("Scoring the stored models"):
    results, found, current = data.ask(trust.findings)
with st.container(horizontal=True, gap="small"):
    half = view.tabs("part", {"xg": "Expected goals", "pass": "Pass value"})
    part = view.tabs("study", {name: label for name, (label, _) in PARTS[half].items()})
studies = PARTS[half][part][1]

if half == "pass" and not data.ask(has_passes):
    st.info(f"This dataset has no passes to judge. {paths.PASSES_COME}")
    st.stop()
if not current and set(studies) - {"xg"}:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        stale = any(study in results for study in set(studies) - {"pass_sense"})
        state = (
            "The dataset has changed since the studies ran" if stale else "Some studies have not run on this dataset"
        )
        st.markdown(f"{state}. They take a few minutes, and you can leave this page meanwhile.", width="stretch")
        jobs.button("Run the studies", ("evaluate", "--dataset", data.dataset().name))
lacks = [f"**{STUDIES[s][0]}** cannot run. {results[s]['lacking']}" for s in studies if "lacking" in results.get(s, {})]
if lacks:
    unlinkable = data.dataset().manifest.simulated and "touchline link" in "".join(lacks)
    st.info("  \n".join(lacks + ["Only a real dataset can link them, and this one is simulated."] * unlinkable))


def verdict(text: str) -> None:
    with st.container(key="verdict"):
        st.markdown(text)


def charts(*drawn: tuple[str, str, Figure]) -> None:
    """A heading, a note and a figure each, side by side."""
    for column, (heading, note, figure) in zip(layout.columns(gap="xxsmall"), drawn, strict=False):
        with column:
            st.subheader(heading, anchor=False)
            st.caption(note)
            display.chart(figure, heading.lower().replace(" ", "-"))


def over_ppv(name: str, criterion: str) -> list[tuple[str, str, Figure]]:
    if name not in found or "gain" not in found[name].columns:
        return []
    figure = gain_intervals(found[name], "Correlation, less PPV's", METHOD_LABELS)
    return [(METRICS[criterion].label, OVER_PPV, figure)]


def tables(*charted: str) -> None:
    """The tab's other tables of findings, each under its caption."""
    for name in (name for study in studies for name in results.get(study, ()) if name in CAPTIONS):
        if name not in charted:
            with st.container(gap="xxsmall"):
                st.caption(CAPTIONS[name])
                display.table(found[name], found[name].columns, name, rows=20)


if part == "accuracy" and "accuracy" in found:
    verdict(trust.xg_verdict(found))
    charts(
        ("Calibration", CALIBRATED, calibration_curves(found["calibration"], "model")),
        ("What moves xG", f"Global SHAP. {CAPTIONS['shap']}", importance_bars(found["shap"], "effect")),
    )
    tables("shap")
    st.caption(display.explained("log_loss", "auc", "brier", "ece"))

elif part == "gains" and "gains" in found:
    verdict(trust.gains_verdict(found))
    display.chart(gain_intervals(found["gains"], "Fall in log loss, with its 95% interval"), "gains", across=1)
    tables()

elif part == "classifiers" and "classifiers" in found:
    verdict(trust.classifiers_verdict(found))
    grid = trust.classifier_grid(found["classifiers"])
    st.caption("Log loss on the test matches, with the thesis's own, on other data, in brackets. Lower is better.")
    display.table(grid, grid.columns, "classifier-grid")
    variables = view.tabs("variables", {name: name for name in grid.columns[1:]}, default=grid.columns[-1])
    curves = calibration_curves(found["classifier_calibration"].filter(variables=variables), "classifier")
    charts(
        ("Calibration", CALIBRATED, curves),
        (
            "Global SHAP",
            "In the thesis's XGBoost with every variable.",
            importance_bars(found["thesis_shap"], "importance"),
        ),
    )
    tables("thesis_shap")

elif part == "methods" and (card := trust.scorecard(found)).height:
    verdict(trust.methods_verdict(card))
    display.table(card, card.drop("kind_of_measure").columns, "scorecard", rows=20)
    explained = display.explained(*(name for name in card.columns[2:] if not name.startswith("thesis")))
    st.caption("Under the methods stand the simple baselines. " * (card.height > len(METHODS)) + explained)
    charts(*over_ppv("ratings", "within_role"), *over_ppv("market", "within_club"))
    with st.expander("What each method is"):
        st.markdown("\n\n".join(map(pickers.explain_method, METHODS)))

elif part == "forecast" and "forecast" in found:
    verdict(trust.forecast_verdict(found))
    st.caption("Blue marks the pass methods, each used alone. Grey is what they are measured against.")
    title = "Fall in log loss from the results' frequencies, with its 95% interval"
    display.chart(gain_intervals(found["forecast"], title, METHOD_LABELS), "forecast", across=1)
    tables()

elif part != "methods":
    tables()

st.header("Limits", anchor=False)
st.markdown("\n".join(f"- {limit}" for limit in trust.LIMITS[half]))
