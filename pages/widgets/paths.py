"""Where a click on a shot or pass leads, and what a page makes of the choices that arrive with a link."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.queries.actions import SEPARATOR
from analytics.queries.scope import Scope
from pages.shell import view
from pages.widgets import pickers

PASSES_COME = "Passes come with full event data, and not with a table of shots."


def open_shot(key: str) -> None:
    """Among the shots of its own match."""
    view.open_page("shots", shot=key, match=key.rpartition(SEPARATOR)[0])


def open_pass(key: str) -> None:
    view.open_page("player", **{"pass": key})


def method() -> str:
    """The pass method that is following the user."""
    return view.choice("method", dict.fromkeys(METHODS, ""), DEFAULT_METHOD)


def method_note() -> None:
    """What the pass values above mean, with the choice of another method."""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        with st.container(width=190):
            chosen = pickers.method()
        st.caption(pickers.explain_method(chosen))


def hold_competition(row: Mapping[str, Any]) -> None:
    """Keep the user's competition if it holds the row's `competition` and `season`, and else take the row's."""
    holding = (Scope(row["season"], row["competition"]).key, Scope(row["season"]).key)
    if pickers.following_scope().key not in holding:
        view.assume(competition=holding[0])


def hold(name: str, *fitting: str | None) -> None:
    """Drop a filter that would hide what the link names."""
    if st.query_params.get(name, view.ALL) not in (view.ALL, *fitting):
        view.assume(**{name: view.ALL})


def open_action(action: dict[str, Any]) -> None:
    """From a row with `key`, `type` and `match_id`. An action with no view of its own opens its match."""
    if action["type"] == "shot":
        open_shot(action["key"])
    elif action["type"] == "pass":
        open_pass(action["key"])
    else:
        view.open_page("match", match=action["match_id"])
