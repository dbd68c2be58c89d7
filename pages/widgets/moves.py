"""The move around a shot or pass, on a pitch and touch by touch."""

import streamlit as st

from analytics.charts.pitches import move_map
from analytics.passing.methods import METHODS
from analytics.tables.actions import move
from pages.widgets import data, display


def show(key: str, method: str) -> None:
    touches = data.ask(move, key, method)
    left, right = st.columns(2, gap="medium")
    with left:
        display.chart(move_map(touches, key), "move")
    with right:
        display.table(touches, ["rank", "clock", "player", "action", "pass_value", "chance"], "move", rows=10)
        st.caption(f"Pass value is {METHODS[method].label}. {METHODS[method].about}")
