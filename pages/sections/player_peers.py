"""The parts of the Player page that set one player beside others, or one method beside another."""

from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.players import percentile_dots
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS
from analytics.queries import player
from analytics.queries.player_likeness import similar_players
from analytics.queries.rankings import POSITION_CHOICES, Brief
from pages.sections.player import Subject
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import briefs, display, finder, pickers, shortlisting

MOST_SIMILAR, MOST_COMPARED = 50, 4


def methods(subject: Subject) -> None:
    rows = data.ask(player.by_method, subject.scope, subject.id, subject.open_play)
    st.write(f"{player.agreement(rows)} {subject.peer_note}")
    left, right = layout.columns()
    with left:
        placed = [(subject.row["player"], rows["percentile"].to_list())]
        display.chart(percentile_dots(rows["method"].to_list(), placed), "methods", title="Percentile by each method")
    with right:
        display.table(rows, ["method", "ecom", "ecom_low", "ecom_high", "percentile"], "methods")
    st.caption("Each method has its own scale, so compare the percentiles.")
    st.caption("  \n".join(map(pickers.explain_method, METHODS)))


def similar(subject: Subject) -> None:
    alike = data.ask(similar_players, subject.scope, subject.id, subject.method)
    pickers.stop_if_empty(
        alike, "Likeness needs this player's minutes and passes, and other players to set them against."
    )
    with pickers.filters("of_tab", even=True):
        with st.container(gap="xxsmall"):
            younger, cheaper = view.switch("Younger", "younger"), view.switch("Cheaper", "cheaper")
        positions, least = view.several("Position", "position", POSITION_CHOICES), briefs.minutes(subject.scope)
        shortlisting.fields()
    for asked, column, word in ((younger, "age", "Younger"), (cheaper, "market_value", "Cheaper")):
        if asked and subject.row[column] is None:
            lacking = f"This player's {LABELS[column].label.lower()} is unknown. The Data page shows what was linked."
            if not subject.everyone[column].count():
                lacking = briefs.lacking(column)
            st.info(f"{lacking} “{word}” is ignored.")
    limits = {"younger_than": subject.row["age"] if younger else None}
    limits |= {"cheaper_than": subject.row["market_value"] if cheaper else None}
    loosen = "No one fits. Lower the minutes, clear the position, or switch off Younger and Cheaper."
    players, left_out = briefs.fitting(alike, Brief(least, positions=tuple(positions), **limits), loosen)
    players = shortlisting.marked(players.head(MOST_SIMILAR)).with_columns(compare=pl.lit("Compare"))
    columns = ["team", "position", "age", "millions", "minutes", "likeness", "differs", "ecom", "percentile"]
    display.table(
        players,
        ["player", *(column for column in columns if players[column].count()), "compare", "pick"],
        "similar",
        lambda row: view.go(player=row["player_id"], part=None),
        bar="likeness",
        buttons={"pick": shortlisting.add, "compare": lambda row: _compare_with(subject, row["player_id"])},
    )
    st.caption(
        f"{display.explained('likeness')} It weighs where, how often and how well a player passes, with shooting, "
        f"dribbling and defending. A team's style shapes all of these.{left_out}"
    )


def _compared(subject: Subject) -> list[str]:
    others = [key for key in view.ids("with") if key != subject.id and key in subject.everyone["player_id"]]
    return others[-(MOST_COMPARED - 1) :]


def _compare_with(subject: Subject, other: str) -> None:
    view.go(part="compare", **{"with": view.joined([*_compared(subject), other])})


def compare(subject: Subject) -> None:
    others = _compared(subject)
    if away := len({key for key in view.ids("with") if key not in subject.everyone["player_id"]}):
        st.caption(f"{away} of the chosen players did not play in {plain(subject.scope.label)}.")
    rows = [subject.row, *(subject.everyone.filter(player_id=key).row(0, named=True) for key in others)]
    with st.container(horizontal=True):
        with st.container(width=300):
            label = "Add a player" if len(rows) < MOST_COMPARED else "Replace the first one added"
            finder.player(label, "find_other", lambda key: _compare_with(subject, key), subject.everyone["player_id"])
        for row in rows[1:]:
            rest = {"with": view.joined(key for key in others if key != row["player_id"])}
            name = plain(row["player"])
            st.button(name, f"drop_{row['player_id']}", icon=":material/close:", on_click=view.go, kwargs=rest)
    if not others:
        st.caption("Search for up to three others, or pick them under Similar players.")
    _side_by_side(rows)


def _side_by_side(rows: list[dict[str, Any]]) -> None:
    table = player.side_by_side(rows)
    placed = [
        (name, [row[f"{trait}_percentile"] for trait in player.GROUP_OF])
        for name, row in zip(table.columns[1:], rows, strict=True)
    ]
    left, right = layout.columns()
    with left:
        display.chart(
            percentile_dots([LABELS[trait].label for trait in player.GROUP_OF], placed),
            "compare",
            title="Percentiles compared",
        )
    with right:
        display.table(table, table.columns, "comparison", rows=table.height)
    st.caption("Each percentile, in brackets in the table, is among the regulars in that player's own position.")
