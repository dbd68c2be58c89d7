"""Writing a dataset: new tables go beside the current ones, and one rename makes them current."""

import io
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
lazy import polars as pl

from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.store.dataset import Dataset, open_dataset
from analytics.store.manifest import Change, Manifest, read_manifest
from analytics.store.supplied import is_supplied
from analytics.store.table_files import file_name
from analytics.store.workspace import MANIFEST, SPARE_MANIFEST, TABLES, dataset_folder, lock_file

ROW_GROUP = 50_000  # Small enough that one match's events are read without the rest.
GRACE = 3600  # Seconds.
BATCH = 500  # Matches that are worked on at a time, which bounds the memory that a large dataset needs.
UNDO_STEPS = 5


class Draft:
    """The next build of a dataset. No reader sees any of it until `commit`."""

    def __init__(self, name: str, folder: Path, current: Manifest | None) -> None:
        self.current = current
        self.name = name
        self.folder = folder
        self.mended = False  # A mended table gets its old name back, yet readers must see a new build.
        self.manifest = deepcopy(current) if current else Manifest(provider="", built_at=now())

    @property
    def dataset(self) -> Dataset:
        return Dataset(self.name, self.folder, self.manifest)

    def has(self, table: str) -> bool:
        return bool(self.manifest.tables.get(table)) and not self.dataset.damaged_files(table)

    def get(self, table: str) -> pl.DataFrame:
        return self.dataset.table(table)

    def put(self, table: str, frame: pl.DataFrame) -> None:
        self.manifest.tables[table] = []
        self.append(table, frame)

    def append(self, table: str, frame: pl.DataFrame) -> None:
        """Add rows as a file of their own, so that what is stored need not be written again."""
        self.manifest.tables[table].append(self._write(table, as_parquet(frame)))

    def put_parquet(self, table: str, content: bytes) -> None:
        self.manifest.tables[table] = [self._write(table, content)]

    def _write(self, table: str, content: bytes | memoryview) -> str:
        file = file_name(table, content)
        write_atomically(self.folder / TABLES / file, content)
        return file

    def allow_undo(self, what: str, at: str | None = None) -> None:
        """Keep the current build, so that this change can be undone."""
        before = self.current and msgspec.structs.replace(self.current, changes=[])
        self.manifest.changes = [*self.manifest.changes, Change(what, at or now(), before)][-UNDO_STEPS:]

    def commit(self) -> None:
        if self.manifest == self.current and not self.mended:
            return
        self.manifest.built_at = now()
        content = msgspec.json.format(msgspec.json.encode(self.manifest))
        write_atomically(self.folder / MANIFEST, content)
        with suppress(TouchlineError):  # The change is made, even if no room is left for the spare.
            write_atomically(self.folder / SPARE_MANIFEST, content)
        self._sweep()
        self.current = deepcopy(self.manifest)

    def _sweep(self) -> None:
        """Replaced files stay a while for the pages that are reading them. Their time says when they were replaced."""
        used = _files_in_use(self.manifest)
        replaced = _files_in_use(self.current) - used if self.current else set()
        for path in (self.folder / TABLES).iterdir():
            if path.name in replaced:
                path.touch()
            elif path.name not in used and (path.suffix != ".parquet" or time.time() - path.stat().st_mtime > GRACE):
                path.unlink()


def _files_in_use(manifest: Manifest) -> set[str]:
    """The last change is undone at once, from all its tables. Earlier ones keep what was supplied, and build again."""
    earlier = [change.before for change in manifest.changes if change.before]
    whole = [*manifest.tables.values(), *(earlier[-1].tables.values() if earlier else ())]
    supplied = [files for build in earlier for table, files in build.tables.items() if is_supplied(table)]
    return set(chain(*whole, *supplied))


@contextmanager
def locked(name: str, on_wait: Progress) -> Iterator[None]:
    """Only one command at a time changes a dataset."""
    lock = FileLock(lock_file(name))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait(f"Waiting for another command to finish with {name!r}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def drafting(name: str, on_wait: Progress, may_be_new: bool = False) -> Iterator[Draft]:
    """Hold a dataset's lock, and commit the draft if the block ends well. Otherwise its files are removed."""
    folder = dataset_folder(name)
    with locked(name, on_wait):
        if not may_be_new:
            open_dataset(name)  # It may have been deleted during the wait.
        (folder / TABLES).mkdir(parents=True, exist_ok=True)
        before = set((folder / TABLES).iterdir())
        draft = Draft(name, folder, read_manifest(folder) if (folder / MANIFEST).exists() else None)
        try:
            yield draft
        except BaseException:
            for path in set((folder / TABLES).iterdir()) - before:
                path.unlink()
            raise
        draft.commit()


def batches(matches: Sequence[str]) -> list[Sequence[str]]:
    return [matches[start : start + BATCH] for start in range(0, len(matches), BATCH)]


def as_parquet(frame: pl.DataFrame) -> memoryview:
    buffer = io.BytesIO()
    frame.rechunk().write_parquet(buffer, compression_level=1, row_group_size=ROW_GROUP)
    return buffer.getbuffer()


def write_atomically(path: Path, content: bytes | memoryview) -> None:
    """After a crash at any moment, `path` holds its old content or all of the new."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise TouchlineError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
