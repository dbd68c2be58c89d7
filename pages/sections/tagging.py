"""The tagging pitch, and the addresses by which its script saves each event without the page's help."""

from collections.abc import Callable
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from analytics.football.match_clock import start_minutes
from analytics.store import tags
from analytics.store.tags import Tag, TaggedMatch, TagId
from pages.shell import browser, endpoints
lazy from analytics.tagging.chances import explained_shots, rough_xg
lazy from analytics.tagging.table import event_table


class _Changes(msgspec.Struct):
    match: str
    tags: dict[TagId, Tag | None]


def pitch(match: TaggedMatch, on_finish: Callable[[], None]) -> None:
    details = match.details
    shown: dict[str, Any] = {
        "id": match.id,
        "details": msgspec.to_builtins(details),
        "tags": msgspec.to_builtins(match.tags),
        "startMinutes": list(start_minutes(details.half_minutes).values()),
        "longestPeriod": tags.LONGEST_PERIOD,
        "rough": rough_xg(),
    }
    browser.component("tag")(key="tagger", data=shown, on_finish_change=on_finish)


async def _save(request: Request) -> Response:
    """Answers with all the match's tags, those of other browsers too."""
    return await endpoints.write(request, _Changes, lambda changes: tags.save(changes.match, changes.tags))


async def _chances(request: Request) -> Response:
    match_id = request.query_params.get("match", "")
    return await endpoints.answer(request, lambda: explained_shots(tags.read(match_id)))


async def _table(request: Request) -> Response:
    match_id = request.query_params.get("match", "")
    return await endpoints.answer(request, lambda: event_table(tags.read(match_id)))


ROUTES = [
    *browser.routes("api/tags", _save, "POST"),
    *browser.routes("api/tags/chances", _chances, "GET"),
    *browser.routes("api/tags/table", _table, "GET"),
]
