"""Where a shot went, and what the keeper could do about it."""

from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.goal_mouth import goal_mouth
from analytics.queries import keeping
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import figures


def show(shot: dict[str, Any], shots: pl.DataFrame, title: str) -> None:
    """One row of `shots.labelled`, beside all those that pass the page's filters, which `title` names."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(data.ask(keeping.what_became_of, shot["key"])), width="content")
        if shot["keeper_id"]:
            view.link("The keeper's page →", "player", player=shot["keeper_id"])
    left, right = layout.columns()
    if shot["xg"] is not None and shot["situation"] != "penalty":
        with left:
            st.subheader("What an average keeper lets in", anchor=False)
            ninths = data.ask(keeping.if_placed, shot["key"])
            chances = ninths["post_shot_xg"]
            ball = (shot["goal_y"], shot["goal_z"])
            figure = goal_mouth(ninths, chances, [f"{chance:.0%}" for chance in chances], ball)
            note = "Post-shot xG, had this chance gone to each ninth of the goal."
            note += " The ring is where it went." if None not in ball else ""
            figures.pitch(figure, "placement", f"Post-shot xG by placement: {view.subject()}", note=note)
    counts = keeping.by_ninth(shots)
    if most := counts["shots"].max():
        with right:
            st.subheader("Where all these shots went", anchor=False)
            texts = [f"{goals:,} of {taken:,}" for goals, taken in counts.select("goals", "shots").rows()]
            figure = goal_mouth(counts, counts["shots"] / most, texts)
            figures.pitch(figure, "placements", title, note="Goals, of the shots on target. Darker has more shots.")
