"""Having the ball, and where."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, against, group, share, total_of
from analytics.metrics.players.passing import COMPLETED, IS_INTO_BOX
from analytics.metrics.teams.sources import ATTACKS, PASSES, in_full

LONG_ATTACK = 10  # Completed passes.
OPEN_PLAY = pl.col("open_play")

passes = in_full("passes", PASSES)
final_third_passes = in_full("final_third_passes", PASSES, pitch.X >= pitch.FINAL_THIRD)
box_entries = in_full("box_entries", PASSES, IS_INTO_BOX)
attacks = in_full("attacks", ATTACKS)

METRICS = group(
    "Possession",
    share(
        "possession",
        "Possession",
        "The team's share of both sides' passes.",
        passes,
        (passes, against(passes)),
        good=None,
    ),
    share(
        "field_tilt",
        "Field tilt",
        "The team's share of the passes that either side played from its attacking third.",
        final_third_passes,
        (final_third_passes, against(final_third_passes)),
    ),
    share(
        "team_completion",
        "Passes completed",
        "The share of the team's passes that arrived.",
        in_full("completed_passes", PASSES, COMPLETED),
        passes,
    ),
    Metric(
        "passes_per_attack",
        "Passes/attack",
        "Completed passes from getting the ball until losing it, or a stoppage.",
        in_full("attack_passes", ATTACKS, of=pl.col("passes")),
        attacks,
        good=None,
        digits=1,
    ),
    total_of(
        in_full("long_attacks", ATTACKS, pl.col("passes") >= LONG_ATTACK),
        "Attacks of 10+ passes",
        "Attacks with ten or more completed passes.",
        good=None,
        rate_digits=1,
    ),
    total_of(
        box_entries, "Passes into the box", "Completed open-play passes into the box from outside.", rate_digits=1
    ),
    total_of(
        against(box_entries),
        "Passes into the box allowed",
        "The opponents' completed open-play passes into the box from outside.",
        good="low",
        rate_digits=1,
    ),
)
