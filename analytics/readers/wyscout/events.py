"""Wyscout's events, converted a whole file at a time."""

import numpy as np
import polars as pl

from analytics.errors import TouchlineError
from analytics.football import pitch
from analytics.football.possessions import IS_ON_BALL, IS_PASS, changes
from analytics.football.schema import EVENTS, SHOOT_OUT, STOPPAGES, conform
from analytics.readers.markings import Markings, in_metres
from analytics.readers.wyscout.records import Event, Position

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "P": SHOOT_OUT}
LONGEST_PERIOD = 3 * 3600  # Seconds. A later time is not a time in seconds.

TYPES = {1: "duel", 2: "foul", 3: "pass", 4: "keeper_rush", 5: "out", 6: "offside", 7: "touch", 8: "pass", 9: "save"}
TYPES |= {10: "shot"}
SUBTYPES = {33: "shot", 35: "shot", 51: "whistle", 70: "carry", 71: "clearance"}
KINDS = {10: "aerial", 11: "take_on", 12: "tackle", 13: "loose_ball", 32: "cross", 80: "cross", 81: "hand"}
KINDS |= {82: "head", 83: "high", 84: "launch", 85: "simple", 86: "smart"}
RESTARTS = {30: "corner", 31: "free_kick", 32: "free_kick", 33: "free_kick", 34: "goal_kick", 35: "penalty"}
RESTARTS |= {36: "throw_in"}

# Tag 201 (opportunity) and the tags for where a shot went are hindsight, and are never read.
TAGS = {
    "goal": (101,),
    "own_goal": (102,),
    "assist": (301,),
    "left_foot": (401,),
    "right_foot": (402,),
    "head": (403,),
    "won": (703,),
    "high": (801,),
    "through": (901,),
    "interception": (1401,),
    "sent_off": (1701, 1703),
    "accurate": (1801,),
    "counter": (1901,),
}

# Wyscout's 0 to 100 at each line, as in mplsoccer's `wyscout_dims`.
MARKINGS = Markings((0, 6, 10, 16, 84, 90, 94, 100), (0, 19, 37, 44, 56, 63, 81, 100))


def convert_events(records: list[Event]) -> pl.DataFrame:
    events = (
        _columns(records)
        .filter(pl.col("period").is_not_null())
        .sort("match_id", "period", "seconds", "event_id")
        .unique(["match_id", "event_id"], keep="first", maintain_order=True)
        .with_columns(
            type=_lookup("sub", SUBTYPES).fill_null(_lookup("main", TYPES)).fill_null("other").cast(EVENTS["type"]),
            kind=_lookup("sub", KINDS).cast(EVENTS["kind"]),
            restart=_lookup("sub", RESTARTS).cast(EVENTS["restart"]),
        )
    )
    wrong_time = events.filter(~pl.col("seconds").is_between(-60, LONGEST_PERIOD))
    if wrong_time.height:
        event_id, seconds = wrong_time.select("event_id", "seconds").row(0)
        raise TouchlineError(f"event {event_id} has eventSec {seconds:g}, which is not seconds into a period")
    events = _in_metres(_without_placeholders(events)).with_columns(
        seconds=pl.col("seconds").clip(0).round(3),
        player_id=pl.when(pl.col("player_id") != 0).then("player_id"),
        body_part=pl.coalesce(
            pl.when(pl.col(part)).then(pl.lit(part, EVENTS["body_part"]))
            for part in ("head", "left_foot", "right_foot")
        ),
        success=_success(),
        goal=pl.col("goal") & (pl.col("type") != "save") & ~pl.col("own_goal"),  # The beaten keeper is tagged too.
        high=pl.col("high") | pl.col("kind").is_in(["high", "launch"]),
    )
    return conform(events, EVENTS)


def _columns(records: list[Event]) -> pl.DataFrame:
    nowhere = Position()
    starts = [e.positions[0] if e.positions else nowhere for e in records]
    ends = [e.positions[1] if len(e.positions) > 1 else nowhere for e in records]
    whole = {
        "match_id": [e.match_id for e in records],
        "event_id": [e.id for e in records],
        "team_id": [e.team_id for e in records],
        "player_id": [e.player_id for e in records],
        "main": [e.event_id for e in records],
        "sub": [e.sub_event_id for e in records],
        "period": [PERIODS.get(e.match_period) for e in records],
    }
    real = {
        "seconds": [e.event_sec for e in records],
        "x": [p.x for p in starts],
        "y": [p.y for p in starts],
        "end_x": [p.x for p in ends],
        "end_y": [p.y for p in ends],
    }
    tags = pl.Series([tag.id for e in records for tag in e.tags], dtype=pl.Int64, strict=False)
    owner = np.repeat(np.arange(len(records)), [len(e.tags) for e in records])
    flags = {name: np.zeros(len(records), bool) for name in TAGS}
    for name, codes in TAGS.items():
        flags[name][owner[tags.is_in(codes).fill_null(False).to_numpy()]] = True
    schema = dict.fromkeys(whole, pl.Int64) | dict.fromkeys(real, pl.Float64) | dict.fromkeys(flags, pl.Boolean)
    return pl.DataFrame(whole | real | flags, schema=schema, strict=False)


def _lookup(column: str, names: dict[int, str]) -> pl.Expr:
    return pl.col(column).replace_strict(names, default=None, return_dtype=pl.String)


def _without_placeholders(events: pl.DataFrame) -> pl.DataFrame:
    """(0, 0) and (100, 100) stand for "not recorded", except where a corner is taken."""

    def placeholder(x: pl.Expr, y: pl.Expr) -> pl.Expr:
        return (x == y) & x.is_in([0.0, 100.0])

    real_start = ~placeholder(pitch.X, pitch.Y) | pl.col("restart").eq_missing("corner")
    real_end = ~placeholder(pitch.END_X, pitch.END_Y) & (pl.col("type") != "shot")
    return events.with_columns(
        *(pl.when(real_start).then(name) for name in ("x", "y")),
        *(pl.when(real_end).then(name) for name in ("end_x", "end_y")),
    )


def _in_metres(events: pl.DataFrame) -> pl.DataFrame:
    goal_kick = pl.col("restart").eq_missing("goal_kick")
    return in_metres(events, MARKINGS).with_columns(
        x=pl.when(goal_kick).then(pitch.SIX_YARD_DEPTH).otherwise("x"),
        y=pl.when(goal_kick).then(pitch.MIDDLE).otherwise("y"),
    )


def _success() -> pl.Expr:
    """Goal kicks have no accuracy tag: one arrives if its team is the next to play the ball."""
    decisive = IS_ON_BALL | pl.col("type").is_in(STOPPAGES) | changes("match_id", "period")
    plays = pl.when(IS_ON_BALL & ~changes("match_id", "period")).then("team_id").otherwise(-1)
    next_to_play = pl.when(decisive).then(plays).shift(-1).backward_fill()
    return (
        pl.when(pl.col("restart").eq_missing("goal_kick"))
        .then(pl.col("team_id").eq_missing(next_to_play))
        .when(IS_PASS | (pl.col("type") == "carry"))
        .then("accurate")
        .when(pl.col("type") == "duel")
        .then("won")
    )
