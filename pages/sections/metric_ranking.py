"""Players ranked by any metric, as a table or a scatter."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.scatters import named_scatter
from analytics.metrics.catalogue import PLAYER_COLUMNS, PLAYER_METRICS
from analytics.metrics.positions import metrics_for
from analytics.queries import metric_rankings, rankings
from analytics.queries.measures import why_unknown
from analytics.queries.metric_rankings import Threshold, known_metrics
from analytics.queries.rankings import Brief
from analytics.queries.scope import Scope
from analytics.wording import counted
from pages.shell import data, layout, view
from pages.widgets import behind, briefs, display, player_lists, shortlisting

KINDS: dict[Any, str] = {"least": "At least", "most": "At most", "percentile": "Percentile, at least"}


def metric_choices(names: Iterable[str]) -> dict[str, str]:
    """Typing a group's name lists its metrics."""
    return {name: f"{PLAYER_COLUMNS[name].label} · {PLAYER_COLUMNS[name].group}" for name in names}


def show(scope: Scope, brief: Brief, open_play: bool) -> None:
    if behind.show(scope, open_play):
        return
    known = data.ask(known_metrics)
    suited = [name for name in metrics_for(brief.positions) if name in known] or ["goals"]
    suited += ["xg", "shots"] * (len(suited) < 3)  # A table of shots has little else.
    choices = metric_choices(PLAYER_METRICS)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        by = view.select("Rank by", "by", choices, suited[0], width=layout.PHONE if layout.narrow() else 300)
        as_rates = view.tabs(
            "as", {"90": "Per 90", "totals": "Totals"}, default=None if "shots_90" in known else "totals"
        )
        with st.popover("Columns", key="columns"), st.container(width=420):
            columns = view.several("Columns", "columns", choices, suited)
        thresholds = ask_thresholds()
        scatter = view.tabs("show", {"table": "Table", "scatter": "Scatter"}) == "scatter"
        if scatter:
            across = next((name for name in (*columns, "shots") if name != by), by)
            columns = [view.select("Against", "against", choices, across, width=280)]

    by, *columns = (PLAYER_METRICS[name].per_90.name if as_rates == "90" else name for name in (by, *columns))
    names = tuple(dict.fromkeys([*columns, *(threshold.metric for threshold in thresholds)]))
    everyone = data.ask(metric_rankings.ranking, scope, by, names, open_play)
    if not everyone[by].count():
        st.info(f"{_causes(scope, [by], everyone)} Rank by another metric, or by totals.")
        return
    known_value = Threshold(by, "least", -math.inf)  # No one is ranked by a number that they lack.
    players, left_out = fitting(everyone, brief, [known_value, *thresholds])
    if scatter:
        _scatter(players, columns[0], by)
    else:
        _table(players, by, columns)
    regular = data.ask(rankings.regular_minutes, scope)
    st.caption(
        f"{counted(players.height, 'player')}.{left_out} {_causes(scope, [by, *names], everyone)} "
        + ("Click a dot for the player." if scatter else "Click a name for the player, or a number for its actions.")
        + (
            f" From and To give the 90% range. Percentiles are among the players of all teams with {regular} minutes "
            "in the same position, whatever the filters, and 100 is best."
            if not scatter
            else ""
        )
    )


def ask_thresholds() -> list[Threshold]:
    choices, thresholds = metric_choices(PLAYER_COLUMNS), []
    count = len([name for name in view.ids("limits") if name in choices])
    with st.popover(f"Thresholds ({count})" if count else "Thresholds", key="thresholds"), st.container(width=420):
        for name in view.several("Set a threshold on", "limits", choices, placeholder="Any metric"):
            metric = PLAYER_COLUMNS[name]
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                kind: Any = view.select(metric.label, f"kind-{name}", KINDS)
                in_percent = metric.percent and kind != "percentile"
                value = view.amount("Per cent" if in_percent else "Value", f"{kind}-{name}", -view.LARGEST, width=130)
            if value is not None:
                thresholds.append(Threshold(name, kind, value / 100 if in_percent else value))
    return thresholds


def fitting(everyone: pl.DataFrame, brief: Brief, thresholds: list[Threshold]) -> tuple[pl.DataFrame, str]:
    """As `briefs.fitting`, with thresholds too."""
    players, left_out = briefs.fitting(everyone, brief)
    players, unknown = metric_rankings.passing_thresholds(players, thresholds)
    left_out += briefs.unjudged(unknown)
    if players.is_empty():
        st.info(f"No player who fits the brief has these numbers. Loosen the brief or the thresholds.{left_out}")
        st.stop()
    return players, left_out


def _causes(scope: Scope, names: Sequence[str], everyone: pl.DataFrame) -> str:
    """Why a metric is missing, or rests on only some of the matches."""
    said = []
    for name in dict.fromkeys(names):
        metric = PLAYER_COLUMNS[name]
        if cause := data.ask(why_unknown, scope, metric):
            said.append(cause)
        elif not everyone[name].count():
            said.append(f"{metric.label} is unknown: these matches lack the minutes or actions that it needs.")
    fewest = data.ask(metric_rankings.fewest_tries, scope)
    if fewest > 1 and any(metric_rankings.is_of_tries(PLAYER_COLUMNS[name]) for name in names):
        said.append(f"A share or average of fewer than {fewest} actions is left blank.")
    return " ".join(said)


def _table(players: pl.DataFrame, by: str, columns: list[str]) -> None:
    ends = [name for name in (f"{by}_low", f"{by}_high") if name in players.columns]
    numbers = list(dict.fromkeys([by, *ends, f"{by}_percentile", *columns]))
    player_lists.show(
        players,
        [*player_lists.WHO, *numbers],
        "metrics",
        about=display.explained(by),
        bar=by,
        cells=opening_actions([by, *columns]),
    )


def opening_actions(names: Iterable[str]) -> dict[str, Any]:
    """What a click on a number in each of these columns does."""
    return {name: lambda row, name=name: behind.open_actions(row["player_id"], name) for name in names}


def _scatter(players: pl.DataFrame, x: str, y: str) -> None:
    listed, picks = shortlisting.chosen_list()
    figure = named_scatter(players, x, y, "player", None, narrow=layout.narrow(), marked=(listed, set(picks)))
    title = f"{PLAYER_COLUMNS[y].label} against {PLAYER_COLUMNS[x].label}"
    display.chart(figure, "scatter", player_lists.open_player, across=1, title=title)
    st.caption(display.explained(y, x))
