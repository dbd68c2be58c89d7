"""Wyscout's files, told apart by their content and joined into one delivery."""

from collections.abc import Callable
from datetime import date
from typing import Any

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import EVENTS, FIXTURES, PEOPLE, Delivery, conform
from analytics.readers.files import InputFile, Skipped
from analytics.readers.report import import_report
from analytics.readers.wyscout.events import convert_events
from analytics.readers.wyscout.lineups import convert_lineups
from analytics.readers.wyscout.records import Event, Match, Named, Player, decode, proper_name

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

# The public files give these as ids only.
COMPETITIONS = {364: "Premier League", 412: "Ligue 1", 426: "Bundesliga", 524: "Serie A", 795: "La Liga"}
COMPETITIONS |= {28: "World Cup", 102: "European Championship"}
SEASONS = dict.fromkeys((181137, 181144, 181150, 181189, 181248), "2017/18") | {9291: "2016", 10078: "2018"}
ROLES = {"GK": "goalkeeper", "DF": "defender", "MD": "midfielder", "FW": "forward"}


def file_kind(name: str, head: bytes) -> str | None:
    return next((kind for kind, keys in SIGNATURES.items() if all(key in head for key in keys)), None)


def read(files: list[tuple[str, InputFile]], skipped: list[Skipped], progress: Callable[[str], None]) -> Delivery:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    records: dict[str, dict[int, Any]] = {kind: {} for kind in RECORDS}
    sheet_file: dict[str, str] = {}
    converted: list[pl.DataFrame] = []
    held_by: dict[str, int] = {}  # Match → its place in `converted`.
    event_file: dict[str, str] = {}
    skipped = list(skipped)
    for kind, file in files:
        try:
            if kind == "events":
                progress(f"Reading {file.name}")
                converted.append(convert_events(decode(file, Event)))
                for match_id in converted[-1]["match_id"].unique():
                    held_by[match_id], event_file[match_id] = len(converted) - 1, file.name
            else:
                found: list[Any] = decode(file, RECORDS[kind])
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
            fixtures[match_id] = _fixture(records["matches"][int(match_id)], records["teams"], records["competitions"])
        except TouchlineError as error:
            left_out[match_id] = str(error)

    kept = [
        frame.filter(pl.col("match_id").is_in([match for match in fixtures if held_by[match] == place]))
        for place, frame in enumerate(converted)
    ]
    events = pl.concat([EVENTS.to_frame(), *kept])
    lineups = convert_lineups([records["matches"][int(match_id)] for match_id in fixtures], events)
    table = pl.DataFrame(list(fixtures.values()), schema=FIXTURES)
    people = _people(list(records["players"].values())).join(
        pl.concat([lineups.select("player_id"), events.select("player_id").unique()]), on="player_id", how="semi"
    )
    imports = import_report(table, events, lineups, sheet_file | event_file, left_out, skipped)
    return Delivery(PROVIDER, table, events, lineups, people, imports)


def _fixture(match: Match, teams: dict[int, Named], competitions: dict[int, Named]) -> dict[str, object]:
    sides = {side.side: side for side in match.teams_data.values()}
    if len(sides) != 2:
        raise TouchlineError("its sheet does not have one home and one away team")
    try:
        day = date.fromisoformat(match.dateutc[:10])
    except ValueError as error:
        raise TouchlineError(f"its dateutc, {match.dateutc!r}, is not a date such as 2018-05-13") from error
    listed = competitions.get(match.competition_id)
    row: dict[str, object] = {
        "match_id": str(match.wy_id),
        "competition": COMPETITIONS.get(match.competition_id)
        or (proper_name(listed.name) if listed else f"Competition {match.competition_id}"),
        "season_id": str(match.season_id),
        "season": SEASONS.get(match.season_id),
        "date": day,
    }
    labelled = dict(zip(("home", "away"), match.label.rpartition(",")[0].split(" - "), strict=False))
    for venue, side in sides.items():
        name = teams[side.team_id].name if side.team_id in teams else labelled.get(venue)
        row[f"{venue}_team_id"] = str(side.team_id)
        row[f"{venue}_team"] = proper_name(name) or f"Team {side.team_id}"
        row[f"{venue}_goals"] = side.score if match.duration == "Regular" else max(side.score, side.score_et or 0)
    return row


def _people(players: list[Player]) -> pl.DataFrame:
    rows = [
        (
            str(player.wy_id),
            proper_name(player.short_name),
            proper_name(f"{player.first_name or ''} {player.last_name or ''}") or None,
            player.birth_date,
            ROLES.get(player.role.code2 or "") if player.role else None,
            player.foot if player.foot in ("right", "left", "both") else None,
            player.height or None,
        )
        for player in players
    ]
    people = pl.DataFrame(rows, schema={**PEOPLE, "birth_date": pl.String}, orient="row")
    return conform(people.with_columns(pl.col("birth_date").str.to_date("%Y-%m-%d", strict=False)), PEOPLE)
