"""The frames of statsbombpy and mplsoccer, put back into StatsBomb's JSON.

Both name a column after its path in that JSON, such as `pass_height` or `pass_height_name`. So the columns follow from
the fields that the StatsBomb reader decodes, and a field that it gains is restored too.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import time
from typing import Any

import msgspec
from msgspec import inspect

from analytics.errors import TouchlineError
from analytics.files.cells import read_dates
from analytics.files.inputs import in_memory
from analytics.files.spreadsheet import Sheet, header_key
from analytics.readers.flattened import restored
from analytics.readers.flattened.restored import Flattened, Restored, Table, converted, filled_rows, id_of, nested
from analytics.readers.statsbomb import reader
from analytics.readers.statsbomb.records import Event, Match, Player, Standing

type Record = dict[str, Any]
type Path = tuple[str, ...]
type Columns = dict[str, tuple[Path, Callable[[str], Any]]]  # By header key: where a cell belongs, and how to read it.

OWN = "own"  # Stands for the key under which an event's type keeps its details, such as `pass`.
OTHER_KEYS = {"Goal Keeper": "goalkeeper", "50/50": "50_50"}


def _timestamp(text: str) -> str:
    """A spreadsheet shows 00:12:01.500 as 12:01.5, and a workbook gives it a date."""
    *hours, minutes, seconds = text.rpartition(" ")[2].split(":")
    fraction = round(restored.number(seconds) * 1000)
    return time(int(hours[0]) if hours else 0, int(minutes), fraction // 1000, fraction % 1000 * 1000).isoformat()


def _word_or_record(text: str) -> Any:
    return nested(text) if text.startswith("{") else {"name": text}


def _columns(kind: inspect.Type, path: Path = ()) -> Iterator[tuple[str, tuple[Path, Callable[[str], Any]]]]:
    """Every column into which a value of this type can be flattened."""
    if isinstance(kind, inspect.UnionType):
        kind = kind.types[0]
    readers: dict[type, Callable[[str], Any]] = {
        inspect.StructType: _word_or_record,
        inspect.VarTupleType: restored.point,
        inspect.ListType: nested,
        inspect.BoolType: restored.truth,
        inspect.FloatType: restored.number,
        inspect.IntType: restored.whole,
        inspect.TimeType: _timestamp,
    }
    if path:
        yield header_key("".join(path)), (path, readers.get(type(kind), str))
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from _columns(field.type, (*path, field.encode_name))


def _of(record: type) -> Columns:
    return dict(_columns(inspect.type_info(record)))


def _at(convert: Callable[[str], Any], **paths: str) -> Columns:
    return {key: (tuple(path.split()), convert) for key, path in paths.items()}


_PLACE = _at(restored.number, x="at x", y="at y")
# mplsoccer has one column for what several types of event share.
_SHARED = _at(
    str,
    subtypename="own type name",
    outcomename="own outcome name",
    bodypartname="own body_part name",
    techniquename="own technique name",
)
_SHARED |= _at(restored.number, endx="own to x", endy="own to y", endz="own to z")
_SHARED |= _at(restored.truth, aerialwon="own aerial_won")
EVENT = _of(Event) | _PLACE | _SHARED
_OF_EVENT = _at(str, id="event") | _at(restored.whole, playerid="player id") | _at(str, playername="player name")
IN_FRAME = _of(Standing) | _PLACE | _OF_EVENT
IN_TACTICS = _OF_EVENT | _at(str, positionname="position name")
PLAYER = _of(Player)
MATCH = {header_key(path[-1]): (path, read) for path, read in _of(Match).values()}
MATCH |= _at(str, hometeam="home_team home_team_name", awayteam="away_team away_team_name")
MATCH |= _at(str, season="season season_name")
del MATCH["competition"], MATCH["matchdate"]


def _records(sheet: Sheet, columns: Columns) -> Iterator[tuple[int, Record]]:
    for line, row in filled_rows(sheet, columns):
        record: Record = {}
        for key, text in row.items():
            (*parents, last), convert = columns[key]
            within = record
            for parent in parents:
                within = within.setdefault(parent, {})
            value = converted(sheet, line, key, text, convert)
            within[last] = within.get(last, {}) | value if isinstance(value, dict) else value
        if place := record.pop("at", None):
            record["location"] = _point(place)
        yield line, record


def _point(axes: Mapping[str, float]) -> list[float]:
    return [axes[axis] for axis in "xyz" if axis in axes] if {"x", "y"} <= axes.keys() else []


def _by_event(tables: list[Table], columns: Columns, done: Restored) -> dict[str, list[Record]]:
    """mplsoccer's `freeze` and `tactics` frames have a row for each player. Of two files, the later wins."""
    found: dict[str, list[Record]] = {}
    for table in tables:
        players = defaultdict(list)
        with done.trying(table):
            for _, record in _records(table.sheet, columns):
                players[record.pop("event", "")].append(record)
            found |= players
    return found


def _events(sheet: Sheet, frames: Mapping[str, list[Record]], tactics: Mapping[str, list[Record]]) -> Iterator[Record]:
    for line, event in _records(sheet, EVENT):
        if missing := [name for name in ("id", "index", "period", "timestamp", "type", "team") if name not in event]:
            raise TouchlineError(f"line {line} has no {missing[0]}")
        name = event["type"].get("name", "")
        details = event.pop(OWN, {})
        if end := details.pop("to", None):
            details["end_location"] = _point(end)
        if details.get("technique") == {"name": "Through Ball"}:
            details["through_ball"] = True
        if event["id"] in frames:
            details["freeze_frame"] = frames[event["id"]]
        if event["id"] in tactics:
            event.setdefault("tactics", {})["lineup"] = tactics[event["id"]]
        if details:
            event.setdefault(OTHER_KEYS.get(name) or re.sub(r"\W", "_", name.lower().rstrip("*")), {}).update(details)
        yield event


def _named(event: Record) -> Iterator[Record]:
    """The teams and players that an event names."""
    yield from (event[key] for key in ("team", "player") if key in event)
    for key, role in (("pass", "recipient"), ("substitution", "replacement")):
        if role in event.get(key, {}):
            yield event[key][role]
    yield from (entry["player"] for entry in event.get("tactics", {}).get("lineup", ()) if "player" in entry)


def _fill_in_ids(events: list[Record]) -> None:
    """Older releases of statsbombpy give some names without their ids."""
    named = [one for event in events for one in _named(event)]
    ids = {one.get("name"): one["id"] for one in named if "id" in one}
    for one in named:
        if "id" not in one:
            one["id"] = ids.get(one.get("name")) or id_of(one.get("name", ""))


def _fill_in_starters(events: list[Record]) -> None:
    """Without mplsoccer's `tactics` frame, the starters are those who appear before they have come on."""
    seen: set[int] = set()
    starters = defaultdict(list)
    for event in sorted(events, key=lambda event: event["index"]):
        may_be_on_bench = event["type"].get("name") == "Bad Behaviour"
        if {"position", "player"} <= event.keys() and event["player"]["id"] not in seen and not may_be_on_bench:
            starters[event["team"]["id"]].append({"player": event["player"], "position": event["position"]})
            seen.add(event["player"]["id"])
        if replacement := event.get("substitution", {}).get("replacement"):
            seen.add(replacement["id"])
    for event in events:
        if event["type"].get("name") == "Starting XI":
            event.setdefault("tactics", {}).setdefault("lineup", starters[event["team"]["id"]])


def _matches(sheet: Sheet) -> Iterator[Record]:
    days = read_dates(sheet, "matchdate")
    for (_, match), day in zip(_records(sheet, MATCH), days, strict=True):
        yield match | {"match_date": day}


def _restore(parts: Mapping[str, list[Table]]) -> Restored:
    done = Restored()
    frames, tactics = _by_event(parts["freeze"], IN_FRAME, done), _by_event(parts["tactics"], IN_TACTICS, done)
    for table in parts["events"]:
        with done.trying(table):
            matches = defaultdict(list)
            for event in _events(table.sheet, frames, tactics):
                matches[event.get("match_id")].append(event)
            for events in matches.values():
                _fill_in_ids(events)
                _fill_in_starters(events)
            done.files += [("events", in_memory(table.file, msgspec.json.encode(m))) for m in matches.values()]
    for table in parts["matches"]:
        with done.trying(table):
            done.files.append(("matches", in_memory(table.file, msgspec.json.encode(list(_matches(table.sheet))))))
    for table in parts["lineups"]:
        with done.trying(table):
            squad = {"lineup": [player for _, player in _records(table.sheet, PLAYER)]}
            done.files.append(("lineups", in_memory(table.file, msgspec.json.encode([squad]))))
    return done


def _is_whole(sheet: Sheet) -> bool:
    """A frame that was filtered, to its shots say, or put in lower case, is no longer StatsBomb's feed."""
    types = sheet.column(("typename", "type")).drop_nulls().unique()
    return all(types.str.contains(name, literal=True).any() for name in ("Starting XI", "Pass"))


STATSBOMB = Flattened(
    reader,
    [
        ("events", "id index timestamp type possessionteam"),
        ("events", "id index timestamp typename possessionteamname"),
        ("freeze", "id eventfreezeid teammate"),
        ("tactics", "id eventtacticsid playerid"),
        ("related", "id idrelated typenamerelated"),  # It holds nothing that is read.
        ("matches", "matchid matchdate hometeamid awayteamid kickoff homescore"),
        ("lineups", "playerid playername playernickname jerseynumber"),
    ],
    _restore,
    _is_whole,
)
