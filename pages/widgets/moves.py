"""The move around a shot or pass, on a pitch and touch by touch, with who got the credit."""

from functools import partial

import polars as pl
import streamlit as st

from analytics.charts.pitches import move_map
from analytics.queries.credits import credited_move
from analytics.queries.scope import has_passes
from pages.shell import data, layout, view
from pages.widgets import clips, display, figures, paths, pickers

ROWS = 12


def show(key: str, method: str) -> None:
    """A click on a touch opens that pass or shot, or else its player."""
    if not data.ask(has_passes):
        st.info(f"The move that led to it is not in this dataset. {paths.PASSES_COME}")
        return
    touches, players = data.ask(credited_move, key, method)
    if touches.is_empty():
        st.info("The data does not say where this happened, so the move cannot be drawn.")
        return

    def open_touch(clicked: str) -> None:
        touch = touches.filter(key=clicked).row(0, named=True)
        if clicked == key:
            return
        if touch["chance"] is not None:
            paths.open_shot(clicked)
        elif touch["type"] == "pass":
            paths.open_pass(clicked)
        elif touch["player_id"]:
            view.open_page("player", player=touch["player_id"])

    left, right = layout.columns()
    with left:
        title = f"{touches['match'][0]}: {touches['team'][0]}, from {touches['clock'][0]}"
        note = "Click a touch to open it." if touches.height > 1 else "No touch by this team is recorded before it."
        figures.pitch(move_map(touches, key), "move", title, open_touch, note)
    with right:
        columns = ["rank", "clock", "player", "action", "touch_value", "pass_value", "chance", "credited"]
        offer = partial(clips.offer, touches, "move", as_one=True)
        listed = touches.reverse() if touches.height > ROWS else touches  # The end of a long move matters most.
        display.table(listed, columns, "move", lambda row: open_touch(row["key"]), ROWS, beside=offer)
        by_method = pickers.explain_method(method) * touches["pass_value"].is_not_null().any()
        st.caption(f"{display.explained('touch_value')} {by_method}")
        if players.height:
            _who_made_it(players)


def _who_made_it(players: pl.DataFrame) -> None:
    st.caption("**Who made it:** each player's credit for the whole move, short carries included. Opponents come last.")
    columns = ["player", "move_credit", "credit_for"]
    display.table(players, columns, "move-credits", lambda row: view.open_page("player", player=row["player_id"]), 5)
