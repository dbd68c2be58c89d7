"""The parts of the Squad page."""

from typing import Any

import polars as pl
import streamlit as st

from analytics.charts import squads as charts
from analytics.narrative import squads as words
from analytics.queries import squad
from analytics.queries.forecast import Outlook
from analytics.queries.scope import written_day
from analytics.queries.squad import PEAK_AGES, Squad
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, figures

type Ahead = Outlook | str  # The reason, if there is no outlook.


def _ranking(position: str) -> dict[str, str | None]:
    """The scout's ranking for a position, among every team."""
    return {"part": "metrics", "position": position, "team": None}


def _open_ranking(position: str) -> None:
    view.open_page("rankings", **_ranking(position))


def _open_player(row: dict[str, Any]) -> None:
    view.open_page("player", player=row["player_id"], team=row["team_id"])


def scouting_links(found: Squad) -> None:
    worrying = found.places.filter(pl.col("concern") != "")
    with st.container(horizontal=True, gap="xxsmall"):
        for position, name in worrying["position", "squad_position"].rows():
            view.link(f"Scout: {name.lower()} →", "rankings", **_ranking(position))


def places(found: Squad) -> None:
    if found.places.height:
        columns = [name for name in squad.PLACES if name != "first_choice"]
        display.table(found.places, columns, "positions", lambda row: _open_ranking(row["position"]))
        st.caption("Click a position for the scout's ranking of it.")


def depth(found: Squad, ahead: Ahead) -> None:
    left, right = layout.columns()
    with left:
        if found.depth.is_empty():
            st.info(words.NO_POSITIONS)
        else:
            title = f"Who plays where: {view.subject()}"
            figures.pitch(charts.depth_chart(found), "depth", title, _open_ranking, words.HOW_DEPTH)
    with right:
        if found.players.height:
            display.table(found.players, squad.PLAYERS, "squad", _open_player, rows=18)
            st.caption(display.explained("time_played", "value_added"))


def value(found: Squad, ahead: Ahead) -> None:
    if not found.places["position_value"].count():
        st.info(words.NO_VALUES if found.places.height else words.NO_POSITIONS)
        return
    left, right = layout.columns()
    with left:
        display.chart(charts.position_values(found), "position-values", _open_ranking, title="Value added by position")
    with right:
        columns = ["squad_position", "first_choice", "position_value", "league_rank"]
        display.table(found.places, columns, "position-values", lambda row: _open_ranking(row["position"]))
        st.caption(words.HOW_VALUE)


def age(found: Squad, ahead: Ahead) -> None:
    if found.players.drop_nulls(["age", "minutes"]).is_empty():
        st.info(words.NO_AGES if found.players["minutes"].count() else words.NO_POSITIONS)
        return

    def open_player(player_id: str) -> None:
        _open_player({"player_id": player_id, "team_id": found.team_id})

    left, right = layout.columns()
    with left:
        display.chart(charts.ages(found, layout.narrow()), "ages", open_player, title="Age against minutes")
        st.caption(f"The band is the peak years, {PEAK_AGES[0]} to {PEAK_AGES[1]}. Age is at the season's end.")
    with right:
        oldest = found.players.sort("age", descending=True, nulls_last=True, maintain_order=True)
        display.table(oldest, ["player", "position", "age", "minutes", "value_added"], "ages", _open_player)


def outlook(found: Squad, ahead: Ahead) -> None:
    if isinstance(ahead, str):
        st.info(plain(ahead))
        return
    table = squad.final_table(ahead)

    def choose(row: dict[str, Any]) -> None:
        view.go(team=row["team_id"])

    if ahead.remaining.is_empty():
        halfway = data.ask(squad.halfway, found.scope.whole)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.write("Every match has been played. Set **Before** to see the outlook on any day.")
            st.button(f"As of {written_day(halfway)}", on_click=lambda: view.go(before=halfway))
        display.table(table, squad.OUTLOOK[:4], "final-table", choose, rows=24)
        return
    left, right = layout.columns()
    with left:
        display.table(table, squad.OUTLOOK, "outlook", choose, rows=24, figure="final_points")
        st.caption(f"As of {written_day(ahead.before)}. {words.HOW_OUTLOOK}")
    with right:
        chances = ahead.teams.filter(team_id=found.team_id)["places"][0].to_list()
        display.chart(charts.final_places(chances), "final-place", title="The chance of each final place")
        _fixtures(found, squad.fixtures_left(ahead, found.team_id))


def _fixtures(found: Squad, fixtures: pl.DataFrame) -> None:
    def open_opponent(row: dict[str, Any]) -> None:
        view.open_page("opponent", team=row["opponent_id"], before=found.before)

    if fixtures.height:
        display.table(fixtures, squad.FIXTURES, "matches-to-come", open_opponent, rows=10)
    if fixtures["date"].has_nulls():
        st.caption("A match without a date is a pairing that has yet to be played. A match list would date it.")
