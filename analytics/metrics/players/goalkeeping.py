"""Handling, sweeping and kicking."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Sum, group, share, total_of
from analytics.metrics.players.defending import KIND, TYPE
from analytics.metrics.players.passing import COMPLETED
from analytics.metrics.players.shot_stopping import IS_PENALTY, SHOTS_FACED
from analytics.metrics.sources import EVENTS, SET_PIECE_PASSES, Source

GROUP = "Goalkeeping"
LAUNCH = 36.6  # Metres, which is the usual 40 yards.

_LENGTH = pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y)
IS_GOAL_KICK = (pl.col("restart") == "goal_kick") & _LENGTH.is_not_null()
KEEPING = Source(
    lambda tables: tables.rows(EVENTS).filter(TYPE.is_in(["save", "keeper_rush"]) | KIND.is_in(["claim", "punch"]))
)
_HELD = pl.col("success").fill_null(True)
goal_kicks = Sum("placed_goal_kicks", SET_PIECE_PASSES, IS_GOAL_KICK)
launched = Sum("launched_goal_kicks", SET_PIECE_PASSES, IS_GOAL_KICK & (_LENGTH >= LAUNCH))

METRICS = group(
    GROUP,
    total_of(
        Sum("saves", KEEPING, (TYPE == "save") & _HELD, needs=("saves",)), "Saves", "Saves that kept the ball out."
    ),
    share(
        "save_share",
        "Save percentage",
        "The share of shots on target that stayed out, without penalties. It takes no account of how hard they were.",
        Sum("shots_stopped", SHOTS_FACED, ~IS_PENALTY & ~pl.col("goal")),
        Sum("shots_on_target_faced", SHOTS_FACED, ~IS_PENALTY),
    ),
    total_of(Sum("claims", KEEPING, (KIND == "claim") & _HELD, needs=("claims",)), "Claims", "High balls caught."),
    total_of(Sum("punches", KEEPING, KIND == "punch", needs=("punches",)), "Punches", "High balls punched.", good=None),
    total_of(
        Sum("sweeps", KEEPING, TYPE == "keeper_rush", needs=("sweeps",)),
        "Off the line",
        "Times that the keeper left the line to sweep or smother. Wyscout counts coming for a cross too.",
    ),
    share(
        "launch_share",
        "Goal kicks launched",
        "The share of goal kicks that go 40 yards or more.",
        launched,
        goal_kicks,
        good=None,
    ),
    share(
        "launch_completion",
        "Launches completed",
        "The share of goal kicks of 40 yards or more that reached a team-mate.",
        Sum("completed_launches", SET_PIECE_PASSES, IS_GOAL_KICK & (_LENGTH >= LAUNCH) & COMPLETED),
        launched,
    ),
)
