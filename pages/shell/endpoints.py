"""Answering the scripts' own requests, which go on whatever a page's script is doing."""

from collections.abc import Callable
from functools import partial

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from analytics import TouchlineError
from pages.shell import access

LONGEST_BODY = 4 * 2**20  # Bytes.


async def answer(request: Request, work: Callable[[], object]) -> Response:
    """What `work` returns, as JSON unless it is bytes."""
    try:
        result = await run_in_threadpool(work)
    except TouchlineError as error:
        return access.refusal(request, error)
    if isinstance(result, bytes):
        return Response(result, media_type="application/octet-stream", headers={"Cache-Control": "no-store"})
    return Response(msgspec.json.encode(result), media_type="application/json", headers={"Cache-Control": "no-store"})


async def write[T](request: Request, layout: type[T], store: Callable[[T], object]) -> Response:
    """Call `store` with the request's JSON, unless another site's page has sent it."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return PlainTextResponse("Only Touchline's own pages may write here.", 403)
    # Over plain HTTP a browser does not name the site. But it lets no other site send this type.
    if request.headers.get("Content-Type") != "application/json":
        return PlainTextResponse("It must come as JSON.", 415)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_BODY:
            return PlainTextResponse("It is too long.", 413)
    try:
        given = msgspec.json.decode(body, type=layout)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return PlainTextResponse(f"It cannot be read: {error}.", 400)
    return await answer(request, partial(store, given))
