"""Making chances for others."""

import polars as pl

from analytics.football.possessions import IS_COMPLETED_PASS, IS_SHOT
from analytics.metrics.definition import Sum, group, in_goals, total_of
from analytics.metrics.players.carrying import IS_DRIBBLE, WON
from analytics.metrics.players.shooting import NO_PENALTY, XG
from analytics.metrics.sources import EVENTS, OPEN_PLAY_PASSES, PASSES, SHOTS, Source, Tables
from analytics.models.passing.plays import EVENT

IS_KEY_PASS = pl.col("key_pass")
ATTACK = ["attack_id", "team_id"]


def _chances(tables: Tables) -> pl.LazyFrame:
    """Shots without penalties and key passes, each with the `xg` of the shot."""
    taken = tables.rows(SHOTS).filter(NO_PENALTY)
    made = tables.rows(PASSES).filter(IS_KEY_PASS).with_columns(xg="outcome")
    return pl.concat([taken, made], how="diagonal_relaxed")


def _build_ups(tables: Tables) -> pl.LazyFrame:
    """A team's completed passes, won dribbles and shots, up to the last shot of each attack. Penalties are left out.

    They have the attack's `chain_xg`, and are `open_play` if its first shot was.
    """
    shots = tables.rows(SHOTS).filter(NO_PENALTY)
    attacks = shots.group_by(ATTACK).agg(pl.first("open_play"), chain_xg=XG.sum())
    key_passes = tables.rows(PASSES).filter(IS_KEY_PASS).select(*EVENT, "key_pass")
    return (
        tables.rows(EVENTS)
        .filter(IS_COMPLETED_PASS | (IS_DRIBBLE & WON) | (IS_SHOT & NO_PENALTY))
        .drop("open_play")
        .join(attacks, on=ATTACK, maintain_order="left")
        .filter(IS_SHOT.cum_sum(reverse=True).over(ATTACK) > 0)
        .join(key_passes, on=EVENT, how="left", maintain_order="left")
    )


def _within_two_of(ending: pl.Expr) -> pl.Expr:
    follows = [ending.shift(-n) & (pl.col("attack_id").shift(-n) == pl.col("attack_id")) for n in (1, 2)]
    return pl.any_horizontal(follows)


def _once_an_attack(counts: pl.Expr) -> pl.Expr:
    """Of the rows that count, each player's first in the attack."""
    return counts & pl.struct(*ATTACK, "player_id", counts=counts).is_first_distinct()


def _chains(tables: Tables) -> pl.LazyFrame:
    return _build_ups(tables).with_columns(
        creates_shot=_within_two_of(IS_SHOT),
        creates_goal=_within_two_of(pl.col("goal")),
        in_chain=_once_an_attack(IS_COMPLETED_PASS | IS_SHOT),
        in_build_up=_once_an_attack(IS_COMPLETED_PASS & IS_KEY_PASS.is_null()),
    )


CHANCES = Source(_chances, ("passes",), has_set_pieces=True)
CHAINS = Source(_chains, ("passes",), has_set_pieces=True)
xa = Sum("xa", PASSES, IS_KEY_PASS, pl.col("outcome"))

METRICS = group(
    "Creating",
    total_of(Sum("assists", PASSES, pl.col("assist")), "Assists", "Passes that the provider credits with a goal."),
    total_of(Sum("key_passes", PASSES, IS_KEY_PASS), "Key passes", "Completed passes that set up a team-mate's shot."),
    in_goals(xa, "xA", "Expected assists: the xG of the shots that the player's key passes set up."),
    in_goals(Sum("xg_and_xa", CHANCES, of=XG), "xG + xA", "Non-penalty xG and expected assists together."),
    in_goals(
        Sum("xg_chain", CHAINS, pl.col("in_chain"), pl.col("chain_xg")),
        "xGChain",
        "The non-penalty xG of every attack in which the player shot or completed a pass.",
    ),
    in_goals(
        Sum("xg_buildup", CHAINS, pl.col("in_build_up"), pl.col("chain_xg")),
        "xGBuildup",
        "The non-penalty xG of every attack in which the player completed a pass other than the key pass.",
    ),
    total_of(
        Sum("shot_creating_actions", CHAINS, pl.col("creates_shot")),
        "Shot-creating actions",
        "The last two passes, dribbles or shots before a shot. Unlike FBref's, fouls won and tackles do not count.",
    ),
    total_of(
        Sum("goal_creating_actions", CHAINS, pl.col("creates_goal")),
        "Goal-creating actions",
        "The shot-creating actions whose shot scored.",
    ),
    total_of(
        Sum("through_balls", OPEN_PLAY_PASSES, pl.col("through") & pl.col("completed"), needs=("through_balls",)),
        "Through balls",
        "Completed open-play passes that split the defence.",
    ),
)
