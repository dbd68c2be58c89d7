"""A list of passes, and one pass opened: its move, and the passes most like it."""

from collections.abc import Callable

import polars as pl
import streamlit as st

from analytics.charts.passes import pass_map
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS
from analytics.queries.actions import DAY
from analytics.queries.passes import LISTED, one_pass, similar_passes
from analytics.wording import counted
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, moves

_INTO_VIEW = "document.querySelector('.st-key-opened_pass h3')?.scrollIntoView({block: 'nearest'})"


def listing(passes: pl.DataFrame, name: str, method: str, title: str = "Passes") -> None:
    """Rows of `tables.passes.labelled`, at least one. The URL's `pass`, or else the first, is opened above them."""
    asked = st.query_params.get("pass", "")
    key = asked if data.ask(one_pass, asked, method).height else passes["key"][0]
    show(key, method, lambda: _steps(passes["key"], key))
    st.subheader(counted(passes.height, "pass"), anchor=False)
    if key == asked:  # The row that was clicked may lie a screen below. The comment makes each pass's script new.
        st.html(f"<script>/* {hash(key)} */ {_INTO_VIEW}</script>", unsafe_allow_javascript=True)
    if passes["player_id"].n_unique() > 1:
        whose = ["player", "opponent"]
    else:
        whose = ["opponent", "played_for"] if passes["team_id"].n_unique() > 1 else ["opponent"]
    columns = [*whose, "date", "minute", "pass_value", *["cost"] * passes["cost"].head(LISTED).gt(0).any(), "ended"]
    _map_and_table(passes, passes.head(LISTED), data.ask(one_pass, key, method), columns, name, title)


def _steps(keys: pl.Series, key: str) -> None:
    if (place := keys.index_of(key)) is None:
        return
    for label, other in (("Previous", place - 1), ("Next", place + 1)):
        within = 0 <= other < len(keys)
        to = {"pass": keys[other] if within else key}
        st.button(label, f"pass_{label}", on_click=view.go, kwargs=to, type="tertiary", disabled=not within)


def show(key: str, method: str, beside: Callable[[], None] | None = None) -> None:
    """The pass's move, or its neighbours and how they ended. `beside` draws more in its heading."""
    one = data.ask(one_pass, key, method)
    if one.is_empty():
        st.info("That pass is not in this dataset.")
        return
    row = one.with_columns(day=DAY).row(0, named=True)
    with st.container(key="opened_pass", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            worth = f"{METHODS[method].label} {LABELS['pass_value'].text(row['pass_value'])}"
            title = f"{plain(row['player'])}, {row['minute']} · {worth} · {row['ended'].lower()}"
            st.subheader(title, anchor=False, width="content")
            view.link(plain(", ".join(filter(None, [row["match"], row["day"]]))), "match", match=row["match_id"])
            if row["player_id"] not in (None, view.asked("player")):
                view.link("Player page →", "player", **{"pass": key})
            if row["shot"]:
                view.link("Explain the shot →", "shots", shot=row["shot"])
            clips.watch(one, "pass")
            st.space("stretch")
            if beside:
                beside()
            part = view.tabs("about", {"move": "The move", "like": "Passes like it"})
        if part == "move":
            moves.show(key, method)
        else:
            _neighbours(key, one)


def _neighbours(key: str, one: pl.DataFrame) -> None:
    with st.spinner("Looking for the most similar passes", show_time=True):
        found = data.ask(similar_passes, key)
    if found.is_empty():
        st.info("Only a completed pass with a known start and end has neighbours, and they come from other matches.")
        return
    goals, shots = (found["ended"] == "Goal").sum(), found["shot"].count()
    mean = LABELS["pass_value"].text(found.select(pl.mean("outcome")).item())
    st.write(
        f"Of the {counted(found.height, 'most similar pass')} in other matches, **{shots}** led to a shot and "
        f"**{goals}** to a goal. The xG that followed averages **{mean}**."
    )
    columns, row = ["player", "team", "opponent", "minute", "ended", "led_to"], one.row(0, named=True)
    title = f"Passes like that of {row['player']}, {row['minute']}, {row['match']}"
    _map_and_table(found, found, one, columns, "similar-passes", title)


def _map_and_table(
    passes: pl.DataFrame, drawn: pl.DataFrame, one: pl.DataFrame, columns: list[str], name: str, title: str
) -> None:
    def open_pass(key: str) -> None:
        view.go(**{"pass": key, "about": None})

    left, right = layout.columns()
    with left:
        note = f"The first {drawn.height} are drawn. " if drawn.height < passes.height else ""
        figures.pitch(pass_map(drawn, one), name, title, open_pass, f"{note}Click a row or a pass's start to open it.")
    with right:
        display.table(
            passes, columns, name, lambda row: open_pass(row["key"]), 11, beside=lambda: clips.offer(passes, name)
        )
