"""Who have I picked?"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from analytics import TouchlineError
from analytics.metrics.labels import LABELS
from analytics.queries import player, rankings
from analytics.queries.export import as_file
from analytics.queries.scope import scopes
from analytics.queries.shortlist import role_column, suited_roles, with_numbers, with_role_scores
from analytics.queries.shown import for_spreadsheet
from analytics.store import shortlists
from analytics.store.shortlists import LONGEST_NAME, Pick
from pages.sections import notes
from pages.sections.player_peers import MOST_COMPARED
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, finder, pickers, role_scores, shortlisting

ON_A_PAGE = 25

st.title("Who have I picked?")
dataset = data.dataset()
try:
    lists = shortlists.by_id(dataset)
except TouchlineError as error:
    st.warning(plain(error))
    st.stop()


@dataclass(frozen=True)
class Removal:
    """What can be put back until the next removal."""

    dataset: str
    list_id: str
    name: str
    picks: dict[str, Pick]
    whole_list: bool


def create() -> None:
    with shortlisting.reporting():
        view.go(list=shortlists.create(dataset, st.session_state["new_list"]))
        st.session_state["new_list"] = ""


def rename() -> None:
    with shortlisting.reporting():
        shortlists.rename(dataset, list_id, st.session_state[f"rename_{list_id}"])


def delete() -> None:
    with shortlisting.reporting():
        gone = shortlists.delete(dataset, list_id)
        st.session_state["removed"] = Removal(dataset.name, list_id, name, gone, whole_list=True)
        view.go(list=None)


def remove(player_id: str) -> None:
    with shortlisting.reporting():
        gone = shortlists.remove(dataset, list_id, player_id)
        st.session_state["removed"] = Removal(dataset.name, list_id, name, gone, whole_list=False)


def undo(removal: Removal) -> None:
    with shortlisting.reporting():
        if removal.whole_list:
            view.go(list=shortlists.restore(dataset, removal.name, removal.picks))
        else:
            shortlists.add(dataset, removal.list_id, removal.picks)
            view.go(list=removal.list_id)
        del st.session_state["removed"]


def add(player_id: str) -> None:
    known = dataset.table("players").filter(player_id=player_id).sort("season", "minutes")
    shortlisting.add(known.row(-1, named=True))


def list_actions() -> None:
    forms = (("New list", "new_list", create, ""), ("Rename", f"rename_{list_id}", rename, name))
    for label, key, save, text in forms:
        with st.popover(label), st.form(f"{key}_form", border=False):
            st.text_input("Name", text, LONGEST_NAME, key)
            st.form_submit_button("Save", on_click=save, type="primary")
    with st.popover("Delete", key=f"delete_{list_id}"):  # Each list has its own, so a second click deletes no other.
        st.button(f"Delete “{plain(name)}” and its notes", on_click=delete, key=f"deleted_{list_id}")


def offer_undo() -> None:
    removal = st.session_state.get("removed")
    if removal and removal.dataset == dataset.name and removal.picks:
        what = f"“{removal.name}”" if removal.whole_list else next(iter(removal.picks.values())).player
        st.button(f"Put {plain(what)} back", icon=":material/undo:", type="tertiary", on_click=undo, args=(removal,))


def card(row: dict[str, Any]) -> None:
    player_id = row["player_id"]
    with st.container(border=True, key=f"pick_{player_id}"):
        left, right = layout.columns()
    with left, st.container(gap=None):
        view.link(f"**{plain(row['player'])}**", "player", player=player_id)
        st.caption(plain(player.facts(row)) if row["competition"] else "No longer in this dataset")
        ecom, low, high = (LABELS["ecom"].text(row[column]) for column in ("ecom", "ecom_low", "ecom_high"))
        context = [
            f"({low} to {high})" if row["ecom_low"] is not None else None,
            f"{player.ordinal(row['percentile'])} percentile" if row["percentile"] is not None else None,
            row["competition"],
        ]
        st.write(f"ECOM **{ecom}** :gray[{plain(' · '.join(filter(None, context)))}]")
    with right, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        notes.box(list_id, player_id, picks[player_id])
        st.button("Remove", f"remove_{player_id}", type="tertiary", on_click=remove, args=(player_id,))


def side_by_side(table: pl.DataFrame) -> pl.DataFrame:
    """Show the picks' scores in some roles, and return the table with them."""
    offered = role_scores.offered()
    labels = {key: role.name for key, role in offered.items()}
    chosen = {
        key: offered[key] for key in view.several("Roles", "roles", labels, suited_roles(table, offered), "Choose")
    }
    table = with_role_scores(dataset, table, searched, chosen)
    columns = {role_column(role): key for key, role in chosen.items() if role_column(role) in table.columns}
    if not any(table[column].count() for column in columns):
        st.caption("No one here has a role score. A score needs minutes, a position, and other regulars in it.")
        return table

    def open_score(role_id: str, row: dict[str, Any]) -> None:
        where = next((each.key for each in searched if each.label == row["competition"]), None)
        view.open_page("rankings", part="roles", role=role_id, scored=row["player_id"], competition=where, team=None)

    display.table(
        table,
        ["player", "position", *columns, *(name for name in ("team", "age", "minutes") if table[name].count())],
        "role-scores",
        lambda row: view.open_page("player", player=row["player_id"]),
        cells={column: partial(open_score, role_id) for column, role_id in columns.items()},
        beside=lambda: st.caption("Scores run from 0 to 100. Click one for what it is made of."),
    )
    return table


def exported(table: pl.DataFrame, suffix: str) -> bytes:
    shown = table.drop("player_id").rename({"note": "Note", "added": "Added", "peers": "Peers"})
    return as_file(for_spreadsheet(shown, shown.columns), suffix, dataset)


with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    labels = {key: f"{called} ({len(listed)})" for key, (called, listed) in lists.items()}
    list_id = view.select(
        "List", "list", labels, shortlisting.asked(lists), width=layout.PHONE if layout.narrow() else 260
    )
    name, picks = lists[list_id]
    list_actions()
view.about(name)
if view.asked("list") and not shortlisting.asked(lists):
    st.caption(f"There is no list “{plain(view.asked('list'))}” here, so this is “{plain(name)}”.")
with pickers.filters():
    with st.container(width=215):
        scope = pickers.competition()
    with st.container(width=170):
        method = pickers.method()
with st.container(width=400):
    finder.player("Add a player by name", "find_pick", add)
with st.container(key="undo"):
    offer_undo()

searched = [scope, *data.ask(scopes)]
table = with_numbers(picks, searched, lambda where: data.ask(rankings.passers, where, method, False), method)
if table.is_empty():
    st.info(
        "No one is on this list yet. Search for a player above, or press Add in a ranking or under Similar players."
    )
    view.link("Rank by role →", "rankings", part="roles")
    st.stop()

table = side_by_side(table)
page = view.number("Page", "page", 1, -(-table.height // ON_A_PAGE), 1, width=140) if table.height > ON_A_PAGE else 1
for row in table.slice((page - 1) * ON_A_PAGE, ON_A_PAGE).iter_rows(named=True):
    card(row)

with st.container(horizontal=True, vertical_alignment="center"):
    display.download("Download CSV", partial(exported, table, ".csv"), "shortlist.csv")
    display.download("Download Excel", partial(exported, table, ".xlsx"), "shortlist.xlsx")
    first, *others = table.drop_nulls("competition")["player_id"].head(MOST_COMPARED).to_list() or [""]
    if others:
        query = {"player": first, "part": "compare", "with": view.joined(others)}
        view.link(f"Compare the first {len(others) + 1} →", "player", **query)
st.caption(
    f"{display.explained('ecom')} Its 90% range is in brackets, and the percentile is in the player's position. "
    "A note is saved as you type. Everyone who uses this dashboard shares these lists."
)
