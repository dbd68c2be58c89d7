"""The open dataset and its tables. One copy in memory serves every browser, until the next build."""

import threading
from collections.abc import Callable, Hashable
from typing import Any

import polars as pl
import streamlit as st
from cachetools import LRUCache, cached

from analytics import Dataset

REMEMBERED = 96 * 2**20  # Bytes, for all browsers together.
# An answer counts as at least the first share of that, and at most the second, so that even a huge one is kept.
SHARES = (1 / 256, 1 / 3)

_working = threading.Semaphore(2)  # One question already uses every core. More at once would only add memory.


def use(dataset: Dataset) -> None:
    st.session_state["dataset"] = dataset


def dataset() -> Dataset:
    return st.session_state["dataset"]


def table(name: str) -> pl.DataFrame:
    return ask(Dataset.table, name)


def ask[T](question: Callable[..., T], *arguments: Hashable) -> T:
    """`question(dataset, *arguments)`, remembered.

    The answer is shared, so it must not be changed. A question must not call this itself.
    """
    return _remembered(question, dataset(), *arguments)


def _weight(answer: Any) -> float:
    """By its tables: itself, or its members or fields."""
    parts = answer if isinstance(answer, tuple | list) else [answer, *getattr(answer, "__dict__", {}).values()]
    size = sum(part.estimated_size() for part in parts if isinstance(part, pl.DataFrame))
    return min(max(size, REMEMBERED * SHARES[0]), REMEMBERED * SHARES[1])


# With the condition, browsers that ask the same thing at once wait for one answer.
@cached(LRUCache(REMEMBERED, _weight), condition=threading.Condition())
def _remembered(question: Callable[..., Any], dataset: Dataset, *arguments: Hashable) -> Any:
    with _working:
        return question(dataset, *arguments)
