"""The freeze frames that kloppy keeps, turned into what the events table says of a shot's opponents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import polars as pl

from analytics.football import coverage, pitch
from analytics.football.schema import EVENTS, conform, schema
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.match import Match
from analytics.readers.markings import Markings, in_metres, linear
from analytics.readers.statsbomb.freeze_frames import with_defenders

METRES = linear((0, pitch.LENGTH), (pitch.WIDTH, 0))
FILLED = ("keeper_x", "keeper_y", "blockers", "nearest_defender", "keeper_cover", "defender_cover")
OPPONENTS = schema(
    event_id=pl.String, shot_x=pl.Float64, shot_y=pl.Float64, at_x=pl.Float64, at_y=pl.Float64, keeper=pl.Boolean
)


def with_freeze_frames(
    match: Match, shots: Iterable[Record], frames: Mapping[str, list[Record]], on: Markings
) -> Match:
    """`shots` are a feed's rows. `frames` has, by a row's `source`, each player's `team_id`, `x`, `y` and `keeper`."""
    seen = [
        (shot["event_id"], shot["x"], shot["y"], player["x"], player["y"], player["keeper"])
        for shot in shots
        for player in frames.get(shot["source"], ())
        if player["team_id"] != shot["team_id"]
    ]
    if not seen:
        return match
    was_turned = (pl.col("shot_x") - pitch.X).abs() > 1
    opponents = (
        in_metres(pl.DataFrame(seen, schema=OPPONENTS, orient="row"), on, ("shot_", "at_"))
        .join(match.events.filter(type="shot"), on="event_id", maintain_order="left")
        .select(
            "match_id",
            "event_id",
            "keeper",
            at_x=pitch.turned(pl.col("at_x"), pitch.LENGTH, was_turned),
            at_y=pitch.turned(pl.col("at_y"), pitch.WIDTH, was_turned),
        )
    )
    events = conform(with_defenders(match.events.drop(FILLED), opponents, METRES), EVENTS)
    recorded = coverage.declared([*match.fixtures["recorded"].item().split(), "freeze_frames"])
    return replace(match, events=events, fixtures=match.fixtures.with_columns(recorded=pl.lit(recorded)))
