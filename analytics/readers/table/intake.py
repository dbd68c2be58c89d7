"""Tables of events, and the lists that come with them, joined into one intake."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from analytics.files.inputs import Skipped
from analytics.football import coverage
from analytics.football.schema import Intake
from analytics.readers.direction import face_forward
from analytics.readers.report import joined, reported
from analytics.readers.table import accounts
from analytics.readers.table.events import (
    at_the_nearer_goal,
    convert_events,
    typed,
    with_event_ids,
    with_repeats_marked,
)
from analytics.readers.table.fixtures import fixtures_of, people_of
from analytics.readers.table.lineups import line_ups
from analytics.readers.table.reading import Reading
from analytics.readers.table.shapes import shapes_of
from analytics.readers.unlisted import empty_intake, with_counted_scores
from analytics.wording import counted

PROVIDER = "table"
LIST_ALONE = "it lists matches, teams or players, and no table with the columns x and y came with it"
FATE = pl.col("fate")


@dataclass
class _Table:
    reading: Reading
    rows: pl.DataFrame  # With its titles, notes and totals.


def deliver(readings: Sequence[Reading], skipped: list[Skipped]) -> Intake:
    """Where two tables hold one match, the later wins, unless they hold different parts of it."""
    tables: list[_Table] = []
    lists: list[pl.DataFrame] = []
    skipped = list(skipped)
    for reading in readings:
        if reading.rows is None:
            continue
        if reading.is_list:
            lists.append(reading.rows)
            continue
        table = _Table(reading, pl.concat([reading.rows, accounts.passed_over(reading, reading.rows)], how="diagonal"))
        for earlier in tables:
            skipped += _drop_repeats(earlier, table)
        tables.append(table)
    if not tables:
        alone = sorted({reading.file for reading in readings if reading.rows is not None})
        return empty_intake(PROVIDER, skipped + [Skipped(name, LIST_ALONE) for name in alone])
    offered = pl.concat(table.rows for table in tables)
    notes = [
        dict.fromkeys(table.rows["match_id"].unique(), note)
        for table in tables
        for note in accounts.reading_notes(table.reading)
    ]
    return _joined(offered, lists, notes, skipped)


def _joined(
    offered: pl.DataFrame, lists: list[pl.DataFrame], notes: list[dict[str, str]], skipped: list[Skipped]
) -> Intake:
    marked = with_repeats_marked(typed(offered.filter(FATE.is_null())))
    rows = with_event_ids(marked.filter(FATE.is_null()))
    listed = pl.concat([*lists, rows.clear()], how="diagonal")
    # A row that is no event may still be the one that gives the date, or the first to name a team.
    sides = ["match_id", "team_id"]
    no_events = offered.drop_nulls("fate")
    of_the_match = [no_events.join(rows, on=sides, how="semi"), no_events.filter(pl.col("team_id").is_null())]
    about = pl.concat([listed, rows, *of_the_match], how="diagonal")
    has_a_place = pl.col("type").is_in(["pass", "shot"]) & (pl.col("x") + pl.col("y")).is_not_null()
    placed = _matches_with(rows, has_a_place | pl.col("goal"))
    left_out = dict.fromkeys(set(offered["match_id"].unique()) - placed, "it has no pass or shot with an x and a y")
    playing = rows.filter(pl.col("match_id").is_in(list(placed)))

    as_tagged = convert_events(playing)
    events, turned = face_forward(as_tagged)
    fixtures = fixtures_of(playing, about, as_tagged.filter(pl.col("x") != events["x"]))
    events, turned_alone = at_the_nearer_goal(events)
    lineups, estimated = line_ups(playing, listed, events)
    shapes = shapes_of(playing)
    by_spadl = _matches_with(playing, pl.col("spadl"))  # Its away team always plays from right to left.
    turned = {match_id: note for match_id, note in turned.items() if match_id not in by_spadl}
    doubted = joined(*_once(notes), *accounts.doubts(playing, fixtures), turned, turned_alone, estimated)
    has_lineups = pl.col("match_id").is_in(lineups["match_id"].implode())
    fixtures = with_counted_scores(fixtures, events).with_columns(
        estimated_lineups=pl.when(has_lineups).then(pl.col("match_id").is_in(list(estimated))),
        recorded=pl.col("match_id").replace_strict(
            _recorded(playing, events, shapes), default=None, return_dtype=pl.String
        ),
    )

    fates = (accounts.with_fates(rows, events, lineups), marked.drop_nulls("fate"), offered.drop_nulls("fate"))
    tallies = accounts.tallies(pl.concat(part.select("match_id", *accounts.ROW, "fate") for part in fates))
    sources = dict(offered.select("match_id", "file").unique("match_id", keep="last").iter_rows())
    just_shots = ~pl.col("says_which_match").any() & (pl.col("type") != "pass").all()
    shot_lists = playing.filter(just_shots.over("match_id"))["match_id"].unique().to_list()
    intake = Intake(PROVIDER, fixtures, events, lineups, people_of(about, playing, lineups), shapes=shapes)
    return reported(intake, sources, left_out, skipped, doubted, tallies, shot_lists)


def _matches_with(rows: pl.DataFrame, condition: pl.Expr) -> set[str]:
    return set(rows.select(pl.col("match_id").filter(condition).unique()).to_series())


def _recorded(rows: pl.DataFrame, events: pl.DataFrame, shapes: pl.DataFrame) -> dict[str, str]:
    """By match, whatever its files show in any match: one without a card had none, if the others have some.

    That does not hold of passes, since a club may tag the shots of every match and the passes of a few.
    """
    passing = _matches_with(events, pl.col("type") == "pass")
    found: dict[str, str] = {}
    sources = rows.group_by("match_id").agg(pl.col("file").unique().sort())
    for _, alike in sources.with_columns(passing=pl.col("match_id").is_in(list(passing))).group_by("file", "passing"):
        theirs = [table.join(alike, on="match_id", how="semi") for table in (events, shapes)]
        names = set(coverage.observed(*theirs).split())
        if theirs[0].filter(type="shot")["shot_outcome"].has_nulls():
            names.discard("shot_outcomes")
        found |= dict.fromkeys(alike["match_id"], coverage.declared(names))
    return found


def _once(notes: list[dict[str, str]]) -> list[dict[str, str]]:
    """Two tables of one match may have the same note."""
    by_text: dict[str, dict[str, str]] = {}
    for found in notes:
        for match_id, note in found.items():
            by_text.setdefault(note, {})[match_id] = note
    return list(by_text.values())


def _drop_repeats(earlier: _Table, later: _Table) -> list[Skipped]:
    """Halves, teams, or shots and passes may come in tables of their own. Any other overlap is the same id again."""
    shared = set(earlier.rows["match_id"].unique()) & set(later.rows["match_id"].unique())
    if not shared:
        return []
    old, new = (table.rows.filter(FATE.is_null(), pl.col("match_id").is_in(list(shared))) for table in (earlier, later))
    overlapping = old.join(new, on=["match_id", "period", "team_id", "action"], how="semi")
    teams = pl.concat_list("team_id", "home_team_id", "away_team_id").explode().drop_nulls().n_unique()
    both = pl.concat([old, new]).group_by("match_id").agg(dates=pl.col("date").drop_nulls().n_unique(), teams=teams)
    different = set(both.filter((pl.col("dates") > 1) | (pl.col("teams") > 2))["match_id"])
    skipped = []
    for match_id in sorted(different | set(overlapping["match_id"])):
        lines = earlier.rows.filter(match_id=match_id)["line"].sort()
        earlier.rows = earlier.rows.filter(pl.col("match_id") != match_id)
        what = f"gives the id {match_id} to another match" if match_id in different else f"also holds match {match_id}"
        where = f"line {lines[0]}" if len(lines) == 1 else f"lines {lines[0]} to {lines[-1]}"
        cause = f"{later.reading.file} {what}, so {counted(len(lines), 'row is', 'rows are')} not stored ({where})"
        skipped.append(Skipped(earlier.reading.file, cause))
    return skipped
