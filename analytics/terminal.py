"""How a command reports: as text for a person or a script, and as lines of JSON for the dashboard that started it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import msgspec
lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.status import Status

from analytics.errors import in_dashboard
from analytics.progress import Progress


class Stage(msgspec.Struct, tag=True):
    """What a command is doing now."""

    title: str


class Outcome(msgspec.Struct, tag=True):
    """How a command ended."""

    lines: list[str]
    failed: bool = False
    skipped: bool = False  # It left some of its files or matches out.
    can_force: bool = False  # With `--replace`, it would have taken more.
    dataset: str | None = None  # Whose import report tells the rest.


def _send(event: Stage | Outcome) -> None:
    print(msgspec.json.encode(event).decode(), flush=True)


def finish(outcome: Outcome) -> None:
    """A command that failed exits here."""
    if in_dashboard():
        _send(outcome)
    elif outcome.failed:
        print("Error:", "\n".join(outcome.lines), file=sys.stderr)
    else:
        print(*outcome.lines, sep="\n")
    if outcome.failed:
        sys.exit(1)


@contextmanager
def progress_lines() -> Iterator[Progress]:
    """Gives a function that reports what is being done now: on a spinner, or once a stage on standard error."""
    last = ""
    with ExitStack() as stack:

        @cache
        def spinner() -> Status:
            return stack.enter_context(Console(stderr=True).status(""))

        def report(message: str) -> None:
            nonlocal last
            if in_dashboard():
                _send(Stage(message))
            elif sys.stderr.isatty():
                spinner().update(escape(message))
            elif message != last:
                print(message, file=sys.stderr, flush=True)
            last = message

        yield report
