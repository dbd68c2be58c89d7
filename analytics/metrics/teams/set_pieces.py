"""Corners and free kicks, at both ends."""

import polars as pl

from analytics.metrics.definition import Sum, against, group, in_goals, share, total_of
from analytics.metrics.players.set_pieces import SET_PIECE_SHOTS
from analytics.metrics.players.shooting import NO_PENALTY, XG
from analytics.metrics.teams.sources import DELIVERIES

IS_CORNER, IS_SHORT = pl.col("restart") == "corner", pl.col("zone").eq_missing("short")

set_piece_xg = Sum("set_piece_xg", SET_PIECE_SHOTS, NO_PENALTY, XG)
set_piece_shots = Sum("set_piece_shots", SET_PIECE_SHOTS, NO_PENALTY)
corners = Sum("corners", DELIVERIES, IS_CORNER)
corner_shots = Sum("corners_to_shots", DELIVERIES, IS_CORNER & (pl.col("shots") > 0))
deliveries = Sum("deliveries", DELIVERIES, ~IS_SHORT)
first_contacts = Sum("first_contacts", DELIVERIES, ~IS_SHORT & pl.col("first_contact"))
_FROM = "shots from corners, free kicks and throw-ins, without penalties"
_DELIVERIES = "corners and free kicks into the box"

METRICS = group(
    "Set pieces",
    in_goals(set_piece_xg, "Set-piece xG", f"The xG of {_FROM}."),
    in_goals(against(set_piece_xg), "Set-piece xG against", f"The xG of opponents' {_FROM}.", good="low"),
    total_of(set_piece_shots, "Set-piece shots", f"The {_FROM}.", rate_digits=1),
    total_of(against(set_piece_shots), "Set-piece shots against", f"Opponents' {_FROM}.", good="low", rate_digits=1),
    total_of(corners, "Corners", "Corners taken.", rate_digits=1),
    total_of(against(corners), "Corners against", "Corners conceded.", good="low", rate_digits=1),
    share(
        "short_corners",
        "Short corners",
        "The share of corners that were played short.",
        Sum("short_corners", DELIVERIES, IS_CORNER & IS_SHORT),
        corners,
        good=None,
    ),
    share("corner_threat", "Corners to a shot", "The share of corners that led to a shot.", corner_shots, corners),
    share(
        "corner_threat_against",
        "Corners to a shot against",
        "The share of opponents' corners that led to a shot.",
        against(corner_shots),
        against(corners),
        good="low",
    ),
    share(
        "first_contact",
        "First contact",
        f"The share of {_DELIVERIES} that a team-mate got to first.",
        first_contacts,
        deliveries,
    ),
    share(
        "first_contact_against",
        "First contact against",
        f"The share of opponents' {_DELIVERIES} that one of their players got to first.",
        against(first_contacts),
        against(deliveries),
        good="low",
    ),
)
