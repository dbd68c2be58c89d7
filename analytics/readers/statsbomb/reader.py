"""StatsBomb's files, told apart by their content and joined into one delivery."""

import re
from dataclasses import dataclass

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import FIXTURES, LINEUPS, Delivery, conform
from analytics.progress import Progress
from analytics.readers.clock import on_one_clock
from analytics.readers.direction import face_forward
from analytics.readers.files import InputFile, Skipped
from analytics.readers.json_records import decode_records, list_kind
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
KEPT = frozenset({"matches", "lineups"})  # The kinds of file that serve later imports too.
BATCH = 100  # Matches converted at once: enough to be quick, and few enough to be small in memory.
FROM_EVENTS = "its score and home team come from the events, and its date and competition are unknown"


def file_kind(name: str, head: bytes) -> str | None:
    return list_kind(head, SIGNATURES)


@dataclass(frozen=True)
class _Played:
    """What is kept of a match once its events are converted."""

    file: str
    teams: dict[int, str | None]
    players: pl.DataFrame


def read(files: list[tuple[str, InputFile]], progress: Progress) -> Delivery:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    played: dict[str, _Played] = {}
    waiting: list[MatchColumns] = []
    batches = []
    listed: dict[str, Match] = {}
    squads: dict[int, Player] = {}
    skipped: list[Skipped] = []
    for kind, file in reversed(files):
        try:
            if kind == "events":
                progress(f"Reading {file.name}")
                match = match_columns(file.name, decode_records(file, Event, LAYOUT))
                if match.match_id in played:
                    raise TouchlineError(f"{played[match.match_id].file} holds the same match")
                played[match.match_id] = _Played(file.name, match.teams, match.players)
                waiting.insert(0, match)
            elif kind == "matches":
                listed = {str(entry.match_id): entry for entry in decode_records(file, Match, LAYOUT)} | listed
            elif kind == "lineups":
                for player in (player for squad in decode_records(file, Squad, LAYOUT) for player in squad.lineup):
                    squads.setdefault(player.player_id, player)
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
        if len(waiting) == BATCH or (waiting and file is files[0][1]):
            batches.append(_convert(waiting))
            waiting = []
    if not played:
        return empty_delivery(PROVIDER, skipped)

    event_parts, lineup_parts, mended = zip(*reversed(batches), strict=True)
    events, lineups = pl.concat(event_parts, rechunk=False), pl.concat(lineup_parts)
    played = dict(sorted(played.items()))
    people = convert_people(pl.concat(match.players for match in played.values()), squads)
    rows = {match_id: _fixture(match_id, match.teams, listed.get(match_id)) for match_id, match in played.items()}
    doubted = joined({match_id: doubt for match_id, (_, doubt) in rows.items() if doubt}, *mended)
    fixtures = with_counted_scores(pl.DataFrame([row for row, _ in rows.values()], schema=FIXTURES), events)
    names = {match_id: match.file for match_id, match in played.items()}
    imports = import_report(fixtures, events, lineups, names, {}, skipped, doubted)
    return Delivery(PROVIDER, fixtures, events, lineups, people, imports)


def _convert(matches: list[MatchColumns]) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, str]]:
    """The events and line-ups of these matches, and what had to be mended in each."""
    columns, retimed = on_one_clock(pl.concat((match.events for match in matches), rechunk=True))
    happenings = columns.with_columns(replaced=pl.col("action") == "Substitution", sent_off=IS_SENT_OFF)
    lineups = spells(pl.concat(match.starters for match in matches), happenings)
    events, turned = face_forward(convert_events(columns, pl.concat(match.opponents for match in matches)))
    return events, conform(lineups, LINEUPS), joined(retimed, turned)


def _fixture(match_id: str, teams: dict[int, str | None], entry: Match | None) -> tuple[dict[str, object], str | None]:
    """The match's row, and what had to be assumed for it."""
    row: dict[str, object] = {
        "match_id": match_id,
        "competition": UNKNOWN_COMPETITION,
        "season_id": UNKNOWN_SEASON,
    }
    sides, doubt = list(teams), None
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
        row |= {f"{venue}_team_id": str(team_id), f"{venue}_team": teams[team_id] or f"Team {team_id}"}
    return row, doubt
