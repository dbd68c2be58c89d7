"""Styles as the thesis finds them, from the shapes of a team's moves."""

import polars as pl
import streamlit as st

from analytics.charts.pitches import typical_move_map
from analytics.charts.styles import COMPONENTS, elbow, habit_strips, style_map
from analytics.metrics.labels import LABELS
from analytics.models.styles.members import default_clusters
from analytics.queries import team_likeness
from analytics.queries.scope import Scope
from analytics.queries.styles import choice_of_clusters
from pages.sections import styles
from pages.sections.styles import Team
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, paths, pickers

PARTS = {"why": "Why they are alike", "moves": "Typical moves", "clusters": "Every cluster", "k": "How many clusters?"}


def show() -> None:
    every = data.table("style_clusters")
    styles.require(every)
    choices = choice_of_clusters(every)
    with pickers.filters():
        scope, team_id = styles.pick_team(data.table("styles"), "move_length")
        vertical = view.select("Vertical axis", "axis", {name: COMPONENTS[name] for name in ("pc2", "pc3")}, width=190)
        most, k = max(choices["clusters"]), default_clusters(every)
        if most > 2:
            k = view.slider("Number of clusters", "clusters", 2, most, k, width=240)
    teams, clusters = data.ask(team_likeness.styled, k), every.filter(clusters=k)
    team = styles.chosen_team(teams, scope, team_id)
    nearest = team_likeness.alike(teams, team, styles.NEAREST)

    left, right = layout.columns(least=layout.WIDE)
    with left, st.container(key="cluster", gap="xsmall"):
        styles.heading(scope, team, team["style"])
        st.write(f"In this cluster: {clusters.filter(cluster=team['cluster'])['description'].item()}")
        st.write(team_likeness.firmness_in_words(teams, team))
        st.subheader("Nearest teams", anchor=False)
        styles.team_table(scope, nearest, ["team", "gap", "shared", "style"], "nearest-teams")
    with right:
        _map(teams, scope, team, nearest, vertical)

    tabs = {
        "why": lambda: _why(teams, team, nearest),
        "moves": lambda: _typical_moves(team, k),
        "clusters": lambda: _clusters(teams, scope, clusters),
        "k": lambda: _how_many(choices, k),
    }
    tabs[view.tabs("part", PARTS)]()


def _map(teams: pl.DataFrame, scope: Scope, team: Team, nearest: pl.DataFrame, vertical: str) -> None:
    def choose(row: str) -> None:
        styles.choose(scope, teams.filter(row=int(row)).row(0, named=True))

    shown, ends = styles.on_the_map(teams, scope, team, nearest), data.ask(team_likeness.component_ends, vertical)
    figure = style_map(shown, [team["row"], *nearest["row"]], ("pc1", vertical), ends, layout.narrow())
    display.chart(figure, "styles", choose, title="Teams by style")
    st.caption(
        "Teams lie close together when their moves have the same shapes. The nearest have dark names. Click one, "
        "here or in a table."
    )


def _why(teams: pl.DataFrame, team: Team, nearest: pl.DataFrame) -> None:
    left, right = layout.columns()
    with left, st.container(key="why"):
        other = styles.pick_other(nearest)
        st.write(f"{plain(team['label'])} and {plain(other['label'])}:\n{team_likeness.why_alike(teams, team, other)}")
        st.caption(
            f"{display.explained('gap')} It comes from the shapes of whole moves. The habits describe the likeness, "
            "and are no input to it."
        )
    with right:
        figure = habit_strips(teams.filter("fitted"), [team, other], layout.narrow())
        display.chart(figure, "habits", title=f"Habits beside {other['label']}'s")


def _typical_moves(team: Team, k: int) -> None:
    moves = data.ask(team_likeness.typical_moves, k, team["cluster"])
    pickers.stop_if_empty(moves, "No kind of move stands out in this cluster. Try more clusters.")
    left, right = layout.columns()
    with left:
        note = "Real examples of the kinds of move that these teams play more often than the rest."
        figures.pitch(typical_move_map(moves.to_dicts()), "typical", f"Typical moves: {team['style']}", note=note)
    with right:
        columns, examples = ["route", "as_often", "team", "opponent", "minute"], moves.drop("x", "y")
        display.table(
            examples,
            columns,
            "moves",
            lambda row: paths.open_pass(row["key"]),
            beside=lambda: clips.offer(examples, "moves"),
        )
        st.caption("Click a move to see it touch by touch.")


def _clusters(teams: pl.DataFrame, scope: Scope, clusters: pl.DataFrame) -> None:
    members = teams.filter(scope.holds).sort("cluster", "firmness", "label", descending=[False, True, False])
    styles.cluster_cards(members, clusters)
    styles.team_table(scope, members, ["team", "matches", "style", "firmness"], "styles")


def _how_many(choices: pl.DataFrame, k: int) -> None:
    left, right = layout.columns()
    with left:
        display.chart(elbow(choices, k), "elbow", lambda chosen: view.go(clusters=chosen), title="How many clusters?")
    with right:
        display.table(choices, choices.columns, "clusters", lambda row: view.go(clusters=row["clusters"]))
    st.caption(
        "More clusters always fit better, but past the elbow they add little and teams start to swap between them. "
        f"**Firmness:** {LABELS['firmness'].about} Click a number to use it."
    )
