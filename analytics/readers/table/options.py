"""The answers about a table, as the command line gives them."""

from collections.abc import Sequence

from analytics.readers.table.answers import Answers


def from_options(
    columns: Sequence[str] = (),
    words: Sequence[str] = (),
    axes: str | None = None,
    dates: str | None = None,
    encoding: str | None = None,
    clock: str | None = None,
    half: int | None = None,
) -> Answers:
    """The answers as the command line gives them."""
    return Answers()
