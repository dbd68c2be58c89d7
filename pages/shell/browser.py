"""What the pages need from the browser and Streamlit does not give, as components whose code is in `scripts/`."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st
from starlette.routing import Route

SCRIPTS = Path(__file__).with_name("scripts")
NARROW_BELOW = 640  # Pixels across the window. The styles in `scripts/` use the same figure.


@cache
def component(name: str) -> Callable[..., Any]:
    """The component made of `name`.js, with `name`.css and `name`.html if it has them.

    A long script comes in parts, as `name`.part.js, which are joined into one module.
    """
    parts: dict[str, Any] = defaultdict(str)
    for file in sorted(SCRIPTS.glob(f"{name}.*")):
        parts[file.suffix[1:]] += file.read_text("utf-8")
    return st.components.v2.component(f"touchline_{name}", **parts)


def tell(name: str, **order: object) -> None:
    """Have a component's script do something, once. It takes no room on the page."""
    ticket = uuid4().hex
    with st.container(key=f"unseen_{ticket}"):
        component(name)(data=order | {"ticket": ticket})


def routes(path: str, endpoint: Callable[..., Any], method: str) -> list[Route]:
    """An address that the scripts ask for relative to the page, which may lie under `server.baseUrlPath`."""
    return [Route(f"{base}/{path}", endpoint, methods=[method]) for base in ("", "/{base:path}")]


def start() -> None:
    """Every run calls this before it draws the page."""
    phone = "Mobi" in st.context.headers.get("User-Agent", "")  # A first guess, which the browser corrects.
    st.session_state["narrow"] = st.session_state.get("browser", {}).get("narrow", phone)
    with st.container(key="unseen_scripts"):
        component("page")(
            key="browser",
            data={"narrow": narrow(), "narrowBelow": NARROW_BELOW},
            default={"narrow": phone},
            on_narrow_change=lambda: None,
            on_point_change=_point_clicked,
        )
        component("downloads")()


def narrow() -> bool:
    """Whether the window is as narrow as a phone's."""
    return st.session_state["narrow"]


def on_point(chart: str, call: Callable[[str], None]) -> None:
    """A click or tap on a marker of that chart calls this with the marker's id."""
    st.session_state.setdefault("point_handlers", {})[chart] = call


def _point_clicked() -> None:
    point = st.session_state["browser"].get("point")
    if point and (call := st.session_state.get("point_handlers", {}).get(point["chart"])):
        call(point["id"])
