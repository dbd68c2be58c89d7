"""Who have I picked?"""

from typing import Any

import streamlit as st

from analytics import TouchlineError
from analytics.export import as_file
from analytics.store import shortlists
from analytics.store.shortlists import FIRST_LIST, LONGEST_NAME, Pick
from analytics.tables import player, rankings
from analytics.tables.metrics import METRICS
from analytics.tables.scope import scopes
from analytics.tables.shortlist import with_numbers
from pages.widgets import data, display, finder, pickers, shortlisting, view
from pages.widgets.player_peers import MOST_COMPARED
from pages.widgets.text import plain

ON_A_PAGE = 25

st.title("Who have I picked?")
dataset = data.dataset()
try:
    lists = shortlists.read(dataset) or {FIRST_LIST: {}}
except TouchlineError as error:
    st.warning(plain(error))
    st.stop()


def create() -> None:
    with shortlisting.reporting():
        view.go(list=shortlists.create(dataset, st.session_state["new_list"]))


def rename() -> None:
    with shortlisting.reporting():
        view.go(list=shortlists.rename(dataset, name, st.session_state["renamed_list"]))


def remove(player_id: str | None = None) -> None:
    """A player, or the whole list. What is removed can be put back until the next removal."""
    with shortlisting.reporting():
        gone = shortlists.remove(dataset, name, player_id) if player_id else shortlists.delete(dataset, name)
        st.session_state["removed"] = dataset.name, name, gone, player_id is None
        view.go(list=name if player_id else None)


def undo(from_list: str, gone: dict[str, Pick]) -> None:
    with shortlisting.reporting():
        shortlists.add(dataset, from_list, gone)
        del st.session_state["removed"]
        view.go(list=from_list)


def write_note(row: dict[str, Any], key: str) -> None:
    with shortlisting.reporting():
        pick = Pick(row["player"], row["team"], st.session_state[key])
        shortlists.add(dataset, name, {row["player_id"]: pick}, replacing=row["note"])


def add(player_id: str) -> None:
    known = dataset.table("players").filter(player_id=player_id).sort("season", "minutes")
    shortlisting.add(known.row(-1, named=True))


with st.container(horizontal=True, vertical_alignment="bottom"):
    with st.container(width=260):
        name = view.select("List", "list", {key: f"{key} ({len(picks)})" for key, picks in lists.items()})
    for label, key, save, text in (("New list", "new_list", create, ""), ("Rename", "renamed_list", rename, name)):
        with st.popover(label), st.form(f"{key}_form", clear_on_submit=True, border=False):
            st.text_input("Name", text, LONGEST_NAME, key)
            st.form_submit_button("Save", on_click=save, type="primary")
    with st.popover("Delete", key=f"delete_{name}"):  # Each list has its own, so a second click deletes no other.
        st.button(f"Delete “{plain(name)}” and its notes", on_click=remove, key=f"deleted_{name}")
    st.space("stretch")
    with st.container(width=215):
        scope = pickers.competition()
    with st.container(width=170):
        method = pickers.method()
if st.query_params.get("list", name) != name:
    st.caption(f"There is no list “{plain(st.query_params['list'])}” here, so this is “{plain(name)}”.")
where, from_list, gone, whole = st.session_state.get("removed", (None, "", {}, False))
if where == dataset.name and gone:
    what = f"“{from_list}”" if whole else next(iter(gone.values())).player
    st.button(f"Put {plain(what)} back", icon=":material/undo:", type="tertiary", on_click=undo, args=(from_list, gone))
with st.container(width=400):
    finder.player("Add a player by name", "find_pick", add)

picks = with_numbers(
    lists[name], [scope, *data.ask(scopes)], lambda where: data.ask(rankings.passers, where, method, False), method
)
if picks.is_empty():
    st.info(
        "No one is on this list yet. Search for a player above, or press Add in a ranking or under Similar players."
    )
    view.link("Rank the passers →", "rankings")
    st.stop()

page = view.number("Page", "page", 1, -(-picks.height // ON_A_PAGE), 1, width=140) if picks.height > ON_A_PAGE else 1
for row in picks.slice((page - 1) * ON_A_PAGE, ON_A_PAGE).iter_rows(named=True):
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(width=440, gap=None):
            view.link(f"**{plain(row['player'])}**", "player", player=row["player_id"])
            st.caption(plain(player.facts(row)) if row["competition"] else "No longer in this dataset")
        with st.container(width=265, gap=None):
            ecom, low, high = (METRICS["ecom"].text(row[column]) for column in ("ecom", "ecom_low", "ecom_high"))
            st.write(f"ECOM **{ecom}**" + f" :gray[({low} to {high})]" * (row["ecom_low"] is not None))
            standing = None if row["percentile"] is None else f"{player.ordinal(row['percentile'])} percentile"
            st.caption(plain(" · ".join(filter(None, [standing, row["competition"]]))))
        key = f"note_{name}_{row['player_id']}_{hash(row['note'])}"  # A note saved elsewhere makes a new box.
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            hint: dict[str, Any] = {"placeholder": "Your note", "label_visibility": "collapsed", "height": 68}
            st.text_area(
                f"Note on {plain(row['player'])}", row["note"], key=key, on_change=write_note, args=(row, key), **hint
            )
            st.button(
                "Remove", f"remove_{row['player_id']}", type="tertiary", on_click=remove, args=(row["player_id"],)
            )

with st.container(horizontal=True, vertical_alignment="center"):
    display.download("Download CSV", lambda: as_file(picks, ".csv", dataset), "shortlist.csv")
    display.download("Download Excel", lambda: as_file(picks, ".xlsx", dataset), "shortlist.xlsx")
    first, *others = picks.drop_nulls("competition")["player_id"].head(MOST_COMPARED).to_list() or [""]
    if others:
        query = {"player": first, "part": "compare", "with": view.joined(others)}
        view.link(f"Compare the first {len(others) + 1} →", "player", **query)
st.caption(
    f"{display.explained('ecom')} Its 90% range is in brackets, and the percentile is in his position. A note is saved "
    "when you leave its box. Everyone who uses this dashboard shares these lists."
)
