"""The one error that users are meant to see, and advice that fits where they see it."""

import os

IN_DASHBOARD = "TOUCHLINE_DASHBOARD"  # The server sets this variable, and the commands that it starts inherit it.


class TouchlineError(Exception):
    """A problem that the user can mend. Its message names the file or dataset, and the cause."""


class TouchlineWarning(UserWarning):
    """Something that was skipped or had to be assumed."""


def in_dashboard() -> bool:
    return IN_DASHBOARD in os.environ


def advice(*, command: str, page: str) -> str:
    """What to do next: by a command for someone at a terminal, or on a page for someone in the dashboard."""
    return page if in_dashboard() else command
