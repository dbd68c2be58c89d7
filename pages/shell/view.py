"""Controls whose state lives in the URL, so that Back works and a link reopens the view.

Each shows the URL's value if that is still on offer and its default otherwise, and writes ids, never labels.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any
from urllib.parse import unquote, urlencode

import streamlit as st

from analytics.football import pitch
from analytics.queries.search import unaccented
from pages.shell import browser, data

FOLLOWING = ("dataset", "competition", "team", "method", "list", "video")  # These go with the user from page to page.
FIRST_PAGE = "overview"  # Its address is the server's own.
ALL = "all"
LARGEST = 1e5
TYPED_FROM = 10  # In a longer list than this, people type to find an option.

# A choice makes those that were made within it meaningless.
_WHAT_IF = ("if_place", "if_body_part", "if_context", "if_player_id", "if_spot")
PASS_FILTERS = ("kind", "split", "origin", "destination", "in_match", "order")
_ZONE = ("on", "spot", "zone", "pass")
_ENDED_BY: dict[tuple[str, ...], tuple[str, ...]] = {
    ("player",): ("team",),
    ("dates",): ("competition",),
    ("match",): ("competition", "team"),
    ("shot",): ("competition", "team", "player", "match"),
    ("credited",): ("competition", "team", "match"),
    ("in_match",): ("competition", "player", "dates"),
    ("route",): ("competition", "team", "last", "before"),
    _WHAT_IF: ("competition", "team", "player", "match", "shot", "context", "body", "result"),
    ("actions", "of"): ("competition", "team", "player", "part", "role"),
    ("scored", "ninth"): ("competition", "team", "player", "part"),
    ("sort-metrics",): ("by", "as", "position"),
    ("if_spot",): ("if_context",),
    _ZONE: ("competition", "team", "player", "dates", "last", "before", "part", "measure", "grid"),
    ("pass",): ("method", "passes", "set_pieces", "behind", *PASS_FILTERS),
}
SUBJECTS = ("player", "match", "team", "competition", "method")  # The choices that name a download, in this order.


def assume(**values: str) -> None:
    """Take these in place of the URL's, such as the competition of the match that a link names.

    They reach the URL with the user's next change. Written at once, they would be a step that Back could never pass.
    """
    st.session_state["assumed"] = st.session_state.get("assumed", {}) | values


def _query() -> dict[str, str]:
    return st.query_params.to_dict() | st.session_state.get("assumed", {})


def asked(name: str) -> str:
    return _query().get(name, "")


def following(**more: object) -> dict[str, str]:
    """The query for a link to another page. A value of None leaves that name out."""
    kept = {name: value for name, value in _query().items() if name in FOLLOWING}
    return _written(kept | {"dataset": data.dataset().name} | more)


def _written(query: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in query.items() if value not in (None, "")}


def go(**changes: object) -> None:
    """Change the view, as one step in the browser's history."""
    stale = {name for names, causes in _ENDED_BY.items() if changes.keys() & set(causes) for name in names}
    kept = {name: value for name, value in _query().items() if name not in stale}
    query = {"dataset": data.dataset().name} | ({} if "dataset" in changes else kept) | changes
    st.query_params.from_dict(_written(query))
    st.session_state["just_changed"] = True


def open_page(page: str, **query: object) -> None:
    """Go to another page once this callback returns."""
    st.session_state["leaving_for"] = f"./{'' if page == FIRST_PAGE else page}?{urlencode(following(**query))}"


def link(label: str, page: str, /, **query: object) -> None:
    """`label` is Markdown, so names in it go through `plain`."""
    st.page_link(f"pages/{page}.py", label=f":primary[{label}]", query_params=following(**query))


def start() -> None:
    """Every run starts here."""
    st.session_state.pop("assumed", None)
    st.session_state["answering_change"] = st.session_state.pop("just_changed", False)
    st.session_state["chosen"] = {}
    st.session_state["subject"] = ""


def leave_if_asked() -> bool:
    """The browser changes the page itself. `st.switch_page` would first add the old path with the new query."""
    if address := st.session_state.pop("leaving_for", None):
        browser.tell("page", address=address)
    return bool(address)


def chosen() -> dict[str, str]:
    """In words, what each control drawn so far is set to, unless that is All or nothing."""
    return st.session_state["chosen"]


def about(*words: str) -> None:
    """Say what the view is about, where its controls do not."""
    st.session_state["subject"] = ", ".join(words)


def subject() -> str:
    """What the view is about, for the names and titles of its downloads."""
    return st.session_state["subject"] or ", ".join(chosen()[name] for name in SUBJECTS if name in chosen())


def _control[T](
    widget: Callable[..., Any], label: str, name: str, value: T, write: Callable[[T], object] = str, /, **options: Any
) -> T:
    key = f"view_{name}"
    typed = widget in (st.number_input, st.date_input)
    if typed and value is not None:
        chosen()[name] = f"{label} {write(value)}"
    # Setting a box wipes out what is being typed in it, as when the user has just come from the box before.
    in_step = key in st.session_state and st.session_state[key] == value
    if not (typed and in_step and st.session_state["answering_change"]):
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: go(**{name: write(st.session_state[key])}), **options)
    return value


def _asked[T](name: str, read: Callable[[str], T], default: T) -> T:
    try:
        return read(_query()[name])
    except KeyError, ValueError:
        return default


def choice(name: str, options: Mapping[str, str], default: str | None = None) -> str:
    return asked(name) if asked(name) and asked(name) in options else default or next(iter(options))


def select(label: str, name: str, options: Mapping[str, str], default: str | None = None, **more: Any) -> str:
    """`options` maps ids to labels. The default is the first."""
    value = choice(name, options, default)
    if value != ALL:
        chosen()[name] = options[value]
    if len(options) > TYPED_FROM:
        options = _typable(tuple(options.items())) | {value: options[value]}
    return _control(st.selectbox, label, name, value, options=list(options), format_func=options.get, **more)


@lru_cache(maxsize=32)
def _typable(labels: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Streamlit matches what is typed against the labels as they are, accents and all."""
    options = dict(labels)
    return options | {key: f"{options[key]} ({words})" for key, words in unaccented(options).items()}


def select_or_all(label: str, name: str, options: Mapping[str, str], default: str | None = None) -> str | None:
    value = select(label, name, {ALL: "All", **options}, default)
    return None if value == ALL else value


def tabs(name: str, options: Mapping[str, str], label: str = "", default: str | None = None) -> str:
    shown = {"options": list(options), "format_func": options.get, "required": True}
    hidden = "visible" if label else "collapsed"
    value = choice(name, options, default)
    return _control(st.segmented_control, label or name, name, value, label_visibility=hidden, **shown)


def ids(name: str) -> list[str]:
    """A list that `joined` wrote."""
    return [unquote(key) for key in dict.fromkeys(asked(name).split(",")) if key]


def joined(keys: Iterable[str]) -> str:
    return ",".join(key.replace("%", "%25").replace(",", "%2C") for key in keys)


def several(
    label: str, name: str, options: Mapping[str, str], default: Iterable[str] = (), placeholder: str = "All"
) -> list[str]:
    """With none chosen, it is the default."""
    value = [key for key in ids(name) if key in options]
    if value:
        chosen()[name] = ", ".join(options[key] for key in value)
    shown = {"options": list(options), "format_func": options.get, "placeholder": placeholder}
    return _control(st.multiselect, label, name, value or list(default), joined, select_all=False, **shown)


def switch(label: str, name: str, **more: Any) -> bool:
    if name in st.query_params:
        chosen()[name] = label
    return _control(st.toggle, label, name, name in st.query_params, lambda on: "1" if on else "", **more)


def slider(label: str, name: str, low: int, high: int, default: int, **more: Any) -> int:
    value = min(max(_asked(name, int, default), low), high)
    return _control(st.slider, label, name, value, min_value=low, max_value=high, **more)


def number(label: str, name: str, low: int, high: int, default: int | None, **more: Any) -> Any:
    """A whole number. With a default of None the box may be left empty."""
    given = _asked(name, int, default)
    value = None if given is None else min(max(given, low), high)
    empty = {"value": None, "placeholder": "Any"} if default is None else {}
    return _control(st.number_input, label, name, value, lambda n: n, min_value=low, max_value=high, **empty, **more)


def amount(label: str, name: str, low: float = 0.0, **more: Any) -> float | None:
    """Any number from `low` up, or an empty box."""
    given = _asked(name, float, low - 1)
    shown = {"value": None, "placeholder": "Any", "min_value": low, "max_value": LARGEST, "format": "%g"}
    value = given if low <= given <= LARGEST else None
    return _control(st.number_input, label, name, value, lambda n: n if n is None else f"{n:g}", **shown, **more)


def day(label: str, name: str, first: date, last: date, **more: Any) -> date | None:
    """A date, or an empty box."""
    given = _asked(name, date.fromisoformat, None)
    value = given and min(max(given, first), last)
    return _control(
        st.date_input, label, name, value, lambda day: day, value=None, min_value=first, max_value=last, **more
    )


def asked_period(name: str, first: date, last: date) -> tuple[date, date]:
    def read(text: str) -> tuple[date, date]:
        start, end = sorted(min(max(date.fromisoformat(day), first), last) for day in text.split("_"))
        return start, end

    return _asked(name, read, (first, last))


def period(label: str, name: str, first: date, last: date) -> tuple[date, date]:
    if first == last:
        return first, last
    bounds = {"min_value": first, "max_value": last, "format": "D MMM YYYY"}
    value = asked_period(name, first, last)
    return _control(st.slider, label, name, value, lambda days: f"{days[0]}_{days[1]}", **bounds)


def place(name: str, default: tuple[float, float]) -> tuple[float, float]:
    """A spot on the pitch, written as `x_y`."""

    def read(text: str) -> tuple[float, float]:
        x, y = map(float, text.split("_"))
        return (x, y) if 0 <= x <= pitch.LENGTH and 0 <= y <= pitch.WIDTH else default

    return _asked(name, read, default)
