"""One search box for teams, players and matches. The search runs on the server, so only its results are sent."""

from collections.abc import Callable
from typing import Any

import polars as pl
import streamlit as st

from analytics.queries.search import index, suggestions
from pages.shell import data, view
from pages.shell.text import plain

SHOWN = 6
# For each kind: its heading, the page that it opens, and further ways in.
KINDS: dict[str, tuple[str, str, dict[str, tuple[str, dict[str, str]]]]] = {
    "player": ("Players", "player", {"Similar players": ("player", {"part": "similar"})}),
    "team": (
        "Teams",
        "teams",
        {"As an opponent": ("opponent", {}), "Squad": ("squad", {}), "Who plays alike": ("styles", {})},
    ),
    "match": ("Matches", "match", {}),
}


def box(label: str, key: str, hint: str = "", **more: Any) -> str:
    """What is typed, as it is typed. The `hint`, or else the label, stands in the empty box."""
    return st.text_input(
        label, key=key, type="search", placeholder=hint or label, live=True, label_visibility="collapsed", **more
    )


def anything() -> None:
    typed = box("Search", "search", "Search for a player, a team or a match")
    if not typed.strip():
        return
    found = suggestions(data.ask(index), typed)
    if found.is_empty():
        st.info(f"Nothing is called “{plain(typed)}” in this dataset. Try fewer words, or a part of the name.")
        return
    with st.container(border=True, key="found"), st.grid(3, min_column_width=400, gap="medium"):
        for (kind,), rows in found.group_by("kind", maintain_order=True):
            with st.container(gap="xsmall"):
                _results(kind, rows)


def _results(kind: str, rows: pl.DataFrame) -> None:
    heading, page, further = KINDS[kind]
    heading = heading if rows["exact"].any() else f"Nearest {heading}"
    st.caption(heading.upper() + (f" · {SHOWN} of {rows.height:,}" if rows.height > SHOWN else ""))
    for key, label, detail, competition in rows.head(SHOWN).select("id", "label", "detail", "scope").rows():
        query = {kind: key} | ({"competition": competition} if competition else {})
        with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
            view.link(f"**{plain(label)}** :gray[{plain(detail or '')}]", page, **query)
            st.space("stretch")
            for name, (other, more) in further.items():
                view.link(f":small[{name}]", other, **query, **more)


def player(label: str, key: str, choose: Callable[[str], None], among: pl.Series | None = None) -> None:
    """A box, and under it a button for each player found. `among` narrows them to those ids."""
    typed = box(label, key)
    if not typed.strip():
        return

    def chosen(player_id: str) -> None:
        st.session_state[key] = ""
        choose(player_id)

    players = data.ask(index).filter(kind="player")
    found = suggestions(players if among is None else players.filter(pl.col("id").is_in(among.implode())), typed)
    with st.container(border=True, gap=None):
        if found.is_empty():
            st.caption("No such player here. Try a part of the name.")
        elif not found["exact"].any():
            st.caption("No player has exactly that name. These come nearest.")
        for player_id, name, detail in found.head(SHOWN).select("id", "label", "detail").rows():
            text = f"**{plain(name)}** :gray[{plain(detail)}]"
            st.button(text, key=f"{key}_{player_id}", type="tertiary", on_click=chosen, args=(player_id,))
