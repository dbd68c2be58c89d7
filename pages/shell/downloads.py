"""Downloads that equal the screen.

`st.download_button` serves what the page held before the click, and so misses whatever was typed without Enter. Here
a click runs the page again. That run offers the file, and the browser fetches it.
"""

import logging
import re
import secrets
import threading
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import streamlit as st
from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from analytics import TouchlineError
from pages.shell import access, browser, data, view

LONGEST_NAME = 100  # Letters of a file's name.

_offered: TTLCache[str, Callable[[], bytes]] = TTLCache(maxsize=256, ttl=300)
_offering = threading.Lock()


def file_name(file: str, subject: str) -> str:
    """As `Arsenal-England-2017-18-shots.csv`."""
    simulated = "simulated " if data.dataset().manifest.simulated else ""
    path = PurePath(file)
    words = f"{simulated}{subject[:LONGEST_NAME]} {path.stem}"
    return re.sub(r"\W+", "-", words).strip("-") + path.suffix


def button(label: str, content: Callable[[], bytes], file: str, subject: str | None = None, **look: Any) -> None:
    """`content` runs outside the page's script. The file's name begins with `subject`, or else the view's."""
    if _clicked(label, file, **look):
        ticket = secrets.token_urlsafe()
        with _offering:
            _offered[ticket] = content
        name = file_name(file, view.subject() if subject is None else subject)
        browser.tell("downloads", address=f"api/files/{ticket}", file=name)


def picture_button(chart: str, title: str) -> None:
    """The browser makes this PNG itself, from the chart as it stands."""
    file = f"{chart}.png"
    if _clicked("PNG", file):
        source = data.dataset().manifest.source
        browser.tell("downloads", chart=chart, title=title, source=source, file=file_name(file, view.subject()))


def _clicked(label: str, file: str, **look: Any) -> bool:
    usual: dict[str, Any] = {"type": "tertiary", "icon": ":material/download:"}
    return st.button(label, key=f"download_{file}", **usual | look)


def _serve(request: Request) -> Response:
    with _offering:
        content = _offered.pop(request.path_params["ticket"], None)
    if content is None:
        return PlainTextResponse("The offer has run out. Click again.", 410)
    try:
        return Response(content(), media_type="application/octet-stream", headers={"Cache-Control": "no-store"})
    except TouchlineError as error:
        return access.refusal(request, error)
    except Exception:
        logging.getLogger(__name__).exception("A download failed")
        return PlainTextResponse("It could not be made. Reload the page; the server's log has the details.", 500)


ROUTES = browser.routes("api/files/{ticket}", _serve, "GET")
