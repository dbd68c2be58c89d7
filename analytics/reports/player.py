"""The player report: the profile for the position on one page, and the actions and similar players on the next."""

from typing import Any

import polars as pl

from analytics.charts.passes import zone_cells
from analytics.charts.printed import players as printed
from analytics.charts.printed.canvas import drawing
from analytics.charts.printed.pitches import pass_map, shot_map, zone_map
from analytics.charts.profiles import slices
from analytics.errors import TouchlineError
from analytics.narrative import players as sentences
from analytics.queries import goal_mouth, player, player_likeness, player_passes, profile, rankings, roles
from analytics.queries.scope import Scope
from analytics.queries.shots import shot_list
from analytics.reports.paper import ROW, Column, Report
from analytics.store.dataset import Dataset
from analytics.wording import counted

DRAWN = 20  # Passes on the pitch.
ROLES, SEASONS, SIMILAR = 4, 6, 6  # Rows, at most.
LISTED, PASSES = 5, ("minute", "pass_value", "ended")
FEWEST_SLICES = 3


def report(dataset: Dataset, player_id: str, scope: Scope, method: str, open_play: bool) -> bytes:
    everyone = player.profiles(dataset, scope, method, open_play)
    found = everyone.filter(player_id=player_id)
    if found.is_empty():
        raise TouchlineError(f"Player {player_id!r} played in no match of {scope.label} on those dates.")
    row = found.row(0, named=True)
    days = scope.dates and scope.span
    details = " · ".join(filter(None, [player.facts(row), scope.label, days, "open play" if open_play else ""]))
    passes = player_passes.passes_of(dataset, scope, player_id, method, open_play)
    with drawing():
        sheets = Report(dataset, "Player report", row["player"], details)
        page = sheets.page()
        _profile(page, dataset, scope, row, method, open_play)
        _career(page, profile.career(dataset, player_id, row["position"]))
        _if_there_is_room(page, "Best passes", passes.head(LISTED), [*player.match_columns(row), *PASSES])
        if passes.height:
            page = sheets.page()
        if row["position"] == "GK":
            _goal_mouth(page, goal_mouth.shots_faced(dataset, scope, player_id))
        else:
            _shots_and_passes(page, shot_list(dataset, scope, None, player_id), passes)
        if passes.height:
            _zones(page, passes)
            page.heading("Passing, match by match")
            page.paragraph(player.verdict(row, everyone))
            if row["ecom"] is not None:
                matches = player.form(dataset, scope, player_id, rankings.value_column(method, open_play))
                page.chart(100, printed.form_chart, matches, row["ecom"])
            page.method(dataset, method)
            _similar(page, dataset, scope, player_id)
        return sheets.pdf()


def _profile(page: Column, dataset: Dataset, scope: Scope, row: dict[str, Any], method: str, open_play: bool) -> None:
    numbers, values = profile.profile(dataset, scope, row["player_id"], row["position"], method, open_play)
    fits = roles.fits(dataset, scope, row["player_id"]).head(ROLES)
    page.top += 8
    page.paragraph(f"{sentences.strengths(row, numbers)} {sentences.value_added(values)}")
    with page.halves() as (left, right):
        if slices(numbers).height >= FEWEST_SLICES:
            left.heading("Against the position")
            left.chart(250, printed.pizza, slices(numbers))
        if values.height:
            right.heading("Value added")
            right.chart(30 + ROW * values.height, printed.value_bars, values)
        if fits.height:
            right.heading("Fit to roles")
            right.table(fits, ["role_name", "role_score"])
    if numbers.height:
        page.heading("The numbers")
        columns = ("measure", "written", "likely", "trait_percentile")
        page.table(numbers, [name for name in columns if numbers[name].count()])
        page.note(f"{player.peer_note(row, rankings.regular_minutes(dataset, scope))} 100 is best.")


def _career(page: Column, seasons: pl.DataFrame) -> None:
    page.heading("Each club and season" + (f": the latest {SEASONS} rows" if seasons.height > SEASONS else ""))
    page.table(seasons.tail(SEASONS), [name for name in seasons.columns if name not in ("competition", "season")])


def _if_there_is_room(page: Column, heading: str, rows: pl.DataFrame, columns: list[str]) -> None:
    if rows.height and page.room > ROW * (rows.height + 4):
        page.heading(heading)
        page.table(rows, columns)


def _goal_mouth(page: Column, faced: pl.DataFrame) -> None:
    ninths = goal_mouth.by_ninth(faced)
    if ninths.height:
        page.heading("The goal mouth")
        page.chart(130, printed.goal_mouth, ninths)
        page.note(goal_mouth.NOTE)


def _similar(page: Column, dataset: Dataset, scope: Scope, player_id: str) -> None:
    regulars = rankings.Brief(rankings.regular_minutes(dataset, scope))
    nearest = rankings.fitting(player_likeness.alike(dataset, scope, player_id), regulars)[0].head(SIMILAR)
    if nearest.height:
        page.heading("Similar players")
        alike = player_likeness.described(dataset, scope, player_id, nearest)
        columns = ["player", "team", "age", "millions", "likeness", "better", "shares"]
        page.table(alike, [name for name in columns if alike[name].count()])


def _zones(page: Column, passes: pl.DataFrame) -> None:
    ends = [player_passes.zones(passes, end) for end in ("origin", "destination")]
    if ends[0].height:
        reach = pl.concat(ends).select(pl.col("summed_value").abs().max()).item()
        with page.halves() as halves:
            for half, zones, verb in zip(halves, ends, ("starts", "ends"), strict=True):
                half.heading(f"Where the value {verb}")
                half.chart(160, zone_map, zone_cells(zones, reach))
        page.note("The total value of the passes in each zone: blue is gained, and orange lost.")


def _shots_and_passes(page: Column, shots: pl.DataFrame, passes: pl.DataFrame) -> None:
    with page.halves() as (left, right):
        left.heading("Shots")
        if shots.height:
            left.chart(165, shot_map, shots)
        else:
            left.note("No shot in these matches.")
        if passes.height:
            right.heading(f"The {counted(min(DRAWN, passes.height), 'best pass')}, by how the move ended")
            right.chart(175, pass_map, passes.head(DRAWN))
