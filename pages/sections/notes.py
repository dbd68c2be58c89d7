"""A shortlist's notes, saved as they are typed.

`st.text_area` hands its text over only when the cursor leaves it, and only if the box is still on the page then.
"""

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from analytics.store import shortlists
from analytics.store.dataset import open_dataset
from analytics.store.shortlists import Pick
from pages.shell import browser, data, endpoints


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
    return await endpoints.write(request, _Edit, _store)


ROUTES = browser.routes("api/notes", _save, "POST")
