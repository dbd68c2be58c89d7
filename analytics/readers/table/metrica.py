"""Metrica Sports' CSV of events, in the words of Touchline's own table. A subtype is several tags with hyphens."""

import polars as pl

from analytics.files.cells import Quantity, read_numbers, read_texts
from analytics.files.spreadsheet import Sheet
from analytics.football.expressions import first_that_holds
from analytics.readers.table.identities import as_id

TYPE, TAGS = pl.col("type").str.to_uppercase(), pl.col("subtype").fill_null("").str.to_uppercase()
IS_LOSS = TYPE.is_in(["BALL LOST", "BALL OUT"])
IS_KICKED = (TYPE == "PASS") | IS_LOSS
START_TIME = Quantity("a number of seconds", 0, 20_000, "s")


def _has(*tags: str) -> pl.Expr:
    return TAGS.str.contains(f"(^|-)({'|'.join(tags)})(-|$)")


def rewrite(sheet: Sheet) -> Sheet:
    """A set piece is a row of its own before the kick, and the clock runs on through the break."""
    restart: pl.Expr = pl.when(TYPE == "SET PIECE").then(TAGS.str.strip_suffix("-RETAKEN"))
    kicks_so_far = (IS_KICKED | (TYPE == "SHOT")).cum_sum().shift(fill_value=0)
    restart = restart.forward_fill().over(kicks_so_far)
    at = pl.col("at")
    clock = sheet.cells.select("period", at=read_numbers(sheet, "starttimes", START_TIME))
    fouled = TYPE == "FAULT RECEIVED"
    team = pl.col("team")
    is_first = as_id(team) == as_id(team).drop_nulls().first()
    opponent = pl.when(is_first).then(team.filter(~is_first).first()).otherwise(team.drop_nulls().first())
    return sheet.with_columns(
        type=_action(restart, has_end=pl.lit(read_texts(sheet, "endx").is_not_null())).fill_null(pl.col("type")),
        outcome=_outcome(),
        body_part=pl.when(_has("HEAD")).then(pl.lit("head")),
        subtype=pl.lit(None),
        seconds=clock.select((at - at.min().over("period")).round(2)).to_series(),
        # Only the player who was fouled has a row.
        team=pl.when(fouled).then(opponent).otherwise("team"),
        **{"from": pl.when(~fouled).then("from")},
    )


def _action(restart: pl.Expr, has_end: pl.Expr) -> pl.Expr:
    shot, recovery, challenge = (TYPE.eq(name) for name in ("SHOT", "RECOVERY", "CHALLENGE"))
    return first_that_holds(
        {
            "penalty": shot & (restart == "PENALTY"),
            "direct free kick": shot & (restart == "FREE KICK"),
            "shot": shot,
            "own goal": IS_LOSS & _has("GOAL"),
            "corner": IS_KICKED & (restart == "CORNER KICK"),
            "free kick": IS_KICKED & (restart == "FREE KICK"),
            "throw-in": IS_KICKED & (restart == "THROW IN"),
            "goal kick": IS_KICKED & (_has("GOAL KICK") | (restart == "GOAL KICK")),
            "clearance": IS_KICKED & _has("CLEARANCE"),
            "foul": (TYPE == "FAULT RECEIVED") | (IS_LOSS & _has("HAND BALL")),
            "touch": IS_LOSS & (_has("THEFT", "FORCED", "END HALF") | ~has_end),
            "cross": IS_KICKED & _has("CROSS"),
            "through ball": IS_KICKED & _has("THROUGH BALL"),
            "pass": IS_KICKED,
            "save": recovery & _has("SAVED"),
            "interception": recovery & _has("INTERCEPTION"),
            "aerial": challenge & _has("AERIAL"),
            "dribble": challenge & _has("DRIBBLE"),
            "tackle": challenge & _has("TACKLE"),
            "duel": challenge,
            "red card": (TYPE == "CARD") & _has("RED", "DISMISSAL"),
            "yellow card": TYPE == "CARD",
        }
    )


def _outcome() -> pl.Expr:
    shot = TYPE == "SHOT"
    return first_that_holds(
        {
            "goal": shot & _has("GOAL"),
            "blocked": shot & _has("BLOCKED"),
            "saved": shot & _has("SAVED"),
            "post": shot & _has("WOODWORK"),
            "off target": shot & _has("OFF TARGET", "OUT"),
            "no goal": shot,
            "offside": IS_LOSS & _has("OFFSIDE"),
            "complete": (TYPE == "PASS") | _has("WON"),
            "incomplete": IS_LOSS | _has("LOST"),
        }
    )
