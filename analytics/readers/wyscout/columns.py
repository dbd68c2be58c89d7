"""Wyscout's event records laid out as columns, in its own codes and units."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from analytics.football.schema import SHOOT_OUT
from analytics.readers.wyscout.records import Event, Position
from analytics.readers.wyscout.shots import ZONES

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "P": SHOOT_OUT}
NOWHERE = Position()

# Tag 201 (opportunity) is hindsight, and is never read.
TAGS = {
    "goal": (101,),
    "own_goal": (102,),
    "assist": (301,),
    "left_foot": (401,),
    "right_foot": (402,),
    "head": (403,),
    "dribble": (503, 504),  # A take-on to the left or the right.
    "won": (703,),
    "high": (801,),
    "through": (901,),
    "missed_ball": (1302,),
    "interception": (1401,),
    "sent_off": (1701, 1703),
    "red": (1701,),
    "yellow": (1702,),
    "second_yellow": (1703,),
    "accurate": (1801,),
    "counter": (1901,),
    "error": (2001,),  # A dangerous ball lost.
    "blocked": (2101,),
}


def as_columns(batches: Iterable[list[Event]]) -> pl.DataFrame:
    parts = [_batch(records) for records in batches] or [_batch([])]
    events, tags = (pl.concat(frames, rechunk=True) for frames in zip(*parts, strict=True))
    owner = np.repeat(np.arange(events.height), events["tags"].to_numpy())

    def flag(name: str) -> pl.Series:
        tagged = np.zeros(events.height, bool)
        tagged[owner[tags["tag"].is_in(TAGS[name]).arg_true().to_numpy()]] = True
        return pl.Series(name, tagged)

    zoned = tags["tag"].is_in(list(ZONES)).arg_true()
    zone = np.zeros(events.height, np.int16)
    zone[owner[zoned.to_numpy()]] = tags["tag"].gather(zoned).to_numpy()
    return events.drop("tags").with_columns(*map(flag, TAGS), zone=zone)


def _batch(records: list[Event]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The events, each with its number of tags, and all their tags in a row."""
    starts = [e.positions[0] if e.positions else NOWHERE for e in records]
    ends = [e.positions[1] if len(e.positions) > 1 else NOWHERE for e in records]
    whole: dict[str, Sequence[object]] = {
        "match_id": [e.match_id for e in records],
        "event_id": [e.id for e in records],
        "team_id": [e.team_id for e in records],
        "player_id": [e.player_id for e in records],
        "main": [e.event_id for e in records],
        "sub": [e.sub_event_id or None for e in records],
        "period": [PERIODS.get(e.match_period) for e in records],
        "tags": [len(e.tags) for e in records],
    }
    real: dict[str, Sequence[object]] = {
        "seconds": [e.event_sec for e in records],
        "x": [p.x for p in starts],
        "y": [p.y for p in starts],
        "end_x": [p.x for p in ends],
        "end_y": [p.y for p in ends],
    }
    columns = [pl.Series(name, values, pl.Int64, strict=False) for name, values in whole.items()]
    columns += [pl.Series(name, values, pl.Float64) for name, values in real.items()]
    tags = pl.Series("tag", [tag.id for e in records for tag in e.tags], pl.Int64, strict=False)
    return pl.DataFrame(columns), tags.to_frame()
