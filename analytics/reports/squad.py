"""The squad review: its strengths and depth on one page, its players on the next, and then the season's outlook."""

from collections.abc import Sequence
from datetime import date

import polars as pl

from analytics.charts.printed import squads as charts
from analytics.charts.printed.canvas import drawing
from analytics.errors import TouchlineError
from analytics.narrative import squads as words
from analytics.queries import squad
from analytics.queries.forecast import Outlook
from analytics.queries.scope import Scope, team_labels, written_day
from analytics.reports.paper import ROW, Column, Report
from analytics.store.dataset import Dataset

NOTE_ROOM = 45


def report(dataset: Dataset, league: Scope, team_id: str, before: date | None) -> bytes:
    found = squad.squad(dataset, league, team_id, before)
    if not found:
        team = team_labels(dataset, league)[team_id]
        raise TouchlineError(f"{team} has no match dated before {before} in dataset {dataset.name!r}.")
    ahead = squad.season_ahead(dataset, league, before)
    with drawing():
        sheets = Report(dataset, "Squad review", found.team, found.details)
        page = sheets.page()
        page.top += 8
        for heading, text in words.summary(found, ahead).items():
            page.lead_in(heading, text)
        if found.places.height:
            _positions(page, found)
            page = sheets.page()
        if found.players.height:
            _players(page, found)
        if not isinstance(ahead, str):
            _outlook(sheets.page(), ahead, team_id)
        return sheets.pdf()


def _positions(page: Column, found: squad.Squad) -> None:
    page.heading("Position by position")
    page.table(found.places, _known(found.places, squad.PLACES))
    with page.halves() as (left, right):
        left.heading("Who plays where")
        left.chart(left.room - NOTE_ROOM, charts.depth_chart, found)
        left.note(words.HOW_DEPTH)
        right.heading("Against the league")
        if found.places["position_value"].count():
            right.chart(min(300, right.room - NOTE_ROOM), charts.position_values, found)
            right.note(words.HOW_VALUE)
        else:
            right.note(words.NO_VALUES)


def _players(page: Column, found: squad.Squad) -> None:
    if found.players.drop_nulls(["age", "minutes"]).height:
        page.heading("Age against minutes")
        page.chart(250, charts.ages, found.players)
    page.heading("Players")
    _as_much_as_fits(page, found.players, _known(found.players, squad.PLAYERS))


def _outlook(page: Column, ahead: Outlook, team_id: str) -> None:
    table = squad.final_table(ahead)
    if ahead.remaining.is_empty():
        page.heading("The final table")
        _as_much_as_fits(page, table, squad.OUTLOOK[:4])
        return
    page.heading(f"The outlook on {written_day(ahead.before)}")
    page.chart(105, charts.final_places, ahead.teams.filter(team_id=team_id)["places"][0].to_list())
    _as_much_as_fits(page, table, squad.OUTLOOK)
    page.note(words.HOW_OUTLOOK)
    fixtures = squad.fixtures_left(ahead, team_id)
    if fixtures.height and page.room > 2 * NOTE_ROOM:
        page.heading("Matches to come")
        _as_much_as_fits(page, fixtures, _known(fixtures, squad.FIXTURES))


def _known(rows: pl.DataFrame, columns: Sequence[str]) -> list[str]:
    return [name for name in columns if rows[name].count()]


def _as_much_as_fits(page: Column, rows: pl.DataFrame, columns: Sequence[str]) -> None:
    fitting = int(page.room // ROW) - 2
    page.table(rows.head(fitting), columns)
    if rows.height > fitting:
        page.note(f"And {rows.height - fitting} more, which the Squad page lists.")
