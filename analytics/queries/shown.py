"""A table as people read it: with its columns' labels, and its numbers rounded as those say."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

import polars as pl

from analytics.metrics.label import Label
from analytics.metrics.labels import LABELS

MISSING = "–"


def label_of(column: str) -> Label:
    """A column without a label, such as a compared player's, goes by its own name."""
    return LABELS.get(column) or Label(column)


def texts(values: pl.Series) -> list[str]:
    """A column's cells as the screen shows them."""
    if values.dtype.is_numeric():
        written = label_of(values.name)
        return [written.text(value) for value in values.cast(pl.Float64).fill_nan(None)]
    return [_text(value) for value in values]


def _text(value: object) -> str:
    match value:
        case None:
            return MISSING
        case bool():
            return "Yes" if value else "No"
        case date():
            return f"{value.day} {value:%b %Y}"
    return str(value)


def for_spreadsheet(frame: pl.DataFrame, columns: Sequence[str]) -> pl.DataFrame:
    """The same cells, with numbers and dates left as such. A percentage is a number, under a label that ends in (%)."""
    used: Counter[str] = Counter()
    labelled = []
    for column in columns:
        values, written = frame[column], label_of(column)
        label = written.label or column
        if values.dtype.is_numeric():
            values = _rounded(values, written)
            if written.percent and "%" not in label:
                label += " (%)"
        elif values.dtype in (pl.Enum, pl.Categorical, pl.Null):
            values = values.cast(pl.String)
        used[label] += 1
        labelled.append(values.alias(label if used[label] == 1 else f"{label} ({used[label]})"))
    return pl.DataFrame(labelled)


def _rounded(values: pl.Series, written: Label) -> pl.Series:
    """By Python's own rounding, as `Label.text` is. Polars rounds some halves the other way."""
    scaled = values.cast(pl.Float64).fill_nan(None) * (100 if written.percent else 1)
    each = [None if value is None else round(value, written.digits) + 0.0 for value in scaled]
    rounded = pl.Series(each, dtype=pl.Float64)
    return rounded if written.digits else rounded.cast(pl.Int64, strict=False)
