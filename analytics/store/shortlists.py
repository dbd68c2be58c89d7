"""Named lists of players with notes, in one JSON file that no build touches.

Every change reads the file again under a lock, so that changes from several browsers add up.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import msgspec
from filelock import FileLock

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset
from analytics.store.draft import write_atomically

FILE = Path("user", "shortlists.json")
VERSION = 1
FIRST_LIST = "My shortlist"
LONGEST_NAME = 60


class Pick(msgspec.Struct, forbid_unknown_fields=True):
    """His name and team are kept too, for the day when the dataset no longer has him."""

    player: str
    team: str | None
    note: str = ""
    added: date = msgspec.field(default_factory=date.today)


Lists = dict[str, dict[str, Pick]]  # By the list's name, then the player's id.


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned, forbid_unknown_fields=True):
    lists: Lists


def read(dataset: Dataset) -> Lists:
    path = dataset.folder / FILE
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=_Versioned).version) != VERSION:
            raise TouchlineError(f"{path} is in format {version}, and this Touchline reads {VERSION}. Upgrade it.")
        return msgspec.json.decode(content, type=_File).lists
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise TouchlineError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        advice = "It is left as it is: mend it, or move it away to start again."
        raise TouchlineError(f"{path} is damaged: {error}. {advice}") from error


@contextmanager
def _changing(dataset: Dataset) -> Iterator[Lists]:
    path = dataset.folder / FILE
    try:
        path.parent.mkdir(exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            lists = read(dataset)
            yield lists
            write_atomically(path, msgspec.json.format(msgspec.json.encode(_File(VERSION, lists))))
    except OSError as error:
        raise TouchlineError(f"Cannot write {path}: {error.strerror}.") from error


def create(dataset: Dataset, name: str) -> str:
    """Returns the name as it is stored, as does `rename`."""
    with _changing(dataset) as lists:
        name = _unused(name, lists)
        lists[name] = {}
    return name


def rename(dataset: Dataset, old: str, name: str) -> str:
    with _changing(dataset) as lists:
        if old not in lists:
            raise TouchlineError(f"There is no list “{old}” any more.")
        picks = lists.pop(old)
        name = _unused(name, lists)
        lists[name] = picks
    return name


def _unused(name: str, lists: Lists) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise TouchlineError(f"Give the list a name of 1 to {LONGEST_NAME} characters.")
    if name in lists:
        raise TouchlineError(f"There is already a list called “{name}”.")
    return name


def delete(dataset: Dataset, name: str) -> dict[str, Pick]:
    """Returns what the list held, which `add` can put back. So does `remove`."""
    with _changing(dataset) as lists:
        return lists.pop(name, {})


def remove(dataset: Dataset, name: str, player_id: str) -> dict[str, Pick]:
    with _changing(dataset) as lists:
        return {player_id: lists[name].pop(player_id)} if player_id in lists.get(name, {}) else {}


def add(dataset: Dataset, name: str, picks: dict[str, Pick], replacing: str | None = None) -> None:
    """Put players on a list, which is made if need be.

    A note joins the one that the player already has, unless that is exactly `replacing`: the note that was being
    edited. So an edit never wipes out what someone else wrote meanwhile.
    """
    with _changing(dataset) as lists:
        for player_id, pick in picks.items():
            kept, note = lists.setdefault(name, {}).setdefault(player_id, pick), pick.note.strip()
            if kept is pick or kept.note in ("", replacing):
                kept.note = note
            elif note not in ("", *kept.note.split("\n"), kept.note):
                kept.note += f"\n{note}"
        lists.setdefault(name, {})
