"""Controls whose state lives in the URL, so that Back works and a link reopens the view.

Each shows the URL's value if that is still on offer and its default otherwise, and writes ids, never labels.
"""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, TypeVar

import streamlit as st

from analytics.football import pitch
from pages.widgets import data

T = TypeVar("T")
FOLLOWING = ("dataset", "competition", "team")  # These go with the user from page to page.
ALL = "all"

# A choice makes those that were made within it meaningless.
_WHAT_IF = ("if_place", "if_body_part", "if_context", "if_player_id")
_WITHIN = {
    "competition": ("match", "shot", "pass", "dates", *_WHAT_IF),
    "team": ("player", "match", "shot", "pass", *_WHAT_IF),
    "player": ("shot", "pass", *_WHAT_IF),
    "shot": _WHAT_IF,
}


def following(**more: object) -> dict[str, str]:
    """The query for a link to another page."""
    kept = {name: st.query_params[name] for name in FOLLOWING if name in st.query_params}
    return kept | {"dataset": data.dataset().name} | {name: str(value) for name, value in more.items()}


def go(**changes: object) -> None:
    """Change the view, as one step in the browser's history."""
    stale = {name for changed in changes for name in _WITHIN.get(changed, ())}
    kept = {name: st.query_params[name] for name in st.query_params if name not in stale}
    query = {"dataset": data.dataset().name} | ({} if "dataset" in changes else kept) | changes
    st.query_params.from_dict({name: str(value) for name, value in query.items() if value not in (None, "")})


def open_page(page: str, **query: object) -> None:
    """Go to another page once this callback returns."""
    st.session_state["leaving_for"] = f"pages/{page}.py", following(**query)


def leave_if_asked() -> None:
    if leaving := st.session_state.pop("leaving_for", None):
        st.switch_page(leaving[0], query_params=leaving[1])


def _control(
    widget: Callable[..., Any], label: str, name: str, value: T, write: Callable[[T], object] = str, /, **options: Any
) -> T:
    key = f"view_{name}"
    st.session_state[key] = value
    widget(label, key=key, on_change=lambda: go(**{name: write(st.session_state[key])}), **options)
    return value


def _asked(name: str, read: Callable[[str], T], default: T) -> T:
    try:
        return read(st.query_params[name])
    except (KeyError, ValueError):
        return default


def choice(name: str, options: Mapping[str, str], default: str | None = None) -> str:
    asked = st.query_params.get(name)
    return asked if asked is not None and asked in options else default or next(iter(options))


def select(label: str, name: str, options: Mapping[str, str], default: str | None = None, **more: Any) -> str:
    """`options` maps ids to labels. The default is the first."""
    shown = {"options": list(options), "format_func": options.get}
    return _control(st.selectbox, label, name, choice(name, options, default), **shown, **more)


def select_or_all(label: str, name: str, options: Mapping[str, str], default: str | None = None) -> str | None:
    chosen = select(label, name, {ALL: "All", **options}, default)
    return None if chosen == ALL else chosen


def tabs(name: str, options: Mapping[str, str], label: str = "") -> str:
    shown = {"options": list(options), "format_func": options.get, "required": True}
    hidden = "visible" if label else "collapsed"
    return _control(st.segmented_control, label or name, name, choice(name, options), label_visibility=hidden, **shown)


def several(label: str, name: str, options: Mapping[str, str]) -> list[str]:
    value = [key for key in dict.fromkeys(st.query_params.get(name, "").split(",")) if key in options]
    shown = {"options": list(options), "format_func": options.get, "placeholder": "All"}
    return _control(st.multiselect, label, name, value, ",".join, **shown)


def switch(label: str, name: str, **more: Any) -> bool:
    return _control(st.toggle, label, name, name in st.query_params, lambda on: "1" * on, **more)


def slider(label: str, name: str, low: int, high: int, default: int, **more: Any) -> int:
    value = min(max(_asked(name, int, default), low), high)
    return _control(st.slider, label, name, value, min_value=low, max_value=high, **more)


def number(label: str, name: str, low: int, high: int, default: int | None, **more: Any) -> Any:
    """A whole number. With a default of None the box may be left empty."""
    asked = _asked(name, int, default)
    value = None if asked is None else min(max(asked, low), high)
    empty = {"value": None, "placeholder": "Any"} if default is None else {}
    return _control(st.number_input, label, name, value, lambda n: n, min_value=low, max_value=high, **empty, **more)


def period(label: str, name: str, first: date, last: date) -> tuple[date, date]:
    def read(text: str) -> tuple[date, date]:
        start, end = sorted(min(max(date.fromisoformat(day), first), last) for day in text.split("_"))
        return start, end

    if first == last:
        return first, last
    bounds = {"min_value": first, "max_value": last, "format": "D MMM YYYY"}
    value = _asked(name, read, (first, last))
    return _control(st.slider, label, name, value, lambda days: f"{days[0]}_{days[1]}", **bounds)


def place(name: str, default: tuple[float, float]) -> tuple[float, float]:
    """A spot on the pitch, written as `x_y`."""

    def read(text: str) -> tuple[float, float]:
        x, y = map(float, text.split("_"))
        return (x, y) if 0 <= x <= pitch.LENGTH and 0 <= y <= pitch.WIDTH else default

    return _asked(name, read, default)
