"""Each action's value, shared out once among the players who had a hand in it.

Up to three players share an action: the one on the ball, a team-mate and an opponent. What is good for the team on
the ball counts against that opponent, so the two sides' credits always differ by the action's whole value.
"""

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS, IS_SHOT
from analytics.football.schema import schema
from analytics.models.value.parts import PART

RECEIVER = 0.4  # The share of a pass that goes to whoever gets the ball.
WINNER = 0.6  # The share of a turnover that goes to whoever wins it.
OPPONENT = 0.5  # The share of a dribble or a foul that falls on the other player in it.

SHARES = schema(
    match_id=pl.String,
    event_id=pl.String,
    team_id=pl.String,
    player_id=pl.String,
    part=PART,
    value=pl.Float64,
    set_piece=pl.Boolean,
    x=pl.Float32,  # Where it was earned, as the credited team sees the pitch.
    y=pl.Float32,
)

_LEADS_ON, _KEPT, _PLAYER = pl.col("leads_on"), pl.col("kept"), pl.col("player_id")
_OUR_FAULT, _THEIR_FAULT = (_LEADS_ON & pl.col("our_fault").eq_missing(ours) for ours in (True, False))
_FOUL = _LEADS_ON & pl.col("foul").fill_null(False)
_NEXT_PLAYER = pl.when(_LEADS_ON, pl.col("restart").shift(-1).is_null()).then(_PLAYER.shift(-1))
# The whistle, or a stretch that was not recorded, is no one's doing. Nor is an own goal a danger ended.
_IS_OWNED = _LEADS_ON | IS_SHOT | (IS_PASS & ~IS_COMPLETED_PASS & ~pl.col("own_goal") & ~pl.col("goal"))
_IS_DEFENSIVE = pl.col("interception") | pl.col("kind").is_in(["block", "claim"]).fill_null(False)

_OWN_PARTS = {
    "unseen": ~_IS_OWNED,
    "shots": IS_SHOT,
    "passes": IS_COMPLETED_PASS,
    "lost_passes": IS_PASS,
    "clearances": (pl.col("type") == "clearance") | ((pl.col("type") == "touch") & _IS_DEFENSIVE),
    "carries": _KEPT,
    "lost_balls": pl.lit(True),
}
_MATES_PARTS = {
    "faults": _OUR_FAULT,
    "fouls_won": _FOUL,
    "receptions": IS_COMPLETED_PASS,
    "loose_balls": pl.lit(True),
}
_RIVALS_PARTS = {
    "faults": _THEIR_FAULT,
    "fouls_won": _FOUL,
    "challenges": _KEPT,
    "loose_balls": _OWN_PARTS["clearances"] & (pitch.X >= pitch.FINAL_THIRD),  # Pouncing on a block is not defending.
    "balls_won": pl.lit(True),
}


def with_changes(touches: pl.DataFrame, worth: pl.Series) -> pl.DataFrame:
    """Add `worth`, the next state's worth to the same team as `after`, and the action's value as `change`."""
    following = pl.col("worth").shift(-1)
    after = pl.when(_KEPT).then(following).when(_LEADS_ON).then(-following).otherwise(0)
    return (
        touches.with_columns(worth=worth, kept=_LEADS_ON & (pl.col("team_id").shift(-1) == pl.col("team_id")))
        .with_columns(after=after)
        .with_columns(change=pl.col("xg") + pl.col("after") - pl.col("worth"))
    )


def shares(valued: pl.DataFrame) -> pl.DataFrame:
    """The shares of the rows of `with_changes`, with the first state of each chain, which no one brought about."""
    at_stake = pl.when(IS_SHOT).then("after").otherwise("change")  # The chance itself is the shooter's alone.
    rivals_share = pl.when(_FOUL | _KEPT).then(OPPONENT).otherwise(WINNER)
    mates_share = pl.when(_FOUL | _OUR_FAULT).then(1).when(pl.col("mate").is_null()).then(0).otherwise(RECEIVER)
    table = (
        valued.lazy()
        .with_columns(mate=_mate(), rival=_rival(), **_next_place(), opens=~_LEADS_ON.shift(fill_value=False))
        .with_columns(to_rival=pl.when(pl.col("rival").is_null()).then(0).otherwise(at_stake * rivals_share))
        .with_columns(to_mate=(at_stake - pl.col("to_rival")) * mates_share)
        .collect()
    )
    to_mate, to_rival, next_x, next_y = map(pl.col, ("to_mate", "to_rival", "next_x", "next_y"))
    own = pl.col("change") - to_mate - to_rival
    across = {"x": pitch.LENGTH - next_x, "y": pitch.WIDTH - next_y, "team_id": pl.col("opponent_id")}
    unseen = {"unseen": pl.lit(True)}
    return pl.concat(
        [
            _share(table, pl.col("worth") * pl.col("opens"), unseen, player_id=pl.lit(None)),
            _share(table, own, _OWN_PARTS, player_id=pl.when(_IS_OWNED).then(_PLAYER)),
            _share(table, to_mate, _MATES_PARTS, player_id=pl.col("mate"), x=next_x, y=next_y),
            _share(table, -to_rival, _RIVALS_PARTS, player_id=pl.col("rival"), **across),
        ]
    )


def _share(table: pl.DataFrame, value: pl.Expr, parts: dict[str, pl.Expr], **columns: pl.Expr) -> pl.DataFrame:
    rows = table.lazy().with_columns(value=value, **columns).filter(pl.col("value") != 0)
    return rows.with_columns(part=first_that_holds(parts, PART)).select(*SHARES).cast(SHARES).collect()


def _mate() -> pl.Expr:
    """Who fouled or erred, was fouled, or got the ball."""
    return (
        pl.when(_OUR_FAULT)
        .then("culprit_id")
        .when(_FOUL)
        .then(pl.coalesce("mate_id", _PLAYER))
        .when(IS_COMPLETED_PASS & _LEADS_ON)
        .then("recipient_id")
        .when(_KEPT, _NEXT_PLAYER != _PLAYER)
        .then(_NEXT_PLAYER)
    )


def _rival() -> pl.Expr:
    """Who fouled or erred, was fouled, was taken on, or won the ball. No one wins a ball that just runs out."""
    return (
        pl.when(_THEIR_FAULT)
        .then("culprit_id")
        .when(_FOUL | (_KEPT & ~IS_COMPLETED_PASS & ~IS_SHOT))
        .then("rival_id")
        .when(_LEADS_ON, ~_KEPT, ~IS_SHOT)
        .then(pl.coalesce("rival_id", _NEXT_PLAYER))
    )


def _next_place() -> dict[str, pl.Expr]:
    """Where the next touch was, as the team on the ball sees it. A foul stays where it was, and not on the spot."""
    return {
        f"next_{axis}": pl.when(_FOUL).then(axis).otherwise(pitch.turned(pl.col(axis).shift(-1), extent, ~_KEPT))
        for axis, extent in (("x", pitch.LENGTH), ("y", pitch.WIDTH))
    }
