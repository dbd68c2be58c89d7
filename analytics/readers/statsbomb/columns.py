"""One file of events, checked and laid out as columns in StatsBomb's own words and yards."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import time
from itertools import count
from operator import attrgetter
from pathlib import PurePosixPath

import msgspec
import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import schema
from analytics.readers.statsbomb.records import Detail, Event, Named, Word
from analytics.readers.tally import REPEATED, Tally, with_distinct_ids

# These are no part of play, or say something a second time from the other team's side.
BOOKKEEPING = frozenset({"Own Goal For", "Injury Stoppage", "Half Start", "Camera On", "Camera off"})
STARTING_XI = "Starting XI"
TYPE_NAME = attrgetter("type.name")
SAME_GOAL_SECONDS = 30.0  # Between an own goal's two records, one for each team.
MATCH_NUMBER = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d{4,7}(?!\d)")  # Neither a year nor a date.
NO_DETAIL, NOWHERE = Detail(), (None, None)

WORDS = ("type", "outcome", "body_part", "height", "technique", "card")
MARKS = (
    *("cross", "through_ball", "goal_assist", "aerial_won", "advantage", "first_time", "recovery_failure"),
    *("inswinging", "outswinging", "straight"),
)
# Column → where a record holds it, and its type.
OF_EVENT = {
    "period": ("period", pl.Int8),
    "action": ("type.name", pl.String),
    "under_pressure": ("under_pressure", pl.Boolean),
}
OF_DETAIL = {
    **{f"its_{word}": (f"{word}.name", pl.String) for word in WORDS},
    **{mark: (mark, pl.Boolean) for mark in MARKS},
    "provider_xg": ("statsbomb_xg", pl.Float64),
}
PLAYER = schema(match_id=pl.String, team_id=pl.String, player_id=pl.String, name=pl.String, position=pl.String)
TACTICS = schema(**dict.fromkeys(("match_id", "event_id", "team_id", "formation", "player_id", "position"), pl.String))
OPPONENT = schema(match_id=pl.String, event_id=pl.String, at_x=pl.Float64, at_y=pl.Float64, keeper=pl.Boolean)


@dataclass(frozen=True)
class MatchColumns:
    match_id: str
    teams: dict[int, str | None]  # Names by id, the home team first.
    events: pl.DataFrame
    starters: pl.DataFrame
    players: pl.DataFrame  # Each position in which a player started or acted, in the order in which they came.
    opponents: pl.DataFrame  # Where they stood at each shot.
    tactics: pl.DataFrame  # Each player's position in each formation.
    tally: Tally  # So far. It counts the line-ups as stored, and none of `events` yet.


def match_columns(file_name: str, records: list[Event]) -> MatchColumns:
    offered = len(records)
    records, repeats = _without_repeats(sorted(records, key=attrgetter("period", "index", "id")))
    teams = {e.team.id: e.team.name for e in records}
    if len(teams) != 2:
        raise TouchlineError(f"a match has two teams, and its events name {len(teams)}")
    match_id = _match_id(file_name, records[0])
    counts = Counter(map(TYPE_NAME, records))
    if counts["Own Goal For"] > counts["Own Goal Against"]:
        records = _with_own_goals(records, teams)
        counts = Counter(map(TYPE_NAME, records))
    unused = {name: counts[name] for name in BOOKKEEPING}
    kept = [e for e in records if e.type.name not in BOOKKEEPING and e.type.name != STARTING_XI]
    elevens = [e for e in records if e.type.name == STARTING_XI]
    starters = [
        (e.team.id, starter.player, starter.position.name) for e in elevens if e.tactics for starter in e.tactics.lineup
    ]
    acting = {(e.team.id, e.player.id, e.position.name): e.player for e in kept if e.player}
    coming_on = [(e.team.id, on, None) for e in kept if e.substitution and (on := e.substitution.replacement)]
    opponents = [
        (match_id, e.id, *standing.location[:2], standing.position.name == "Goalkeeper")
        for e in kept
        if e.shot
        for standing in e.shot.freeze_frame or ()
        if not standing.teammate and len(standing.location) > 1
    ]
    return MatchColumns(
        match_id,
        teams,
        _events(match_id, kept),
        _players(match_id, starters),
        _players(
            match_id,
            [*starters, *((team, player, position) for (team, _, position), player in acting.items()), *coming_on],
        ),
        pl.DataFrame(opponents, schema=OPPONENT, orient="row"),
        pl.DataFrame(list(_tactics(match_id, [*elevens, *kept])), schema=TACTICS, orient="row"),
        Tally(offered, len(elevens), unused, {REPEATED: repeats}),
    )


def joined_events(matches: list[MatchColumns]) -> pl.DataFrame:
    """The events of several matches, in which a word that is not given is empty and a mark false."""
    # A receipt that comes after the whistle is stamped with the start of its period.
    is_receipt = pl.col("action").str.starts_with("Ball Receipt")
    seconds = pl.col("seconds")
    return pl.concat((match.events for match in matches), rechunk=True).with_columns(
        pl.col("^its_.*$").fill_null(""),
        pl.col(*MARKS, "under_pressure").fill_null(False),
        seconds=pl.when(is_receipt, seconds.shift() > seconds).then(seconds.shift()).otherwise(seconds),
    )


def _tactics(match_id: str, records: list[Event]) -> Iterator[tuple[str | None, ...]]:
    """A side's whole shape whenever it changes. A substitute takes over the position of the player who goes off."""
    shapes: dict[int, tuple[str, dict[int, str | None]]] = {}  # By team: the formation, and positions by player.
    for e in (e for e in records if e.tactics or e.substitution):
        formation, positions = shapes.get(e.team.id, ("", {}))
        if e.tactics:
            formation = str(e.tactics.formation or "")
            positions = {placed.player.id: placed.position.name for placed in e.tactics.lineup}
        elif e.player and e.player.id in positions and e.substitution and e.substitution.replacement:
            positions[e.substitution.replacement.id] = positions.pop(e.player.id)
        shapes[e.team.id] = formation, positions
        yield from ((match_id, e.id, str(e.team.id), formation, str(player), at) for player, at in positions.items())


def _without_repeats(records: list[Event]) -> tuple[list[Event], list[str]]:
    """The events, and the ids of their repeats. Different events that share an id all stay, under ids of their own."""
    if len({e.id for e in records}) == len(records):
        return records, []
    distinct: dict[tuple[object, ...], Event] = {}
    repeats = []
    for e in records:
        key = (e.id, e.period, e.timestamp, e.type, e.team.id, e.shot and e.shot.outcome)
        if key in distinct:
            repeats.append(e.id)
        distinct[key] = e
    ids = with_distinct_ids(pl.DataFrame({"match_id": "", "event_id": [e.id for e in distinct.values()]}))["event_id"]
    return [msgspec.structs.replace(e, id=own) for e, own in zip(distinct.values(), ids, strict=True)], repeats


def _with_own_goals(records: list[Event], teams: dict[int, str | None]) -> list[Event]:
    """An own goal is read from the conceding team's record. Where that is missing, the other team's stands in."""
    conceded = [(e.period, _seconds(e.timestamp)) for e in records if e.type.name == "Own Goal Against"]
    gained = [place for place, e in enumerate(records) if e.type.name == "Own Goal For"]
    records = list(records)
    for place in gained:
        e = records[place]
        if not any(
            period == e.period and abs(at - _seconds(e.timestamp)) <= SAME_GOAL_SECONDS for period, at in conceded
        ):
            other = next(Named(*team) for team in teams.items() if team[0] != e.team.id)
            records[place] = Event(e.id, e.index, e.period, e.timestamp, Word("Own Goal Against"), other)
    return records


def _match_id(file_name: str, first: Event) -> str:
    """StatsBomb's events do not say which match they are from: its files are named by the match's id."""
    stem = PurePosixPath(file_name).stem
    numbers = [stem] if stem.isdecimal() else MATCH_NUMBER.findall(stem)
    if first.match_id is not None:
        return str(first.match_id)
    return numbers[0] if len(numbers) == 1 else hashlib.sha256(first.id.encode()).hexdigest()[:10]


def _players(match_id: str, found: list[tuple[int, Named, str | None]]) -> pl.DataFrame:
    rows = [(match_id, str(team), str(player.id), player.name, position) for team, player, position in found]
    return pl.DataFrame(rows, schema=PLAYER, orient="row")


def _events(match_id: str, records: list[Event]) -> pl.DataFrame:
    details = [
        e.pass_ or e.carry or e.ball_receipt or e.shot or e.duel or e.dribble or e.fifty_fifty or e.ball_recovery
        or e.interception or e.clearance or e.miscontrol or e.goalkeeper or e.foul_committed or e.bad_behaviour
        or e.substitution or NO_DETAIL
        for e in records
    ]  # fmt: skip
    starts = [e.location if e.location and len(e.location) > 1 else NOWHERE for e in records]
    ends = [d.end_location if len(d.end_location) > 1 else NOWHERE for d in details]
    numbers: dict[str, Sequence[float | None]] = {
        "x": [start[0] for start in starts],
        "y": [start[1] for start in starts],
        "end_x": [end[0] for end in ends],
        "end_y": [end[1] for end in ends],
        "end_z": [end[2] if len(end) > 2 else None for end in ends],
        "duration": [e.duration for e in records],
    }
    ids: dict[str, Sequence[object]] = {
        "team_id": [e.team.id for e in records],
        "player_id": [e.player and e.player.id for e in records],
        "replacement_id": [d.replacement and d.replacement.id for d in details],
        "recipient_id": [d.recipient and d.recipient.id for d in details],
    }
    columns = [
        pl.repeat(match_id, len(records), dtype=pl.String, eager=True).alias("match_id"),
        pl.Series("event_id", [e.id for e in records], pl.String),
        pl.Series("seconds", [_seconds(e.timestamp) for e in records], pl.Float64).round(3),
        *(pl.Series(name, values, pl.Float64) for name, values in numbers.items()),
        *(pl.Series(name, values, pl.Int64, strict=False).cast(pl.String) for name, values in ids.items()),
    ]
    return pl.DataFrame([*columns, *_few_valued(records, OF_EVENT), *_few_valued(details, OF_DETAIL)])


def _few_valued(records: Sequence[Event | Detail], fields: dict[str, tuple[str, type[pl.DataType]]]) -> pl.DataFrame:
    """Columns whose values come in few combinations. Laying out each combination once is several times quicker."""
    places: dict[tuple[object, ...], int] = defaultdict(count().__next__)
    values = attrgetter(*(path for path, _ in fields.values()))
    rows = list(map(places.__getitem__, map(values, records)))
    distinct = pl.DataFrame(list(places), {name: dtype for name, (_, dtype) in fields.items()}, orient="row")
    return distinct[pl.Series(rows, dtype=pl.UInt32)]


def _seconds(timestamp: time) -> float:
    return timestamp.hour * 3600 + timestamp.minute * 60 + timestamp.second + timestamp.microsecond / 1e6
