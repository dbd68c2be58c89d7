"""Closing opponents down, and winning the ball high up."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Sum, group, share, total_of
from analytics.metrics.players.defending import DEFENDING, IS_CHALLENGE, TYPE, adjusted
from analytics.metrics.players.turnovers import TURNOVERS
from analytics.metrics.sources import EVENTS, Source, Tables

REGAIN_SECONDS = 5  # A pressure works if the team has the ball this soon.


def _pressures(tables: Tables) -> pl.LazyFrame:
    """Each with whether it `worked`."""
    regains = tables.rows(TURNOVERS).filter("wins").select("team_id", "clock", worked=True).sort("clock")
    pressures = tables.rows(EVENTS).filter(TYPE == "pressure").sort("clock", maintain_order=True)
    return pressures.join_asof(
        regains, on="clock", by="team_id", strategy="forward", tolerance=REGAIN_SECONDS * 1000, check_sortedness=False
    )


PRESSURES = Source(_pressures, ("pressures",))
pressures = Sum("pressures", PRESSURES)
pressure_regains = Sum("pressure_regains", PRESSURES, pl.col("worked"))
in_their_half = Sum(
    "high_challenges",
    DEFENDING,
    (IS_CHALLENGE | (TYPE == "foul")) & (pitch.X >= pitch.HALFWAY),
    needs=("tackles", "interceptions", "fouls"),
)

METRICS = group(
    "Pressing",
    total_of(pressures, "Pressures", "Times that the player closed down an opponent on the ball.", rate_digits=1),
    adjusted(pressures, "Pressures"),
    total_of(
        Sum("final_third_pressures", PRESSURES, pitch.X >= pitch.FINAL_THIRD),
        "Final-third pressures",
        "Pressures in the third of the pitch nearest the opponent's goal.",
    ),
    total_of(pressure_regains, "Pressure regains", "Pressures after which the team won the ball within 5 seconds."),
    share(
        "pressure_success",
        "Pressure success",
        "The share of pressures after which the team won the ball within 5 seconds.",
        pressure_regains,
        pressures,
    ),
    total_of(in_their_half, "High challenges", "Tackles tried, interceptions and fouls in the opponent's half."),
    adjusted(in_their_half, "High challenges"),
    total_of(
        Sum("final_third_regains", TURNOVERS, pl.col("wins") & (pitch.X >= pitch.FINAL_THIRD)),
        "Balls won, final third",
        "Balls won in the third of the pitch nearest the opponent's goal.",
    ),
)
