"""Shots and passes as clips of their matches' videos."""

import io
import re
import zipfile
from collections.abc import Mapping
from datetime import timedelta

import polars as pl
lazy from kloppy import domain
lazy from kloppy.infra.serializers.code.sportscode import SportsCodeOutputs, SportsCodeSerializer

from analytics.errors import TouchlineError
from analytics.football.appearances import period_lengths
from analytics.football.match_clock import start_minutes
from analytics.metrics.labels import LABELS
from analytics.queries.actions import CLOCK
from analytics.queries.scope import of_matches
from analytics.store.dataset import Dataset

PERIODS = {1: "First half", 2: "Second half", 3: "Extra time", 4: "Extra time, second half"}
EVERY_MATCH = "all"
SLACK = 120  # Seconds by which the data's clock and a video's may disagree over a period.
Starts = Mapping[str, Mapping[int, int]]  # A match, or EVERY_MATCH → period → seconds into the video.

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
    """One row an action, in the order of play. `start` and `end` are seconds into its own match's video.

    It refuses `starts` by which a period would begin before the one before it is over.
    """
    if "chance" not in actions.columns and "xg" in actions.columns:
        actions = actions.with_columns(chance="xg")
    events = of_matches(dataset, "actions", actions["match_id"])
    halves = of_matches(dataset, "calendar", actions["match_id"]).select("match_id", "half_minutes").collect()
    kick_offs = _kick_offs(period_lengths(events), dict(halves.iter_rows()), starts)
    in_order = events.select("match_id", "event_id").with_row_index("order").collect()
    moment = pl.col("kick_off") + pl.col("seconds")
    return (
        actions.drop("half_minutes", strict=False)
        .join(halves, on="match_id")
        .join(kick_offs, on=["match_id", "period"])
        .join(in_order, on=["match_id", "event_id"])
        .sort("date", "match_id", "order")
        .with_columns(clock=CLOCK, start=(moment - before).clip(0).round(1), end=(moment + after).round(1))
        .select(
            *("match", "date", "period", "clock", "start", "end"),
            pl.col("start").map_elements(write_time, pl.String).alias("video_time"),
            *("team", "player", *(name for name in _DESCRIBING if name in actions.columns), "match_id", "event_id"),
        )
    )


def _kick_offs(periods: pl.DataFrame, half_minutes: dict[str, int], starts: Starts) -> pl.DataFrame:
    """A period whose start is not given follows straight on from the one before, as in a video with no interval."""
    lengths = {(match_id, period): length for match_id, period, length in periods.rows()}
    rows: list[tuple[str, int, float]] = []
    for match_id in periods["match_id"].unique():
        given, clock = {**starts.get(EVERY_MATCH, {}), **starts.get(match_id, {})}, 0.0
        played_until = 0.0
        start_minute = start_minutes(half_minutes[match_id])
        for period in PERIODS:
            kick_off, length = given.get(period, clock), lengths.get((match_id, period)) or 0
            if kick_off < played_until:
                raise TouchlineError(
                    f"{PERIODS[period]} cannot start at {write_time(kick_off)}: the period before it starts at "
                    f"{write_time(rows[-1][-1])}, and is still being played then."
                )
            rows.append((match_id, period, kick_off))
            played_until = kick_off + max(length - SLACK, SLACK)
            # A table of shots stops at a half's last shot, or has none in it, but the half was played in full.
            scheduled = 60 * (start_minute[period + 1] - start_minute[period])
            clock = kick_off + max(scheduled, length)
    return pl.DataFrame(rows, {"match_id": pl.String, "period": pl.Int8, "kick_off": pl.Float64}, orient="row")


def sportscode(clips: pl.DataFrame, source: str) -> bytes:
    """One match's clips as a Sportscode timeline: a row for each player, and the rest as labels."""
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
    file = io.BytesIO()
    SportsCodeSerializer().serialize(domain.CodeDataset(records=codes, metadata=metadata), SportsCodeOutputs(file))
    return file.getvalue()


def sportscode_archive(clips: pl.DataFrame, source: str) -> bytes:
    """A zip with a timeline for each match, because a timeline belongs to one video."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, theirs in enumerate(clips.partition_by("match_id"), 1):
            name = re.sub(r"\W+", "-", f"{number:03} {theirs['date'][0] or ''} {theirs['match'][0]}")[:120]
            archive.writestr(f"{name}.xml", sportscode(theirs, source))
    return file.getvalue()
