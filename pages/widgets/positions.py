"""Correcting a player's position."""

import streamlit as st

from analytics.build.positions import AUTOMATIC
from analytics.football.positions import POSITIONS
from pages.shell import data, jobs


def correction(player_id: str) -> None:
    """A popover. The page must show `jobs.activity`, as the dataset is built again."""
    if player_id not in data.table("lineups")["player_id"]:
        return
    current = dict(data.table("position_corrections").iter_rows()).get(player_id, AUTOMATIC)
    choices = {AUTOMATIC: "As the data has it", **POSITIONS}
    label = "Correct the position" if current == AUTOMATIC else "Position set by you"
    with st.popover(label, type="tertiary", key=f"position_{player_id}_{current}"):
        chosen = st.selectbox(
            "Position in every match",
            choices,
            list(choices).index(current),
            format_func=choices.__getitem__,
            key=f"position_choice_{player_id}_{current}",
        )
        st.caption("Rankings and ratings are worked out again. Later imports keep your choice.")
        if chosen != current:
            jobs.action("Save", ("position", "--dataset", data.dataset().name, "--", player_id, chosen), type="primary")
