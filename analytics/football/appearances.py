"""Minutes played, and the position played in (Bransen 2.1.2)."""

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds
from analytics.football.schema import SHOOT_OUT

PLAYER_MATCH = ["match_id", "team_id", "player_id"]

ENOUGH_ACTIONS = 8  # With fewer in a match, a player is placed by all matches together.
# Mean metres from the middle of the pitch at which a player of each role counts as wide.
WIDE = {"defender": 20.5, "midfielder": 19.0, "forward": 16.0}
ONE_SIDED = 10.0  # An attacker who comes inside is a winger too, if the mean place is this far to one side.
# Mean metres ahead of the team's outfield average.
HOLDING, ADVANCED = -1.5, 7.0
BACK_LINE, FRONT_LINE = -8.0, 13.0  # These two stand in for a role that the provider does not give.
IN_GOAL = 20.0  # Mean metres from the own goal line, likewise.


Events = pl.DataFrame | pl.LazyFrame


def appearances(events: pl.DataFrame | pl.LazyFrame, lineups: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    return positions_played(minutes_played(events, lineups), events, people)


def period_lengths(events: Events) -> pl.DataFrame:
    """Seconds in each period of play, stoppage time included: a period ends with its last event."""
    in_play = events.lazy().filter(pl.col("period") < SHOOT_OUT)
    return (
        in_play.group_by("match_id", "period").agg(length=pl.col("seconds").max()).sort("match_id", "period").collect()
    )


def minutes_played(events: Events, lineups: pl.DataFrame) -> pl.DataFrame:
    """Each player's time on the pitch: the sum of the spells, on one clock that stops between periods."""

    def played_before(moment: str) -> pl.Expr:
        period, length = pl.col(f"{moment}_period"), pl.col("length")
        return (
            pl.when(period.is_null() | (pl.col("period") < period))
            .then(length)
            .when(pl.col("period") == period)
            .then(pl.col(f"{moment}_seconds").clip(0, length))
            .otherwise(0)
        )

    by_period = lineups.with_row_index("row").join(period_lengths(events), on="match_id", maintain_order="left_right")
    by_spell = by_period.group_by("row", maintain_order=True).agg(
        pl.col(*PLAYER_MATCH, "started", "sent_off").first(),
        minutes=(played_before("off") - played_before("on")).sum().clip(0) / 60,
    )
    nameless = pl.when(pl.col("player_id").is_null()).then("row")  # Two players without an id are not one.
    return (
        by_spell.group_by(*PLAYER_MATCH, nameless, maintain_order=True)
        .agg(pl.col("started", "sent_off").any(), pl.col("minutes").sum())
        .drop("row")
    )


def positions_played(played: pl.DataFrame, events: Events, people: pl.DataFrame) -> pl.DataFrame:
    """Add each appearance's `position`, from the player's role and places in open play."""
    spots = (
        events.lazy()
        .filter(pl.col("restart").is_null(), pl.col("x").is_not_null(), pl.col("period") < SHOOT_OUT)
        .group_by(PLAYER_MATCH)
        .agg(actions=pl.len(), x=pitch.X.mean(), left=pitch.Y.mean() - pitch.MIDDLE, wide=pitch.off_centre().mean())
        .collect()
    )
    placed = played.join(spots, on=PLAYER_MATCH, how="left", maintain_order="left").join(
        people.select("player_id", "role"), on="player_id", how="left", maintain_order="left"
    )

    def mean_by_actions(value: pl.Expr, *group: str) -> pl.Expr:
        weight = pl.when(value.is_not_null()).then("actions")
        return ((value * weight).sum() / weight.sum()).over(*group).fill_nan(None)

    outfield_x = pl.when(pitch.X > IN_GOAL).then(pitch.X)
    placed = placed.with_columns(ahead=pitch.X - mean_by_actions(outfield_x, "match_id", "team_id")).with_columns(
        pl.when(pl.col("actions") >= ENOUGH_ACTIONS).then(name).otherwise(mean_by_actions(pl.col(name), "player_id"))
        for name in ("x", "left", "wide", "ahead")
    )
    placed = placed.with_columns(
        role=pl.col("role").cast(pl.String).fill_null(_likely_role()),
        leaning=(pl.col("left") + mean_by_actions(pl.col("left"), "player_id")) / 2,  # One match alone is too noisy.
    )
    return placed.select(*played.columns, position=_position())


def _likely_role() -> pl.Expr:
    ahead = pl.col("ahead")
    return (
        pl.when(pitch.X <= IN_GOAL)
        .then(pl.lit("goalkeeper"))
        .when((ahead < BACK_LINE) | ((pl.col("wide") > WIDE["defender"]) & (ahead < ADVANCED)))
        .then(pl.lit("defender"))
        .when(ahead > FRONT_LINE)
        .then(pl.lit("forward"))
        .when(ahead.is_not_null())
        .then(pl.lit("midfielder"))
    )


def _position() -> pl.Expr:
    role, ahead, on_left = pl.col("role"), pl.col("ahead"), pl.col("left") > 0
    wide = pl.col("wide") > role.replace_strict(WIDE, default=None)
    attacks = (role == "forward") | ((role == "midfielder") & (ahead > ADVANCED))
    wide |= attacks & (pl.col("leaning").abs() > ONE_SIDED)
    rules = {
        "GK": role == "goalkeeper",
        "LB": (role == "defender") & wide & on_left,
        "RB": (role == "defender") & wide,
        "CB": role == "defender",
        "LW": wide & on_left,
        "RW": wide,
        "ST": role == "forward",
        "DM": ahead < HOLDING,
        "AM": ahead > ADVANCED,
        "CM": role == "midfielder",
    }
    return first_that_holds(rules)
