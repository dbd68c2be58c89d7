"""The JSON files of what users write themselves. No build touches them, and a damaged one is never overwritten."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock

from analytics.errors import TouchlineError
from analytics.store.draft import write_atomically

VERSION = 1


class Versioned(msgspec.Struct):
    version: int


def read[T: Versioned](path: Path, layout: type[T], missing: Callable[[], T]) -> T:
    """The file's content, or what `missing` gives if there is no file."""
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=Versioned).version) != VERSION:
            raise TouchlineError(f"{path} is in format {version}, and this Touchline reads {VERSION}. Upgrade it.")
        return msgspec.json.decode(content, type=layout)
    except FileNotFoundError:
        return missing()
    except OSError as error:
        raise TouchlineError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        advice = "It is left as it is: mend it, or move it away to start again."
        raise TouchlineError(f"{path} is damaged: {error}. {advice}") from error


@contextmanager
def changing[T: Versioned](path: Path, layout: type[T], missing: Callable[[], T]) -> Iterator[T]:
    """Read the file under a lock and write it back, so that changes from several browsers add up."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            stored = read(path, layout, missing)
            yield stored
            write_atomically(path, msgspec.json.format(msgspec.json.encode(stored)))
    except OSError as error:
        raise TouchlineError(f"Cannot write {path}: {error.strerror}.") from error
