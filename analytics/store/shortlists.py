"""Named lists of players with notes, in one JSON file that no build touches.

Every change reads the file again under a lock, so that changes from several browsers add up. A change names its list
by id, which is the name that it was made with, so that it finds a list that another browser has just renamed.
"""

from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path

import msgspec

from analytics.errors import TouchlineError
from analytics.store import user_files
from analytics.store.dataset import Dataset

FILE = Path("user", "shortlists.json")
FIRST_LIST = "My shortlist"
LONGEST_NAME = 60


class Pick(msgspec.Struct, forbid_unknown_fields=True):
    """The name and team are kept too, for the day when the dataset no longer has the player."""

    player: str
    team: str | None
    note: str = ""
    added: date = msgspec.field(default_factory=date.today)


Lists = dict[str, dict[str, Pick]]  # By the list's name, then the player's id.


class _File(user_files.Versioned, forbid_unknown_fields=True, omit_defaults=True):
    lists: Lists
    ids: dict[str, str] = msgspec.field(default_factory=dict)  # By the list's name, where the two differ.

    def names(self) -> dict[str, str]:
        """By id."""
        return {self.ids.get(name, name): name for name in self.lists}

    def picks(self, list_id: str) -> dict[str, Pick]:
        """A list that is not there is made, so that what is written to it is never lost."""
        return self.lists.setdefault(self.names().get(list_id, list_id), {})

    def new(self, name: str) -> str:
        """Returns its id."""
        list_id, taken = name, self.names()
        while list_id in taken:
            list_id += "+"
        self.lists[name] = {}
        if list_id != name:
            self.ids[name] = list_id
        return list_id


def read(dataset: Dataset) -> Lists:
    return _read(dataset).lists


def by_id(dataset: Dataset) -> dict[str, tuple[str, dict[str, Pick]]]:
    """Each list's name and picks. With none stored, there is an empty first one."""
    stored = _read(dataset)
    found = {list_id: (name, stored.lists[name]) for list_id, name in stored.names().items()}
    return found or {FIRST_LIST: (FIRST_LIST, {})}


def _empty() -> _File:
    return _File(user_files.VERSION, {})


def _read(dataset: Dataset) -> _File:
    return user_files.read(dataset.folder / FILE, _File, _empty)


def _changing(dataset: Dataset) -> AbstractContextManager[_File]:
    return user_files.changing(dataset.folder / FILE, _File, _empty)


def create(dataset: Dataset, name: str) -> str:
    """Returns the new list's id."""
    with _changing(dataset) as stored:
        return stored.new(_unused(name, stored.lists))


def rename(dataset: Dataset, list_id: str, name: str) -> None:
    with _changing(dataset) as stored:
        if not stored.lists:  # The first list is on offer before it is stored.
            stored.new(list_id)
        if (old := stored.names().get(list_id)) is None:
            raise TouchlineError("That list has been deleted.")
        name = _unused(name, stored.lists.keys() - {old})
        stored.lists = {name if each == old else each: picks for each, picks in stored.lists.items()}
        stored.ids.pop(old, None)
        if name != list_id:
            stored.ids[name] = list_id


def _unused(name: str, taken: Collection[str]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise TouchlineError(f"Give the list a name of 1 to {LONGEST_NAME} characters.")
    if name in taken:
        raise TouchlineError(f"There is already a list called “{name}”.")
    return name


def delete(dataset: Dataset, list_id: str) -> dict[str, Pick]:
    """Returns what the list held, which `restore` can put back."""
    with _changing(dataset) as stored:
        name = stored.names().get(list_id, "")
        stored.ids.pop(name, None)
        return stored.lists.pop(name, {})


def restore(dataset: Dataset, name: str, picks: dict[str, Pick]) -> str:
    """Put a deleted list back, or into the one that now has its name. Returns the id."""
    with _changing(dataset) as stored:
        list_id = stored.ids.get(name, name) if name in stored.lists else stored.new(name)
        _add(stored.lists[name], picks)
    return list_id


def remove(dataset: Dataset, list_id: str, player_id: str) -> dict[str, Pick]:
    """Returns what was removed, which `add` can put back."""
    with _changing(dataset) as stored:
        picks = stored.lists.get(stored.names().get(list_id, ""), {})
        return {player_id: picks.pop(player_id)} if player_id in picks else {}


def add(dataset: Dataset, list_id: str, picks: dict[str, Pick]) -> None:
    """Put players on a list. A note joins the one that the player already has."""
    with _changing(dataset) as stored:
        _add(stored.picks(list_id), picks)


def _add(listed: dict[str, Pick], picks: dict[str, Pick]) -> None:
    for player_id, pick in picks.items():
        kept = listed.setdefault(player_id, pick)
        kept.note = _merged(kept.note.strip(), "", pick.note.strip())


def write_note(dataset: Dataset, list_id: str, player_id: str, pick: Pick, replacing: str) -> str:
    """Store the note of `pick`, which was edited from `replacing`. Returns it with what others wrote meanwhile."""
    with _changing(dataset) as stored:
        kept = stored.picks(list_id).setdefault(player_id, pick)
        kept.note = _merged(kept.note.strip(), replacing.strip(), pick.note.strip())
    return kept.note


def _merged(stored: str, before: str, edited: str) -> str:
    """Line by line: what others have added since `before`, and then the edit, less what they have deleted."""
    if stored in (before, edited):
        return edited
    theirs, old, ours = stored.splitlines(), before.splitlines(), edited.splitlines()
    added = [line for line in theirs if line not in old and line not in ours]
    kept = [line for line in ours if line in theirs or line not in old]
    return "\n".join(added + kept)
