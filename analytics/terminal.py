"""Progress on standard error: a spinner for a person, a line for each stage for a program."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from analytics.progress import Progress

if TYPE_CHECKING:
    from rich.status import Status


@contextmanager
def progress_lines() -> Iterator[Progress]:
    """Gives a function that reports what is being done now. A program that reads the lines gets each change once."""
    last = ""
    with ExitStack() as stack:

        @cache
        def spinner() -> Status:
            from rich.console import Console

            return stack.enter_context(Console(stderr=True).status(""))

        def report(message: str) -> None:
            nonlocal last
            if sys.stderr.isatty():
                from rich.markup import escape

                spinner().update(escape(message))
            elif message != last:
                print(message, file=sys.stderr, flush=True)
            last = message

        yield report
