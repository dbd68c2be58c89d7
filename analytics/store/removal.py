"""Deleting a whole dataset, even one that no longer opens."""

import shutil
from contextlib import suppress
from pathlib import Path

from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.store import corrections, shortlists, videos
from analytics.store.dataset import open_dataset
from analytics.store.draft import locked
from analytics.store.workspace import MANIFEST, SPARE_MANIFEST, TABLES, USER, dataset_folder, dataset_names
from analytics.wording import counted

USERS_WORK = {
    shortlists.FILE: "your shortlists and notes",
    **{kept.file: f"your corrected {kept.what}" for kept in corrections.TABLES.values()},
    videos.FILE: "your videos' kick-off times",
}
FORMAT_1_LOCK = "lock"


def _stored(name: str) -> Path:
    folder = dataset_folder(name)
    if name not in dataset_names() or not (folder / TABLES).is_dir():
        open_dataset(name)  # It says what there is instead.
    return folder


def at_stake(name: str) -> str:
    """What would be lost, in words."""
    folder, matches = _stored(name), "its matches"
    with suppress(TouchlineError):
        matches = f"its {counted(open_dataset(name).manifest.matches, 'match')}"
    return " and ".join([matches, *(work for file, work in USERS_WORK.items() if (folder / file).exists())])


def remove_dataset(name: str, progress: Progress) -> None:
    """Only what Touchline put in the folder goes."""
    folder = _stored(name)
    with locked(name, progress):
        progress(f"Removing {name!r}")
        remove_builds(folder)
        with suppress(FileNotFoundError):
            shutil.rmtree(folder / USER)
        with suppress(OSError):
            folder.rmdir()


def remove_builds(folder: Path) -> None:
    """Everything but the user's own work. The manifest is first, so that no one sees half a dataset."""
    for file in (MANIFEST, SPARE_MANIFEST, FORMAT_1_LOCK):
        (folder / file).unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.rmtree(folder / TABLES)
