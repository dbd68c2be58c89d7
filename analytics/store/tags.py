"""Matches that users tag themselves, one JSON file each. They lie beside the datasets, and outlast any of them."""

import datetime
import re
import secrets
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, NoReturn

import msgspec
from msgspec import Meta

from analytics.errors import TouchlineError
from analytics.store import user_files
from analytics.store.videos import Period
from analytics.store.workspace import workspace

FOLDER = ".tags"  # In the workspace. No dataset can have this name.
LONGEST_NAME = 80
LONGEST_PERIOD = 70 * 60  # Seconds. The event table allows no more.
MOST_TAGS = 10_000

Side = Literal[0, 1]  # The home team, or the away team.
SIDES: tuple[Side, Side] = (0, 1)
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
TagId = Annotated[str, Meta(pattern=r"^[a-z0-9]{1,24}$")]
X = Annotated[float, Meta(ge=0, le=105)]
Y = Annotated[float, Meta(ge=0, le=68)]
PassKind = Literal["pass", "cross", "long ball", "through ball", "corner", "free kick", "throw-in", "goal kick"]
Outcome = Literal["goal", "saved", "off target", "blocked", "post", "own goal", "complete", "incomplete"]


class Assist(msgspec.Struct, omit_defaults=True):
    """The pass that set up a shot. It ends where the shot was taken."""

    x: X
    y: Y
    player: Name | None = None
    kind: PassKind = "pass"


class Filmed(msgspec.Struct):
    """The video and kick-off by which a tag was timed. If that kick-off is marked again, the tag keeps its frame."""

    video: str
    kick_off: float


class Tag(msgspec.Struct, omit_defaults=True):
    """One event, in the words of the event table. Places are metres on the standard pitch, as `side` attacks it.

    An own goal is a shot of the side that it counts for, by a player of the other. A tag of the type `ends` says
    which side attacks to the right in the first half, and only turns the drawing.
    """

    type: Literal["shot", "pass", "substitution", "yellow card", "red card", "start", "ends"]
    side: Side
    period: Period = 1
    seconds: Annotated[float, Meta(ge=0, le=LONGEST_PERIOD)] = 0
    player: Name | None = None
    replacement: Name | None = None
    x: X | None = None
    y: Y | None = None
    end_x: X | None = None
    end_y: Y | None = None
    outcome: Outcome | None = None
    kind: PassKind = "pass"
    body_part: Literal["right foot", "left foot", "head"] | None = None
    situation: Literal["counter", "corner", "free kick", "direct free kick", "throw-in", "penalty"] | None = None
    assist: Assist | None = None
    filmed: Filmed | None = None


class Team(msgspec.Struct):
    """The ids are those of the dataset, where it knows the team and the players already."""

    name: str
    squad: dict[str, str | None]  # Each player's name and id.
    id: str | None = None


class Details(msgspec.Struct):
    dataset: str
    date: datetime.date
    teams: tuple[Team, Team]
    competition: str = ""
    season: str = ""
    players: int = 11  # A side.
    half_minutes: int = 45
    extra_time: bool = False
    length: int = 105  # Of the real pitch, in metres.
    width: int = 68

    @property
    def title(self) -> str:
        return " v ".join(team.name for team in self.teams)


class TaggedMatch(user_files.Versioned):
    id: str  # Also its id in the dataset.
    details: Details
    tags: dict[TagId, Tag]
    imported: str = ""  # The checksum of its event table as it was last imported.


def _path(match_id: str) -> Path:
    if not re.fullmatch(r"[\w-]{1,60}", match_id):
        _missing(match_id)
    return workspace() / FOLDER / f"{match_id}.json"


def _missing(match_id: str) -> NoReturn:
    raise TouchlineError(f"There is no tagged match “{match_id}”. It may have been deleted.")


def ids() -> list[str]:
    """The latest first."""
    return sorted((path.stem for path in (workspace() / FOLDER).glob("*.json")), reverse=True)


def read(match_id: str) -> TaggedMatch:
    return user_files.read(_path(match_id), TaggedMatch, partial(_missing, match_id))


def changing(match_id: str) -> AbstractContextManager[TaggedMatch]:
    return user_files.changing(_path(match_id), TaggedMatch, partial(_missing, match_id))


def create(details: Details) -> str:
    """Returns the id. It names no team, so that a name can be corrected without making a second match."""
    match = TaggedMatch(user_files.VERSION, f"tagged-{details.date}-{secrets.token_hex(3)}", details, {})
    with user_files.changing(_path(match.id), TaggedMatch, lambda: match):
        return match.id


def save(match_id: str, changes: Mapping[str, Tag | None]) -> dict[str, Tag]:
    """Put tags in, and take out those given as None. To repeat it does no harm. Returns all the match's tags."""
    with changing(match_id) as match:
        match.tags = {key: tag for key, tag in {**match.tags, **changes}.items() if tag}
        if len(match.tags) > MOST_TAGS:
            raise TouchlineError(f"A match can have {MOST_TAGS:,} tags.")
    return match.tags


def delete(match_id: str) -> None:
    _path(match_id).unlink(missing_ok=True)
