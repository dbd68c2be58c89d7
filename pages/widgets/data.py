"""The open dataset and its tables. One copy in memory serves every browser, until the next build."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

import polars as pl
import streamlit as st

from analytics import Dataset

T = TypeVar("T")
REMEMBERED = 128


def use(dataset: Dataset) -> None:
    st.session_state["dataset"] = dataset


def dataset() -> Dataset:
    return st.session_state["dataset"]


def table(name: str) -> pl.DataFrame:
    return ask(Dataset.table, name)


def ask(question: Callable[..., T], *arguments: Hashable) -> T:
    """`question(dataset, *arguments)`, remembered. The answer is shared, so it must not be changed."""
    return _remembered(question, dataset(), *arguments)


@lru_cache(maxsize=REMEMBERED)
def _remembered(question: Callable[..., Any], dataset: Dataset, *arguments: Hashable) -> Any:
    return question(dataset, *arguments)
