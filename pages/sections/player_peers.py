"""The parts of the Player page that set one player beside others, or one method beside another."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.players import percentile_dots
from analytics.charts.scatters import named_scatter
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS
from analytics.queries import player, player_likeness, profile
from analytics.queries.rankings import POSITION_CHOICES, Brief
from pages.sections.player_subject import Subject
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import behind, briefs, display, finder, pickers, shortlisting

MOST_SIMILAR, MOST_COMPARED = 50, 4


def ecom(subject: Subject) -> None:
    with st.container(key="verdict"):
        st.write(plain(player.verdict(subject.row, subject.everyone)))
    st.header("Volume × value per pass", anchor=False)
    st.caption("ECOM is how often a player passes, times what a pass is worth. Click a dot for that player.")
    same = pl.col("position").eq_missing(subject.row["position"]) & pl.col("regular")
    peers = subject.everyone.filter(same | (pl.col("player_id") == subject.id))
    volume = "passes" if subject.row["passes_90"] is None else "passes_90"
    figure = named_scatter(peers, volume, "value_100", "player", subject.id, narrow=layout.narrow())
    display.chart(figure, "volume", lambda other: view.go(player=other), across=1, title="Volume × value per pass")
    _methods(subject)


def _methods(subject: Subject) -> None:
    st.header("By each method", anchor=False)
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
    either_side = bool(view.asked("either"))
    alike = data.ask(player_likeness.alike, subject.scope, subject.id, either_side)
    with pickers.filters("of_tab", even=True):
        with st.container(gap="xxsmall"):
            younger, cheaper = view.switch("Younger", "younger"), view.switch("Cheaper", "cheaper")
        with st.container(gap="xxsmall"):
            better = view.switch("Better", "better")
            view.switch("Either side", "either", help="Also players who do the same on the other flank.")
        positions, least = view.several("Position", "position", POSITION_CHOICES), briefs.minutes(subject.scope)
        shortlisting.fields()
    pickers.stop_if_empty(alike, player_likeness.NO_LIKENESS)
    if better:
        alike = alike.drop_nulls("better")
    for asked, column, word in ((younger, "age", "Younger"), (cheaper, "market_value", "Cheaper")):
        if asked and subject.row[column] is None:
            lacking = f"This player's {LABELS[column].label.lower()} is unknown. The Data page shows what was linked."
            if not subject.everyone[column].count():
                lacking = briefs.lacking(column)
            st.info(f"{lacking} “{word}” is ignored.")
    limits = {"younger_than": subject.row["age"] if younger else None}
    limits |= {"cheaper_than": subject.row["market_value"] if cheaper else None}
    loosen = "No one fits. Lower the minutes, clear the position, or switch off Younger, Cheaper and Better."
    pickers.stop_if_empty(alike, loosen)
    players, left_out = briefs.fitting(alike, Brief(least, positions=tuple(positions), **limits), loosen)
    players = player_likeness.described(data.dataset(), subject.scope, subject.id, players.head(MOST_SIMILAR))
    players = shortlisting.marked(players).with_columns(compare=pl.lit("Compare"))
    columns = ["team", "position", "age", "millions", "likeness", "better", "shares", "differs", "value_added"]
    display.table(
        players,
        ["player", *(column for column in columns if players[column].count()), "compare", "pick"],
        "similar",
        lambda row: view.go(player=row["player_id"], part=None),
        bar="likeness",
        buttons={"pick": shortlisting.add, "compare": lambda row: _compare_with(subject, row["player_id"])},
    )
    st.caption(
        f"{display.explained('likeness', 'better')} Likeness is learned from where and how players act, and weighs "
        f"most what is steady from match to match. A team's style shapes that too.{left_out}"
    )


def _compared(subject: Subject) -> list[str]:
    others = [key for key in view.ids("with") if key != subject.id and key in subject.everyone["player_id"]]
    return others[-(MOST_COMPARED - 1) :]


def _compare_with(subject: Subject, other: str) -> None:
    view.go(part="compare", **{"with": view.joined([*_compared(subject), other])})


def compare(subject: Subject) -> None:
    if behind.show(subject.scope, subject.open_play):
        return
    others = _compared(subject)
    if away := len({key for key in view.ids("with") if key not in subject.everyone["player_id"]}):
        st.caption(f"{away} of the chosen players did not play in {plain(subject.scope.label)}.")
    wanted = profile.skills(data.dataset(), subject.row["position"], subject.method)
    everyone = profile.compared(data.dataset(), subject.scope, wanted, subject.open_play)
    rows = [everyone.filter(player_id=key).row(0, named=True) for key in (subject.id, *others)]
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
    names = [name for name in ("value_added", *wanted["metric"]) if any(row[name] is not None for row in rows)]
    _side_by_side(rows, names)


def _side_by_side(rows: list[dict[str, Any]], names: list[str]) -> None:
    def open_actions(player_id: str, row: dict[str, Any]) -> None:
        if row["metric"]:
            behind.open_actions(player_id, row["metric"])

    table = profile.side_by_side(rows, names)
    headed = dict(zip(table.columns[2:], rows, strict=True))
    placed = [(heading, [row[f"{name}_percentile"] for name in names]) for heading, row in headed.items()]
    left, right = layout.columns()
    with left:
        if names:
            figure = percentile_dots([LABELS[name].label for name in names], placed)
            display.chart(figure, "compare", title="Percentiles compared")
    with right:
        cells = {heading: partial(open_actions, row["player_id"]) for heading, row in headed.items()}
        display.table(table, table.columns[1:], "comparison", rows=table.height, cells=cells)
    st.caption(
        "The measures are those of the first player's position. Each percentile, in brackets in the table, is among "
        "the regulars in that player's own. Click a number for its actions."
    )
