"""Putting players on a shortlist from wherever they are listed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl
import streamlit as st

from analytics import TouchlineError
from analytics.store import shortlists
from analytics.store.shortlists import FIRST_LIST, Pick
from pages.shell import data, view
from pages.shell.text import plain

ADD, ADDED = "+ Add", "✓ Added"
NOTE = "shortlist_note"
ListsById = dict[str, tuple[str, dict[str, Pick]]]


@contextmanager
def reporting() -> Iterator[None]:
    """A change that fails says so, and leaves the page as it is."""
    try:
        yield
    except TouchlineError as error:
        st.toast(plain(error), icon=":material/error:", duration="long")


def _lists() -> ListsById:
    try:
        return shortlists.by_id(data.dataset())
    except TouchlineError:  # Adding to it reports the cause, and so does the Shortlist page.
        return {FIRST_LIST: (FIRST_LIST, {})}


def asked(lists: ListsById) -> str | None:
    """The id of the list that the URL names, by its id or by its name."""
    ids = {name: list_id for list_id, (name, _) in lists.items()} | {list_id: list_id for list_id in lists}
    return ids.get(view.asked("list"))


def _chosen() -> tuple[str, str, dict[str, Pick]]:
    """The id, name and picks of the list that is following the user."""
    lists = _lists()
    list_id = asked(lists) or next(iter(lists))
    return list_id, *lists[list_id]


def chosen_list() -> tuple[str, dict[str, Pick]]:
    """The name and picks of the list that `add` will use."""
    return _chosen()[1:]


def choose_list() -> None:
    """The list that `add` will use."""
    lists = _lists()
    labels = {list_id: f"Add to: {name}" for list_id, (name, _) in lists.items()}
    view.select("Add to", "list", labels, asked(lists), label_visibility="collapsed", width=210)


def fields() -> None:
    """The list and the note that `add` will use."""
    choose_list()
    # A tap on a table's button can leave the cursor in this box, so the note is taken as it is typed.
    st.text_input(
        "With the note", key=NOTE, placeholder="Optional", on_change="ignore", live="0ms", persist_state="page"
    )


def marked(players: pl.DataFrame) -> pl.DataFrame:
    """With the `pick` column of buttons for `display.table`."""
    _, _, picks = _chosen()
    listed = pl.col("player_id").is_in(list(picks))
    return players.with_columns(pick=pl.when(listed).then(pl.lit(ADDED)).otherwise(pl.lit(ADD)))


def add(player: dict[str, Any], list_id: str | None = None) -> None:
    """To that list, or else to the one that is following the user."""
    list_id = list_id or _chosen()[0]
    name, _ = _lists().get(list_id, (list_id, {}))
    pick = Pick(player["player"], player["team"], st.session_state.get(NOTE, ""))
    with reporting():
        shortlists.add(data.dataset(), list_id, {player["player_id"]: pick})
        st.toast(f"{plain(pick.player)} is on “{plain(name)}”.", icon=":material/check:")


def button(player: dict[str, Any]) -> None:
    """With several lists, it is a menu of them."""
    lists = _lists()
    if len(lists) > 1:
        labels = {
            key: plain(name) + (" ✓" if player["player_id"] in picks else "") for key, (name, picks) in lists.items()
        }
        st.menu_button(
            "Shortlist",
            list(labels),
            format_func=labels.__getitem__,
            icon=":material/add:",
            key="pick_list",
            on_click=lambda: add(player, st.session_state["pick_list"]),
        )
    elif player["player_id"] in _chosen()[2]:
        view.link(":material/check: Shortlisted", "shortlist")
    else:
        st.button("Shortlist", icon=":material/add:", on_click=add, args=(player,), key="pick")
