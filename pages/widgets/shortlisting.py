"""Putting players on a shortlist from wherever they are listed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl
import streamlit as st

from analytics import TouchlineError
from analytics.store import shortlists
from analytics.store.shortlists import FIRST_LIST, Lists, Pick
from pages.widgets import data, view
from pages.widgets.text import plain

ADD, ADDED = "+ Add", "✓ Added"
NOTE = "shortlist_note"


@contextmanager
def reporting() -> Iterator[None]:
    """A change that fails says so, and leaves the page as it is."""
    try:
        yield
    except TouchlineError as error:
        st.toast(plain(error), icon=":material/error:", duration="long")


def _lists() -> Lists:
    try:
        return shortlists.read(data.dataset()) or {FIRST_LIST: {}}
    except TouchlineError:  # Adding to it reports the cause, and so does the Shortlist page.
        return {FIRST_LIST: {}}


def _chosen(lists: Lists) -> str:
    return view.choice("list", {name: name for name in lists})


def fields() -> None:
    """The list and the note that `add` will use."""
    view.select("Add to", "list", {name: name for name in _lists()})
    # A click on a table's button leaves the cursor in this box, so the note is taken as it is typed.
    st.text_input("With the note", key=NOTE, placeholder="Optional", on_change="ignore", live="0ms")


def marked(players: pl.DataFrame) -> pl.DataFrame:
    """With the `pick` column of buttons for `display.table`."""
    lists = _lists()
    listed = pl.col("player_id").is_in(list(lists[_chosen(lists)]))
    return players.with_columns(pick=pl.when(listed).then(pl.lit(ADDED)).otherwise(pl.lit(ADD)))


def add(player: dict[str, Any]) -> None:
    name, pick = _chosen(_lists()), Pick(player["player"], player["team"], st.session_state.get(NOTE, ""))
    with reporting():
        shortlists.add(data.dataset(), name, {player["player_id"]: pick})
        st.toast(f"{plain(pick.player)} is on “{plain(name)}”.", icon=":material/check:")


def button(player: dict[str, Any]) -> None:
    lists = _lists()
    if player["player_id"] in lists[_chosen(lists)]:
        view.link(":material/check: Shortlisted", "shortlist")
    else:
        st.button("Shortlist", icon=":material/add:", on_click=add, args=(player,), key="pick")
