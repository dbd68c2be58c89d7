"""Can I trust it?"""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl
import streamlit as st
from plotly.graph_objects import Figure

from analytics.charts.models import calibration_curves, gain_intervals, importance_bars, promise_dots
from analytics.evaluation import ahead_conclusions, conclusions, likeness, value_conclusions
from analytics.evaluation.conclusions import METHOD_LABELS, PROMISES
from analytics.evaluation.findings import CAPTIONS, THESES, label_name
from analytics.evaluation.studies import STUDIES
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS
from analytics.queries.scope import has_passes
from pages.shell import data, jobs, layout, view
from pages.widgets import display, paths, pickers
lazy from analytics.charts.printed import models as printed

CALIBRATED = (
    "Shots in ten equal groups, from the worst chances to the best. A calibrated model follows the dotted line."
)
OVER_PPV = "Right of the line beats PPV. Bars are 95% intervals, and grey marks the simple baselines."
PASS_TERMS = (
    "**ECOM** is the value of a player's passes per 90 minutes. A **correlation** runs from 0, no agreement, to 1. "
    "PVA, PPV, SPV and ZPV are ways of valuing a pass: see below."
)
DISTANCE_TERMS = (
    "SPV values a pass by the 100 most similar moves, its **neighbours**, so it needs a distance between two moves. "
    "**DTW** (dynamic time warping) adds up the gaps along their whole paths, **Fréchet** takes the widest gap, and "
    "**LCSS** (longest common subsequence) counts the points at which they run together. A **pre-cluster** is the "
    "moves that start and end in the same parts of the pitch."
)
SHAP = "A **SHAP value** is one input's share in moving a shot's xG from that of a typical shot."

st.title("Can I trust it?")
results, found, current = data.ask(conclusions.findings)
narrow = layout.narrow()


def verdict(text: str, terms: str = "") -> None:
    with st.container(key="verdict"):
        st.markdown(text)
    if terms:
        st.caption(terms)


def charts(*drawn: tuple[str, str, Figure]) -> None:
    """A heading, a note and a figure each, side by side."""
    for column, (heading, note, figure) in zip(layout.columns(gap="xxsmall"), drawn, strict=False):
        with column:
            st.subheader(heading, anchor=False)
            st.caption(note)
            display.chart(figure, heading.lower().replace(" ", "-"), title=heading)


def over_ppv(name: str, criterion: str) -> list[tuple[str, str, Figure]]:
    if name not in found or "gain" not in found[name].columns:
        return []
    figure = gain_intervals(found[name], "Correlation, less PPV's", METHOD_LABELS, narrow)
    return [(LABELS[criterion].label, OVER_PPV, figure)]


def tables(*names: str) -> None:
    """Tables of findings, each under its caption and above what its columns mean."""
    for name in filter(found.__contains__, names):
        table = found[name].rename({column: label_name(name, column) for column in found[name].columns})
        with st.container(gap="xxsmall"):
            st.caption(CAPTIONS[name])
            display.table(table, table.columns, name, rows=20)
            st.caption(display.explained(*(column for column in table.columns if LABELS[column].about)))


def finding_a_player() -> None:
    verdict(likeness.verdict(found))
    tables("likeness", "likeness_nearest")


def accuracy() -> None:
    verdict(conclusions.xg_verdict(found), display.explained("log_loss"))
    charts(
        ("Calibration", CALIBRATED, calibration_curves(found["calibration"], "model")),
        ("What moves xG", CAPTIONS["shap"], importance_bars(found["shap"], "effect")),
    )
    tables("accuracy", "totals")


def reasons() -> None:
    verdict(conclusions.reasons_verdict(found))
    tables("reasons")


def shot_by_shot() -> None:
    picture = data.ask(printed.beeswarm)
    if picture is None:
        st.info("This dataset has no shots to explain, penalties aside.")
        return
    st.image(picture, width="stretch")
    display.download("PNG", lambda: picture, "beeswarm.png")
    st.caption(f"{SHAP} {printed.ABOUT}")


def gains() -> None:
    verdict(conclusions.gains_verdict(found))
    figure = gain_intervals(found["gains"], "Fall in log loss, with its 95% interval", narrow=narrow)
    display.chart(figure, "gains", across=1, title="What each input adds to xG")
    tables("gains")


def classifiers() -> None:
    verdict(conclusions.classifiers_verdict(found), "A **classifier** is a way of learning which shots go in.")
    grid = conclusions.classifier_grid(found["classifiers"])
    st.caption("Log loss on the test matches, with Madrero's own, on other data, in brackets. Lower is better.")
    display.table(grid, grid.columns, "classifier-grid")
    variables = view.tabs("variables", {name: name for name in grid.columns[1:]}, default=grid.columns[-1])
    curves = calibration_curves(found["classifier_calibration"].filter(variables=variables), "classifier")
    importance = importance_bars(found["thesis_shap"], "importance")
    charts(
        ("Calibration", CALIBRATED, curves),
        ("What moves it", f"In Madrero's XGBoost with every variable. {SHAP}", importance),
    )
    tables("classifiers", "recalibration")


def scorecard() -> None:
    card = conclusions.scorecard(found)
    verdict(conclusions.methods_verdict(card), PASS_TERMS)
    display.table(card, card.drop("kind_of_measure").columns, "scorecard", rows=20)
    baselines = "Under the methods stand the simple baselines. " if card.height > len(METHODS) else ""
    st.caption(baselines + display.explained(*card.columns[2:]))
    charts(*over_ppv("ratings", "within_role"), *over_ppv("market", "within_club"))


def sense() -> None:
    verdict(conclusions.sense_verdict(found), PASS_TERMS)
    tables("sense", "reliability")


def ratings() -> None:
    terms = f"**Vision** is the FIFA video game's rating of how well a player sees a pass. {PASS_TERMS}"
    verdict(conclusions.agreement_verdict(found["ratings"], "within_role"), terms)
    tables("ratings", "ppv_gap")


def market() -> None:
    verdict(conclusions.agreement_verdict(found["market"], "within_club"), PASS_TERMS)
    tables("market", "market_regression", "market_forest")


def forecast() -> None:
    verdict(conclusions.forecast_verdict(found), display.explained("log_loss"))
    st.caption("Blue marks the pass methods, each used alone. Grey is what they are measured against.")
    figure = gain_intervals(found["forecast"], "Fall in log loss, with its 95% interval", METHOD_LABELS, narrow)
    display.chart(figure, "forecast", across=1, title="Forecasts against the results' frequencies")
    tables("forecast")


def distances() -> None:
    verdict(conclusions.distances_verdict(found), DISTANCE_TERMS)
    tables("distances", "overlaps", "bounds")


def positions() -> None:
    tables("positions")


def promises() -> None:
    verdict(conclusions.promises_verdict(found))
    checks = pl.concat([found[name] for name in PROMISES if name in found], how="vertical_relaxed")
    display.chart(promise_dots(checks, narrow), "promises", across=1, title="Promised against observed")
    tables(*PROMISES)


def weekly() -> None:
    verdict(ahead_conclusions.weekly_verdict(found["weekly"]), display.explained("log_loss"))
    tables("weekly")


def outlook() -> None:
    verdict(ahead_conclusions.outlook_verdict(found["outlook"]))
    tables("outlook")


def likely_eleven() -> None:
    verdict(ahead_conclusions.starters_verdict(found["starters"]))
    tables("starters")


def styles() -> None:
    verdict(ahead_conclusions.styles_verdict(found["style_halves"]))
    tables("style_halves")


def value_ratings() -> None:
    verdict(value_conclusions.ratings_verdict(found), display.explained("value_added"))
    tables("value_ratings", "value_parts", "open_data_rivals")


def shrinking() -> None:
    verdict(value_conclusions.shrinking_verdict(found))
    tables("value_shrinking")


def ledger() -> None:
    verdict(value_conclusions.ledger_verdict(found))
    tables("ledger_gaps", "ledger_losses", "ledger_parts")


def keepers() -> None:
    verdict(value_conclusions.keepers_verdict(found), display.explained("post_shot_xg", "log_loss"))
    tables("post_shot", "keepers_repeat")


@dataclass(frozen=True)
class Tab:
    label: str
    draw: Callable[[], None]
    studies: tuple[str, ...]
    needs_first: bool = True  # Otherwise any of them is enough to draw it.


PASS_STUDIES = ("pass_sense", "pass_ratings", "pass_market", "pass_reliability", "pass_forecast")
PARTS = {
    "xg": "Expected goals",
    "pass": "Pass value",
    "value": "Value added",
    "ahead": "Looking ahead",
    "styles": "Styles and shapes",
    "likeness": "Likeness",
    "odds": "Ranges and odds",
}
TABS = {
    "xg": {
        "accuracy": Tab("Accuracy", accuracy, ("xg",)),
        "reasons": Tab("Explanations", reasons, ("xg_reasons",)),
        "beeswarm": Tab("Shot by shot", shot_by_shot, ()),
        "gains": Tab("What each input adds", gains, ("xg_gains",)),
        "classifiers": Tab("Classifiers", classifiers, ("xg_classifiers",)),
    },
    "pass": {
        "methods": Tab("Scorecard", scorecard, PASS_STUDIES, needs_first=False),
        "sense": Tab("Football sense", sense, ("pass_sense", "pass_reliability")),
        "ratings": Tab("FIFA ratings", ratings, ("pass_ratings", "search_gap")),
        "market": Tab("Market value", market, ("pass_market",)),
        "forecast": Tab("Forecast", forecast, ("pass_forecast",)),
        "search": Tab("Distances", distances, ("search_distances", "search_bounds")),
    },
    "value": {
        "rivals": Tab("Ratings", value_ratings, ("value_ratings",)),
        "shrinking": Tab("Shrinking", shrinking, ("value_ratings",)),
        "ledger": Tab("The ledger", ledger, ("value_ledger",)),
        "keepers": Tab("Goalkeepers", keepers, ("value_keepers",)),
    },
    "ahead": {
        "weekly": Tab("Weekly forecasts", weekly, ("weekly",)),
        "outlook": Tab("The season's outlook", outlook, ("outlook",)),
        "starters": Tab("The likely XI", likely_eleven, ("starters",)),
    },
    "styles": {
        "styles": Tab("Finding a team", styles, ("styles",)),
        "positions": Tab("Positions", positions, ("positions",)),
    },
    "likeness": {"likeness": Tab("Finding a player", finding_a_player, ("likeness",))},
    "odds": {"promises": Tab("Promised and observed", promises, ("promises",))},
}


def offer_studies() -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        state = "The studies are out of date" if results else "The studies have not run on this dataset"
        st.markdown(f"{state}. They take a few minutes, and you can leave this page meanwhile.", width="stretch")
        jobs.button("Run the studies", ("evaluate", "--dataset", data.dataset().name))


def say_what_is_lacking(studies: tuple[str, ...]) -> None:
    lacking = {study: results[study]["lacking"] for study in studies if "lacking" in results.get(study, {})}
    said = "  \n".join(f"**{STUDIES[study].title}** cannot run. {lack}" for study, lack in lacking.items())
    simulated = data.dataset().manifest.simulated
    linking = "Only a real dataset can link them." if simulated else "Link them on the Data page."
    if said:
        st.info(said.replace("Add them with `touchline link`.", linking))


with st.container(horizontal=True, gap="small"):
    part = view.tabs("part", PARTS)
    labels = {name: tab.label for name, tab in TABS[part].items()}
    tab = TABS[part][view.tabs("study", labels) if len(labels) > 1 else next(iter(labels))]
view.about(data.dataset().name)
if tab.studies and not current:
    offer_studies()
if part == "pass" and not data.ask(has_passes):
    st.info(f"This dataset has no passes to judge. {paths.PASSES_COME}")
    st.stop()
have_run = [study for study in tab.studies if study in results and "lacking" not in results[study]]
if not tab.studies or tab.studies[0] in have_run or (have_run and not tab.needs_first):
    tab.draw()
say_what_is_lacking(tab.studies)
if part == "pass":
    with st.expander("What each method is"):
        st.markdown("\n\n".join(map(pickers.explain_method, METHODS)))

st.header("Limits", anchor=False)
if part not in ("odds", "likeness", "ahead", "value"):
    st.caption(THESES)
limits = conclusions.LIMITS | ahead_conclusions.LIMITS | value_conclusions.LIMITS | {"likeness": likeness.LIMITS}
st.markdown("\n".join(f"- {limit}" for limit in limits[part]))
