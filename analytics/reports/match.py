"""The match report: the story, the teams, the players and the play. With less data, it takes fewer than four pages."""

import polars as pl

from analytics.charts.matches import COLOURS
from analytics.charts.printed.canvas import drawing
from analytics.charts.printed.lineups import lineup
from analytics.charts.printed.matches import match_shot_map, network_map, result_bar, timeline
from analytics.charts.printed.review import momentum as momentum_chart
from analytics.charts.printed.review import totals as totals_chart
from analytics.metrics.labels import LABELS
from analytics.narrative import verdicts
from analytics.narrative.matches import summary
from analytics.queries import story
from analytics.queries.networks import BEST_PASSES
from analytics.queries.review import Review, changes, moments, momentum, players, review
from analytics.queries.shots import chance_columns
from analytics.reports.paper import ROW, Column, Report
from analytics.store.dataset import Dataset
from analytics.wording import listed

MOST_PLAYERS = 17  # Of a side.
TOTAL_ROW = 14.0
HEADING, NOTE = 45.0, 36.0  # The room that a heading with a table's head, and a note, may need.


def report(dataset: Dataset, match_id: str, method: str) -> bytes:
    reviewed = review(dataset, match_id, method)
    told = reviewed.told
    with drawing():
        sheets = Report(dataset, "Match report", told.match["match"], told.details)
        _story(sheets.page(), reviewed)
        page = sheets.page()
        _teams(page, reviewed)
        _totals(page, reviewed)
        rows = reviewed.players.height + reviewed.changes.height
        if page.room < 3 * HEADING + 2 * NOTE + rows * ROW:
            page = sheets.page()
        _players(page, reviewed)
        _changes(page, reviewed)
        if told.best_passes.height or page.room < 400:
            page = sheets.page()
        _chances(page, reviewed)
        if told.best_passes.height:
            _passes(page, reviewed)
            page.method(dataset, method)
        return sheets.pdf()


def _table(page: Column, frame: pl.DataFrame, columns: list[str], most: int) -> None:
    """Its known columns, and a word on the rows that did not fit."""
    page.table(frame.head(most), [name for name in columns if frame[name].count()])
    if frame.height > most:
        page.note(f"The first {most} of {frame.height}. The dashboard has them all.")


def _rows_that_fit(room: float) -> int:
    return max(int((room - HEADING - NOTE) // ROW), 1)


def _story(page: Column, reviewed: Review) -> None:
    told = reviewed.told
    page.heading(verdicts.verdict(told))
    for heading, text in ({"The chances": verdicts.evidence(told)} | summary(reviewed)).items():
        page.lead_in(heading, text)
    page.top += 4
    if not verdicts.why_unjudged(told):
        page.chart(28, result_bar, told.match)
    nothing = "No goal is recorded." if told.incidents.is_empty() else ""
    with page.halves() as halves:
        for side, (half, colour) in enumerate(zip(halves, COLOURS, strict=True)):
            half.heading(told.teams[side], colour)
            half.paragraph(" · ".join(story.scorers(told, not side)) or nothing)
            half.paragraph(story.shoot_out(told, not side))
    charts = 2 if reviewed.momentum.height else 1
    if reviewed.moments.height:
        most = _rows_that_fit(page.room - 115 * charts)
        page.heading("The moments that mattered")
        _table(page, reviewed.moments, moments.COLUMNS, most)
        known = [name for name in ("made_by", "at_stake") if reviewed.moments[name].count()]
        page.note(" ".join(f"{LABELS[name].label}: {LABELS[name].about}" for name in known))
    if reviewed.momentum.height:
        page.heading("Who was on top")
        page.chart(0.45 * (page.room - 55), momentum_chart, reviewed)
        page.note(momentum.ABOUT)
    page.heading("How the chances came")
    page.chart(min(page.room - 4, 220), timeline, told)


def _teams(page: Column, reviewed: Review) -> None:
    if not any(sheet.starters for sheet in reviewed.sheets):
        return
    with page.halves() as halves:
        for half, sheet, team, colour in zip(halves, reviewed.sheets, reviewed.told.teams, COLOURS, strict=True):
            half.heading(" · ".join(filter(None, [team, sheet.formation])), colour)
            if sheet.eleven.height:
                half.chart(300, lineup, sheet.eleven, colour)
                half.note(f"Under each name: value added, in goals. {sheet.doubt}")
            else:
                half.lead_in("Starters", listed(sheet.starters) or "Not recorded")
                half.note(sheet.doubt)
            for number, change in enumerate(_first_few(sheet.substitutions, 5) or ["No change is recorded"]):
                half.lead_in("" if number else "Substitutions", change)
            cards = "Not recorded" if sheet.cards is None else " · ".join(_first_few(sheet.cards, 8))
            half.lead_in("Cards", cards or "No card is recorded")


def _first_few(entries: list[str], most: int) -> list[str]:
    """Rolling substitutions can run to dozens."""
    return [*entries[:most], f"and {len(entries) - most} more"] if len(entries) > most else entries


def _totals(page: Column, reviewed: Review) -> None:
    if reviewed.totals.is_empty():
        return
    page.heading("In numbers")
    page.chart(min(TOTAL_ROW * (reviewed.totals.height + 1), page.room - 24), totals_chart, reviewed)
    unusual = reviewed.totals.filter(pl.col("name").is_in(["field_tilt", "ppda"]))
    page.note(" ".join(f"{name}: {meaning}" for name, meaning in unusual.select("statistic", "meaning").iter_rows()))


def _players(page: Column, reviewed: Review) -> None:
    if reviewed.credits.is_empty():
        return
    columns = ["player", *players.value_columns(reviewed.players)]
    for side, colour in enumerate(COLOURS):
        if (theirs := reviewed.players.filter(home=not side)).height:
            page.heading(f"Value added: {reviewed.told.teams[side]}", colour)
            _table(page, theirs, columns, MOST_PLAYERS)
    page.note(players.ABOUT)


def _changes(page: Column, reviewed: Review) -> None:
    compared = reviewed.changes.drop_nulls("minutes_compared")
    if compared.height:
        most = _rows_that_fit(page.room)
        page.heading("What changed after each goal and substitution")
        _table(page, compared, changes.COLUMNS, most)
        left_out = " Those at the very start or end are left out." if compared.height < reviewed.changes.height else ""
        page.note(changes.ABOUT + left_out)


def _chances(page: Column, reviewed: Review) -> None:
    told = reviewed.told
    if told.shots.is_empty():
        return
    page.heading("Where the chances came from")
    page.chart(200, match_shot_map, told)
    page.note(f"A bigger dot is a better chance. {LABELS['match_xg'].about}")
    page.heading("Best chances")
    page.table(told.shots.head(7), chance_columns(told.shots))


def _passes(page: Column, reviewed: Review) -> None:
    told = reviewed.told
    with page.halves() as halves:
        for side, (half, colour) in enumerate(zip(halves, COLOURS, strict=True)):
            half.heading(f"Pass network: {told.teams[side]}", colour)
            half.chart(165, network_map, told, side)
    page.note(story.NETWORKS)
    most = min(_rows_that_fit(page.room + 12), 10)
    page.heading("Best passes")
    page.table(told.best_passes.head(most), BEST_PASSES)
