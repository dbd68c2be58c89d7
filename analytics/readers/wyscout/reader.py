"""Wyscout's files, told apart by their content and joined into one intake."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile, Skipped
from analytics.files.json_records import decode_batches, decode_records, list_kind
from analytics.football import coverage
from analytics.football.schema import EVENTS, FIXTURES, LINEUPS, Intake
from analytics.progress import Progress
from analytics.readers.report import joined, reported
from analytics.readers.tally import Tally
from analytics.readers.unlisted import NO_SCORE, with_counted_scores, with_lineup_source
from analytics.readers.wyscout.columns import as_columns
from analytics.readers.wyscout.events import convert_events
from analytics.readers.wyscout.fixtures import convert_fixture, convert_people
from analytics.readers.wyscout.lineups import convert_lineups
from analytics.readers.wyscout.records import LAYOUT, Event, Match, Named, Player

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
RECORDED = coverage.declared(
    [
        *("shots", "passes", "dribbles", "miscontrols", "tackles", "aerials", "interceptions", "blocks", "clearances"),
        *("errors", "fouls", "cards", "saves", "sweeps", "shot_outcomes", "placement", "through_balls"),
    ]
)


def file_kind(name: str, head: bytes) -> str | None:
    return list_kind(head, SIGNATURES)


@dataclass(frozen=True)
class _Played:
    """What a file of events says of one match."""

    file: str
    part: int  # The file's place among those read.
    teams: set[str]
    mended: str | None
    tally: Tally


def read(files: list[tuple[str, InputFile]], progress: Progress) -> Intake:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    records: dict[str, dict[int, Any]] = {kind: {} for kind in RECORDS}
    newly_given: dict[str, set[int]] = defaultdict(set)  # By kind, the ids in files that are not kept ones.
    parts: list[pl.DataFrame] = []
    played: dict[str, _Played] = {}
    repeated: dict[str, list[str]] = defaultdict(list)  # File → its matches that a later file holds too.
    skipped: list[Skipped] = []
    for kind, file in files:
        try:
            if kind == "events":
                progress(f"Reading {file.name}")
                events, notes, tallies = convert_events(as_columns(decode_batches(file, Event, LAYOUT)))
                teams = dict(events.group_by("match_id").agg(pl.col("team_id").unique()).iter_rows())
                for match_id, tally in tallies.items():
                    if match_id in played:
                        repeated[played[match_id].file].append(match_id)
                    played[match_id] = _Played(
                        file.name, len(parts), set(teams.get(match_id, ())), notes.get(match_id), tally
                    )
                parts.append(events)
            else:
                found: list[Any] = decode_records(file, RECORDS[kind], LAYOUT)
                records[kind] |= {record.wy_id: record for record in found}
                newly_given[kind] |= {record.wy_id for record in found if not file.kept}
        except TouchlineError as error:
            if not file.kept:
                skipped.append(Skipped(file.name, str(error)))
    for name, again in repeated.items():
        what = f"match {min(again)}" + (f" and {len(again) - 1} more" if len(again) > 1 else "")
        skipped.append(Skipped(name, f"{played[min(again)].file} also holds its {what}, and was read instead"))

    rows, left_out = [], {}
    taken: dict[int, list[str]] = defaultdict(list)  # By part.
    for match_id, match in sorted(played.items()):
        try:
            rows.append(_fixture(records["matches"].get(int(match_id)), match, records))
            taken[match.part].append(match_id)
        except TouchlineError as error:
            left_out[match_id] = str(error)

    lineup_parts = [LINEUPS.to_frame()]
    assumed: dict[str, str] = {}
    for part, events in enumerate(parts):  # A file at a time, as a whole archive is too large to copy.
        parts[part] = events.filter(pl.col("match_id").is_in(taken[part]))
        lineups, notes = convert_lineups([records["matches"][int(key)] for key in taken[part]], parts[part])
        lineup_parts.append(lineups)
        assumed |= notes
    events = pl.concat([EVENTS.to_frame(), *parts], rechunk=False)
    lineups = pl.concat(lineup_parts).sort("match_id", maintain_order=True)
    fixtures = with_lineup_source(with_counted_scores(pl.DataFrame(rows, schema=FIXTURES), events), lineups)
    fixtures = fixtures.with_columns(recorded=pl.lit(RECORDED))
    named = {player for frame in (lineups, *parts) for player in frame["player_id"].drop_nulls().unique()}
    wanted = [p for key, p in records["players"].items() if str(key) in named or key in newly_given["players"]]
    listed = _listed([key for key in sorted(newly_given["matches"]) if str(key) not in played], records)
    doubted = joined(
        dict.fromkeys(fixtures.filter(official_score=False)["match_id"], NO_SCORE),
        {match_id: match.mended for match_id, match in played.items() if match.mended},
        assumed,
    )
    intake = Intake(PROVIDER, fixtures, events, lineups, convert_people(wanted), listed=listed)
    names = {match_id: match.file for match_id, match in played.items()}
    return reported(intake, names, left_out, skipped, doubted, {key: match.tally for key, match in played.items()})


def _fixture(sheet: Match | None, match: _Played, records: dict[str, dict[int, Any]]) -> dict[str, object]:
    if not sheet:
        raise TouchlineError("no matches file lists it, so its teams and line-ups are unknown")
    if not match.teams:
        raise TouchlineError("none of its events is in a period that Wyscout names")
    row = convert_fixture(sheet, records["teams"], records["competitions"])
    if strangers := match.teams - {row["home_team_id"], row["away_team_id"]}:
        raise TouchlineError(f"its events name team {min(strangers, key=str)}, which is not on its sheet")
    return row


def _listed(match_ids: list[int], records: dict[str, dict[int, Any]]) -> pl.DataFrame:
    rows = []
    for match_id in match_ids:
        with suppress(TouchlineError):  # A faulty sheet is reported when its events come.
            rows.append(convert_fixture(records["matches"][match_id], records["teams"], records["competitions"]))
    return pl.DataFrame(rows, schema=FIXTURES)
