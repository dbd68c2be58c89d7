"""Reviewing links. Corrections gather as the user works and are saved together, since each save is a build."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from analytics.build.linking import AUTOMATIC, SOURCES, link_counts
from analytics.queries.link_review import likeliest, named, outside_records, under_review
from analytics.wording import counted
from pages.shell import data, jobs, view
from pages.shell.text import plain
from pages.widgets import display, finder

CANDIDATES = 6
COLUMNS = ["name", "about", "outside_name", "outside_about", "link_score", "evidence"]


def show() -> None:
    counts = data.ask(link_counts)
    if not counts:
        return
    _unsaved()
    with st.container(horizontal=True, vertical_alignment="center"):
        source = view.tabs("source", {source: SOURCES[source][0] for source in counts})
        linked, left = counts[source]
        states = {"doubts": f"Not linked ({left:,})", "links": f"Linked ({linked:,})"}
        is_linked = view.tabs("state", states, default="doubts" if left else "links") == "links"
        typed = finder.box("Find a name or club", "find_link", width=240)
    everyone = data.ask(under_review, source)
    if (chosen := everyone.filter(id=view.asked("review"))).height:
        _editor(source, chosen.row(0, named=True), everyone.filter("linked"))
    rows = named(everyone.filter(linked=is_linked), typed)
    if rows.is_empty():
        st.info("No one here has that name. Try the other list, or a part of it." if typed else "This list is empty.")
        return
    order = "The weakest links come first" if is_linked else "Those who play most come first, with their best candidate"
    st.caption(f"{order}. Click a row to correct it.")
    shown = rows.select("source", "id", "outside_id", *COLUMNS)
    display.table(shown, COLUMNS, "links", lambda row: view.go(review=row["id"]), rows=12)


def _pending() -> dict[tuple[str, str], tuple[str, str]]:
    """By source and our id: the outside id, and the correction in words."""
    return st.session_state.setdefault(f"corrections_{data.dataset().name}", {})


def _current_link(row: dict[str, Any]) -> str:
    if not row["linked"]:
        return "Not linked, by your correction." if row["evidence"] == "corrected" else "Not linked now."
    evidence = "your correction" if row["evidence"] == "corrected" else row["evidence"]
    facts = " · ".join(filter(None, [row["outside_about"], evidence]))
    return f"Now linked to **{plain(row['outside_name'] or row['outside_id'])}** :gray[{plain(facts)}]"


def _editor(source: str, row: dict[str, Any], links: pl.DataFrame) -> None:
    def choose(theirs: str, meaning: str) -> None:
        _pending()[source, row["id"]] = theirs, f"{SOURCES[source][0]}: {row['name']} {meaning}"
        view.go(review=None)

    with st.container(border=True, key="editor", gap="xsmall"):
        facts = " · ".join(filter(None, [row["full_name"] != row["name"] and row["full_name"], row["about"]]))
        st.markdown(f"**Who is {plain(row['name'])} in the linked file?** :gray[{plain(facts)}]")
        st.markdown(_current_link(row))
        typed = finder.box("Search the file for another name", f"other_{source}_{row['id']}", width=320).strip()
        sought, born = typed or f"{row['name']} {row['full_name'] or ''}", None if typed else row["birth_date"]
        holders = dict(links.select("outside_id", "name").iter_rows())
        own = None if typed else row["outside_id"]
        for record in likeliest(data.ask(outside_records, source), sought, born, CANDIDATES, own).iter_rows(named=True):
            theirs, name = record["outside_id"], record["outside_name"]
            notes = [record["full_name"] != name and record["full_name"], record["outside_about"]]
            if theirs == row["outside_id"]:
                notes.append("the current link" if row["linked"] else "the best candidate")
            elif theirs in holders:
                notes.append(f"now linked to {holders[theirs]}")
            text = f"**{plain(name)}** :gray[{plain(' · '.join(filter(None, notes)))}]"
            pick = partial(choose, theirs, f"is {name}")
            st.button(text, f"candidate_{theirs}", type="tertiary", icon=":material/link:", on_click=pick)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("No one in the file", on_click=choose, args=("", "is never linked"))
            if row["evidence"] == "corrected":
                st.button("Undo my correction", on_click=choose, args=(AUTOMATIC, "is linked automatically"))
            st.button("Close", type="tertiary", on_click=view.go, kwargs={"review": None})


def _unsaved() -> None:
    pending, name = _pending(), data.dataset().name

    def save() -> None:
        if corrections := [f"--correct={source}:{ours}={theirs}" for (source, ours), (theirs, _) in pending.items()]:
            jobs.follow(("link", f"--dataset={name}", *corrections))
        pending.clear()

    if pending:
        with st.container(border=True, key="unsaved", gap="xsmall"):
            st.markdown("  \n".join(["**Not saved yet**", *(plain(words) for _, words in pending.values())]))
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(f"Save {counted(len(pending), 'correction')}", type="primary", on_click=save)
                st.button("Discard", type="tertiary", on_click=pending.clear)
