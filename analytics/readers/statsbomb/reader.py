"""StatsBomb's files, told apart by their content and joined into one intake."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile, Skipped
from analytics.files.json_records import decode_records, list_kind
from analytics.football import coverage
from analytics.football.schema import EVENTS, FIXTURES, LINEUPS, SHAPES, UNKNOWN_COMPETITION, UNKNOWN_SEASON, Intake
from analytics.progress import Progress
from analytics.readers.clock import on_one_clock
from analytics.readers.report import joined, reported
from analytics.readers.statsbomb.columns import PLAYER, MatchColumns, joined_events, match_columns
from analytics.readers.statsbomb.events import convert_events
from analytics.readers.statsbomb.lineups import IS_CHANGE, STEPS_ON_OR_OFF, convert_lineups
from analytics.readers.statsbomb.people import convert_people
from analytics.readers.statsbomb.records import LAYOUT, Event, Match, Player, Squad
from analytics.readers.statsbomb.shapes import convert_shapes
from analytics.readers.tally import Tally
from analytics.readers.unlisted import NO_SCORE, with_counted_scores, with_lineup_source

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
RECORDS = frozenset(coverage.RECORDABLE)  # StatsBomb records all of it.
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


@dataclass(frozen=True)
class _Batch:
    events: pl.DataFrame
    lineups: pl.DataFrame
    shapes: pl.DataFrame
    mended: dict[str, str]
    tallies: dict[str, Tally]


def read(files: list[tuple[str, InputFile]], progress: Progress) -> Intake:
    """Convert files, each given with its kind. Where two files hold one match or player, the later name wins."""
    played: dict[str, _Played] = {}
    waiting: list[MatchColumns] = []
    batches: list[_Batch] = []
    new_matches: set[str] = set()  # These two are the ids in files that are not kept ones.
    new_players: set[str] = set()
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
                entries = {str(entry.match_id): entry for entry in decode_records(file, Match, LAYOUT)}
                listed = entries | listed
                new_matches.update(() if file.kept else entries)
            elif kind == "lineups":
                players = {p.player_id: p for squad in decode_records(file, Squad, LAYOUT) for p in squad.lineup}
                squads |= {key: player for key, player in players.items() if key not in squads}
                new_players.update(() if file.kept else map(str, players))
        except TouchlineError as error:
            if not file.kept:
                skipped.append(Skipped(file.name, str(error)))
        if len(waiting) == BATCH or (waiting and file is files[0][1]):
            batches.insert(0, _convert(waiting))
            waiting = []

    events = pl.concat([EVENTS.to_frame(), *(batch.events for batch in batches)], rechunk=False)
    lineups = pl.concat([LINEUPS.to_frame(), *(batch.lineups for batch in batches)])
    shapes = pl.concat([SHAPES.to_frame(), *(batch.shapes for batch in batches)])
    played = dict(sorted(played.items()))
    acting = pl.concat([PLAYER.to_frame(), *(match.players for match in played.values())])
    rows = {match_id: _fixture(match_id, match.teams, listed.get(match_id)) for match_id, match in played.items()}
    fixtures = with_counted_scores(pl.DataFrame([row for row, _ in rows.values()], schema=FIXTURES), events)
    waiting_for_events = [_listed_fixture(listed[key]) for key in sorted(new_matches - played.keys())]
    intake = Intake(
        PROVIDER,
        with_lineup_source(coverage.with_declared(fixtures, RECORDS, events, shapes), lineups),
        events,
        lineups,
        convert_people(acting, squads, new_players),
        listed=pl.DataFrame(waiting_for_events, schema=FIXTURES),
        shapes=shapes,
    )
    doubted = joined({key: doubt for key, (_, doubt) in rows.items() if doubt}, *(batch.mended for batch in batches))
    tallies = {match_id: tally for batch in batches for match_id, tally in batch.tallies.items()}
    return reported(intake, {key: match.file for key, match in played.items()}, {}, skipped, doubted, tallies)


def _convert(matches: list[MatchColumns]) -> _Batch:
    columns, retimed = on_one_clock(joined_events(matches))
    lineups = convert_lineups(pl.concat(match.starters for match in matches), columns)
    opponents = pl.concat(match.opponents for match in matches)
    events, turned = convert_events(columns.filter(~STEPS_ON_OR_OFF), opponents)
    shapes = convert_shapes(pl.concat(match.tactics for match in matches), columns)
    return _Batch(events, lineups, shapes, joined(retimed, turned), _tallies(matches, columns, events))


def _tallies(matches: list[MatchColumns], columns: pl.DataFrame, events: pl.DataFrame) -> dict[str, Tally]:
    """Each match's tally, with the rows that reached the events or the line-ups, and the kinds that did not."""
    key = ["match_id", "event_id"]
    fates = (
        columns.select(*key, "action", change=IS_CHANGE)
        .join(events.select(*key, found=True).unique(), on=key, how="left")
        .group_by("match_id", "action", stored=pl.col("change") | pl.col("found").is_not_null())
        .len()
    )
    stored = Counter({match.match_id: match.tally.stored for match in matches})
    unused = {match.match_id: Counter(match.tally.unused) for match in matches}
    for match_id, action, is_stored, count in fates.iter_rows():
        if is_stored:
            stored[match_id] += count
        else:
            unused[match_id][action or "no type"] += count
    return {m.match_id: replace(m.tally, stored=stored[m.match_id], unused=unused[m.match_id]) for m in matches}


def _fixture(match_id: str, teams: dict[int, str | None], entry: Match | None) -> tuple[dict[str, object], str | None]:
    """The match's row, and what had to be assumed for it."""
    if entry and {entry.home_team.home_team_id, entry.away_team.away_team_id} == set(teams):
        row = _listed_fixture(entry, teams)
        return row, None if row["official_score"] else NO_SCORE
    row = {"match_id": match_id, "competition": UNKNOWN_COMPETITION, "season_id": UNKNOWN_SEASON, "known_venue": False}
    cause = "the match list gives its id to other teams" if entry else "no match list names it"
    return row | _sides(*teams.items()), f"{cause}, so {FROM_EVENTS}"


def _listed_fixture(entry: Match, teams: dict[int, str | None] | None = None) -> dict[str, object]:
    """`teams` are the names in the events, which come before those in the list."""
    teams, home, away = teams or {}, entry.home_team, entry.away_team
    competition_id = entry.competition.competition_id
    scored = entry.home_score is not None and entry.away_score is not None
    return {
        "match_id": str(entry.match_id),
        "competition": entry.competition.competition_name or UNKNOWN_COMPETITION,
        "competition_id": None if competition_id is None else str(competition_id),
        "season_id": str(entry.season.season_id or UNKNOWN_SEASON),
        "season": re.sub(r"^(\d{4})/\d\d(\d\d)$", r"\1/\2", entry.season.season_name or "") or None,
        "date": entry.match_date,
        "home_goals": entry.home_score if scored else None,
        "away_goals": entry.away_score if scored else None,
        "official_score": scored,
        "known_venue": True,
    } | _sides(
        (home.home_team_id, teams.get(home.home_team_id) or home.home_team_name),
        (away.away_team_id, teams.get(away.away_team_id) or away.away_team_name),
    )


def _sides(*teams: tuple[int, str | None]) -> dict[str, object]:
    row: dict[str, object] = {}
    for venue, (team_id, name) in zip(("home", "away"), teams, strict=True):
        row |= {f"{venue}_team_id": str(team_id), f"{venue}_team": name or f"Team {team_id}"}
    return row
