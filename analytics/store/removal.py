"""Deleting a whole dataset, even one that no longer opens."""

import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from analytics.build import CORRECTIONS_FILE
from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.store import shortlists
from analytics.store.dataset import TABLES, open_dataset
from analytics.store.workspace import LOCK, MANIFEST, dataset_folder, dataset_names

USERS_WORK = {shortlists.FILE: "your shortlists and notes", CORRECTIONS_FILE: "your corrected links"}


def _stored(name: str) -> Path:
    folder = dataset_folder(name)
    if name not in dataset_names() or not (folder / TABLES).is_dir():
        open_dataset(name)  # It says what there is instead.
    return folder


def at_stake(name: str) -> str:
    """What would be lost, in words."""
    folder, matches = _stored(name), "its matches"
    with suppress(TouchlineError):
        count = open_dataset(name).manifest.matches
        matches = f"its {count:,} match{'es' * (count != 1)}"
    return " and ".join([matches, *(work for file, work in USERS_WORK.items() if (folder / file).exists())])


def remove_dataset(name: str, progress: Progress) -> None:
    """Only what Touchline put in the folder goes. The manifest is first, so that no one sees half a dataset."""
    folder = _stored(name)
    progress(f"Removing {name!r}, once no build is using it")
    with FileLock(folder / LOCK):
        (folder / MANIFEST).unlink(missing_ok=True)
        for part in (TABLES, CORRECTIONS_FILE.parent):
            with suppress(FileNotFoundError):
                shutil.rmtree(folder / part)
    with suppress(OSError):
        (folder / LOCK).unlink(missing_ok=True)
        folder.rmdir()
