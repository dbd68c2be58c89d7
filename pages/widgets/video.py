"""A match's video in the page: attaching it, the player, and the address at which an attached file is served."""

import zlib
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import msgspec
import polars as pl
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from analytics import TouchlineError
from analytics.queries.clips import PERIODS
from analytics.store import videos
from analytics.store.videos import Footage, Period, Video
from analytics.store.workspace import dataset_folder
from pages.shell import access, browser
from pages.shell.text import plain

# No other site's page may show the file, and the browser takes it for a video whatever it holds.
_HEADERS = {"Cross-Origin-Resource-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}


class _Mark(msgspec.Struct):
    match: str
    period: Period
    seconds: float


def reel(dataset: str, clips: pl.DataFrame, last_period: int) -> None:
    """Play the rows of `clips.reel`, whose `start` and `end` are seconds from their period's kick-off."""
    shown = clips.select("match_id", "period", "title", "start", "end").to_dicts()
    _player(dataset, clips["match_id"].unique().to_list(), last_period, shown)


def whole(dataset: str, match_id: str, last_period: int) -> None:
    """The player by which a match is tagged. It lends its clock to the tagging pitch."""
    _player(dataset, [match_id], last_period, [])


def _player(dataset: str, match_ids: list[str], last_period: int, clips: list[dict[str, Any]]) -> None:
    def marked() -> None:
        mark = msgspec.convert(st.session_state["player"]["mark"], _Mark)
        videos.mark(folder, mark.match, mark.period, max(mark.seconds, 0))

    folder = dataset_folder(dataset)
    stored = videos.read(folder)
    matches = {match_id: _periods(dataset, match_id, stored[match_id], last_period) for match_id in match_ids}
    browser.component("video")(key="player", data={"matches": matches, "clips": clips}, on_mark_change=marked)


def _periods(dataset: str, match_id: str, footage: Footage, last_period: int) -> list[dict[str, Any]]:
    """What the script needs of each period that has a video. It never learns a folder of the server."""
    found = []
    for period in range(1, last_period + 1):
        if not (video := footage.video_of(period)):
            continue
        first = min(first for first, other in footage.videos.items() if other == video)
        # The last part makes the address change with the file, so that no browser plays the old one from its cache.
        query = {"dataset": dataset, "match": match_id, "period": first, "file": zlib.crc32(video.where.encode())}
        source = f"api/video?{urlencode(query)}" if video.kind == "path" else video.where
        about = {"period": period, "label": PERIODS[period], "kickOff": footage.kick_offs.get(period)}
        found.append(about | {"kind": video.kind, "source": source, "name": video.name})
    return found


def attach(dataset: str, match_id: str, last_period: int) -> None:
    """The match's videos, and the ways to attach one."""
    folder, local = dataset_folder(dataset), access.on_own_computer()
    footage = videos.of_match(folder, match_id)
    shows = {period: PERIODS[period] for period in range(1, 5)} | {1: "Whole match, or first half"}
    for first, video in sorted(footage.videos.items()):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"{shows[first]}: **{plain(video.name)}**", width="content")
            taking_off = (folder, match_id, first, None)
            st.button("Detach", f"detach_{first}", type="tertiary", on_click=videos.attach, args=taking_off)

    def typed() -> None:
        try:
            video = videos.located(st.session_state["video_place"], access.on_own_computer())
            videos.attach(folder, match_id, st.session_state["video_period"], video)
            st.session_state["video_place"] = ""
        except TouchlineError as error:
            st.session_state["video_refusal"] = str(error)

    def picked() -> None:
        name = str(st.session_state["video_file"]["picked"])
        videos.attach(folder, match_id, st.session_state["video_period"], Video("device", name))

    periods = range(1, last_period + 1)
    st.selectbox("The video shows", periods, format_func=shows.__getitem__, key="video_period", width=280)
    with (
        st.form("attach_video", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        label = "Its path on this computer, or its web address" if local else "Its web address"
        st.text_input(label, key="video_place", placeholder="~/Movies/match.mp4" if local else "https://")
        st.form_submit_button("Attach", on_click=typed)
    if refusal := st.session_state.pop("video_refusal", None):
        st.warning(plain(refusal))
    browser.component("video")(key="video_file", data={"picking": True}, on_picked_change=picked)


def _serve(request: Request) -> Response:
    """The asked range of an attached file, straight from its place on the disk. No request names a path."""
    asked = request.query_params
    try:
        footage = videos.of_match(dataset_folder(asked.get("dataset", "")), asked.get("match", ""))
    except TouchlineError as error:
        return access.refusal(request, error)
    video = {str(first): video for first, video in footage.videos.items()}.get(asked.get("period", ""))
    media_type = video and videos.MEDIA_TYPES.get(Path(video.where).suffix.lower())
    if not (video and media_type and video.kind == "path"):
        return PlainTextResponse("No file is attached to this match.", 404)
    try:
        Path(video.where).open("rb").close()
    except OSError as error:
        advice = "Connect its drive, or attach it again from where it is now."
        return PlainTextResponse(f"“{video.name}” cannot be opened: {error.strerror}. {advice}", 404)
    return FileResponse(video.where, media_type=media_type, headers=_HEADERS | {"Cache-Control": "private, no-cache"})


ROUTES = browser.routes("api/video", _serve, "GET")
