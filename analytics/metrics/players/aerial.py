"""The ball in the air."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Sum, group, share, total_of
from analytics.metrics.players.carrying import WON
from analytics.metrics.sources import DUELS, SHOTS

IS_AERIAL = pl.col("kind") == "aerial"
IN_OWN_BOX = pitch.in_box(pitch.LENGTH - pitch.X)

aerials = Sum("aerials", DUELS, IS_AERIAL, needs=("aerials",))
aerials_won = Sum("aerials_won", DUELS, IS_AERIAL & WON, needs=("aerials",))

METRICS = group(
    "In the air",
    total_of(aerials, "Aerial duels", "Duels in the air, won or not."),
    total_of(aerials_won, "Aerials won", "Duels in the air that were won."),
    share("aerial_success", "Aerial success", "The share of duels in the air that were won.", aerials_won, aerials),
    total_of(
        Sum("aerials_won_in_own_box", DUELS, IS_AERIAL & WON & IN_OWN_BOX, needs=("aerials",)),
        "Aerials won, own box",
        "Duels in the air won in the team's own penalty area.",
    ),
    total_of(
        Sum("headed_shots", SHOTS, pl.col("body_part") == "head", evidence=pl.col("body_part").is_not_null()),
        "Headed shots",
        "Shots with the head, or any other part but the feet.",
    ),
)
