"""Who plays like us?"""

from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.pitches import typical_move_map
from analytics.charts.styles import COMPONENTS, elbow, habit_strips, style_map
from analytics.metrics.labels import LABELS
from analytics.models.styles.members import default_clusters
from analytics.queries import styles, team_likeness
from analytics.queries.scope import Scope, by_name, has_passes
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, paths, pickers

NEAREST = 8
PARTS = {"why": "Why they are alike", "moves": "Typical moves", "clusters": "Every cluster", "k": "How many clusters?"}

st.title("Who plays like us?")
every = data.table("style_clusters")
lacking = (
    "at least three teams with three matches each" if data.ask(has_passes) else "passes, and these are shots alone"
)
pickers.stop_if_empty(every, f"Styles need {lacking}. Import more matches on the Data page.")
choices = styles.choice_of_clusters(every)

with pickers.filters():
    with st.container(width=215):
        scope = pickers.competition()
    here = data.table("styles").filter(scope.holds, pl.col("cluster").is_not_null())
    pickers.stop_if_empty(here, "No team in this competition has passes to compare. Choose another.")
    most_patient = here.sort("fitted", "move_length", "team_id")["team_id"][-1]
    team_id = view.select(
        "Team", "team", by_name(here.select("team_id", "team").unique("team_id")), most_patient, width=215
    )
    vertical = view.select("Vertical axis", "axis", {name: COMPONENTS[name] for name in ("pc2", "pc3")}, width=190)
    most, k = max(choices["clusters"]), default_clusters(every)
    if most > 2:
        k = view.slider("Number of clusters", "clusters", 2, most, k, width=240)
if view.asked("team") not in ("", view.ALL, team_id):
    st.info("That team has no style in this competition, so here is another. Its own competition may have it.")

teams = data.ask(team_likeness.styled, k)
team = teams.filter(scope.holds, team_id=team_id).sort("matches").row(-1, named=True)
cluster = every.filter(clusters=k, cluster=team["cluster"]).row(0, named=True)
nearest = team_likeness.alike(teams, team, NEAREST)


def choose(row: dict[str, Any]) -> None:
    stays = row["season"] == scope.season and scope.competition in (None, row["competition"])
    view.go(competition=(scope if stays else Scope(row["season"], row["competition"])).key, team=row["team_id"])


def listed(rows: pl.DataFrame, columns: list[str], name: str) -> None:
    exported = rows.select("team_id", "competition", "season", *columns).with_columns(team=rows["label"])
    display.table(exported, columns, name, choose)


left, right = layout.columns(least=layout.WIDE)
with left, st.container(key="cluster", gap="xsmall"):
    st.header(f"{plain(team['team'])}: {cluster['style'].lower()}", anchor=False)
    with st.container(horizontal=True, gap="xxsmall"):
        for page, label in (("teams", "Results"), ("maps", "Pitch maps"), ("opponent", "As an opponent")):
            view.link(f"{label} →", page, team=team_id, competition=scope.key)
    st.write(f"In this cluster: {cluster['description']}")
    st.write(team_likeness.firmness_in_words(teams, team))
    st.subheader("Nearest teams", anchor=False)
    listed(nearest, ["team", "gap", "shared", "style"], "nearest-teams")
with right:
    shown = teams.filter(
        scope.holds | pl.col("row").is_in(nearest["row"].implode()) | (pl.col("fitted") & (not team["fitted"]))
    )
    figure = style_map(
        shown,
        [team["row"], *nearest["row"]],
        vertical,
        data.ask(team_likeness.component_ends, vertical),
        layout.narrow(),
    )
    display.chart(
        figure, "styles", lambda row: choose(teams.filter(row=int(row)).row(0, named=True)), title="Teams by style"
    )
    st.caption(
        "Teams lie close together when their moves have the same shapes. The nearest have dark names. Click one, "
        "here or in a table."
    )

part = view.tabs("part", PARTS)
if part == "why":
    others = {f"{row['team_id']} {row['competition']} {row['season']}": row for row in nearest.to_dicts()}
    left, right = layout.columns()
    with left, st.container(key="why"):
        offered = {key: row["label"] for key, row in others.items()}
        other = others[view.select("Compare with", "like", offered, width=260)]
        st.write(f"{plain(team['label'])} and {plain(other['label'])}:\n{team_likeness.why_alike(teams, team, other)}")
        st.caption(
            f"{display.explained('gap')} It comes from the shapes of whole moves. The habits describe the likeness, "
            "and are no input to it."
        )
    with right:
        display.chart(
            habit_strips(teams.filter("fitted"), [team, other], layout.narrow()),
            "habits",
            title=f"Habits beside {other['label']}'s",
        )

elif part == "moves":
    moves = data.ask(team_likeness.typical_moves, k, team["cluster"])
    pickers.stop_if_empty(moves, "No kind of move stands out in this cluster. Try more clusters.")
    left, right = layout.columns()
    with left:
        note = "Real examples of the kinds of move that these teams play more often than the rest."
        figures.pitch(typical_move_map(moves.to_dicts()), "typical", f"Typical moves: {cluster['style']}", note=note)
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

elif part == "clusters":
    members = teams.filter(scope.holds).sort("cluster", "firmness", "label", descending=[False, True, False])
    with st.grid(2, min_column_width=440):
        for about in every.filter(clusters=k).iter_rows(named=True):
            names = ", ".join(members.filter(cluster=about["cluster"])["label"])
            with st.container(border=True, gap="xxsmall", height="stretch"):
                st.markdown(f"**{about['style']}** · {plain(names) or 'none in this competition'}")
                st.caption(about["description"])
    listed(members, ["team", "matches", "style", "firmness"], "styles")

else:
    left, right = layout.columns()
    with left:
        display.chart(elbow(choices, k), "elbow", lambda chosen: view.go(clusters=chosen), title="How many clusters?")
    with right:
        display.table(choices, choices.columns, "clusters", lambda row: view.go(clusters=row["clusters"]))
    st.caption(
        "More clusters always fit better, but past the elbow they add little and teams start to swap between them. "
        f"**Firmness:** {LABELS['firmness'].about} Click a number to use it."
    )
