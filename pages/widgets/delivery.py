"""Sends a view to the browser whole.

Streamlit sends each element as it is made, and the browser lays out the whole page again for every few. That keeps
it busy, shows half-changed views, and on a small computer takes the core that the server needs to finish.
"""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE = 0.3  # Seconds. A slower view shows what it has so far, spinners included.
ELEMENTS = ("delta", "ref_hash")  # The second stands for an element that the browser has already.


def whole_views(app: ASGIApp) -> ASGIApp:
    """Middleware that holds elements back until any other message follows them, as one does when a script ends."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, _Outbox(send).put if scope["type"] == "websocket" else send)

    return serve


class _Outbox:
    def __init__(self, send: Send) -> None:
        self._send, self._in_turn = send, asyncio.Lock()
        self._held: deque[Message] = deque()
        self._keys: dict[tuple[int, ...], str] = {}  # Of the containers sent, by their place on the page.
        self._timer: asyncio.Task[None] | None = None

    async def put(self, message: Message) -> None:
        content = ForwardMsg.FromString(message.get("bytes") or b"")
        if content.delta.HasField("add_block"):
            self._clear_for(content)
        self._held.append(message)
        if content.WhichOneof("type") not in ELEMENTS:
            await self._release()
        elif self._timer is None:
            self._timer = asyncio.create_task(self._release_later())

    def _clear_for(self, container: ForwardMsg) -> None:
        """A container that takes another's place inherits its charts, which are drawn anew only to be dropped."""
        place, key = tuple(container.metadata.delta_path), container.delta.add_block.id
        if self._keys.get(place, key) != key:
            container.delta.new_element.empty.SetInParent()  # In place of the container, as `st.empty` would be.
            self._held.append({"type": "websocket.send", "bytes": container.SerializeToString()})
        self._keys[place] = key

    async def _release_later(self) -> None:
        await asyncio.sleep(PATIENCE)
        self._timer = None
        with suppress(OSError, RuntimeError):  # The browser has gone, which Streamlit finds out for itself.
            await self._release()

    async def _release(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        async with self._in_turn:
            while self._held:
                await self._send(self._held.popleft())
