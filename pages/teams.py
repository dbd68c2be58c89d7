"""Who is better than their results?"""

from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.scatters import named_scatter
from analytics.charts.teams import gap_trend, xg_trend
from analytics.metrics.labels import LABELS
from analytics.queries import growth, rankings, standings
from analytics.queries.scope import has_passes, matches_in, team_labels
from analytics.wording import counted
from pages.sections import team_metrics
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, paths, pickers

PARTS = {
    "results": "Results",
    "metrics": "Any metric",
    "goals": "Goals and xG",
    "passing": "Passing and growth",
    "matches": "Match by match",
}
ONWARD = {
    "opponent": "As an opponent",
    "shots": "Shots",
    "maps": "Pitch maps",
    "rankings": "Passers",
    "styles": "Who plays alike",
}

st.title("Who is better than their results?")
part = view.tabs("part", PARTS)
with pickers.filters():
    scope, compared = pickers.competition_and_time(part == "passing")
    method = paths.method()
    matches = data.ask(matches_in, scope)
    teams = data.ask(standings.standings, scope, method)
    by_gap = teams.drop_nulls("above_points").sort("above_points", "team_id")
    with st.container(width=190):
        if part == "matches":
            unluckiest = next(iter(by_gap["team_id"]), None)
            team_id: str | None = view.select("Team", "team", data.ask(team_labels, scope), unluckiest)
        else:
            team_id = pickers.team(scope)
    if part == "goals":
        kinds = {"open": "Open play", "all": "All, with penalties"}
        open_play = view.select("Shots", "shots", kinds, width=190) == "open"
    if part == "metrics":
        axes = team_metrics.axes(scope)
    elif part != "goals" and data.ask(has_passes):
        with st.container(width=150):
            pickers.method()
pickers.stop_if_empty(matches, "No match was played on these dates. Widen them.")
if team_id and team_id not in teams["team_id"]:
    st.info("That team played no match on these dates. Widen them, or choose another team.")
    st.stop()

with st.container(key="verdict", gap="xxsmall"):
    if team_id:
        team = teams.filter(team_id=team_id).row(0, named=True)
        st.write(f"**{plain(team['team'])}:** {standings.gap_in_words(team)}.")
        with st.container(horizontal=True, gap="xxsmall"):
            for page, label in ONWARD.items():
                view.link(f"{label} →", page, team=team_id, competition=scope.key)
    elif part == "results" and by_gap.height:
        for end, side in ((by_gap.row(0, named=True), "below"), (by_gap.row(-1, named=True), "above")):
            st.write(f"Furthest {side} their chances, **{plain(end['team'])}**: {standings.gap_in_words(end)}.")
    elif part == "goals" and (shooting := data.ask(standings.finishing, scope, open_play)).height:
        best = shooting.row(0, named=True)
        goals, xg = counted(best["goals"], "goal"), LABELS["xg"].text(best["xg"])
        st.write(f"Best against their xG, **{plain(best['team'])}**: {goals} from chances worth {xg}.")
    elif part == "passing" and teams["team_ecom"].count():
        best = teams.drop_nulls("team_ecom").sort("team_ecom", "team_id").row(-1, named=True)
        ecom = LABELS["team_ecom"].text(best["team_ecom"])
        st.write(f"**{plain(best['team'])}** pass the most value: {ecom} for each player, per 90 minutes.")


def open_team(chosen: str) -> None:
    view.go(team=chosen, part="matches")


def scatter(table: pl.DataFrame, heading: str, note: str, x: str, y: str, **more: Any) -> None:
    with st.container(gap="xxsmall"):
        st.subheader(heading, anchor=False)
        st.caption(note)
        figure = named_scatter(table, x, y, "team", team_id, narrow=layout.narrow(), **more)
        display.chart(figure, y, open_team, title=heading)


def listed(table: pl.DataFrame, columns: list[str], figure: str, *explained: str) -> None:
    known = [column for column in columns if table[column].count()]
    display.table(table, ["team", *known], "teams", lambda row: open_team(row["team_id"]), 20, figure=figure)
    st.caption(
        f"{display.explained(*(name for name in explained if name in known))} Click a team or a dot for its matches."
    )


if part == "results":
    left, right = layout.columns()
    with left:
        note = "Teams under the line took fewer points than such chances usually bring."
        scatter(teams, "Results against chances", note, "expected_points_per_match", "points_per_match", diagonal=True)
    with right:
        note = "The best teams are at the top right: they create much and concede little."
        scatter(teams, "Attack against defence", note, "xg_per_match", "xg_against_per_match", downwards=True)
    columns = ["competition"] * (teams["competition"].n_unique() > 1) + ["matches", "points", "expected_points"]
    columns += ["above_points", "points_noise", "goals", "xg", "goals_against", "xg_against", "team_ecom"]
    st.caption("In order of expected points per match. This is not the league table.")
    listed(teams, columns, "above_points", "expected_points", "points_noise", "team_ecom")

elif part == "metrics":
    team_metrics.show(scope, axes, team_id, open_team)

elif part == "goals":
    shooting = data.ask(standings.finishing, scope, open_play)
    left, right = layout.columns()
    with left:
        note = "Teams above the line scored more than an average shooter would. Own goals are left out."
        scatter(shooting, "Goals scored", note, "xg", "goals", diagonal=True)
    with right:
        note = "Teams under the line conceded fewer: good goalkeeping, or good fortune."
        scatter(shooting, "Goals conceded", note, "xg_against", "conceded", diagonal=True)
    columns = ["shots", "xg", "xg_player", "goals", "above_xg", "goals_noise"]
    listed(
        shooting,
        [*columns, "shots_against", "xg_against", "conceded", "above_xg_against"],
        "above_xg",
        "xg_player",
        "goals_noise",
    )

elif part == "passing":
    if not teams["team_ecom"].count():
        lacking = "line-ups, so minutes are unknown" if data.ask(has_passes) else "passes"
        st.info(f"These matches have no {lacking}. A team's ECOM needs event data with line-ups: see the Data page.")
        st.stop()
    passing = teams.sort("team_ecom", "team_id", descending=True, nulls_last=True)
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
    listed(passing, columns, "team_ecom", "team_ecom", "change_noise")
    if compared:
        st.caption(growth.CLEAR_MEANS)
    st.caption(pickers.explain_method(method))

else:
    matches = data.ask(standings.match_by_match, scope, team_id, method)
    trends = (("xg", "xG match by match", xg_trend), ("gap", "Points beyond expected", gap_trend))
    for column, (name, title, draw) in zip(layout.columns(), trends, strict=True):
        with column:
            display.chart(
                draw(matches), name, lambda key: view.open_page("match", match=key, team=team_id), title=title
            )
    columns = ["date", "opponent", "venue", "score", "match_xg", "match_xg_against", "points", "expected_points"]
    columns = [column for column in [*columns, "team_ecom"] if matches[column].count()]
    display.table(
        matches.reverse(),
        columns,
        "matches",
        lambda row: view.open_page("match", match=row["match_id"], team=team_id),
        figure="score",
    )
    st.caption(f"**Expected points:** {LABELS['expected_points'].about} Click a dot or a row for that match.")
