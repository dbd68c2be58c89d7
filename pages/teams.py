"""Who is better than their results?"""

from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.scatters import named_scatter
from analytics.charts.teams import luck_trend, xg_trend
from analytics.tables import growth, rankings, standings
from analytics.tables.metrics import METRICS
from analytics.tables.scope import has_passes, matches_in, team_labels
from pages.widgets import data, display, layout, paths, pickers, view
from pages.widgets.text import plain

PARTS = {"results": "Results", "goals": "Goals and xG", "passing": "Passing and growth", "matches": "Match by match"}
ONWARD = {
    "opponent": "As an opponent",
    "shots": "Shots",
    "maps": "Pitch maps",
    "rankings": "Passers",
    "styles": "Who plays alike",
}

st.title("Who is better than their results?")
part = view.tabs("part", PARTS)
with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    scope, compared = pickers.competition_and_time(part == "passing")
    team_box = st.container(width=190)
    if part == "goals":
        kinds = {"open": "Open play", "all": "All, with penalties"}
        open_play = view.select("Shots", "shots", kinds, width=190) == "open"
    method = paths.method()
    if part != "goals" and data.ask(has_passes):
        with st.container(width=150):
            pickers.method()
pickers.stop_if_empty(data.ask(matches_in, scope), "No match was played on these dates. Widen them.")
teams = data.ask(standings.standings, scope, method)
by_luck = teams.sort("above_points", "team_id")
with team_box:
    if part == "matches":
        team_id: str | None = view.select("Team", "team", data.ask(team_labels, scope), by_luck["team_id"][0])
    else:
        team_id = pickers.team(scope)
if team_id and team_id not in teams["team_id"]:
    st.info("That team played no match on these dates. Widen them, or choose another team.")
    st.stop()

with st.container(key="verdict", gap="xxsmall"):
    if team_id:
        team = teams.filter(team_id=team_id).row(0, named=True)
        st.write(f"**{plain(team['team'])}:** {standings.luck_in_words(team)}.")
        with st.container(horizontal=True, gap="xxsmall"):
            for page, label in ONWARD.items():
                view.link(f"{label} →", page, team=team_id, competition=scope.key)
    elif part == "results":
        for end, side in ((by_luck.row(0, named=True), "below"), (by_luck.row(-1, named=True), "above")):
            st.write(f"Furthest {side} their chances, **{plain(end['team'])}**: {standings.luck_in_words(end)}.")


def open_team(chosen: str) -> None:
    view.go(team=chosen, part="matches")


def scatter(table: pl.DataFrame, heading: str, note: str, x: str, y: str, **more: Any) -> None:
    with st.container(gap="xxsmall"):
        st.subheader(heading, anchor=False)
        st.caption(note)
        display.chart(named_scatter(table, x, y, "team", team_id, **more), y, open_team)


def listed(table: pl.DataFrame, columns: list[str], *explained: str) -> None:
    known = [column for column in columns if table[column].count()]
    display.table(table, ["rank", "team", *known], "teams", lambda row: open_team(row["team_id"]), 20)
    st.caption(
        f"{display.explained(*(name for name in explained if name in known))} Click a team or a dot for its matches."
    )


if part == "results":
    left, right = layout.columns()
    with left:
        note = "Teams under the line took fewer points than their chances deserved."
        scatter(teams, "Results against chances", note, "expected_points_per_match", "points_per_match", diagonal=True)
    with right:
        note = "The best teams are at the top right: they create much and concede little."
        scatter(teams, "Attack against defence", note, "xg_per_match", "xg_against_per_match", downwards=True)
    columns = ["competition"] * (teams["competition"].n_unique() > 1) + ["matches", "points", "expected_points"]
    columns += ["above_points", "points_noise", "goals", "xg", "goals_against", "xg_against", "team_ecom"]
    listed(teams, columns, "expected_points", "points_noise", "team_ecom")

elif part == "goals":
    shooting = data.ask(standings.finishing, scope, open_play)
    left, right = layout.columns()
    with left:
        note = "Teams above the line scored more than an average shooter would. Own goals are left out."
        scatter(shooting, "Goals scored", note, "xg", "goals", diagonal=True)
    with right:
        note = "Teams under the line conceded fewer: good goalkeeping, or good fortune."
        scatter(shooting, "Goals conceded", note, "xg_against", "conceded", diagonal=True)
    columns = ["shots", "xg", "xg_player", "goals", "above_xg", "noise"]
    listed(shooting, [*columns, "shots_against", "xg_against", "conceded", "above_xg_against"], "xg_player", "noise")

elif part == "passing":
    if not teams["team_ecom"].count():
        lacking = "line-ups, so minutes are unknown" if data.ask(has_passes) else "passes"
        st.info(f"These matches have no {lacking}. A team's ECOM needs event data with line-ups: see the Data page.")
        st.stop()
    passing = teams.drop("rank").sort("team_ecom", "team_id", descending=True, nulls_last=True)
    columns = ["matches", "team_ecom", "pass_value_per_match", "xg_per_match"]
    left, right = layout.columns()
    with left:
        note = "A team that lies high for its ECOM gets more of its chances in other ways."
        scatter(passing, "Passing against chances", note, "team_ecom", "xg_per_match")
    with right:
        if compared:
            changes = data.ask(growth.growth, compared, "team_id", rankings.value_column(method, False))
            passing = passing.join(changes.drop("fewer_minutes"), on="team_id", how="left", maintain_order="left")
            columns += ["before", "after", "change", "change_noise", "growth", "verdict"]
            note = "Above the line is growth. Before: {}. After: {}.".format(*(plain(span.span) for span in compared))
            scatter(passing, "Growth", note, "before", "after", diagonal=True)
        else:
            st.info("Growth needs two periods: an earlier season of this competition, or matches on two dates.")
    listed(rankings.ranked(passing), columns, "team_ecom", *["change_noise"] * bool(compared))
    st.caption(pickers.explain_method(method))

else:
    matches = data.ask(standings.match_by_match, scope, team_id, method)
    for column, name, draw in zip(layout.columns(), ("xg", "luck"), (xg_trend, luck_trend), strict=True):
        with column:
            display.chart(draw(matches), name, lambda key: view.open_page("match", match=key, team=team_id))
    columns = ["date", "opponent", "venue", "score", "match_xg", "match_xg_against", "points", "expected_points"]
    columns = [column for column in [*columns, "team_ecom"] if matches[column].count()]
    display.table(
        matches.reverse(), columns, "matches", lambda row: view.open_page("match", match=row["match_id"], team=team_id)
    )
    st.caption(f"**Expected points:** {METRICS['expected_points'].about} Click a dot or a row for that match.")
