"""Any list of shots or passes as a clip list. How the videos are timed is said once, and kept in the URL."""

from contextlib import suppress
from typing import Annotated

import msgspec
import polars as pl
import streamlit as st

from analytics.errors import TouchlineError
from analytics.queries import clips
from analytics.queries.actions import match_labels
from analytics.queries.export import as_file
from pages.shell import data, view
from pages.shell.text import plain
from pages.widgets import display

LONGEST = 120  # Seconds before or after.


class Video(msgspec.Struct, omit_defaults=True):
    before: Annotated[int, msgspec.Meta(ge=0, le=LONGEST)] = 10
    after: Annotated[int, msgspec.Meta(ge=1, le=LONGEST)] = 5
    starts: dict[str, dict[int, Annotated[int, msgspec.Meta(ge=0, le=10**9)]]] = {}


def offer(frame: pl.DataFrame, name: str) -> None:
    """`frame` has match_id, event_id, period, seconds and the columns of `with_names`. `name` is unique on its page."""
    if frame.height and st.button("Clip list", type="tertiary", icon=":material/movie:", key=f"clips_{name}"):
        _ask_times(frame, name)


@st.dialog("Clip list", on_dismiss="rerun")  # The page's links then carry the new times.
def _ask_times(frame: pl.DataFrame, name: str) -> None:
    video, dataset = _video(), data.dataset()
    matches = match_labels(frame.unique("match_id"))
    several = len(matches) > 1
    match_id = next(iter(matches))
    if several:
        whose = {clips.EVERY_MATCH: f"All {len(matches)} matches", **matches}
        match_id = st.selectbox(
            "Video of",
            list(whose),
            format_func=whose.__getitem__,
            key=f"video_of_{name}",
            on_change=lambda: _forget_typing(name),
        )
    with st.grid(2, min_column_width=140):
        periods = range(1, max([2, *frame["period"].unique()]) + 1)
        typed = {period: _kick_off(video, match_id, period, f"video_{name}_{period}") for period in periods}
    with st.grid(2, min_column_width=140):
        for side, least in (("before", 0), ("after", 1)):
            _margin(video, side, least, f"video_{name}_{side}")
    st.caption("Times are as the video player shows them, such as 1:02:30. They stay with you from page to page.")

    def listed() -> pl.DataFrame:
        return clips.clip_list(dataset, frame, video.starts | {match_id: _read(typed)}, video.before, video.after)

    write, suffix = (clips.sportscode_archive, "zip") if several else (clips.sportscode, "xml")
    with st.container(horizontal=True):
        display.download("CSV", lambda: as_file(listed(), ".csv", dataset), f"{name}-clips.csv")
        display.download(
            "Sportscode XML" + ", one a match" * several,
            lambda: write(listed(), dataset.manifest.source),
            f"{name}-clips.{suffix}",
        )
    # The buttons stay, so that a time can be mended and the file asked for in one go. With a bad time they refuse.
    try:
        listed()
    except TouchlineError as problem:
        st.warning(plain(problem))


def _video() -> Video:
    try:
        return msgspec.json.decode(st.query_params.get("video", "{}"), type=Video)
    except msgspec.DecodeError:
        return Video()


def _keep(**changes: object) -> None:
    view.go(video=msgspec.json.encode(msgspec.structs.replace(_video(), **changes)).decode())


def _margin(video: Video, side: str, least: int, key: str) -> None:
    st.session_state.setdefault(key, getattr(video, side))
    st.number_input(
        f"Seconds {side}", least, LONGEST, key=key, on_change=lambda: _keep(**{side: st.session_state[key]})
    )


def _read(typed: dict[int, str]) -> dict[int, int]:
    return {period: clips.read_time(text, period) for period, text in typed.items() if text.strip()}


def _forget_typing(name: str) -> None:
    """The boxes then show the times that are kept for the match."""
    for period in clips.PERIODS:
        st.session_state.pop(f"video_{name}_{period}", None)


def _kick_off(video: Video, match_id: str, period: int, key: str) -> str:
    """A box for when a period starts, and its text. What cannot be read stays in the box, and out of the URL."""

    def keep() -> None:
        starts = _video().starts
        others = {other: start for other, start in starts.get(match_id, {}).items() if other != period}
        with suppress(TouchlineError):
            given = _read({period: st.session_state[key]})
            _keep(starts=starts | {match_id: others | given})
            st.session_state[key] = clips.write_time(given[period]) if given else ""

    own, shared = video.starts.get(match_id, {}), video.starts.get(clips.EVERY_MATCH, {})
    st.session_state.setdefault(key, clips.write_time(own[period]) if period in own else "")
    otherwise = clips.write_time(shared.get(period, 0)) if period in shared or period == 1 else "With no interval"
    return st.text_input(f"{clips.PERIODS[period]} starts at", key=key, placeholder=otherwise, on_change=keep)
