"""StatsBomb's files, told apart by their content and joined into one delivery."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import FIXTURES, LINEUPS, Delivery, conform
from analytics.readers.clock import on_one_clock
from analytics.readers.direction import face_forward
from analytics.readers.files import InputFile, Skipped
from analytics.readers.json_records import decode_records, is_list
from analytics.readers.report import import_report, joined
from analytics.readers.spells import spells
from analytics.readers.statsbomb.columns import MatchColumns, match_columns
from analytics.readers.statsbomb.events import IS_SENT_OFF, convert_events
from analytics.readers.statsbomb.people import convert_people
from analytics.readers.statsbomb.records import LAYOUT, Event, Match, Player, Squad
from analytics.readers.unlisted import UNKNOWN_COMPETITION, UNKNOWN_SEASON, empty_delivery, with_counted_scores

PROVIDER = "statsbomb"

# What each kind of file has among its first record's keys. The last two kinds hold nothing that we need.
SIGNATURES = {
    "events": (b'"possession_team"', b'"timestamp"'),
    "matches": (b'"match_date"', b'"home_team_id"'),
    "lineups": (b'"lineup"', b'"team_id"', b'"player_name"'),
    "competitions": (b'"competition_id"', b'"season_id"', b'"competition_name"'),
    "three-sixty": (b'"event_uuid"',),
}
BATCH = 100  # Matches converted at once: enough to be quick, and few enough to be small in memory.
FROM_EVENTS = "its score and home team come from the events, and its date and competition are unknown"


def file_kind(name: str, head: bytes) -> str | None:
    if not is_list(head):
        return None
    return next((kind for kind, keys in SIGNATURES.items() if all(key in head for key in keys)), None)


def read(files: list[tuple[str, InputFile]], skipped: list[Skipped], progress: Callable[[str], None]) -> Delivery:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    played: dict[str, MatchColumns] = {}
    event_file: dict[str, str] = {}
    listed: dict[str, Match] = {}
    squads: dict[int, Player] = {}
    skipped = list(skipped)
    for kind, file in sorted(files, key=lambda found: (PurePosixPath(found[1].name).name, found[1].name)):
        try:
            if kind == "events":
                progress(f"Reading {file.name}")
                match = match_columns(file.name, decode_records(file, Event, LAYOUT))
                if match.match_id in played:
                    skipped.append(Skipped(event_file[match.match_id], f"{file.name} holds the same match"))
                played[match.match_id], event_file[match.match_id] = match, file.name
            elif kind == "matches":
                listed |= {str(entry.match_id): entry for entry in decode_records(file, Match, LAYOUT)}
            elif kind == "lineups":
                squads |= {p.player_id: p for squad in decode_records(file, Squad, LAYOUT) for p in squad.lineup}
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
    if not played:
        return empty_delivery(PROVIDER, skipped)

    matches = [played[match_id] for match_id in sorted(played)]
    batches = [_convert(matches[start : start + BATCH]) for start in range(0, len(matches), BATCH)]
    events, lineups = pl.concat(batch[0] for batch in batches), pl.concat(batch[1] for batch in batches)
    people = convert_people(pl.concat(match.players for match in matches), squads)
    rows = [_fixture(match, listed.get(match.match_id)) for match in matches]
    doubted = {match.match_id: doubt for match, (_, doubt) in zip(matches, rows, strict=True) if doubt}
    fixtures = with_counted_scores(pl.DataFrame([row for row, _ in rows], schema=FIXTURES), events)
    imports = import_report(
        fixtures, events, lineups, event_file, {}, skipped, joined(doubted, *(batch[2] for batch in batches))
    )
    return Delivery(PROVIDER, fixtures, events, lineups, people, imports)


def _convert(matches: list[MatchColumns]) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, str]]:
    """The events and line-ups of these matches, and what had to be mended in each."""
    columns, retimed = on_one_clock(pl.concat((match.events for match in matches), rechunk=True))
    happenings = columns.with_columns(replaced=pl.col("action") == "Substitution", sent_off=IS_SENT_OFF)
    lineups = spells(pl.concat(match.starters for match in matches), happenings)
    events, turned = face_forward(convert_events(columns, pl.concat(match.opponents for match in matches)))
    return events, conform(lineups, LINEUPS), joined(retimed, turned)


def _fixture(match: MatchColumns, entry: Match | None) -> tuple[dict[str, object], str | None]:
    """The match's row, and what had to be assumed for it."""
    row: dict[str, object] = {
        "match_id": match.match_id,
        "competition": UNKNOWN_COMPETITION,
        "season_id": UNKNOWN_SEASON,
    }
    sides, doubt = list(match.teams), None
    if not entry:
        doubt = f"no match list names it, so {FROM_EVENTS}"
    elif {entry.home_team.home_team_id, entry.away_team.away_team_id} != set(sides):
        doubt = f"the match list gives its id to other teams, so {FROM_EVENTS}"
    else:
        sides = [entry.home_team.home_team_id, entry.away_team.away_team_id]
        row |= {
            "competition": entry.competition.competition_name or UNKNOWN_COMPETITION,
            "season_id": str(entry.season.season_id or UNKNOWN_SEASON),
            "season": re.sub(r"^(\d{4})/\d\d(\d\d)$", r"\1/\2", entry.season.season_name or "") or None,
            "date": entry.match_date,
            "home_goals": entry.home_score,
            "away_goals": entry.away_score,
        }
    for venue, team_id in zip(("home", "away"), sides, strict=True):
        row |= {f"{venue}_team_id": str(team_id), f"{venue}_team": match.teams[team_id] or f"Team {team_id}"}
    return row, doubt
