"""Styles with and without the ball: build-up, pressing, transitions and width."""

import polars as pl
import streamlit as st

from analytics.charts.styles import metric_strips, style_map
from analytics.models.styles.whole_game import FACETS, METRICS
from analytics.queries import game_styles
from analytics.queries.scope import Scope
from pages.sections import styles
from pages.sections.styles import Team
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, pickers

PARTS = {"why": "Why they are alike", "clusters": "Every cluster"}


def show() -> None:
    teams = data.ask(game_styles.styled)
    styles.require(teams)
    facets = {name: facet.label for name, facet in FACETS.items() if teams[name].count()}
    with pickers.filters():
        scope, team_id = styles.pick_team(teams, "pressing")
        across = view.select("Across", "across", facets, width=150)
        up = view.select("Up", "up", {name: label for name, label in facets.items() if name != across}, width=150)
    team = styles.chosen_team(teams, scope, team_id)
    nearest = game_styles.alike(teams, team, styles.NEAREST)

    left, right = layout.columns(least=layout.WIDE)
    with left, st.container(key="cluster", gap="xsmall"):
        styles.heading(scope, team, game_styles.own_style(team))
        st.write(game_styles.in_words(teams, team))
        st.subheader("Nearest teams", anchor=False)
        styles.team_table(scope, nearest, ["team", "gap", "shared", "style"], "nearest-teams")
    with right:
        _map(teams, scope, team, nearest, (across, up))

    tabs = {"why": lambda: _why(teams, team, nearest), "clusters": lambda: _clusters(teams, scope)}
    tabs[view.tabs("part", PARTS)]()


def _map(teams: pl.DataFrame, scope: Scope, team: Team, nearest: pl.DataFrame, axes: tuple[str, str]) -> None:
    def choose(row: str) -> None:
        styles.choose(scope, teams.filter(row=int(row)).row(0, named=True))

    shown = styles.on_the_map(teams, scope, team, nearest).with_columns(pl.col(axes).fill_null(0))
    ends = {name: (FACETS[name].low, FACETS[name].high) for name in axes}
    figure = style_map(shown, [team["row"], *nearest["row"]], axes, ends, layout.narrow())
    display.chart(figure, "styles", choose, title="Teams by style, with and without the ball")
    st.caption("The map shows two facets of four, so the nearest teams, in dark names, may lie apart on it. Click one.")


def _why(teams: pl.DataFrame, team: Team, nearest: pl.DataFrame) -> None:
    left, right = layout.columns()
    with left, st.container(key="why"):
        other = styles.pick_other(nearest)
        st.write(f"{plain(team['label'])} and {plain(other['label'])}:\n{game_styles.why_alike(teams, team, other)}")
        st.caption(f"{display.explained('gap')} It comes from the chart's metrics, each in standard deviations.")
        with st.expander("What each metric is"):
            st.markdown("\n".join(f"- {display.explained(name)}" for name in METRICS))
    with right:
        figure = metric_strips(teams.filter("fitted"), [team, other])
        display.chart(figure, "habits", title=f"Style beside {other['label']}'s")


def _clusters(teams: pl.DataFrame, scope: Scope) -> None:
    members = teams.filter(scope.holds).sort("cluster", "label")
    styles.cluster_cards(members, game_styles.clusters(teams))
    styles.team_table(scope, members, ["team", "matches", "style", *FACETS], "styles")
    st.caption("Each facet is in standard deviations from the average team. " + display.explained(*FACETS))
