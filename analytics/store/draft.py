"""Writing a dataset: new tables go beside the current ones, and one rename makes them current."""

import hashlib
import io
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from filelock import FileLock, Timeout

from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.store.dataset import TABLES, Dataset
from analytics.store.manifest import Manifest, read_manifest
from analytics.store.workspace import LOCK, MANIFEST, dataset_folder

if TYPE_CHECKING:
    import polars as pl

ROW_GROUP = 50_000  # Small enough that one match's events are read without the rest.
GRACE = 3600  # Seconds.
BATCH = 500  # Matches that are worked on at a time, which bounds the memory that a large dataset needs.


class Draft:
    """The next build of a dataset. No reader sees any of it until `commit`."""

    def __init__(self, name: str, folder: Path, current: Manifest | None) -> None:
        self.current = current
        self.manifest = deepcopy(current) if current else Manifest(provider="")
        self.dataset = Dataset(name, folder, self.manifest)

    def has(self, table: str) -> bool:
        files = self.manifest.tables.get(table, [])
        return bool(files) and all((self.dataset.folder / TABLES / file).is_file() for file in files)

    def get(self, table: str) -> pl.DataFrame:
        return self.dataset.table(table)

    def put(self, table: str, frame: pl.DataFrame) -> None:
        self.manifest.tables[table] = []
        self.append(table, frame)

    def append(self, table: str, frame: pl.DataFrame) -> None:
        """Add rows as a file of their own, so that what is stored need not be written again."""
        buffer = io.BytesIO()
        frame.rechunk().write_parquet(buffer, compression_level=1, row_group_size=ROW_GROUP)
        self.manifest.tables[table].append(self._write(table, buffer.getbuffer()))

    def put_parquet(self, table: str, content: bytes) -> None:
        self.manifest.tables[table] = [self._write(table, content)]

    def _write(self, table: str, content: bytes | memoryview) -> str:
        """A file's name is made from its content, so that equal tables are one file."""
        file = f"{table}-{hashlib.sha256(content).hexdigest()[:20]}.parquet"
        write_atomically(self.dataset.folder / TABLES / file, content)
        return file

    def commit(self) -> None:
        if self.manifest == self.current:
            return
        self.manifest.built_at = now()
        write_atomically(self.dataset.folder / MANIFEST, msgspec.json.format(msgspec.json.encode(self.manifest)))
        self._sweep()
        self.current = deepcopy(self.manifest)

    def _sweep(self) -> None:
        """Replaced files stay a while for the pages that are reading them. Their time says when they were replaced."""
        used = {*chain(*self.manifest.tables.values())}
        replaced = {*chain(*self.current.tables.values())} - used if self.current else set()
        for path in (self.dataset.folder / TABLES).iterdir():
            if path.name in replaced:
                path.touch()
            elif path.name not in used and (path.suffix != ".parquet" or time.time() - path.stat().st_mtime > GRACE):
                path.unlink()


@contextmanager
def drafting(name: str, on_wait: Progress) -> Iterator[Draft]:
    """Hold a dataset's lock, and commit the draft if the block ends well. Otherwise its files are removed."""
    folder = dataset_folder(name)
    (folder / TABLES).mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait(f"Waiting for another build of {name!r} to finish")
        lock.acquire()
    try:
        before = set((folder / TABLES).iterdir())
        draft = Draft(name, folder, read_manifest(folder) if (folder / MANIFEST).exists() else None)
        try:
            yield draft
        except BaseException:
            for path in set((folder / TABLES).iterdir()) - before:
                path.unlink()
            raise
        draft.commit()
    finally:
        lock.release()


def batches(matches: Sequence[str]) -> list[Sequence[str]]:
    return [matches[start : start + BATCH] for start in range(0, len(matches), BATCH)]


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
