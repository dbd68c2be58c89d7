"""The player report: the ranking and its reasons on one page, and passes, shots and likenesses on the next."""

from typing import Any

import polars as pl

from analytics.charts.passes import zone_cells
from analytics.charts.printed.canvas import drawing
from analytics.charts.printed.pitches import pass_map, shot_map, zone_map
from analytics.charts.printed.players import form_chart, pizza
from analytics.errors import TouchlineError
from analytics.metrics.labels import LABELS
from analytics.queries import player, player_passes, rankings
from analytics.queries.player_likeness import similar_players
from analytics.queries.scope import Scope
from analytics.queries.shots import CHANCES, shot_list
from analytics.reports.paper import Column, Report
from analytics.store.dataset import Dataset
from analytics.wording import counted

DRAWN, LISTED = 20, 5  # Passes on the pitch, and rows in a table.
NOTES = 38  # Points that the notes at the foot of the first page need.


def report(dataset: Dataset, player_id: str, scope: Scope, method: str, open_play: bool) -> bytes:
    everyone = player.profiles(dataset, scope, method, open_play)
    found = everyone.filter(player_id=player_id)
    if found.is_empty():
        raise TouchlineError(f"Player {player_id!r} played in no match of {scope.label} on those dates.")
    row, least = found.row(0, named=True), rankings.regular_minutes(dataset, scope)
    passes = player_passes.passes_of(dataset, scope, player_id, method, open_play)
    shots = shot_list(dataset, scope, None, player_id)
    days = scope.dates and scope.span
    details = " · ".join(filter(None, [player.facts(row), scope.label, days, "open-play passes" * open_play]))
    with drawing():
        sheets = Report(dataset, "Player report", row["player"], details)
        page = sheets.page()
        page.top += 8
        page.paragraph(player.verdict(row, everyone))
        page.top += 3
        totals = player.by_team(dataset, scope, player_id, method, open_play)
        page.table(totals, [name for name in ("team", *player.TOTALS) if totals[name].count()])
        _standing(page, row, least)
        if row["ecom"] is not None:
            page.heading("Form")
            matches = player.form(dataset, scope, player_id, rankings.value_column(method, open_play))
            page.chart(115, form_chart, matches, row["ecom"])
        if passes.height:
            _zones(page, passes)
            page.method(dataset, method)
            page = sheets.page()
        _best(page, passes, shots, player.match_columns(row))
        if passes.height and row["ecom"] is not None:
            splits = player_passes.splits(dataset, scope, player_id, method, open_play)
            page.heading("By half and score")
            page.table(splits, ["when", "minutes", "passes", "completion", "value_100", "ecom", "ecom_noise"])
            page.note(player.agreement(player.by_method(dataset, scope, player_id, open_play)))
            alike = rankings.fitting(similar_players(dataset, scope, player_id, method), rankings.Brief(least))[0]
            if alike.height:
                page.heading("Similar players")
                columns = ["player", "team", "position", "age", "millions", "likeness", "differs", "ecom"]
                page.table(alike.head(LISTED), [name for name in columns if alike[name].count()])
        return sheets.pdf()


def _standing(page: Column, row: dict[str, Any], least: int) -> None:
    traits = player.traits(row).drop_nulls("percentile")
    if traits.height:
        page.heading("Against the position")
        page.chart(215, pizza, traits)
        page.note(f"{player.peer_note(row, least)} ECOM: {LABELS['ecom'].about}")


def _zones(page: Column, passes: pl.DataFrame) -> None:
    ends = [player_passes.zones(passes, end) for end in ("origin", "destination")]
    if ends[0].height:
        reach = pl.concat(ends).select(pl.col("summed_value").abs().max()).item()
        with page.halves() as halves:
            for half, zones, verb in zip(halves, ends, ("starts", "ends"), strict=True):
                half.heading(f"Where the value {verb}")
                half.chart(min(175, half.room - NOTES), zone_map, zone_cells(zones, reach))
        page.note("The total value of the passes in each zone: blue is gained, and orange lost.")


def _best(page: Column, passes: pl.DataFrame, shots: pl.DataFrame, match_columns: list[str]) -> None:
    with page.halves() as (left, right):
        left.heading("Shots")
        if shots.height:
            left.chart(185, shot_map, shots)
        else:
            left.note("No shot in these matches.")
        if passes.height:
            right.heading(f"The {counted(min(DRAWN, passes.height), 'best pass')}, by how the move ended")
            right.chart(185, pass_map, passes.head(DRAWN))
    if passes.height:
        page.heading("Best passes")
        page.table(passes.head(LISTED), [*match_columns, "minute", "pass_value", "ended"])
    if shots.height:
        page.heading("Best chances")
        page.table(shots.head(LISTED), [*match_columns, *CHANCES[2:]])
