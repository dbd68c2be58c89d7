"""Any list of shots or passes as a clip list. How the videos are timed is said once, and kept in the URL."""

from typing import Annotated

import msgspec
import polars as pl
import streamlit as st

from analytics.export import as_file
from analytics.tables import clips
from analytics.tables.actions import match_labels
from pages.widgets import data, display, view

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
        match_id = st.selectbox("Video of", list(whose), format_func=whose.__getitem__, key=f"video_of_{name}")
    with st.grid(2, min_column_width=140):
        for period in range(1, max([2, *frame["period"].unique()]) + 1):
            _kick_off(video, match_id, period, f"video_{name}_{period}")
    with st.grid(2, min_column_width=140):
        for side, least in (("before", 0), ("after", 1)):
            _margin(video, side, least, f"video_{name}_{side}")
    st.caption("Times are as the video player shows them, such as 1:02:30. They stay with you from page to page.")

    def listed() -> pl.DataFrame:
        return clips.clip_list(dataset, frame, video.starts, video.before, video.after)

    write, suffix = (clips.sportscode_archive, "zip") if several else (clips.sportscode, "xml")
    with st.container(horizontal=True):
        display.download("CSV", lambda: as_file(listed(), ".csv", dataset), f"{name}-clips.csv")
        display.download(
            "Sportscode XML" + ", one a match" * several,
            lambda: write(listed(), dataset.manifest.source),
            f"{name}-clips.{suffix}",
        )


def _video() -> Video:
    try:
        return msgspec.json.decode(st.query_params.get("video", "{}"), type=Video)
    except msgspec.DecodeError:
        return Video()


def _keep(video: Video, **changes: object) -> None:
    view.go(video=msgspec.json.encode(msgspec.structs.replace(video, **changes)).decode())


def _margin(video: Video, side: str, least: int, key: str) -> None:
    st.session_state[key] = getattr(video, side)
    st.number_input(
        f"Seconds {side}", least, LONGEST, key=key, on_change=lambda: _keep(video, **{side: st.session_state[key]})
    )


def _kick_off(video: Video, match_id: str, period: int, key: str) -> None:
    own, shared = video.starts.get(match_id, {}), video.starts.get(clips.EVERY_MATCH, {})

    def typed() -> None:
        text, others = st.session_state[key], {other: start for other, start in own.items() if other != period}
        try:
            given = {period: clips.read_time(text)} if text.strip() else {}
        except ValueError:
            st.toast("Write the time as minutes and seconds, such as 47:30, or with hours, such as 1:02:30.")
        else:
            _keep(video, starts=video.starts | {match_id: others | given})

    st.session_state[key] = clips.write_time(own[period]) if period in own else ""
    otherwise = clips.write_time(shared.get(period, 0)) if period in shared or period == 1 else "With no interval"
    st.text_input(f"{clips.PERIODS[period]} starts at", key=key, placeholder=otherwise, on_change=typed)
