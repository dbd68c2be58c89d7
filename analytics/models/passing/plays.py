"""Every pass with what the pass values are made from: the ball's recent history and the outcome of its sequence."""

import numpy as np
import polars as pl

from analytics.football.ball import ball_before
from analytics.football.folds import fold_of
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS

EVENT = ["match_id", "event_id"]
ENDS = ("x", "y", "end_x", "end_y")
HISTORY = (5, 15)  # Seconds before the pass at which the ball's place is compared (Bransen 5.2.2).

LOCATED = pl.all_horizontal(pl.col(*ENDS).is_not_null())
VALUED = pl.col("completed") & LOCATED  # The passes that the thesis's methods can value.


def plays(actions: pl.DataFrame, shot_xg: pl.DataFrame) -> pl.DataFrame:
    """One row a pass. `outcome` is the xG of the shot that ended its sequence, else 0 (Bransen 3.2).

    The sequence's last completed pass is the `key_pass`, unless the passer also took the shot.
    """
    shots = shot_xg.select("sequence_id", outcome="xg", shooter="player_id")
    passes = (
        actions.filter(IS_PASS)
        .select(
            *EVENT,
            *("team_id", "player_id", "period", "seconds", *ENDS),
            completed=IS_COMPLETED_PASS,
            set_piece=pl.col("restart").is_not_null(),
            **{name: name for name in ("restart", "kind", "through", "high", "counter", "assist", "cut")},
            **{name: name for name in ("sequence_id", "attack_id", "clock")},
        )
        .hstack(ball_before(actions, IS_PASS, HISTORY))
        .join(shots, on="sequence_id", how="left", maintain_order="left")
    )
    last_pass = pl.col("sequence_id").ne_missing(pl.col("sequence_id").shift(-1))
    for_another = pl.col("shooter").ne_missing(pl.col("player_id"))
    return passes.with_columns(
        key_pass=last_pass & pl.col("completed") & pl.col("outcome").is_not_null() & for_another,
        outcome=pl.col("outcome").fill_null(0.0),
        fold=fold_of(passes["match_id"]),
    ).drop("shooter")


def match_numbers(passes: pl.DataFrame) -> np.ndarray:
    return passes["match_id"].rle_id().to_numpy()


def on_completed(passes: pl.DataFrame, values: np.ndarray) -> pl.Series:
    """Spread values of the `VALUED` passes over all. A failed pass is worth 0, and one without a place is unknown."""
    spread = np.where(passes["completed"], np.nan, 0.0)
    spread[passes.select(VALUED).to_series().to_numpy()] = values
    return pl.Series(spread, nan_to_null=True)
