"""Taking set pieces, and attacking them. The open-play filter leaves these as they are."""

import polars as pl

from analytics.metrics.definition import Sum, group, in_goals, total_of
from analytics.metrics.players.passing import ENTERS_BOX
from analytics.metrics.players.shooting import XG
from analytics.metrics.sources import SET_PIECE_PASSES, SHOTS, Source

RESTART = pl.col("restart")
SET_PIECE_SHOTS = Source(lambda tables: tables.rows(SHOTS).filter(~pl.col("open_play")))

METRICS = group(
    "Set pieces",
    total_of(Sum("corners_taken", SET_PIECE_PASSES, RESTART == "corner"), "Corners taken", "Corners, short or long."),
    total_of(
        Sum("long_throws", SET_PIECE_PASSES, (RESTART == "throw_in") & ENTERS_BOX),
        "Throws into the box",
        "Throw-ins that reach the penalty area, whoever gets to them.",
    ),
    in_goals(
        Sum("set_piece_xa", SET_PIECE_PASSES, pl.col("key_pass"), pl.col("outcome")),
        "Set-piece xA",
        "The xG of the shots that the player's corners, free kicks and throw-ins set up.",
    ),
    in_goals(
        Sum("set_piece_threat", SET_PIECE_SHOTS, RESTART.is_null(), XG),
        "xG from set pieces",
        "The xG of the player's shots that follow a corner, free kick or throw-in.",
    ),
    total_of(
        Sum("direct_free_kicks", SET_PIECE_SHOTS, RESTART == "free_kick"),
        "Direct free kicks",
        "Shots straight from a free kick.",
    ),
    total_of(
        Sum("penalties_taken", SET_PIECE_SHOTS, RESTART == "penalty"), "Penalties taken", "Shoot-outs do not count."
    ),
    total_of(
        Sum("penalties_scored", SET_PIECE_SHOTS, (RESTART == "penalty") & pl.col("goal")),
        "Penalties scored",
        "Shoot-outs do not count.",
    ),
)
