"""The state of play at each touch, and what came of it.

A state says where the ball is and how it came there. It never says what the player then does with it.
"""

import polars as pl

from analytics.football import pitch
from analytics.football.ball import ball_before
from analytics.football.pitch import X, Y
from analytics.football.possessions import IS_COMPLETED_PASS, IS_SHOT, changes

HORIZON = 45.0  # Seconds of play. A shot this far ahead counts for 1/e of its xG.
LONGEST_PAUSE = 5.0  # Seconds. The clock of play stops after this, so a corner is as near as the touch that won it.
LONGEST_SPELL = 600 * HORIZON  # Beyond this the discount would underflow. No period is that long.
SET_PIECE_SECONDS = 8.0  # A corner, or a free kick in the opposing half, lasts this long.
FADE_METRES = 15.0  # The way in which the ball came counts for 1/e once it has been carried this far.

_TEAM, _TIME, _RESTART, _KIND = pl.col("team_id"), pl.col("time"), pl.col("restart"), pl.col("kind")
_FRESH = ~pl.col("leads_on").shift(fill_value=False) | _RESTART.is_not_null()  # Nothing before it bears on it.
_TURNED = ~_FRESH & changes("team_id")


def _since(start: pl.Expr, value: pl.Expr) -> pl.Expr:
    """The value at the last row where `start` held."""
    return pl.when(start).then(value).forward_fill()


def _delivery() -> dict[str, pl.Expr]:
    """How the ball came to the player who has it."""
    takes_over = _FRESH | changes("team_id", "player_id")
    carried = pitch.distance(X, Y, _since(takes_over, X), _since(takes_over, Y))
    fade = (-carried / FADE_METRES).exp()
    passed = ~_FRESH & ~_TURNED & IS_COMPLETED_PASS.shift()
    in_the_air = pl.col("high") | _KIND.is_in(["cross", "head"]) | (pl.col("type") == "clearance")
    ways = {
        "through_ball": passed & (pl.col("through") | (_KIND == "smart")).shift(),
        "cross": passed & (_KIND == "cross").shift(),
        "high_ball": passed & pl.col("high").shift(),
        "forward": passed * (X.diff() / 20).clip(-1, 2),
        "inward": passed * (-pitch.off_centre().diff() / 20),
        "loose_ball": ~_FRESH & ~_TURNED & ~passed,
        "won_in_the_air": _TURNED & in_the_air.shift(),
        "after_shot": ~_FRESH & IS_SHOT.shift() & ~_TURNED,
    }
    return {name: fade * _since(takes_over, way.cast(pl.Float64).fill_null(0)) for name, way in ways.items()}


def _tempo() -> dict[str, pl.Expr]:
    """How the move has gone."""
    begins = _FRESH | _TURNED
    held, won = _TIME - _since(begins, _TIME), _since(begins, _TURNED)
    is_duel = pl.col("type") == "duel"
    return {
        "just_won": won * (-held / 2).exp(),
        "transition": won * (-held / 10).exp(),
        "settled": 1 - (-held / 20).exp(),
        "advance_5s": ((X - pl.col("x_5s")) / 20).clip(-2, 2) * _RESTART.is_null(),
        "advance_15s": ((X - pl.col("x_15s")) / 40).clip(-2, 2) * _RESTART.is_null(),
        "beat_opponent": ~begins & (is_duel & pl.col("success")).shift(),
        "header": (pl.col("body_part") == "head").fill_null(False) | (_KIND == "head"),
        "from_set_piece": pl.col("set_piece") & _RESTART.is_null(),
    }


CIRCUMSTANCES = {
    **{name: name == _RESTART for name in ("corner", "free_kick", "throw_in", "goal_kick")},
    "with_keeper": pl.col("by_keeper") & _RESTART.is_null(),
    "in_keepers_hands": pl.col("by_keeper") & _since(_FRESH | changes("player_id"), _TURNED),
    **_delivery(),
    **_tempo(),
}


def with_states(chain: pl.DataFrame) -> pl.DataFrame:
    """For each touch: its `CIRCUMSTANCES`, whether it is part of a `set_piece`, and its `outcome`."""
    pause = pl.col("seconds").diff().clip(0, LONGEST_PAUSE).fill_null(LONGEST_PAUSE)
    timed = chain.with_columns(time=pause.cum_sum().over("spell").clip(0, LONGEST_SPELL))
    delivered = (_RESTART == "corner") | ((_RESTART == "free_kick") & (X > pitch.HALFWAY))
    in_set_piece = _since(_FRESH, delivered.fill_null(False)) & (_TIME - _since(_FRESH, _TIME) <= SET_PIECE_SECONDS)
    timed = timed.with_columns(
        clock=pl.col("spell").cast(pl.Int64) * 10**8 + (_TIME * 1000).round().cast(pl.Int64),
        set_piece=in_set_piece | _RESTART.is_not_null(),
        side=pl.when(_TEAM.first().over("spell") == _TEAM).then(1).otherwise(-1),
    )
    history = ball_before(timed, pl.repeat(True, pl.len()), (5, 15))
    circumstances = {name: value.cast(pl.Float32).fill_null(0).round(2) for name, value in CIRCUMSTANCES.items()}
    return timed.hstack(history).lazy().select("set_piece", outcome=_outcome(), **circumstances).collect()


def _outcome() -> pl.Expr:
    """The xG that the team on the ball went on to have in the period, less its opponent's, the sooner the more."""
    weight = pl.col("side") * (-_TIME / HORIZON).exp()
    return ((weight * pl.col("xg")).cum_sum(reverse=True).over("spell") / weight).cast(pl.Float32)
