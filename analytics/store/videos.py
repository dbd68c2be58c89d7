"""Which video shows each match, and when its periods kick off. Only a video's whereabouts are stored, never a copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal
from urllib.parse import unquote, urlsplit

import msgspec

from analytics.errors import TouchlineError
from analytics.store import user_files
from analytics.store.workspace import USER

FILE = Path(USER, "videos.json")
MEDIA_TYPES = {
    **dict.fromkeys((".mp4", ".m4v"), "video/mp4"),
    ".mov": "video/quicktime",
    ".webm": "video/webm",
    ".mkv": "video/x-matroska",
    ".ogv": "video/ogg",
}
Period = Annotated[int, msgspec.Meta(ge=1, le=4)]


class Video(msgspec.Struct, frozen=True):
    """A `path` on the server, a web `address`, or the name of a file on a visitor's own `device`."""

    kind: Literal["path", "address", "device"]
    where: str

    @property
    def name(self) -> str:
        if self.kind != "address":
            return Path(self.where).name
        address = urlsplit(self.where)
        return PurePosixPath(unquote(address.path)).name or address.netloc


class Footage(msgspec.Struct):
    videos: dict[Period, Video] = {}  # By the first period that each shows.
    kick_offs: dict[Period, float] = {}  # Seconds into the video that shows the period.

    def video_of(self, period: int) -> Video | None:
        return self.videos.get(max((first for first in self.videos if first <= period), default=0))


class _File(user_files.Versioned):
    matches: dict[str, Footage]


def _empty() -> _File:
    return _File(user_files.VERSION, {})


def read(folder: Path) -> dict[str, Footage]:
    """By match, for the dataset in that folder. A match that is being tagged is here before it is imported."""
    return user_files.read(folder / FILE, _File, _empty).matches


def of_match(folder: Path, match_id: str) -> Footage:
    return read(folder).get(match_id, Footage())


@contextmanager
def _changing(folder: Path, match_id: str) -> Iterator[Footage]:
    with user_files.changing(folder / FILE, _File, _empty) as stored:
        yield stored.matches.setdefault(match_id, Footage())


def located(text: str, paths_allowed: bool) -> Video:
    """The video that a user has typed the path or address of. An address is for the browser alone to open."""
    text = text.strip().strip("\"'")  # "Copy as path" adds quotes.
    try:
        if text.lower().startswith(("http://", "https://")) and urlsplit(text).hostname:
            return Video("address", text)
    except ValueError as error:
        raise TouchlineError(f"That is not a web address: {error}.") from error
    if not paths_allowed:
        raise TouchlineError("Give an address that starts with https://. A path can be given only on the server.")
    path = Path(text).expanduser() if text.startswith(("~/", "~\\")) else Path(text)
    if not path.is_file():
        raise TouchlineError(f"There is no file “{text}”. Give its full path, or an address that starts with https://.")
    if path.suffix.lower() not in MEDIA_TYPES:
        raise TouchlineError(
            f"Browsers cannot play “{path.name}”. They play {', '.join(MEDIA_TYPES)}: convert it to MP4 with H.264."
        )
    return Video("path", str(path.absolute()))


def attach(folder: Path, match_id: str, period: int, video: Video | None) -> None:
    """Let a video show the match from that period on, or with None take it off.

    A period that loses its video loses its kick-off too. One whose file has only moved keeps it.
    """
    with _changing(folder, match_id) as footage:
        before = {marked: footage.video_of(marked) for marked in footage.kick_offs}
        footage.videos.pop(period, None)
        if video:
            footage.videos[period] = video
        for marked, old in before.items():
            new = footage.video_of(marked)
            if old and not (new and new.name == old.name):
                del footage.kick_offs[marked]


def mark(folder: Path, match_id: str, period: int, seconds: float | None) -> None:
    """Store when a period kicks off, or with None forget it."""
    with _changing(folder, match_id) as footage:
        footage.kick_offs.pop(period, None)
        if seconds is not None:
            footage.kick_offs[period] = round(seconds, 2)


def copy(match_id: str, source: Path, target: Path) -> None:
    """For a tagged match that is given another dataset."""
    footage = of_match(source, match_id)
    if footage != Footage():
        with _changing(target, match_id) as copied:
            copied.videos, copied.kick_offs = footage.videos, footage.kick_offs
