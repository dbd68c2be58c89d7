"""One file of events, checked and laid out as columns in StatsBomb's own words and yards."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time
from operator import attrgetter
from pathlib import PurePosixPath

import msgspec
import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import schema
from analytics.readers.statsbomb.events import RUN_METRES
from analytics.readers.statsbomb.records import Detail, Event, Named, Word
from analytics.readers.tally import REPEATED, Tally, with_distinct_ids

# These say nothing that Wyscout would record, or say it a second time from the other team's side.
BOOKKEEPING = frozenset(
    {
        *("Ball Receipt*", "Ball Receipt", "Pressure", "Foul Won", "Own Goal For", "Error", "Injury Stoppage"),
        *("Half Start", "Tactical Shift", "Camera On", "Camera off"),
    }
)
STARTING_XI = "Starting XI"
TYPE_NAME = attrgetter("type.name")
SAME_GOAL_SECONDS = 30.0  # Between an own goal's two records, one for each team.
MATCH_NUMBER = re.compile(r"(?<!\d)(?!(?:19|20)\d\d(?!\d))\d{4,7}(?!\d)")  # Neither a year nor a date.
NO_DETAIL, NOWHERE = Detail(), (None, None)

PLAYER = schema(match_id=pl.String, team_id=pl.String, player_id=pl.String, name=pl.String, position=pl.String)
OPPONENT = schema(match_id=pl.String, event_id=pl.String, at_x=pl.Float64, at_y=pl.Float64, keeper=pl.Boolean)


@dataclass(frozen=True)
class MatchColumns:
    match_id: str
    teams: dict[int, str | None]  # Names by id, the home team first.
    events: pl.DataFrame
    starters: pl.DataFrame
    players: pl.DataFrame  # Each position in which a player started or acted, in the order in which they came.
    opponents: pl.DataFrame  # Where they stood at each shot.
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
    played = [e for e in kept if not (e.carry and e.type.name == "Carry" and _is_a_step(e.location, e.carry))]
    unused["Carry"] = len(kept) - len(played)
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
        _events(match_id, played),
        _players(match_id, starters),
        _players(
            match_id,
            [*starters, *((team, player, position) for (team, _, position), player in acting.items()), *coming_on],
        ),
        pl.DataFrame(opponents, schema=OPPONENT, orient="row"),
        Tally(offered, len(elevens), unused, {REPEATED: repeats}),
    )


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


def _is_a_step(start: tuple[float, ...] | None, carry: Detail) -> bool:
    """A third of all events are carries too short to be kept, even if their yards were metres."""
    end = carry.end_location
    return start is not None and len(start) == len(end) and math.dist(start, end) < RUN_METRES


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


def _detail(e: Event) -> Detail:
    on_the_ball = e.pass_ or e.carry or e.clearance or e.miscontrol or e.goalkeeper
    contested = e.duel or e.dribble or e.fifty_fifty
    return e.shot or on_the_ball or contested or e.foul_committed or e.bad_behaviour or e.substitution or NO_DETAIL


def _events(match_id: str, records: list[Event]) -> pl.DataFrame:
    details = [_detail(e) for e in records]
    places = {
        "": [e.location if e.location and len(e.location) > 1 else NOWHERE for e in records],
        "end_": [d.end_location if len(d.end_location) > 1 else NOWHERE for d in details],
    }
    texts: dict[str, Sequence[str | None]] = {
        "event_id": [e.id for e in records],
        "action": [e.type.name for e in records],
        "team_id": [str(e.team.id) for e in records],
        "player_id": [str(e.player.id) if e.player else None for e in records],
        "replacement_id": [str(d.replacement.id) if d.replacement else None for d in details],
        "its_type": [d.type.name or "" for d in details],
        "its_outcome": [d.outcome.name or "" for d in details],
        "its_body_part": [d.body_part.name or "" for d in details],
        "its_height": [d.height.name or "" for d in details],
        "its_technique": [d.technique.name or "" for d in details],
        "its_card": [d.card.name or "" for d in details],
    }
    numbers = {
        point + axis: [place[n] for place in found] for point, found in places.items() for n, axis in enumerate("xy")
    } | {"duration": [e.duration for e in records], "provider_xg": [d.statsbomb_xg for d in details]}
    marks = {
        "cross": [d.cross is True for d in details],
        "through_ball": [d.through_ball is True for d in details],
        "goal_assist": [d.goal_assist is True for d in details],
        "aerial_won": [d.aerial_won is True for d in details],
        "advantage": [d.advantage is True for d in details],
        "first_time": [d.first_time is True for d in details],
        "under_pressure": [e.under_pressure is True for e in records],
    }
    return pl.DataFrame(
        [
            pl.Series("match_id", [match_id] * len(records), pl.String),
            pl.Series("period", [e.period for e in records], pl.Int8),
            pl.Series("seconds", [_seconds(e.timestamp) for e in records], pl.Float64).round(3),
            *(pl.Series(name, values, pl.String) for name, values in texts.items()),
            *(pl.Series(name, values, pl.Float64) for name, values in numbers.items()),
            *(pl.Series(name, values, pl.Boolean) for name, values in marks.items()),
        ]
    )


def _seconds(timestamp: time) -> float:
    return timestamp.hour * 3600 + timestamp.minute * 60 + timestamp.second + timestamp.microsecond / 1e6
