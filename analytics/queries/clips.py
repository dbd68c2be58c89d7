"""Shots and passes as clips of their matches' videos."""

import io
import re
import zipfile
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
lazy from kloppy import domain
lazy from kloppy import sportscode as kloppy_sportscode

from analytics.errors import TouchlineError
from analytics.football.appearances import period_lengths
from analytics.football.match_clock import start_minutes
from analytics.metrics.labels import LABELS
from analytics.queries.actions import CLOCK
from analytics.queries.scope import of_matches
from analytics.store import videos
from analytics.store.dataset import Dataset
from analytics.store.videos import Footage

PERIODS = {1: "First half", 2: "Second half", 3: "Extra time", 4: "Extra time, second half"}
EVERY_MATCH = "all"
SLACK = 120  # Seconds by which the data's clock and a video's may disagree over a period.
Starts = Mapping[str, Mapping[int, float]]  # A match, or EVERY_MATCH → period → seconds into the video.

_DESCRIBING = ("action", "how", "result", "chance", "pass_value")
_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"


def read_time(text: str, period: int) -> int:
    """The second at which a period starts, from `1:15` or `1:02:30`, or for a later period from minutes alone."""
    text = text.strip()
    if not re.fullmatch(r"\d{1,4}(:[0-5]\d){0,2}", text):
        raise TouchlineError(f"{PERIODS[period]}: “{text}” is not a time. Write it as 47:30, or with hours as 1:02:30.")
    parts = [int(part) for part in text.split(":")]
    if len(parts) > 1:
        return sum(part * 60**place for place, part in enumerate(reversed(parts)))
    if period == 1 and parts[0]:
        minutes, seconds = divmod(parts[0], 60)
        raise TouchlineError(
            f"{PERIODS[period]}: write {parts[0]}:00 for minutes, or {minutes}:{seconds:02} for seconds."
        )
    return 60 * parts[0]


def write_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def clip_list(dataset: Dataset, actions: pl.DataFrame, starts: Starts, before: int, after: int) -> pl.DataFrame:
    """One row an action, in the order of play. `start` and `end` are seconds into the `video` that shows it.

    A kick-off is the one stored with the dataset, or else the one in `starts`. It refuses times by which a period
    would begin before the one before it is over.
    """
    if "chance" not in actions.columns and "xg" in actions.columns:
        actions = actions.with_columns(chance="xg")
    events = of_matches(dataset, "game", actions["match_id"])
    actions = _with_halves(dataset, actions)
    halves = actions.select("match_id", "half_minutes").unique()
    kick_offs = _kick_offs(period_lengths(events), dict(halves.iter_rows()), starts, videos.read(dataset.folder))
    in_order = events.select("match_id", "event_id").with_row_index("order").collect()
    moment = pl.col("kick_off") + pl.col("seconds")
    return (
        actions.join(kick_offs, on=["match_id", "period"])
        .join(in_order, on=["match_id", "event_id"], how="left")
        .sort("date", "match_id", "period", "seconds", "order")
        .with_columns(clock=CLOCK, start=(moment - before).clip(0).round(1), end=(moment + after).round(1))
        .select(
            *("match", "date", "period", "clock", "start", "end"),
            pl.col("start").map_elements(write_time, pl.String).alias("video_time"),
            *("team", "player", *(name for name in _DESCRIBING if name in actions.columns), "match_id", "event_id"),
            "video",
        )
    )


def _with_halves(dataset: Dataset, actions: pl.DataFrame) -> pl.DataFrame:
    halves = of_matches(dataset, "calendar", actions["match_id"]).select("match_id", "half_minutes").collect()
    return actions.drop("half_minutes", strict=False).join(halves, on="match_id", maintain_order="left")


def _kick_offs(
    periods: pl.DataFrame, half_minutes: dict[str, int], starts: Starts, stored: Mapping[str, Footage]
) -> pl.DataFrame:
    """A period whose start is not given opens its own video, or else follows straight on from the one before."""
    lengths = {(match_id, period): length for match_id, period, length in periods.rows()}
    rows: list[tuple[str, int, str | None, float]] = []
    for match_id in periods["match_id"].unique():
        footage = stored.get(match_id, Footage())
        for_all = {} if footage.videos.keys() - {1} else starts.get(EVERY_MATCH, {})
        given = {**for_all, **starts.get(match_id, {}), **footage.kick_offs}
        start_minute = start_minutes(half_minutes[match_id])
        for period in PERIODS:
            if period == 1 or period in footage.videos:
                clock = played_until = 0.0
            kick_off, length = given.get(period, clock), lengths.get((match_id, period)) or 0
            if kick_off < played_until:
                raise TouchlineError(
                    f"{PERIODS[period]} cannot start at {write_time(kick_off)}: the period before it starts at "
                    f"{write_time(rows[-1][-1])}, and is still being played then."
                )
            video = footage.video_of(period)
            rows.append((match_id, period, video.name if video else None, kick_off))
            # Whoever marks a kick-off on the video sees it. That holds even if the stoppages were cut out.
            played_until = kick_off + (0 if video else max(length - SLACK, SLACK))
            # A table of shots stops at a half's last shot, or has none in it, but the half was played in full.
            scheduled = 60 * (start_minute[period + 1] - start_minute[period])
            clock = kick_off + max(scheduled, length)
    layout = {"match_id": pl.String, "period": pl.Int8, "video": pl.String, "kick_off": pl.Float64}
    return pl.DataFrame(rows, layout, orient="row")


def sportscode(clips: pl.DataFrame, source: str) -> bytes:
    """One video's clips as a Sportscode timeline: a row for each player, and the rest as labels."""
    video = domain.Period(id=1, start_timestamp=timedelta(0), end_timestamp=timedelta(0))
    labelled = [name for name in ("team", "player", "clock", *_DESCRIBING) if name in clips.columns]
    codes = [
        domain.Code(
            period=video,
            code_id=str(number),
            code=clip["player"],
            timestamp=timedelta(seconds=clip["start"]),
            end_timestamp=timedelta(seconds=clip["end"]),
            labels={
                LABELS[name].label: LABELS[name].text(clip[name]) if isinstance(clip[name], float) else clip[name]
                for name in labelled
                if clip[name] is not None
            }
            | ({"Data": source} if source else {}),
            ball_state=None,
            ball_owning_team=None,
            statistics=[],
        )
        for number, clip in enumerate(
            clips.with_columns(pl.col(pl.String).str.replace_all(_NOT_IN_XML, "")).iter_rows(named=True), 1
        )
    ]
    metadata = domain.Metadata(
        teams=[],
        periods=[video],
        pitch_dimensions=None,
        orientation=domain.Orientation.NOT_SET,
        flags=domain.DatasetFlag(0),
        provider=domain.Provider.OTHER,
        coordinate_system=None,
    )
    with TemporaryDirectory(prefix="touchline-") as folder:
        file = Path(folder, "timeline.xml")
        kloppy_sportscode.save(domain.CodeDataset(records=codes, metadata=metadata), str(file))
        return file.read_bytes()


def sportscode_archive(clips: pl.DataFrame, source: str) -> bytes:
    """A zip with a timeline for each video: one a match, or one a half."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, theirs in enumerate(clips.partition_by("match_id", "video"), 1):
            about = " ".join(str(word) for word in theirs.select("date", "match", "video").row(0) if word)
            name = re.sub(r"\W+", "-", f"{number:03} {about}")[:120]
            archive.writestr(f"{name}.xml", sportscode(theirs, source))
    return file.getvalue()


def reel(dataset: Dataset, actions: pl.DataFrame, as_one: bool = False) -> pl.DataFrame:
    """What the player shows of each action, in the list's order: its `title`, and its `first` and `last` second.

    With `as_one` the actions are a move, and make one clip from the first touch to the last.
    """
    actions = _with_halves(dataset, actions)
    what = [pl.col(name) for name in ("action", "result") if actions.schema.get(name) == pl.String]
    title = pl.concat_str(CLOCK, "player", *what, "match", separator=" · ", ignore_nulls=True)
    clips = actions.select("match_id", "period", title=title, first="seconds", last="seconds")
    if not as_one:
        return clips
    move = actions.select(pl.concat_str(CLOCK, "team", "match", separator=" · ", ignore_nulls=True).first())
    return clips.select(
        pl.first("match_id", "period"), title=pl.lit(move.item()), first=pl.min("first"), last=pl.max("last")
    )
