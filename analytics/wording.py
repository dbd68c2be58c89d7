"""Counts and lists as a sentence says them."""

from collections.abc import Sequence

lazy import polars as pl


def plural(noun: str) -> str:
    """The regular English plural: "goals", "matches", "penalties"."""
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy")):
        return f"{noun[:-1]}ies"
    return f"{noun}s"


def counted(number: float, noun: str, several: str | None = None) -> str:
    """A whole number with its noun: "1 goal", "1,941 matches".

    `several` stands in for the regular plural, as in `counted(2, "match was", "matches were")`.
    """
    whole = round(number)
    return f"{whole:,} {noun if whole == 1 else several or plural(noun)}"


def counted_column(number: pl.Expr, noun: str) -> pl.Expr:
    """`counted` for a column of small whole numbers."""
    return pl.format("{} {}", number, pl.when(number == 1).then(pl.lit(noun)).otherwise(pl.lit(plural(noun))))


def listed(names: Sequence[str]) -> str:
    """Names as "a", "a and b" or "a, b and c"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def some_of(names: Sequence[str], most: int = 10) -> str:
    """The first few names, and how many more there are."""
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return listed([*names[:most], *more])
