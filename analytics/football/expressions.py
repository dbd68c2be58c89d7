"""Expressions that Polars lacks."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add

import polars as pl


def first_that_holds(rules: Mapping[str, pl.Expr], names: pl.Enum | None = None) -> pl.Expr:
    """The name of the first rule that is true of a row, or null. An enum of the `names` is quicker than text."""
    return pl.coalesce(pl.when(rule).then(pl.lit(name, names)) for name, rule in rules.items())


def in_order(rows: pl.DataFrame, *by: str) -> pl.DataFrame:
    """A stable sort that copies nothing when the rows are in order already, as events mostly are."""
    order = rows.select(pl.arg_sort_by(by, maintain_order=True)).to_series()
    return rows if order.is_sorted() else rows[order]


def added(terms: Iterable[pl.Expr]) -> pl.Expr:
    """From left to right. `sum_horizontal` shares the terms among threads, so its last digit varies between runs."""
    return reduce(add, terms)
