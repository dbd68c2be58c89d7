"""The files behind the paths that a user gives: plain files, folders and zips. Nothing is ever extracted to disk."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from analytics.errors import TouchlineError

GB = 2**30
MAX_FILE_BYTES = 2 * GB  # A league's season of events is a tenth of this.
MAX_UNPACKED_BYTES = 200 * GB  # Ten seasons of five leagues from StatsBomb are 60 GB, in 40,000 files.
MAX_FILES = 200_000
MAX_ZIP_NESTING = 3
MAX_INNER_ZIP_BYTES = 4 * GB  # All told. A zip inside a zip has to be held in memory.
MAX_PACKING_RATIO, SMALL_BYTES = 200, 2**24  # Events shrink some 15 times. A small file may shrink as it likes.
OPEN_ZIPS = 32  # A folder can hold more zips than a process may have open.

# Python unpacks the other methods without a bound, whatever size the zip declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_UNREADABLE = (OSError, EOFError, ValueError, zipfile.BadZipFile, zlib.error, RuntimeError)  # The last: a password.


@dataclass(frozen=True)
class InputFile:
    """A file on disk or inside a zip. `name` is how messages refer to it, such as `events.zip/events_Spain.json`."""

    name: str
    size: int
    opener: Callable[[], IO[bytes]]
    kept: bool = False  # An earlier import gave it. It yields to new files, and the report never names it.

    def read(self, limit: int | None = None) -> bytes:
        with self._opened() as stream:
            return stream.read(min(limit or self.size, self.size))

    def blocks(self, size: int) -> Iterator[bytes]:
        with self._opened() as stream:
            yield from (stream.read(size) for _ in range(0, self.size, size))

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        """It is read no further than `size`: a zip that understates it fails its checksum."""
        if self.size > MAX_FILE_BYTES:
            raise TouchlineError(f"it is larger than the limit of {MAX_FILE_BYTES // GB} GB a file")
        try:
            with self.opener() as stream:
                yield stream
        except _UNREADABLE as error:
            raise TouchlineError(f"it cannot be read ({error})") from error


def in_memory(name: str, content: bytes) -> InputFile:
    return InputFile(name, len(content), partial(io.BytesIO, content))


@dataclass(frozen=True)
class Skipped:
    file: str
    cause: str


def find_files(paths: Iterable[Path]) -> tuple[list[InputFile], list[Skipped]]:
    """Every file under the paths, and what would not open. Past a limit on the whole, an error.

    They are in order of their own names, so that folders and zips do not decide which of two versions is the later.
    """
    search = _Search()
    for path in sorted({path.resolve() for path in paths}):
        search.add_path(path)
    return sorted(search.files, key=lambda file: (PurePosixPath(file.name).name, file.name)), search.skipped


@dataclass
class _Search:
    files: list[InputFile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    count: int = 0
    unpacked_bytes: int = 0
    inner_zip_bytes: int = 0
    open_zip: Callable[[Path], zipfile.ZipFile] = field(default_factory=lambda: lru_cache(OPEN_ZIPS)(zipfile.ZipFile))

    def add_path(self, path: Path) -> None:
        if not path.exists():
            raise TouchlineError(f"{path}: there is no such file or folder.")
        for file in filter(os.path.isfile, self._walk(path) if path.is_dir() else [path]):
            name = _printable(file.name if file == path else file.relative_to(path).as_posix())
            self._add(InputFile(name, file.stat().st_size, partial(_open_bytes, file)), file, 0)

    def _walk(self, top: Path) -> Iterator[Path]:
        def refused(error: OSError) -> None:
            self.skipped.append(Skipped(_printable(error.filename), f"it cannot be read ({error.strerror})"))

        for folder, folders, names in os.walk(top, onerror=refused):
            folders[:] = sorted(filter(_visible, folders))
            yield from (Path(folder, name) for name in sorted(filter(_visible, names)))

    def _add(self, file: InputFile, on_disk: Path | None, depth: int) -> None:
        self.count += 1
        self.unpacked_bytes += 0 if on_disk else file.size
        is_zip = file.name.lower().endswith(".zip")
        self.inner_zip_bytes += file.size if is_zip and not on_disk else 0
        self._refuse_past_limits(file.name)
        if not is_zip:
            self.files.append(file)
        elif depth == MAX_ZIP_NESTING:
            self.skipped.append(Skipped(file.name, f"zips are nested more than {MAX_ZIP_NESTING} deep"))
        else:
            self._add_zip(file, on_disk, depth)

    def _add_zip(self, file: InputFile, on_disk: Path | None, depth: int) -> None:
        try:
            archive = self.open_zip(on_disk) if on_disk else zipfile.ZipFile(io.BytesIO(file.read()))
        except (TouchlineError, *_UNREADABLE) as error:
            self.skipped.append(Skipped(file.name, f"it is not a whole zip file ({error})"))
            return
        open_member = partial(self._open_member, on_disk) if on_disk else archive.open
        for entry in archive.infolist():
            name = f"{file.name}/{entry.filename}"
            if name.endswith("/") or not all(map(_visible, PurePath(entry.filename).parts)):
                continue
            if entry.compress_type not in _METHODS:
                self.skipped.append(Skipped(name, "it is packed by an unusual method: unzip it first"))
            elif entry.file_size > max(SMALL_BYTES, MAX_PACKING_RATIO * entry.compress_size):
                self.skipped.append(Skipped(name, f"it unpacks to more than {MAX_PACKING_RATIO} times its size"))
            else:
                self._add(InputFile(name, entry.file_size, partial(open_member, entry)), None, depth + 1)

    def _open_member(self, archive: Path, entry: zipfile.ZipInfo) -> IO[bytes]:
        return self.open_zip(archive).open(entry)

    def _refuse_past_limits(self, name: str) -> None:
        if self.count > MAX_FILES:
            limit = f"{MAX_FILES:,} files"
        elif self.unpacked_bytes > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // GB} GB unpacked"
        elif self.inner_zip_bytes > MAX_INNER_ZIP_BYTES:
            limit = f"{MAX_INNER_ZIP_BYTES // GB} GB of zips inside zips"
        else:
            return
        raise TouchlineError(f"{name}: with it, these files pass the limit of {limit}. Import them in parts.")


def _open_bytes(path: Path) -> IO[bytes]:
    return path.open("rb")


def _visible(name: str) -> bool:
    return name == ".." or not name.startswith((".", "__MACOSX", "~$"))


def _printable(name: str) -> str:
    """A name on disk can hold bytes that are no text."""
    return name.encode(errors="replace").decode()
