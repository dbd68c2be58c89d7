"""The parts of Wyscout's JSON records that Touchline reads. Other fields are passed over unparsed."""

import re
from typing import Annotated, Literal

import msgspec

LAYOUT = "Wyscout's v2 layout"
ESCAPE = re.compile(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")  # Not half of a surrogate pair, which is no letter.

Goals = Annotated[int, msgspec.Meta(ge=0, le=99)]
Id = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class Record(msgspec.Struct, rename="camel", gc=False):
    pass


class Tag(Record):
    id: int


class Position(Record):
    x: float | None = None
    y: float | None = None


class Event(Record):
    id: Id
    match_id: Id
    team_id: Id
    match_period: str
    event_sec: float
    event_id: int
    sub_event_id: int | str | None = None  # "" on offsides.
    player_id: int | None = None
    positions: tuple[Position, ...] = ()
    tags: tuple[Tag, ...] = ()


class Selected(Record):
    player_id: int
    red_cards: int | str | None = None  # The minute of a dismissal, or "0".


class Substitution(Record):
    player_in: int
    player_out: int
    minute: int


class Formation(Record):
    lineup: list[Selected] = []
    bench: list[Selected] = []
    substitutions: list[Substitution] | Literal["null"] | None = None


class Side(Record):
    team_id: int
    side: Literal["home", "away"]
    score: Goals | None = None  # Null until the match is played.
    score_et: Goals | None = msgspec.field(name="scoreET", default=None)
    formation: Formation | None = None


class Match(Record):
    wy_id: int
    competition_id: int
    season_id: int
    dateutc: str
    teams_data: dict[str, Side]
    label: str | None = None
    status: str | None = None  # A match that is still to be played stands at 0–0.


class Role(Record):
    code2: str | None = None


class Player(Record):
    wy_id: int
    short_name: str | None = None
    first_name: str | None = None
    last_name: str | None = None
    birth_date: str | None = None
    foot: str | None = None
    height: float | None = None
    role: Role | None = None


class Named(Record):
    """A team or a competition."""

    wy_id: int
    name: str | None = None


def proper_name(name: str | None) -> str:
    """Undo the second round of escaping in the public files, and drop their invisible soft hyphens."""
    unescaped = ESCAPE.sub(lambda code: chr(int(code[1], 16)), name or "")
    return " ".join(unescaped.replace("\xad", "").split())
