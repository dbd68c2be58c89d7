"""Who plays like us?"""

import polars as pl
import streamlit as st

from analytics.charts.pitches import typical_move_map
from analytics.charts.scatters import elbow, style_map
from analytics.tables.styles import choice_of_clusters, clustered, default_clusters, labelled, nearest_teams
from pages.widgets import data, display, pickers, view
from pages.widgets.text import plain

NEAREST = 6

st.title("Who plays like us?")
every = data.table("style_clusters")
pickers.stop_if_empty(every, "Styles need at least three teams with three matches each. Import more matches.")
choices = choice_of_clusters(every)

with pickers.filter_row():
    scope = pickers.competition()
    here = data.table("styles").filter(scope.holds, pl.col("cluster").is_not_null())
    pickers.stop_if_empty(here, "No team in this competition has passes to compare. Choose another.")
    most_patient = here.sort("fitted", "move_length")["team_id"][-1]
    team_id = view.select("Team", "team", dict(here.sort("team").select("team_id", "team").rows()), most_patient)
    most = max(choices["clusters"])
    k = view.slider("Number of clusters", "clusters", 2, most, default_clusters(every)) if most > 2 else most
    vertical = view.select("Vertical axis", "axis", {"pc2": "Second component", "pc3": "Third component"})

teams = labelled(clustered(data.table("styles"), every, k).drop_nulls("cluster"))
team = teams.filter(scope.holds, team_id=team_id).sort("matches").row(-1, named=True)
cluster = every.filter(clusters=k, cluster=team["cluster"]).row(0, named=True)


def choose(row: dict[str, object]) -> None:
    stays = row["season"] == scope.season and scope.competition in (None, row["competition"])
    view.go(competition=scope.key if stays else f"{row['competition']} {row['season']}", team=row["team_id"])


left, right = st.columns([3, 2], gap="medium")
with left:
    shown = teams.filter(scope.holds | (pl.col("fitted") & ~pl.lit(team["fitted"])))
    display.chart(
        style_map(shown, team["row"], vertical),
        "styles",
        lambda row: choose(teams.filter(row=int(row)).row(0, named=True)),
    )
    st.caption("Teams lie close together when their moves have the same shapes. Click a team.")
with right, st.container(key="cluster", gap="xsmall"):
    st.header(f"{plain(team['team'])}: {cluster['style'].lower()}", anchor=False)
    st.write(f"In this cluster: {cluster['description']}")
    placed = "" if team["fitted"] else f" With only {team['matches']} matches, it is placed among the other teams."
    st.caption(f"It stays in this cluster in {team['firmness']:.0%} of resamples of every team's matches.{placed}")
    st.subheader("Nearest teams", anchor=False)
    nearest = nearest_teams(teams, team, NEAREST).with_columns(team="label")
    display.table(nearest, ["team", "gap", "style"], "nearest-teams", choose)

left, right = st.columns(2, gap="medium")
with left:
    st.header("Typical moves of this cluster")
    st.caption("Real examples of the kinds of move that these teams play more often than the rest.")
    display.chart(typical_move_map(cluster["moves"]), "typical")
with right:
    st.header("How many clusters?")
    st.caption("More clusters fit better, but past the elbow they add little and teams start to swap between them.")
    display.chart(elbow(choices, k), "elbow")

st.header("Every cluster")
for about in every.filter(clusters=k).iter_rows(named=True):
    members = teams.filter(scope.holds, cluster=about["cluster"]).sort("firmness", "label", descending=[True, False])
    with st.container(border=True, gap="xxsmall"):
        st.markdown(f"**{about['style']}** · {plain(', '.join(members['label'])) or 'none in this competition'}")
        st.caption(about["description"])
with st.expander("As a table"):
    columns = ["team", "competition", "season", "matches", "style", "firmness"]
    display.table(teams.filter(scope.holds).sort("cluster", "team"), columns, "styles", choose)
