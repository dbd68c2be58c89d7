"""Any list of shots or passes as a reel and as a clip list.

A match's kick-offs are stored with the dataset. Those for all matches, and the clips' margins, are kept in the URL.
"""

from contextlib import suppress
from typing import Annotated

import msgspec
import polars as pl
import streamlit as st

from analytics.errors import TouchlineError
from analytics.queries import clips
from analytics.queries.actions import match_labels
from analytics.queries.export import as_file
from analytics.store import videos
from pages.shell import data, view
from pages.shell.text import plain
from pages.widgets import display, video

LONGEST = 120  # Seconds before or after.
LONGEST_REEL = 500  # Clips.


class Timing(msgspec.Struct, omit_defaults=True):
    before: Annotated[int, msgspec.Meta(ge=0, le=LONGEST)] = 10
    after: Annotated[int, msgspec.Meta(ge=1, le=LONGEST)] = 5
    starts: dict[str, dict[int, Annotated[int, msgspec.Meta(ge=0, le=10**9)]]] = {}


def offer(frame: pl.DataFrame, name: str, as_one: bool = False) -> None:
    """Watch and Clip list. `name` is unique on its page, and `as_one` plays the rows as one move.

    `frame` has match_id, event_id, period, seconds and the columns of `with_names`.
    """
    watch(frame, name, as_one)
    if frame.height and st.button("Clip list", type="tertiary", icon=":material/movie:", key=f"clips_{name}"):
        _forget_typing(name)
        _ask_times(frame, name)


def watch(frame: pl.DataFrame, name: str, as_one: bool = False) -> None:
    """Watch alone, as for one shot or pass."""
    if frame.height and st.button("Watch", type="tertiary", icon=":material/play_circle:", key=f"watch_{name}"):
        _play(frame, as_one)


@st.dialog("Watch", width="large", on_dismiss="rerun")
def _play(frame: pl.DataFrame, as_one: bool) -> None:
    dataset, timing = data.dataset(), _timing()
    timed = frame.join(data.table("fixtures").filter(has_clock=False), on="match_id", how="anti", maintain_order="left")
    if timed.is_empty():
        st.info("This data has no clock, so nothing says where in a video to look.")
        return
    filmed = [match_id for match_id, footage in videos.read(dataset.folder).items() if footage.videos]
    listed = clips.reel(dataset, timed, as_one)
    reel = listed.filter(pl.col("match_id").is_in(filmed))
    matches, last_period = match_labels(timed.unique("match_id")), max([2, *timed["period"].unique()])
    with st.container(key="reel"):
        if reel.height:
            start, end = pl.col("first") - timing.before, pl.col("last") + timing.after
            video.reel(dataset.name, reel.head(LONGEST_REEL).with_columns(start=start, end=end), last_period)
        else:
            st.write("No video is attached yet. Attach one and mark its kick-offs, and every list of that match plays.")
        if 0 < reel.height < listed.height:
            st.caption(f"{reel.height:,} of the {listed.height:,} are in matches that have a video.")
        if reel.height > LONGEST_REEL:
            st.caption(f"The reel has the first {LONGEST_REEL}.")
    with st.expander("Videos and clip length", expanded=reel.is_empty()):
        match_id = next(iter(matches))
        if len(matches) > 1:
            match_id = st.selectbox("Video of", list(matches), format_func=matches.__getitem__, key="reel_match")
        video.attach(dataset.name, match_id, last_period)
        _margins(timing, "reel")


@st.dialog("Clip list", on_dismiss="rerun")  # The page's links then carry the new times.
def _ask_times(frame: pl.DataFrame, name: str) -> None:
    timing, dataset = _timing(), data.dataset()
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
        typed = {period: _kick_off(timing, match_id, period, f"video_{name}_{period}") for period in periods}
    _margins(timing, name)
    st.caption("Times are as the video player shows them, such as 1:02:30. Or mark them on the video, under Watch.")

    def listed() -> pl.DataFrame:
        return clips.clip_list(dataset, frame, timing.starts | {match_id: _read(typed)}, timing.before, timing.after)

    several = several or len(videos.of_match(dataset.folder, match_id).videos) > 1
    write, suffix = (clips.sportscode_archive, "zip") if several else (clips.sportscode, "xml")
    with st.container(horizontal=True):
        display.download("CSV", lambda: as_file(listed(), ".csv", dataset), f"{name}-clips.csv")
        display.download(
            "Sportscode XML" + (", one a video" if several else ""),
            lambda: write(listed(), dataset.manifest.source),
            f"{name}-clips.{suffix}",
        )
    # The buttons stay, so that a time can be mended and the file asked for in one go. With a bad time they refuse.
    try:
        listed()
    except TouchlineError as problem:
        st.warning(plain(problem))


def _timing() -> Timing:
    try:
        return msgspec.json.decode(st.query_params.get("video", "{}"), type=Timing)
    except msgspec.DecodeError:
        return Timing()


def _keep(**changes: object) -> None:
    view.go(video=msgspec.json.encode(msgspec.structs.replace(_timing(), **changes)).decode())


def _margins(timing: Timing, name: str) -> None:
    with st.grid(2, min_column_width=140):
        for side, least in (("before", 0), ("after", 1)):
            _margin(timing, side, least, f"video_{name}_{side}")


def _margin(timing: Timing, side: str, least: int, key: str) -> None:
    st.session_state.setdefault(key, getattr(timing, side))
    st.number_input(
        f"Seconds {side}", least, LONGEST, key=key, on_change=lambda: _keep(**{side: st.session_state[key]})
    )


def _read(typed: dict[int, str]) -> dict[int, int]:
    return {period: clips.read_time(text, period) for period, text in typed.items() if text.strip()}


def _forget_typing(name: str) -> None:
    """The boxes then show the times that are kept for the match."""
    for period in clips.PERIODS:
        st.session_state.pop(f"video_{name}_{period}", None)


def _kick_off(timing: Timing, match_id: str, period: int, key: str) -> str:
    """A box for when a period starts, and its text. What cannot be read stays in the box, and is not kept."""

    folder = data.dataset().folder

    def keep() -> None:
        starts = _timing().starts
        others = {other: start for other, start in starts.get(match_id, {}).items() if other != period}
        with suppress(TouchlineError):
            given = _read({period: st.session_state[key]})
            if match_id == clips.EVERY_MATCH:
                _keep(starts=starts | {match_id: others | given})
            else:
                videos.mark(folder, match_id, period, given.get(period))
                if period in starts.get(match_id, {}):  # A link may bring a match's times too.
                    _keep(starts=starts | {match_id: others})
            st.session_state[key] = clips.write_time(given[period]) if given else ""

    own = {**timing.starts.get(match_id, {}), **videos.of_match(folder, match_id).kick_offs}
    shared = timing.starts.get(clips.EVERY_MATCH, {})
    st.session_state.setdefault(key, clips.write_time(own[period]) if period in own else "")
    otherwise = clips.write_time(shared.get(period, 0)) if period in shared or period == 1 else "With no interval"
    return st.text_input(f"{clips.PERIODS[period]} starts at", key=key, placeholder=otherwise, on_change=keep)
