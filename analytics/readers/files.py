"""The files behind the paths that a user gives: plain files, folders and zips. Zips are read in place."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from analytics.errors import TouchlineError

MAX_FILE_BYTES = 2 * 2**30  # A league's season of events is a tenth of this.
MAX_ZIP_NESTING = 3

_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError)  # The last is a zip's password.


@dataclass(frozen=True)
class InputFile:
    """A file on disk or inside a zip. `name` is how messages refer to it, such as `events.zip/events_Spain.json`."""

    name: str
    size: int
    opener: Callable[[], IO[bytes]]

    def read(self, limit: int = -1) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise TouchlineError(f"it is larger than the limit of {MAX_FILE_BYTES // 2**30} GB a file")
        try:
            with self.opener() as stream:
                return stream.read(limit)
        except _UNREADABLE as error:
            raise TouchlineError(f"it cannot be read ({error})") from error


@dataclass(frozen=True)
class Skipped:
    file: str
    cause: str


def find_files(paths: Iterable[Path]) -> tuple[list[InputFile], list[Skipped]]:
    """Every file under the paths, in order of name, and the zips that would not open."""
    found: list[InputFile | Skipped] = []
    for path in dict.fromkeys(path.resolve() for path in paths):
        if not path.exists():
            raise TouchlineError(f"{path}: there is no such file or folder.")
        members = [file for file in path.rglob("*") if _visible(file.relative_to(path))] if path.is_dir() else [path]
        for file in filter(Path.is_file, members):
            name = file.relative_to(path).as_posix() if path.is_dir() else file.name
            found.extend(_unzipped(InputFile(name, file.stat().st_size, partial(io.FileIO, file)), file, 0))
    files = sorted((file for file in found if isinstance(file, InputFile)), key=lambda file: file.name)
    return files, [file for file in found if isinstance(file, Skipped)]


def _visible(path: PurePath) -> bool:
    return not any(part.startswith((".", "__MACOSX", "~$")) and part != ".." for part in path.parts)


def _unzipped(file: InputFile, on_disk: Path | None, depth: int) -> Iterator[InputFile | Skipped]:
    if not file.name.lower().endswith(".zip"):
        yield file
        return
    if depth == MAX_ZIP_NESTING:
        yield Skipped(file.name, f"zips are nested more than {MAX_ZIP_NESTING} deep")
        return
    try:
        archive = zipfile.ZipFile(on_disk or io.BytesIO(file.read()))
    except (TouchlineError, *_UNREADABLE) as error:
        yield Skipped(file.name, f"it is not a whole zip file ({error})")
        return
    for entry in archive.infolist():
        if not entry.is_dir() and _visible(PurePath(entry.filename)):
            member = InputFile(f"{file.name}/{entry.filename}", entry.file_size, partial(archive.open, entry))
            yield from _unzipped(member, None, depth + 1)
