"""Opta's events in one form for every dialect, and the rows that they give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from analytics.readers.feeds.census import Entry
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.opta.codes import Period, Type, type_name
from analytics.readers.feeds.opta.formations import line_up
from analytics.readers.feeds.opta.meanings import SHOT_OUTCOMES, Qualifiers, meaning
from analytics.readers.markings import Markings

# Opta's values at each marking, as in mplsoccer's `opta_dims`. Its y rises to the left, and Wyscout's to the right.
GRID = Grid(Markings((0, 5.8, 11.5, 17, 83, 88.5, 94.2, 100), (100, 78.9, 63.2, 54.8, 45.2, 36.8, 21.1, 0)))

STAMP_ERROR = 5.0  # Seconds. A time stamp further than this from the match clock is that of a later correction.
NO_PLAYER = (None, "", "0")
NEEDLESS = (Type.START, Type.COLLECTION_END, Type.DELETED_EVENT, Type.OFFSIDE_GIVEN)
LINE_UPS = (Type.FORMATION_SET, Type.FORMATION_CHANGE)


@dataclass
class Event:
    id: str
    type: int
    period: int
    minute: int  # Since the first kick-off.
    second: int
    team_id: str | None
    player_id: str | None
    won: bool
    x: float | None
    y: float | None
    qualifiers: Qualifiers
    stamp: float | None = None  # Seconds on a wall clock.
    assist: bool = False


def read_event(
    record: Record, keys: Sequence[str], qualifiers: Iterable[tuple[object, object]], stamp: object
) -> Event:
    """`keys` are what the dialect calls an event's type, period, minute, second, team and player."""
    type_id, period, minute, second = (int(record[key]) for key in keys[:4])
    team_id, player_id = (_text(record.get(key)) for key in keys[4:])
    x, y = (float(value) if (value := _text(record.get(axis))) else None for axis in "xy")
    return Event(
        id=str(record["id"]),
        type=type_id,
        period=period,
        minute=minute,
        second=second,
        team_id=team_id,
        player_id=None if player_id in NO_PLAYER else player_id,
        won=str(record.get("outcome")) in ("1", "True"),
        x=x,
        y=y,
        qualifiers={int(str(number)): _text(value) for number, value in qualifiers},
        stamp=datetime.fromisoformat(str(stamp)).timestamp() if stamp else None,
        assist=str(record.get("assist")) == "1",
    )


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def describe(event: Event) -> Entry:
    outside_play = event.period in (Period.PRE_MATCH, Period.POST_GAME) and event.type not in SHOT_OUTCOMES
    needless = outside_play or event.type in (*NEEDLESS, *LINE_UPS)
    return Entry(type_name(event.type), goal=event.type == Type.GOAL, needless=needless)


def event_rows(events: Sequence[Event], starts: Mapping[int, int]) -> list[Record]:
    """`starts` gives the minute at which each period begins."""
    kick_offs = {event.period: event.stamp for event in reversed(events) if event.type == Type.START}
    rows: list[Record] = []
    for event in events:
        if event.type not in NEEDLESS:
            source = {"event_id": event.id, "source": event.id, "team_id": event.team_id}
            rows += (source | _time(event, starts, kick_offs.get(event.period)) | row for row in _rows(event))
    return rows


def _time(event: Event, starts: Mapping[int, int], kick_off: float | None) -> Record:
    """The match clock orders events to the second. Their time stamps are finer, unless they were corrected later."""
    if event.type == Type.FORMATION_SET:
        return {"period": 1, "seconds": 0.0}
    on_clock = (event.minute - starts.get(event.period, 0)) * 60 + event.second
    stamped = event.stamp - kick_off if event.stamp and kick_off else on_clock
    is_fine = abs(stamped - on_clock) <= STAMP_ERROR and event.type != Type.END
    return {
        "period": event.period if event.period in starts else None,
        "seconds": stamped if is_fine else on_clock,
        "order": on_clock,
        "stamp": event.stamp,
    }


def _rows(event: Event) -> Iterator[Record]:
    if event.type in LINE_UPS:
        yield from line_up(event.qualifiers).rows()
        return
    row: Record = meaning(event.type, event.won, event.qualifiers) | {"player_id": event.player_id}
    row["assist"] |= event.assist
    if (event.x, event.y) != (0, 0) or row["type"] == "pass":  # That is Opta's "nowhere", but for a corner.
        row |= {"x": event.x, "y": event.y}
    yield row
    if event.type == Type.OFFSIDE_PASS:
        yield {"type": "offside", "player_id": row["recipient_id"], "x": row["end_x"], "y": row["end_y"]}
