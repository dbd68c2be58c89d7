"""How many shots a team takes and allows, and how good they are."""

from dataclasses import replace

import polars as pl

from analytics.metrics.definition import Metric, Sum, against, group, in_goals, total_of
from analytics.metrics.players.shooting import XG, non_penalty_xg, placed, shots
from analytics.metrics.sources import SHOTS

xg_in_play = Sum("xg_in_play", SHOTS, pl.col("open_play"), XG)
quality = Metric(
    "chance_quality",
    "xG/shot",
    "How good the team's average chance was, without penalties.",
    non_penalty_xg,
    placed,
    unit="goals",
    digits=3,
)

METRICS = group(
    "Chances",
    total_of(shots, "Shots", "Shots, blocked ones and penalties included.", rate_digits=1),
    total_of(against(shots), "Shots against", "Shots conceded.", good="low", rate_digits=1),
    in_goals(xg_in_play, "Open-play xG", "The xG of shots that did not come of a set piece."),
    in_goals(against(xg_in_play), "Open-play xG against", "The xG conceded other than from set pieces.", good="low"),
    quality,
    replace(
        quality,
        name="chance_quality_against",
        label="xG/shot against",
        help="How good the opponents' average chance was, without penalties.",
        part=against(non_penalty_xg),
        over=against(placed),
        good="low",
    ),
)
