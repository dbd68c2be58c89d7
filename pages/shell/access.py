"""Who gets in. Anyone but the user of the server's own computer needs the key, once in each browser."""

import hmac
import re
from urllib.parse import parse_qs

import streamlit as st
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from analytics import TouchlineError
from analytics.cli.server import KEY_FILE, access_key, is_private
from analytics.store.workspace import workspace

YEAR = 365 * 24 * 3600  # Seconds for which a browser remembers the key.
LONGEST_FORM = 4096  # Bytes.
HEALTH = "/_stcore/health"  # It says "ok" and no more, to whatever watches the server.
_FOLDERS = re.compile(r"""(?<![^\s"'“(\[=])(?:[A-Za-z]:\\|/)(?:[^\s/\\]+[/\\])+""")
_FORM = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Touchline</title>
<body style="font: 16px/1.5 system-ui, sans-serif; color: #17262F; max-width: 22rem; margin: 15vh auto; padding: 1rem">
<h1 style="color: #0B6A8F">Touchline</h1>
<form method="post" style="display: grid; gap: 0.6rem">
<label for="key">Enter the key. Whoever runs this dashboard has it, and this browser will remember it.</label>
<input id="key" name="key" type="password" required autofocus style="font: inherit; padding: 0.5rem">
<button style="font: inherit; padding: 0.5rem; border: 0; color: white; background: #0B6A8F">Open</button>
<p role="alert" style="color: #A8460B">{problem}</p>
</form></body></html>"""


def is_local(connection: HTTPConnection) -> bool:
    client = connection.client.host if connection.client else ""
    return is_private(st.get_option("server.address"), connection.headers, client)


def on_own_computer() -> bool:
    """Whether the page that is being drawn is for a local visitor. Streamlit gives no address for loopback."""
    return is_private(st.get_option("server.address"), st.context.headers, st.context.ip_address or "localhost")


def without_folders(text: str) -> str:
    """Each of the server's paths cut down to the file's name."""
    for folder in (workspace().resolve(), workspace().absolute()):  # Its name may have spaces, unlike `_FOLDERS`.
        text = text.replace(str(folder), "/server/workspace")
    return _FOLDERS.sub("", text)


def refusal(request: Request, error: TouchlineError) -> Response:
    return PlainTextResponse(str(error) if is_local(request) else without_folders(str(error)), 409)


class Gate:
    """Middleware that stands before everything: pages, files, uploads and the socket."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.key = access_key()
        # The cookie proves the key without holding it. Browsers share cookies between ports, so its name varies too.
        self.proof = hmac.new((self.key or "").encode(), b"proof", "sha256").hexdigest()
        self.cookie = "touchline-" + hmac.new(self.proof.encode(), b"name", "sha256").hexdigest()[:4]
        if self.key:
            print(f"Visitors from other computers need the key ({KEY_FILE} or TOUCHLINE_TOKEN): {self.key}", flush=True)
        else:
            print("TOUCHLINE_TOKEN is off: whoever reaches this server gets in.", flush=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp
        if scope["type"] == "lifespan" or self._admits(HTTPConnection(scope)):
            answer = self.app
        elif scope["type"] == "websocket":
            answer = WebSocketClose()
        else:
            answer = await self._ask(Request(scope, receive))
        await answer(scope, receive, send)

    def _admits(self, connection: HTTPConnection) -> bool:
        base = st.get_option("server.baseUrlPath").strip("/")
        if self.key is None or is_local(connection) or connection.scope["path"] == f"/{base}".rstrip("/") + HEALTH:
            return True
        return hmac.compare_digest(connection.cookies.get(self.cookie, "").encode(), self.proof.encode())

    async def _ask(self, request: Request) -> Response:
        given = await _typed_key(request) if request.method == "POST" else ""
        if not hmac.compare_digest(given.encode(), (self.key or "").encode()):
            form = _FORM.format(problem="That is not the key." if given else "")
            return HTMLResponse(form, 401, headers={"Cache-Control": "no-store"})
        # An address of the query alone leads back to the same page, whatever a proxy has made of the path.
        response = RedirectResponse(f"?{request.url.query}", 303)
        encrypted = "https" in (request.url.scheme, request.headers.get("X-Forwarded-Proto"))
        response.set_cookie(self.cookie, self.proof, max_age=YEAR, httponly=True, secure=encrypted, samesite="lax")
        return response


async def _typed_key(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_FORM:
            return ""
    return parse_qs(body.decode(errors="replace")).get("key", [""])[0].strip()
