"""A feed's rows as the events table, made to mean the same whoever recorded them.

Beside the common types, a row can be `on`, `off` or `shape`, which is one player's slot in a formation. Bookkeeping
has no type.
"""

from dataclasses import dataclass

import polars as pl

from analytics.football import pitch
from analytics.football.alike import IS_COMMON
from analytics.football.possessions import IS_COMPLETED_PASS, IS_ON_BALL, IS_PASS, IS_SHOT
from analytics.football.schema import (
    EVENT_TYPE,
    EVENTS,
    FLAGS,
    PASS_KINDS,
    SHOOT_OUT,
    STOPPAGES,
    conform,
    schema,
)
from analytics.readers.clock import EARLIEST, LONGEST_PERIOD, NO_TIME, with_possible_times
from analytics.readers.direction import face_forward
from analytics.readers.feeds.census import STORED, UNUSED, Census, tally
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.shapes import shape_table
from analytics.readers.markings import Markings, in_metres
from analytics.readers.tally import Tally, with_distinct_ids

SHORTEST_CARRY = 15.0  # Metres. Some providers log every step with the ball, and Wyscout only a run.
CARD_DELAY = 180.0  # Seconds that a card may follow its foul.
HIGHEST_SHOT = 20.0  # Metres above the goal line.
LONGEST_ACTION = 120.0  # Seconds.

# `order` places a row where its provider's finest clock would not, and `stamp` settles a tie in it.
# `source` is the id of the record that it is from.
ROWS = schema(
    **{name: pl.String if isinstance(dtype, pl.Enum) else dtype for name, dtype in EVENTS.items()},
    formation=pl.String,
    slot=pl.String,
    order=pl.Float64,
    stamp=pl.Float64,
    source=pl.String,
)
TYPE, KIND, RESTART, SECONDS = pl.col("type"), pl.col("kind"), pl.col("restart"), pl.col("seconds")
SOURCE = pl.col("source")
IN_SHOOT_OUT = pl.col("period") == SHOOT_OUT


@dataclass(frozen=True)
class Grid:
    """A provider's coordinates. On a fixed pitch they ignore who acts, so that turning them is no cause for doubt."""

    markings: Markings
    fixed: bool = False
    ends_given: bool = False  # If so, a pass without an end has none: it was blocked.


@dataclass(frozen=True)
class Play:
    """A match's events, with what had to be mended."""

    events: pl.DataFrame
    changes: pl.DataFrame  # The rows of type `on` and `off`.
    shapes: pl.DataFrame
    doubts: list[str]
    tally: Tally


def event_table(rows: list[Record], census: Census, match_id: str, grid: Grid) -> Play:
    repeats = [source for source, entry in census.items() if entry.repeats is not None]
    offered = (
        pl.DataFrame(rows, schema=ROWS)
        .fill_nan(None)
        .filter(~SOURCE.is_in(repeats).fill_null(False))
        .with_columns(pl.col(FLAGS).fill_null(False), match_id=pl.lit(match_id))
        .with_columns(seconds=pl.when(IN_SHOOT_OUT).then(SECONDS - SECONDS.min().over("period")).otherwise(SECONDS))
    )
    timed, untimed, retimed = with_possible_times(offered)
    timed = timed.with_columns(order=pl.when(pl.col("order").is_between(EARLIEST, LONGEST_PERIOD)).then("order"))
    play = _play(in_metres(timed.with_columns(goal_x="x"), grid.markings, ("", "end_", "goal_")))
    changes = timed.filter(TYPE.is_in(["on", "off"]))
    events = conform(_in_common_terms(_with_stoppages(play, timed)), EVENTS)
    events, turned = face_forward(events, fixed_pitch=grid.fixed)
    events = _with_assists(_with_positions(_with_own_goals_at_home(events), grid))
    noted = timed.filter((TYPE == "whistle") | (TYPE.is_in(["card", "shape"]) & pl.col("team_id").is_not_null()))
    sources = (  # A record's last fate here counts.
        (untimed, NO_TIME),
        (timed, UNUSED),
        (timed.filter(TYPE.is_not_null(), TYPE != "out", pl.col("team_id").is_null()), "without a team"),
        (changes, "a substitution without a player"),
        (changes.drop_nulls(["team_id", "player_id"]), STORED),
        (noted, STORED),
        (play, STORED),
    )
    fates = {source: fate for found, fate in sources for source in found["source"]}
    return Play(events, changes, shape_table(timed), [*retimed.values(), *turned.values()], tally(census, fates))


def _play(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows that are play, in order."""
    length = pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y)
    short_carry = (TYPE == "carry") & (length >= SHORTEST_CARRY).fill_null(False).not_()
    return (
        rows.with_columns(type=pl.when("own_goal").then(pl.lit("touch")).otherwise(TYPE))
        .filter(
            TYPE.is_in([*EVENT_TYPE.categories]) & (TYPE != "whistle"),
            pl.col("team_id").is_not_null(),
            ~IN_SHOOT_OUT | TYPE.is_in(["shot", "save"]) | pl.col("own_goal"),
        )
        .sort("period", pl.coalesce("order", SECONDS), "stamp", maintain_order=True)
        .with_columns(seconds=SECONDS.clip(0).cum_max().over("period"), minor=pl.col("minor") | short_carry)
        .pipe(_with_cards_on_fouls)
        .filter((TYPE != "out") | TYPE.shift().over("period", IS_COMMON).ne_missing("out"))
    )


def _with_cards_on_fouls(play: pl.DataFrame) -> pl.DataFrame:
    """A card goes on the foul that earned it, if that was the player's last act. Any other stays a row of its own."""
    card, is_card = pl.col("card"), TYPE == "card"
    own_acts = ("period", "player_id", IS_COMMON | is_card | (TYPE == "foul"))
    booked = (is_card.shift(-1) & (SECONDS.shift(-1) - SECONDS <= CARD_DELAY)).over(own_acts)
    punished = (TYPE == "foul") & pl.col("player_id").is_not_null() & booked
    return (
        play.with_columns(punished=punished.fill_null(False))
        .with_columns(card=pl.when("punished").then(card.shift(-1).over(own_acts)).otherwise(card))
        .filter(~(is_card & pl.col("punished").shift(fill_value=False).over(own_acts)))
        .with_columns(sent_off=pl.col("sent_off") | card.is_in(["second_yellow", "red"]).fill_null(False))
    )


def _with_stoppages(play: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """One `out` each time the ball leaves the pitch, and a whistle at each period's true end."""
    play = play.with_row_index("row")
    stopped = TYPE.is_in(STOPPAGES).shift(fill_value=True).over("period")
    outs = (
        play.filter(IS_COMMON)
        .with_columns(pl.col("row", "team_id", "seconds").shift())
        .filter(IS_PASS, RESTART.is_in(["throw_in", "corner", "goal_kick"]), ~stopped)
        .select("row", "match_id", "event_id", "period", "seconds", "team_id", type=pl.lit("out"))
    )
    ends = rows.group_by("period").agg(end=pl.coalesce(SECONDS.filter(TYPE == "whistle").max(), SECONDS.max()))
    whistles = (
        play.filter(pl.col("period").is_last_distinct(), ~IN_SHOOT_OUT)
        .join(ends, on="period")
        .select("row", "match_id", "event_id", "period", "team_id", seconds=pl.max_horizontal("end", SECONDS))
        .with_columns(type=pl.lit("whistle"))
    )
    # Rows that share one record of the provider's need ids of their own, and the pass or shot keeps the original.
    own_id = pl.when(TYPE.is_in(["out", "whistle"])).then(pl.format("{}-{}", "event_id", TYPE)).otherwise("event_id")
    return (
        pl.concat([play, outs, whistles], how="diagonal")
        .sort("row", maintain_order=True)
        .with_columns(event_id=own_id)
        .pipe(with_distinct_ids)
    )


def _in_common_terms(play: pl.DataFrame) -> pl.DataFrame:
    """Keep each detail only on the events that it belongs to, and give every pass in open play a kind."""
    open_play, cross = IS_PASS & RESTART.is_null(), KIND.eq_missing("cross")
    plain = pl.when("high").then(pl.lit("high")).when("through").then(pl.lit("smart")).otherwise(pl.lit("simple"))
    has_outcome = TYPE.is_in(["pass", "carry", "duel", "receipt", "save"]) | KIND.eq_missing("claim")
    return play.with_columns(
        pl.when(IS_SHOT).then(pl.col("shot_outcome", "goal_y")),
        pl.when(IS_PASS).then(pl.col("recipient_id", "height", "swing")),
        pl.when(~IS_SHOT).then(pl.col("end_x", "end_y")),
        kind=pl.when(open_play)
        .then(KIND.fill_null(plain))
        .when(IS_PASS)
        .then(pl.when(cross, RESTART == "free_kick").then(KIND))
        .when(~IS_SHOT, ~KIND.is_in(PASS_KINDS))
        .then(KIND),
        restart=pl.when(IS_SHOT & IN_SHOOT_OUT).then(pl.lit("penalty")).when(IS_PASS | IS_SHOT).then(RESTART),
        success=pl.when(has_outcome).then("success"),
        goal=pl.col("goal") & ~pl.col("own_goal"),
        goal_z=pl.when(IS_SHOT, pl.col("goal_z").is_between(0, HIGHEST_SHOT)).then(pl.col("goal_z").round(2)),
        technique=pl.when(IS_SHOT).then(_unmarked_as("technique", "normal")),
        first_time=pl.when(IS_SHOT).then(_unmarked_as("first_time", False)),
        pressed=pl.when(IS_ON_BALL | TYPE.is_in(["duel", "receipt"])).then(
            _unmarked_as("pressed", False).over(IS_SHOT)
        ),
        provider_xg=pl.when(IS_SHOT, pl.col("provider_xg").is_between(0, 1)).then("provider_xg"),
        duration=pl.when(pl.col("duration").is_between(0, LONGEST_ACTION)).then(pl.col("duration").round(3)),
        seconds=SECONDS.round(3),
    ).with_columns(
        high=pl.col("high") & IS_PASS & (KIND.is_in(["high", "launch", "cross"]) | RESTART.eq_missing("corner"))
    )


def _unmarked_as(column: str, plain: str | bool) -> pl.Expr:
    """A feed that has the detail marks only what is out of the ordinary. In a feed with no mark, it is unknown."""
    return pl.when(pl.col(column).is_not_null().any()).then(pl.col(column).fill_null(plain))


def _with_own_goals_at_home(events: pl.DataFrame) -> pl.DataFrame:
    """kloppy moves some providers' own goals to the other end, and leaves them with the team that conceded."""
    moved = pl.col("own_goal") & (pitch.X > pitch.HALFWAY)
    return events.with_columns(
        x=pitch.turned(pitch.X, pitch.LENGTH, moved), y=pitch.turned(pitch.Y, pitch.WIDTH, moved)
    )


def _with_positions(events: pl.DataFrame, grid: Grid) -> pl.DataFrame:
    """A pass with no end goes to where the next event starts. A shoot-out says too little to be turned."""
    other_team = pl.col("team_id") != pl.col("team_id").shift(-1).over(IS_COMMON)
    kick = IS_SHOT & IN_SHOOT_OUT
    axes = (("x", pitch.LENGTH, pitch.LENGTH - pitch.PENALTY_SPOT), ("y", pitch.WIDTH, pitch.MIDDLE))
    for axis, extent, spot in axes:
        next_start = pitch.turned(pl.col(axis).shift(-1).over(IS_COMMON), extent, other_team)
        following = pl.when(IS_PASS, not grid.ends_given).then(next_start)
        events = events.with_columns(
            pl.coalesce(f"end_{axis}", following).round(2),
            pl.when(kick).then(spot).otherwise(axis).round(2).alias(axis),
        )
    return events


def _with_assists(events: pl.DataFrame) -> pl.DataFrame:
    """Where the feed marks none, an assist is a completed pass after which only the scorer played the ball."""
    if events["assist"].any():
        return events
    touches = (
        events.filter(IS_COMMON, IS_ON_BALL | TYPE.is_in(STOPPAGES))
        .with_columns(spell=pl.struct("team_id", "player_id", IS_ON_BALL.alias("in_play")).rle_id())
        .with_columns(scores=(pl.col("goal") & RESTART.is_null()).any().over("spell"))
    )
    to_scorer = pl.col("scores").shift(-1) & (pl.col("spell").diff(-1) != 0)
    assists = touches.filter(IS_COMPLETED_PASS, to_scorer, pl.col("team_id") == pl.col("team_id").shift(-1))
    return events.with_columns(assist=pl.col("event_id").is_in(assists["event_id"].implode()))
