"""Wyscout's files, told apart by their content and joined into one delivery."""

from collections.abc import Callable
from typing import Any

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import EVENTS, FIXTURES, LINEUPS, Delivery
from analytics.readers.files import InputFile, Skipped
from analytics.readers.json_records import decode_batches, decode_records, is_list
from analytics.readers.report import import_report
from analytics.readers.wyscout.columns import as_columns
from analytics.readers.wyscout.events import convert_events
from analytics.readers.wyscout.lineups import convert_lineups
from analytics.readers.wyscout.records import LAYOUT, Event, Match, Named, Player
from analytics.readers.wyscout.sheets import convert_fixture, convert_people

PROVIDER = "wyscout"

# What each kind of file has among its first record's keys.
SIGNATURES = {
    "events": (b'"eventSec"',),
    "matches": (b'"teamsData"',),
    "players": (b'"shortName"', b'"role"'),
    "teams": (b'"officialName"', b'"wyId"'),
    "competitions": (b'"format"', b'"wyId"'),
}
RECORDS: dict[str, type] = {"matches": Match, "players": Player, "teams": Named, "competitions": Named}


def file_kind(name: str, head: bytes) -> str | None:
    if not is_list(head):
        return None
    return next((kind for kind, keys in SIGNATURES.items() if all(key in head for key in keys)), None)


def read(files: list[tuple[str, InputFile]], skipped: list[Skipped], progress: Callable[[str], None]) -> Delivery:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    records: dict[str, dict[int, Any]] = {kind: {} for kind in RECORDS}
    sheet_file: dict[str, str] = {}
    converted: list[pl.DataFrame] = []
    held_by: dict[str, int] = {}  # Match → its place in `converted`.
    event_file: dict[str, str] = {}
    mended: dict[str, str | None] = {}
    skipped = list(skipped)
    for kind, file in files:
        try:
            if kind == "events":
                progress(f"Reading {file.name}")
                events, notes = convert_events(as_columns(decode_batches(file, Event, LAYOUT)))
                converted.append(events)
                for match_id in events["match_id"].unique():
                    held_by[match_id], event_file[match_id] = len(converted) - 1, file.name
                    mended[match_id] = notes.get(match_id)
            else:
                found: list[Any] = decode_records(file, RECORDS[kind], LAYOUT)
                records[kind] |= {record.wy_id: record for record in found}
                sheet_file |= {str(record.wy_id): file.name for record in found if kind == "matches"}
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))

    fixtures, left_out = {}, {}
    for match_id in sorted(sheet_file | event_file):
        try:
            if match_id not in sheet_file:
                raise TouchlineError("no matches file lists it, so its teams and line-ups are unknown")
            if match_id not in event_file:
                raise TouchlineError("no events file holds it")
            fixtures[match_id] = convert_fixture(
                records["matches"][int(match_id)], records["teams"], records["competitions"]
            )
        except TouchlineError as error:
            left_out[match_id] = str(error)

    played, lineup_parts = [EVENTS.to_frame()], [LINEUPS.to_frame()]
    for place, events in enumerate(converted):  # A file at a time, as a whole archive is too large to copy.
        kept = [match_id for match_id in fixtures if held_by[match_id] == place]
        played.append(events.filter(pl.col("match_id").is_in(kept)))
        lineup_parts.append(convert_lineups([records["matches"][int(match_id)] for match_id in kept], played[-1]))
        converted[place] = played[-1]
    events, lineups = pl.concat(played, rechunk=False), pl.concat(lineup_parts).sort("match_id", maintain_order=True)
    table = pl.DataFrame(list(fixtures.values()), schema=FIXTURES)
    named = pl.concat(frame["player_id"].unique() for frame in (lineups, *played))
    people = convert_people(list(records["players"].values())).filter(pl.col("player_id").is_in(named.implode()))
    imports = import_report(
        table,
        events,
        lineups,
        sheet_file | event_file,
        left_out,
        skipped,
        {match_id: note for match_id, note in mended.items() if note},
    )
    return Delivery(PROVIDER, table, events, lineups, people, imports)
