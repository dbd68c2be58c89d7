"""Winning the ball back, and stopping the opponent."""

from dataclasses import replace

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, Sum, group, share, total_of
from analytics.metrics.players.carrying import WON
from analytics.metrics.players.turnovers import TURNOVERS
from analytics.metrics.sources import DUELS, EVENTS, POSSESSION_ADJUSTED, Source

TYPE, KIND = pl.col("type"), pl.col("kind")
IS_TACKLE = KIND.eq_missing("tackle")
IS_INTERCEPTION = pl.col("interception") & KIND.ne_missing("block")
IS_CHALLENGE = IS_TACKLE | IS_INTERCEPTION

DEFENDING = Source(
    lambda tables: tables.rows(EVENTS).filter(
        IS_CHALLENGE | KIND.is_in(["block", "recovery"]) | TYPE.is_in(["clearance", "foul"])
    )
)
_BOTH = ("tackles", "interceptions")
tackles = Sum("tackles", DUELS, IS_TACKLE, needs=("tackles",))
tackles_won = Sum("tackles_won", DUELS, IS_TACKLE & WON, needs=("tackles",))
interceptions = Sum("interceptions", DEFENDING, IS_INTERCEPTION, needs=("interceptions",))
clearances = Sum("clearances", DEFENDING, (TYPE == "clearance") & KIND.ne_missing("punch"), needs=("clearances",))
regains = Sum("regains", TURNOVERS, pl.col("wins"))


def adjusted(count: Sum, label: str) -> Metric:
    """A count, as if the opponent had made half of each match's passes."""
    weighted = replace(count, name=f"adjusted_{count.name}", of=POSSESSION_ADJUSTED, needs=(*count.needs, "passes"))
    help = f"{label}, scaled as if the opponent had half of the ball. It is in proportion, and not StatsBomb's curve."
    return total_of(weighted, f"Adjusted {label.lower()}", help, unit="count")


METRICS = group(
    "Defending",
    total_of(tackles, "Tackles tried", "Duels on the ground against the player on the ball, won or not."),
    total_of(tackles_won, "Tackles won", "Duels on the ground won against the player on the ball."),
    share("tackle_success", "Tackle success", "The share of tackles that were won.", tackles_won, tackles),
    total_of(interceptions, "Interceptions", "Opponents' passes cut out, other than by a block."),
    total_of(
        Sum("challenges", DEFENDING, IS_CHALLENGE, needs=_BOTH),
        "Tackles + interceptions",
        "Tackles tried, and interceptions.",
    ),
    total_of(Sum("blocks", DEFENDING, KIND == "block", needs=("blocks",)), "Blocks", "Shots and passes blocked."),
    total_of(clearances, "Clearances", "Balls sent away from danger, to no one in particular."),
    total_of(
        Sum("recoveries", DEFENDING, (KIND == "recovery") & pl.col("success").fill_null(True), needs=("recoveries",)),
        "Recoveries",
        "Loose balls that the provider says were picked up.",
    ),
    total_of(regains, "Balls won", "Times that the player's touch took control from the opponent in open play."),
    adjusted(tackles_won, "Tackles won"),
    adjusted(interceptions, "Interceptions"),
    adjusted(clearances, "Clearances"),
    adjusted(regains, "Balls won"),
    Metric(
        "defending_depth",
        "Defends at",
        "How far from the own goal line the average tackle or interception is made.",
        Sum("challenge_depth", DEFENDING, IS_CHALLENGE, pitch.X, _BOTH),
        Sum("placed_challenges", DEFENDING, IS_CHALLENGE & pitch.X.is_not_null(), needs=_BOTH),
        good=None,
        unit="metres",
    ),
)
