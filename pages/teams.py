"""Who is better than their results?"""

import polars as pl
import streamlit as st

from analytics.charts.scatters import named_scatter
from analytics.tables import rankings
from analytics.tables.growth import growth
from analytics.tables.metrics import METRICS
from pages.widgets import data, display, pickers, view
from pages.widgets.text import plain

st.title("Who is better than their results?")
with pickers.filter_row():
    scope = pickers.competition()
    team_id = pickers.team(scope)
    method = pickers.method()
    compared = pickers.periods(scope)

teams = data.ask(rankings.teams, scope, method, False).drop("rank")
teams = teams.with_columns(
    above_points=pl.col("points") - pl.col("expected_points"),
    **{
        f"{name}_per_match": pl.col(name) / pl.col("matches")
        for name in ("xg", "xg_against", "points", "expected_points")
    },
)
unluckiest, luckiest = (teams.sort("above_points", "team_id").row(place, named=True) for place in (0, -1))
st.write(
    f"By their chances, **{plain(unluckiest['team'])}** deserved {-unluckiest['above_points']:.1f} more points than "
    f"they got, and **{plain(luckiest['team'])}** {luckiest['above_points']:.1f} fewer."
)


def choose(chosen: str) -> None:
    view.go(team=chosen)


left, right = st.columns(2, gap="medium")
with left:
    st.header("Results against chances")
    st.caption("Teams under the line took fewer points than their chances deserved.")
    figure = named_scatter(teams, "expected_points_per_match", "points_per_match", "team", team_id, diagonal=True)
    display.chart(figure, "points", choose)
with right:
    st.header("Attack against defence")
    st.caption("The best teams are at the top right: they create much and concede little.")
    display.chart(
        named_scatter(teams, "xg_per_match", "xg_against_per_match", "team", team_id, downwards=True), "xg", choose
    )

columns = ["rank", "team", "matches", "points", "expected_points", "above_points", "goals", "xg", "xg_player"]
columns += ["goals_against", "xg_against", "team_ecom"]
if compared:
    changes = data.ask(growth, compared, "team_id", rankings.value_column(method, False))
    teams, columns = teams.join(changes.drop("fewer_minutes"), on="team_id", how="left"), [*columns, "growth"]
st.caption(f"**Expected points:** {METRICS['expected_points'].about} Click a team for its shots.")
table = rankings.ranked(teams.sort("expected_points_per_match", "team_id", descending=True))
display.table(table, columns, "teams", lambda row: view.open_page("shots", team=row["team_id"]), rows=20)
