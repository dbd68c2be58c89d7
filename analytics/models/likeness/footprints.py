"""A player's footprint: counts of each kind of action, split by where and how it was done.

Nothing here knows a name, a club, an age or a height.
"""

import math
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.football.expressions import added
from analytics.football.pitch import END_X, END_Y, X, Y

c = pl.col


@dataclass(frozen=True)
class Split:
    """Sorts actions into cells, at these cuts of a value."""

    value: pl.Expr
    cuts: tuple[float, ...]
    sided: bool = False  # Its cells come in the opposite order for a player's mirror image.

    @property
    def cell(self) -> pl.Expr:
        """Null where the value is."""
        return added((self.value.cast(pl.Float32) >= cut).cast(pl.UInt8) for cut in self.cuts)


def _even(value: pl.Expr, start: float, end: float, cells: int, sided: bool = False) -> Split:
    return Split(value, tuple(np.linspace(start, end, cells + 1)[1:-1].tolist()), sided)


def _zones(depths: int, lanes: int, x: pl.Expr = X, y: pl.Expr = Y) -> tuple[Split, Split]:
    return _even(x, 0, pitch.LENGTH, depths), _even(y, 0, pitch.WIDTH, lanes, sided=True)


def _whether(condition: pl.Expr) -> Split:
    return Split(condition, (0.5,))


@dataclass(frozen=True)
class Tally:
    type: str  # Of `_by_type`.
    where: pl.Expr | bool = True
    splits: tuple[Split, ...] = ()
    whose: str = "actor"  # Or `receiver`.

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(split.cuts) + 1 for split in self.splits)


_KIND, _RESTART, _WON = c("kind"), c("restart"), c("success")
_METRES = c("metres")
_LENGTH = Split(_METRES, (10, 18, 30))
_DIRECTION = _even(c("direction"), -math.pi, math.pi, 9, sided=True)
_THIRD = _even(X, 0, pitch.LENGTH, 3)
_SIDE = _even(Y, 0, pitch.WIDTH, 2, sided=True)
_FOOT = Split(pl.when(c("body_part") != "head").then(c("body_part") == "left_foot"), (0.5,), sided=True)
_DUELS = ("aerial", "take_on", "dribble", "tackle", "loose_ball")

TALLIES = (
    Tally("pass", True, _zones(8, 7)),
    Tally("pass", _WON, _zones(6, 5, END_X, END_Y)),
    Tally("pass", True, (_DIRECTION, _LENGTH)),
    Tally("pass", True, (_DIRECTION, _THIRD)),
    Tally("pass", ~_WON, (_THIRD, _LENGTH)),
    *(Tally("pass", _KIND.eq(kind), _zones(3, 3)) for kind in ("high", "launch", "head", "smart")),
    Tally("pass", _KIND == "hand", (_LENGTH,)),
    Tally("pass", c("through")),
    Tally("pass", _KIND == "cross", (_SIDE, Split(X, (84, 94)), _whether(c("high")))),
    Tally("pass", True, (_FOOT, _SIDE)),
    Tally("pass", True, (Split(c("since_last"), (1, 1.5, 2, 2.5, 3.5, 5)),)),
    Tally("pass", _WON, _zones(8, 7, END_X, END_Y), "receiver"),
    Tally("pass", _WON, (_DIRECTION, _LENGTH), "receiver"),
    Tally("carry", True, _zones(3, 5)),
    Tally("carry", True, (_DIRECTION, Split(_METRES, (15,)))),
    Tally("shot", True, (Split(X, (82, 88.5, 96)), Split(Y, (27, 41), sided=True))),
    Tally("shot", True, (_FOOT,)),
    Tally("shot", c("body_part") == "head"),
    *(Tally("duel", _KIND.eq(kind), _zones(4, 3)) for kind in _DUELS),
    *(Tally("duel", _KIND.eq(kind), (_whether(_WON),)) for kind in _DUELS),
    Tally("interception", True, _zones(4, 3)),
    *(Tally(kind, True, _zones(3, 3)) for kind in ("touch", "foul", "pressure")),
    *(Tally(kind) for kind in ("clearance", "offside", "keeper_rush", "foul_won")),
    *(Tally("touch", _KIND.eq(kind)) for kind in ("recovery", "block", "miscontrol", "claim")),
    Tally("clearance", _KIND == "punch"),
    Tally("set_piece", _RESTART == "corner", (_SIDE,)),
    Tally("set_piece", _RESTART == "throw_in", (_SIDE, Split(_METRES, (20,)))),
    Tally("set_piece", (_RESTART == "free_kick") & (c("type") == "pass"), (_THIRD,)),
    Tally("set_piece", (_RESTART == "free_kick") & (c("type") == "shot")),
    Tally("set_piece", _RESTART == "goal_kick", _zones(4, 3, END_X, END_Y)),
)
*STARTS, CELLS = accumulate((math.prod(tally.shape) for tally in TALLIES), initial=0)
MOST = 255  # Of one cell in one match.
_PLAYER = ["match_id", "player_id"]
_READ = ("type", "kind", "restart", "body_part", "x", "y", "end_x", "end_y", "success", "through", "high")


def footprints(game: pl.LazyFrame) -> pl.DataFrame:
    """A row for each player in each match. `counts` has a count for each cell of each of the `TALLIES`."""
    ids = game.select(*_PLAYER, "recipient_id").collect()
    played = ids.select(_PLAYER).drop_nulls().unique(maintain_order=True)
    numbered = played.with_columns(row=pl.int_range(pl.len()))
    actor, receiver = (
        ids.select("match_id", player_id=whose).join(numbered, on=_PLAYER, how="left", maintain_order="left")["row"]
        for whose in ("player_id", "recipient_id")
    )
    actions = _by_type(game.with_columns(actor=actor, receiver=receiver))
    counts = np.hstack([_count(actions[tally.type], tally, played.height) for tally in TALLIES])
    return played.with_columns(counts=pl.Series(counts, dtype=pl.Array(pl.UInt8, CELLS)))


def _by_type(game: pl.LazyFrame) -> dict[str, pl.DataFrame]:
    """The actions of each type in open play, and apart from them each `set_piece` and each `interception`."""
    last_recorded = pl.when(~c("inferred")).then("seconds").forward_fill().shift()
    measured = game.select(
        *(*_READ, "interception", "actor", "receiver"),
        metres=pitch.distance(X, Y, END_X, END_Y),
        direction=pl.arctan2(END_Y - Y, END_X - X),
        since_last=c("seconds") - last_recorded,
    )
    rows = measured.cast({pl.Float64: pl.Float32}).collect()
    others = {"set_piece": _RESTART.is_not_null(), "interception": c("interception")}
    wanted = {tally.type: others.get(tally.type, _RESTART.is_null() & (c("type") == tally.type)) for tally in TALLIES}
    return {name: rows.filter(test) for name, test in wanted.items()}


def _count(actions: pl.DataFrame, tally: Tally, players: int) -> np.ndarray:
    """A row for each player in each match, and a column for each of the tally's cells."""
    cell, size = pl.lit(0, pl.UInt8), math.prod(tally.shape)
    for split, cells in zip(tally.splits, tally.shape, strict=True):
        cell = cell * cells + split.cell
    places = actions.select(pl.when(tally.where).then(c(tally.whose) * size + cell)).to_series().drop_nulls()
    return np.bincount(places, minlength=players * size).clip(max=MOST).astype(np.uint8).reshape(players, size)


def mirror_image() -> np.ndarray:
    """For each cell, the one that it becomes when left and right are swapped."""
    parts = []
    for tally, start in zip(TALLIES, STARTS, strict=True):
        cells = start + np.arange(math.prod(tally.shape)).reshape(tally.shape)
        sided = tuple(axis for axis, split in enumerate(tally.splits) if split.sided)
        parts.append(np.flip(cells, sided).ravel())
    return np.concatenate(parts)
