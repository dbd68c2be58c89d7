"""Text as other programs leave it: in any Unicode encoding, and with names that differ only to a computer."""

import json
from collections.abc import Callable

import polars as pl


def as_utf8(content: bytes) -> bytes:
    """Windows' tools add a byte-order mark, and PowerShell saves a download as UTF-16."""
    encoding = json.detect_encoding(content)
    return content if encoding == "utf-8" else content.decode(encoding, "replace").encode()


def by_distinct(column: pl.Series, rewrite: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Rewrite each distinct text once. A column of a million names holds a few hundred, and most stay as they are."""
    if column.null_count() == len(column):
        return column
    distinct = column.unique(maintain_order=True).drop_nulls()
    rewritten = rewrite(distinct)
    return column if rewritten.equals(distinct) else column.replace_strict(distinct, rewritten, default=None)


def tidy(*columns: str) -> pl.Expr:
    """Accents joined to their letters, single plain spaces, and null for a blank."""
    spaced = pl.col(columns).str.normalize("NFC").str.replace_all(r"[\s\p{Cc}]+", " ")
    return spaced.str.strip_chars().replace("", None)
