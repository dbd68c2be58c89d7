"""Wyscout's events, converted a whole file at a time."""

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import IS_ON_BALL, IS_PASS, changes
from analytics.football.schema import CARD, EVENTS, KIND, STOPPAGES, conform
from analytics.readers.clock import NO_TIME, with_possible_times
from analytics.readers.direction import face_forward
from analytics.readers.markings import Markings, in_metres
from analytics.readers.report import joined
from analytics.readers.tally import REPEATED, Tally, with_distinct_ids
from analytics.readers.wyscout.shots import shot_details

TYPES = {1: "duel", 2: "foul", 3: "pass", 4: "keeper_rush", 5: "out", 6: "offside", 7: "touch", 8: "pass", 9: "save"}
TYPES |= {10: "shot"}
SUBTYPES = {33: "shot", 35: "shot", 51: "whistle", 70: "carry", 71: "clearance"}
KINDS = {10: "aerial", 11: "take_on", 12: "tackle", 13: "loose_ball", 32: "cross", 80: "cross", 81: "hand"}
KINDS |= {82: "head", 83: "high", 84: "launch", 85: "simple", 86: "smart"}
RESTARTS = {30: "corner", 31: "free_kick", 32: "free_kick", 33: "free_kick", 34: "goal_kick", 35: "penalty"}
RESTARTS |= {36: "throw_in"}

IS_GOAL_KICK = pl.col("restart").eq_missing("goal_kick")

# Wyscout's 0 to 100 at each line, as in mplsoccer's `wyscout_dims`.
MARKINGS = Markings((0, 6, 10, 16, 84, 90, 94, 100), (0, 19, 37, 44, 56, 63, 81, 100))


def convert_events(columns: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str], dict[str, Tally]]:
    """The events table, and for each match what had to be mended and what became of its rows."""
    timed, untimed, retimed = with_possible_times(columns)
    events, repeats = _without_repeats(timed.sort("match_id", "period", "seconds", "event_id"))
    tallies = _tallies(columns, events, {NO_TIME: untimed, REPEATED: repeats})
    events = events.with_columns(
        type=pl.coalesce(_lookup("sub", SUBTYPES, "type"), _lookup("main", TYPES, "type")).fill_null("other"),
        kind=_lookup("sub", KINDS, "kind"),
        restart=_lookup("sub", RESTARTS, "restart"),
    )
    events, turned = face_forward(in_metres(_without_placeholders(events), MARKINGS))
    events = events.with_columns(
        x=pl.when(IS_GOAL_KICK).then(pitch.SIX_YARD_DEPTH).otherwise("x"),
        y=pl.when(IS_GOAL_KICK).then(pitch.MIDDLE).otherwise("y"),
        seconds=pl.col("seconds").clip(0).round(3),
        player_id=pl.when(pl.col("player_id") != 0).then("player_id"),
        body_part=pl.coalesce(
            pl.when(pl.col(part)).then(pl.lit(part, EVENTS["body_part"]))
            for part in ("head", "left_foot", "right_foot")
        ),
        success=_success(),
        goal=pl.col("goal") & (pl.col("type") != "save") & ~pl.col("own_goal"),  # The beaten keeper is tagged too.
        high=pl.col("high") | pl.col("kind").is_in(["high", "launch"]),
        kind=_finer_kind(),
        card=pl.coalesce(pl.when(card).then(pl.lit(card, CARD)) for card in ("red", "second_yellow", "yellow")),
        **shot_details(),
    )
    return conform(events, EVENTS), joined(retimed, turned), tallies


def _without_repeats(events: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The events and their repeats. Different events that share an id all stay, under ids of their own."""
    if events["event_id"].n_unique() == events.height:
        return events, events.clear()
    first = pl.struct(
        "match_id", "event_id", "period", "seconds", "team_id", "main", "goal", "own_goal"
    ).is_first_distinct()
    return with_distinct_ids(events.filter(first)), events.filter(~first)


def _tallies(offered: pl.DataFrame, stored: pl.DataFrame, lost: dict[str, pl.DataFrame]) -> dict[str, Tally]:
    counts = dict(stored["match_id"].value_counts().iter_rows())
    ids = {cause: dict(rows.group_by("match_id").agg("event_id").iter_rows()) for cause, rows in lost.items()}
    return {
        str(key): Tally(count, counts.get(key, 0), lost={cause: found.get(key, []) for cause, found in ids.items()})
        for key, count in offered["match_id"].value_counts().iter_rows()
    }


def _lookup(column: str, names: dict[int, str], target: str) -> pl.Expr:
    return pl.col(column).replace_strict(names, default=None, return_dtype=EVENTS[target])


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


def _finer_kind() -> pl.Expr:
    """A block is the touch that follows an opponent's blocked shot or cross."""
    is_touch = pl.col("type") == "touch"
    rules = {
        "dribble": pl.col("dribble") & (pl.col("kind") == "take_on"),
        "block": is_touch & pl.col("blocked").shift() & changes("team_id") & ~changes("match_id", "period"),
        "miscontrol": is_touch & pl.col("missed_ball"),
        "sweep": pl.col("type") == "keeper_rush",
    }
    return pl.coalesce(*(pl.when(rule).then(pl.lit(kind, KIND)) for kind, rule in rules.items()), "kind")


def _success() -> pl.Expr:
    """Goal kicks have no accuracy tag: one arrives if its team is the next to play the ball."""
    decisive = IS_ON_BALL | pl.col("type").is_in(STOPPAGES) | changes("match_id", "period")
    plays = pl.when(IS_ON_BALL & ~changes("match_id", "period")).then("team_id").otherwise(-1)
    next_to_play = pl.when(decisive).then(plays).shift(-1).backward_fill()
    return (
        pl.when(IS_GOAL_KICK)
        .then(pl.col("team_id").eq_missing(next_to_play))
        .when(IS_PASS | (pl.col("type") == "carry"))
        .then("accurate")
        .when(pl.col("type") == "duel")
        .then("won")
        .when(pl.col("type") == "save")
        .then(~pl.col("goal"))
    )
