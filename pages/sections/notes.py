"""A shortlist's notes, saved as they are typed.

`st.text_area` hands its text over only when the cursor leaves it, and only if the box is still on the page then.
"""

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from analytics import TouchlineError
from analytics.store import shortlists
from analytics.store.dataset import open_dataset
from analytics.store.shortlists import Pick
from pages.shell import access, browser, data


class _Edit(msgspec.Struct):
    dataset: str
    list_id: str
    player_id: str
    player: str
    team: str | None
    text: str
    replacing: str


def box(list_id: str, player_id: str, pick: Pick) -> None:
    whose = {"dataset": data.dataset().name, "list_id": list_id, "player_id": player_id}
    shown = {"whose": whose, "player": pick.player, "team": pick.team, "text": pick.note}
    browser.component("note")(key=f"note_{hash(tuple(whose.values()))}", data=shown)


def _store(edit: _Edit) -> str:
    dataset, pick = open_dataset(edit.dataset), Pick(edit.player, edit.team, edit.text)
    return shortlists.write_note(dataset, edit.list_id, edit.player_id, pick, edit.replacing)


async def _save(request: Request) -> Response:
    """Answers with the note as it is now stored."""
    if request.headers.get("Content-Type") != "application/json":  # Browsers let no other site send this type.
        return PlainTextResponse("A note must come as JSON.", 415)
    try:
        edit = msgspec.json.decode(await request.body(), type=_Edit)
        return JSONResponse(await run_in_threadpool(_store, edit))
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return PlainTextResponse(f"The note cannot be read: {error}.", 400)
    except TouchlineError as error:
        return access.refusal(request, error)


ROUTES = browser.routes("api/notes", _save, "POST")
