"""Wyscout's files, told apart by their content and joined into one delivery."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import EVENTS, FIXTURES, LINEUPS, Delivery
from analytics.progress import Progress
from analytics.readers.files import InputFile, Skipped
from analytics.readers.json_records import decode_batches, decode_records, list_kind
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
KEPT = frozenset(RECORDS)  # The kinds of file that serve later imports too.


def file_kind(name: str, head: bytes) -> str | None:
    return list_kind(head, SIGNATURES)


@dataclass(frozen=True)
class _Played:
    """What a file of events says of one match."""

    file: str
    part: int  # The file's place among those read.
    teams: set[str]
    mended: str | None


def read(files: list[tuple[str, InputFile]], progress: Progress) -> Delivery:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    records: dict[str, dict[int, Any]] = {kind: {} for kind in RECORDS}
    sheet_file: dict[str, str] = {}
    parts: list[pl.DataFrame] = []
    played: dict[str, _Played] = {}
    repeated: dict[str, list[str]] = defaultdict(list)  # File → its matches that a later file holds too.
    skipped: list[Skipped] = []
    for kind, file in files:
        try:
            if kind == "events":
                progress(f"Reading {file.name}")
                events, notes = convert_events(as_columns(decode_batches(file, Event, LAYOUT)))
                for match_id, teams in events.group_by("match_id").agg(pl.col("team_id").unique()).iter_rows():
                    if match_id in played:
                        repeated[played[match_id].file].append(match_id)
                    played[match_id] = _Played(file.name, len(parts), set(teams), notes.get(match_id))
                parts.append(events)
            else:
                found: list[Any] = decode_records(file, RECORDS[kind], LAYOUT)
                records[kind] |= {record.wy_id: record for record in found}
                sheet_file |= {str(record.wy_id): file.name for record in found if kind == "matches"}
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
    for name, again in repeated.items():
        what = f"match {min(again)}" + f" and {len(again) - 1} more" * (len(again) > 1)
        skipped.append(Skipped(name, f"{played[min(again)].file} also holds its {what}, and was read instead"))

    names = sheet_file | {match_id: match.file for match_id, match in played.items()}
    rows, left_out = [], {}
    kept: dict[int, list[str]] = defaultdict(list)
    for match_id in sorted(names):
        try:
            rows.append(_fixture(records["matches"].get(int(match_id)), played.get(match_id), records))
            kept[played[match_id].part].append(match_id)
        except TouchlineError as error:
            left_out[match_id] = str(error)

    lineup_parts = [LINEUPS.to_frame()]
    for part, events in enumerate(parts):  # A file at a time, as a whole archive is too large to copy.
        parts[part] = events.filter(pl.col("match_id").is_in(kept[part]))
        lineup_parts.append(convert_lineups([records["matches"][int(key)] for key in kept[part]], parts[part]))
    fixtures = pl.DataFrame(rows, schema=FIXTURES)
    events = pl.concat([EVENTS.to_frame(), *parts], rechunk=False)
    lineups = pl.concat(lineup_parts).sort("match_id", maintain_order=True)
    named = pl.concat(frame["player_id"].unique() for frame in (lineups, *parts))
    people = convert_people(list(records["players"].values())).filter(pl.col("player_id").is_in(named.implode()))
    mended = {match_id: match.mended for match_id, match in played.items() if match.mended}
    imports = import_report(fixtures, events, lineups, names, left_out, skipped, mended)
    return Delivery(PROVIDER, fixtures, events, lineups, people, imports)


def _fixture(sheet: Match | None, match: _Played | None, records: dict[str, dict[int, Any]]) -> dict[str, object]:
    if not sheet:
        raise TouchlineError("no matches file lists it, so its teams and line-ups are unknown")
    if not match:
        raise TouchlineError("no events file holds it")
    row = convert_fixture(sheet, records["teams"], records["competitions"])
    if strangers := match.teams - {row["home_team_id"], row["away_team_id"]}:
        raise TouchlineError(f"its events name team {min(strangers, key=str)}, which is not on its sheet")
    return row
