"""Opening a dataset so that it is fit to use: one that is damaged, or from another release, is built again first."""

import os
import sys

from analytics.build.runner import build, damaged_tables, is_outdated
from analytics.store import dataset as stored
from analytics.store.dataset import Dataset
from analytics.terminal import progress_lines
lazy from analytics.build.losses import FilesNeeded
lazy from analytics.build.migration import abridged_note


def needs_build(dataset: Dataset) -> bool:
    """A dataset that cannot be written to, such as a backup, is read as it is."""
    return os.access(dataset.folder, os.W_OK) and (is_outdated(dataset) or bool(damaged_tables(dataset)))


def open_dataset(name: str | None = None) -> Dataset:
    """The dataset of that name. Without a name: the real one imported last, or else the simulated one.

    If an older release built it, or one of its tables is damaged, it is first brought up to date, with progress on
    standard error.
    """
    dataset = stored.open_dataset(name)
    if not needs_build(dataset):
        return dataset
    try:
        with progress_lines() as progress:
            build(dataset.name, lambda stage: progress(f"Updating dataset {dataset.name!r}: {stage}"))
    except FilesNeeded as error:  # Its other tables can still be read.
        print(error, file=sys.stderr)
        return stored.open_dataset(dataset.name)
    updated = stored.open_dataset(dataset.name)
    if note := abridged_note(updated):
        print(note, file=sys.stderr)
    return updated
