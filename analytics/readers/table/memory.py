"""The answers that a workspace remembers, for the next table with the same header. No build touches them."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from filelock import FileLock

from analytics.errors import TouchlineError
from analytics.readers.table.answers import Answers
from analytics.readers.table.options import checked

FILE = "table-answers.json"
VERSION = 1


@dataclass
class Memory:
    version: int
    answers: dict[str, Answers] = field(default_factory=dict)  # By `signature`.
    encodings: dict[str, str] = field(default_factory=dict)  # By `ascii_signature`.
    date_orders: dict[str, str] = field(default_factory=dict)  # By dataset, as its earlier tables had them.


@dataclass
class _Versioned:
    version: int


def signature(keys: Iterable[str]) -> str:
    """A header, whatever the order, case and punctuation of its columns."""
    return ",".join(sorted(set(keys) - {""}))


def ascii_signature(keys: Iterable[str]) -> str:
    """The part of a header that reads the same in any character set."""
    return signature(key.encode("ascii", errors="ignore").decode() for key in keys)


def recall(workspace: Path | None) -> Memory:
    if workspace is None or not (path := workspace / FILE).exists():
        return Memory(VERSION)
    try:
        content = path.read_bytes()
        if msgspec.json.decode(content, type=_Versioned).version > VERSION:
            raise TouchlineError("a newer Touchline wrote it")
        memory = msgspec.json.decode(content, type=Memory)
        for answers in (
            *memory.answers.values(),
            *(Answers(encoding=encoding) for encoding in memory.encodings.values()),
            *(Answers(dates=order) for order in memory.date_orders.values()),
        ):
            checked(answers)
    except (OSError, UnicodeError, RecursionError, msgspec.DecodeError, TouchlineError) as error:
        raise TouchlineError(
            f"the remembered answers in {path} cannot be read ({error}). The file is left as it is: mend it, or move "
            "it away to be asked again"
        ) from error
    return memory


def update(workspace: Path, change: Callable[[Memory], None]) -> None:
    """Change what is remembered, in one step, even if another import does so too."""
    path = workspace / FILE
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / f".{FILE}.lock"):
            memory = recall(workspace)
            change(memory)
            draft = workspace / f".{FILE}.new"
            with draft.open("wb") as stream:
                stream.write(msgspec.json.format(msgspec.json.encode(memory, order="sorted")))
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
    except OSError as error:
        raise TouchlineError(f"The answers could not be remembered in {path}: {error.strerror}.") from error
