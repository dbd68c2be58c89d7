"""A ranking of players, each with a way to their page and onto a shortlist."""

from typing import Any

import polars as pl
import streamlit as st

from pages.shell import layout, view
from pages.widgets import display, shortlisting

WHO = ["rank", "player", "team", "position", "age", "millions", "minutes"]


def open_player(player_id: str, part: str | None = None) -> None:
    kept = {name: st.query_params.get(name) for name in ("passes", "dates")}
    view.open_page("player", player=player_id, part=part, **kept)


def show(
    players: pl.DataFrame, columns: list[str], name: str, opens: str | None = None, about: str = "", **more: Any
) -> None:
    """Columns that are empty for everyone, such as unlinked market values, make room for the rest.

    `about` is a caption above it. The choice of list stands beside that where there is room, and else below.
    """
    roomy = about and not layout.narrow()
    if about:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.caption(about)
            if roomy:
                shortlisting.choose_list()
    more["beside"] = None if roomy else shortlisting.choose_list
    shown = [column for column in columns if players[column].count()]
    table, picking = shortlisting.marked(players), {"pick": shortlisting.add}
    display.table(
        table, [*shown, "pick"], name, lambda row: open_player(row["player_id"], opens), buttons=picking, **more
    )
