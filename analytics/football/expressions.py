"""Expressions that Polars lacks."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add

import polars as pl


def first_that_holds(rules: Mapping[str, pl.Expr], names: pl.Enum | None = None) -> pl.Expr:
    """The name of the first rule that is true of a row, or null. An enum of the `names` is quicker than text."""
    return pl.coalesce(pl.when(rule).then(pl.lit(name, names)) for name, rule in rules.items())


def added(terms: Iterable[pl.Expr]) -> pl.Expr:
    """From left to right. `sum_horizontal` shares the terms among threads, so its last digit varies between runs."""
    return reduce(add, terms)
