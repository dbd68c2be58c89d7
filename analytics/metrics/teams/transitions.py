"""What happens straight after the ball changes hands, at both ends."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import against, group, in_goals, total_of
from analytics.metrics.teams.sources import ATTACKS, in_full

BREAK_SECONDS = 10
IS_BREAK = pl.col("won") & (pitch.X < pitch.HALFWAY) & (pl.col("to_final_third") <= BREAK_SECONDS)
_SOON = "within 15 seconds of winning the ball in open play"
_BREAKS = "won the ball in their own half, and had it in the final third within 10 seconds"

breaks = in_full("fast_breaks", ATTACKS, IS_BREAK)
transition_xg = in_full("transition_xg", ATTACKS, of=pl.col("transition_xg"))
transition_shots = in_full("transition_shots", ATTACKS, of=pl.col("transition_shots"))

METRICS = group(
    "Transitions",
    total_of(breaks, "Fast breaks", f"Times that the players {_BREAKS}.", rate_digits=1),
    total_of(against(breaks), "Fast breaks allowed", f"Times that opponents {_BREAKS}.", good="low", rate_digits=1),
    total_of(transition_shots, "Transition shots", f"Shots {_SOON}.", rate_digits=1),
    total_of(
        against(transition_shots), "Transition shots against", f"Opponents' shots {_SOON}.", good="low", rate_digits=1
    ),
    in_goals(transition_xg, "Transition xG", f"The xG of shots {_SOON}."),
    in_goals(
        against(transition_xg),
        "Transition xG against",
        f"The xG of opponents' shots {_SOON}.",
        good="low",
    ),
)
