"""Losing the ball. Who won it is in `defending` and `pressing`."""

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import IS_ON_BALL, IS_SHOT, changes
from analytics.metrics.definition import Metric, Sum, group, total_of
from analytics.metrics.players.receiving import touches
from analytics.metrics.sources import EVENTS, Source, Tables

OWN_THIRD = pitch.LENGTH - pitch.FINAL_THIRD
_IS_PLAYED = IS_ON_BALL | pl.col("kind").is_in(["take_on", "dribble"])


def _on_the_ball(tables: Tables) -> pl.LazyFrame:
    """What the attacking team did in each attack. An attack's first action `wins` it, or restarts play.

    The last action `loses` it if the next attack is won by the other team.
    """
    events = tables.rows(EVENTS).with_row_index("row")
    played = events.filter(_IS_PLAYED, pl.col("attack_id").is_not_null())
    attacker = pl.when(changes("attack_id")).then("team_id").forward_fill()
    own = played.filter(pl.col("team_id") == attacker)
    begins = changes("attack_id") & changes("team_id") & ~changes("match_id", "period")
    after_goal = (pl.col("goal") | pl.col("own_goal")).shift(fill_value=False)
    wins = begins & pl.col("restart").is_null() & ~after_goal
    marked = own.select("row", wins=wins, loses=wins.shift(-1, fill_value=False) & ~IS_SHOT)
    return tables.events_of(marked.filter(pl.col("wins") | pl.col("loses")))


TURNOVERS = Source(_on_the_ball, ("passes",))
losses = Sum("losses", TURNOVERS, pl.col("loses"))

METRICS = group(
    "Losing the ball",
    total_of(
        losses,
        "Balls lost",
        "Times that the opponent took control in open play straight after the player's touch, other than a shot.",
        good="low",
    ),
    Metric(
        "loss_rate",
        "Lost/100 touches",
        "Balls lost for every hundred touches.",
        losses,
        touches,
        100,
        good="low",
        digits=1,
    ),
    total_of(
        Sum("losses_in_own_third", TURNOVERS, pl.col("loses") & (pitch.X < OWN_THIRD)),
        "Lost from the own third",
        "Balls lost by a touch in the team's own third.",
        good="low",
    ),
    total_of(
        Sum("dispossessed", TURNOVERS, pl.col("loses") & (pl.col("type") == "duel"), needs=("tackles",)),
        "Dispossessed",
        "Balls lost in a duel on the ground. Unlike Opta's, failed dribbles count.",
        good="low",
    ),
    total_of(
        Sum("miscontrols", EVENTS, pl.col("kind") == "miscontrol", needs=("miscontrols",)),
        "Miscontrols",
        "Touches that failed to control the ball.",
        good="low",
    ),
    total_of(
        Sum("errors", EVENTS, pl.col("error"), needs=("errors",)),
        "Errors",
        "Mistakes that the provider says gave the opponent a chance.",
        good="low",
    ),
)
