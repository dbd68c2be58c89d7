"""Running with the ball, and at opponents."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Sum, group, share, total_of
from analytics.metrics.players.passing import ENTERS_BOX, ENTERS_FINAL_THIRD, GAINED
from analytics.metrics.sources import DUELS, EVENTS, Source

SHORTEST_CARRY = 5.0  # Metres. Providers differ most in how many shorter ones they record.
PROGRESSIVE_CARRY = 10.0  # Metres closer to goal.
OWN_END = pitch.LENGTH * 0.4  # A carry that ends before this is not progressive.

WON = pl.col("success").fill_null(False)
IS_DRIBBLE = pl.col("kind").eq_missing("dribble")
IS_CARRY = (pl.col("type") == "carry") & (pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y) >= SHORTEST_CARRY)

CARRIES = Source(lambda tables: tables.rows(EVENTS).filter(IS_CARRY), ("carries",))
dribbles = Sum("dribbles", DUELS, IS_DRIBBLE, needs=("dribbles",))
dribbles_won = Sum("dribbles_won", DUELS, IS_DRIBBLE & WON, needs=("dribbles",))

METRICS = group(
    "Carrying and dribbling",
    total_of(Sum("carries", CARRIES), "Carries", "Runs with the ball of 5 metres or more.", rate_digits=1),
    total_of(
        Sum("progressive_carries", CARRIES, (GAINED >= PROGRESSIVE_CARRY) & (pitch.END_X >= OWN_END)),
        "Progressive carries",
        "Carries that get 10 metres closer to goal, and end beyond the team's own two fifths of the pitch.",
    ),
    total_of(
        Sum("carrying_gain", CARRIES, GAINED > 0, GAINED),
        "Metres carried forward",
        "How much closer to goal the carries took the ball. Backward ones count as 0.",
        unit="metres",
        rate_digits=0,
    ),
    total_of(
        Sum("carries_into_final_third", CARRIES, ENTERS_FINAL_THIRD),
        "Carries into the final third",
        "Carries into the final third from outside.",
    ),
    total_of(
        Sum("carries_into_box", CARRIES, ENTERS_BOX), "Carries into the box", "Carries into the box from outside."
    ),
    total_of(dribbles, "Dribbles", "Attempts to beat an opponent with the ball."),
    total_of(dribbles_won, "Dribbles won", "Dribbles that beat the opponent."),
    share("dribble_success", "Dribble success", "The share of dribbles that were won.", dribbles_won, dribbles),
    total_of(
        Sum("take_ons", DUELS, pl.col("kind").is_in(["take_on", "dribble"]), needs=("tackles",)),
        "Duels on the ball",
        "Dribbles, and the other times that an opponent challenged for the ball.",
        good=None,
    ),
    total_of(
        Sum("fouls_won", EVENTS, pl.col("type") == "foul_won", needs=("fouls_won",)),
        "Fouls won",
        "Times that the player was fouled.",
    ),
)
