"""The frame that kloppy's `to_df` writes, from Polars or pandas, as a file of events for each match in it."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from analytics.files.inputs import in_memory
from analytics.readers.feeds import kloppy_frame
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.kloppy_words import COUNTER_ATTACK, UNDER_PRESSURE
from analytics.readers.flattened.restored import (
    Flattened,
    Restored,
    Table,
    converted,
    filled_rows,
    nested,
    number,
    truth,
    whole,
)

CLOCK = re.compile(r"(?:(-?\d+) days?,? \+?)?(?:(\d+):)?(\d+):([\d.,]+)")  # As pandas writes a duration,
ISO = re.compile(r"P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")  # and as Polars does.
LONGEST_PERIOD = 4 * 3600  # A larger number counts thousandths of a second, or their thousandths.


def _id(text: str) -> str:
    """pandas makes decimals of the ids in a column that has gaps."""
    return re.sub(r"(?<=\d)[.,]0+$", "", text)


def _seconds(text: str) -> float:
    if parts := CLOCK.fullmatch(text) or ISO.fullmatch(text):
        days, hours, minutes, seconds = (number(part or "0") for part in parts.groups())
        return ((days * 24 + hours) * 60 + minutes) * 60 + seconds
    return number(text)


def _players(text: str) -> Any:
    """A CSV keeps only a freeze frame's name."""
    return nested(text) if text.startswith("[") else []


FIELDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "eventid": ("id", _id),
    "eventtype": ("event_type", str),
    "result": ("result", str.upper),
    "periodid": ("period", whole),
    "timestamp": ("seconds", _seconds),
    "endtimestamp": ("ends_at", _seconds),
    "teamid": ("team_id", _id),
    "playerid": ("player_id", _id),
    "receiverplayerid": ("recipient_id", _id),
    "coordinatesx": ("x", number),
    "coordinatesy": ("y", number),
    "endcoordinatesx": ("end_x", number),
    "endcoordinatesy": ("end_y", number),
    # Columns that users add:
    "freezeframe": ("freeze_frame", _players),
    "matchid": ("match_id", _id),
    "gameid": ("match_id", _id),
    "date": ("date", str),
    **dict.fromkeys(("team", "teamname"), ("team", str)),
    **dict.fromkeys(("player", "playername"), ("player", str)),
}
CHOICES = ("passtype", "setpiecetype", "bodyparttype", "dueltype", "goalkeepertype", "cardtype")
FLAGS = {"iscounterattack": COUNTER_ATTACK, "isunderpressure": UNDER_PRESSURE}


def _events(table: Table) -> list[Record]:
    events = []
    for line, row in filled_rows(table.sheet):
        event: Record = {"id": f"line-{line}", "event_type": "no type"}
        for key, (name, convert) in FIELDS.items():
            if key in row:
                event[name] = converted(table.sheet, line, key, row[key], convert)
        flags = [
            flag for key, flag in FLAGS.items() if key in row and converted(table.sheet, line, key, row[key], truth)
        ]
        events.append(event | {"tags": [*(row[key].upper() for key in CHOICES if key in row), *flags]})
    return _in_seconds(events)


def _in_seconds(events: list[Record]) -> list[Record]:
    """Polars writes no duration to a CSV, so users cast it to a whole number."""
    times = sorted(event["seconds"] for event in events if "seconds" in event)
    middle = times[len(times) // 2] if times else 0
    unit = next((unit for unit in (1, 10**3, 10**6) if middle / unit < LONGEST_PERIOD), 10**9)
    return [event | {name: event[name] / unit for name in ("seconds", "ends_at") if name in event} for event in events]


def _by_match(events: list[Record]) -> dict[str, list[Record]]:
    """Without a column for the match, the next one begins where a first half follows a later period."""
    matches: defaultdict[str | int, list[Record]] = defaultdict(list)
    count, period = 0, 1
    for event in events:
        count += event.get("period") == 1 and period > 1
        period = event.get("period", period)
        matches[event.get("match_id", count)].append(event)
    return {key if isinstance(key, str) else _made_up_id(found): found for key, found in matches.items()}


def _made_up_id(events: list[Record]) -> str:
    """It is the same for any copy of the match that starts with the same event."""
    teams = sorted({event["team_id"] for event in events if "team_id" in event})
    return "-".join([*teams, str(zlib.crc32(events[0]["id"].encode()))])


def _restore(parts: Mapping[str, list[Table]]) -> Restored:
    done = Restored()
    for table in parts["events"]:
        with done.trying(table):
            for match_id, events in _by_match(_events(table)).items():
                match = {"match_id": match_id, "date": events[0].get("date"), "events": events}
                done.files.append(("frame", in_memory(table.file, json.dumps(match).encode())))
    return done


KLOPPY = Flattened(
    kloppy_frame.READER, [("events", "eventtype periodid timestamp teamid coordinatesx coordinatesy result")], _restore
)
