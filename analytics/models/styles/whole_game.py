"""Styles with and without the ball: how a team builds, presses, breaks and uses the wings.

Each facet is the mean of a few team metrics in standard deviations, so that none can drown out the others.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from analytics.football.calendar import TEAM_SEASON
from analytics.models.styles import clusters
from analytics.models.styles.members import DEFAULT_CLUSTERS
from analytics.models.styles.teams import with_fitted

PRIOR_MATCHES = 3  # A team's record is blended with this many matches of the average team.
TEAMS_A_CLUSTER = 3  # At least, on average.
NOTABLE = 0.5  # Standard deviations, at which a facet is worth naming.
BALANCED = "Balanced"


@dataclass(frozen=True)
class Facet:
    label: str
    high: str  # What to call a team with much of it,
    low: str  # and with little.
    metrics: Mapping[str, int]  # By name: 1 if more of it means more of the facet, and −1 if less.


FACETS = {
    "build_up": Facet(
        "Build-up",
        "patient",
        "direct",
        {"passes_per_attack": 1, "short_goal_kicks": 1, "long_balls": -1, "directness": -1},
    ),
    "pressing": Facet(
        "Pressing",
        "high press",
        "deep block",
        {"ppda": -1, "build_up_allowed": -1, "defensive_height": 1, "high_turnovers_per_match": 1, "counter_press": 1},
    ),
    "transitions": Facet(
        "Transitions",
        "fast breaks",
        "few breaks",
        {"fast_breaks_per_match": 1, "transition_xg_per_match": 1, "direct_speed": 1},
    ),
    "wing_play": Facet(
        "Width", "wide", "narrow", {"attacking_width": 1, "team_crosses_per_match": 1, "team_switches_per_match": 1}
    ),
}
METRICS = [name for facet in FACETS.values() for name in facet.metrics]
SCORES = [f"z_{name}" for name in METRICS]


def game_styles(teams: pl.DataFrame) -> pl.DataFrame:
    """For each team that has passes: its `cluster` and `style`, each facet, and each metric with its `z_<name>`."""
    placed = with_facets(teams.select(*TEAM_SEASON, "team", "matches", *METRICS).sort(TEAM_SEASON))
    if not placed["fitted"].any():
        return placed.clear().with_columns(row=0, cluster=pl.lit(0, pl.Int64), style=pl.lit(BALANCED))
    fitted, places = placed["fitted"].to_numpy(), placed.select(*FACETS).fill_null(0).to_numpy()
    count = min(DEFAULT_CLUSTERS, len(np.unique(places[fitted], axis=0)) // TEAMS_A_CLUSTER)
    labels = np.zeros(placed.height, int)
    if count > 1:
        with threadpool_limits(1):
            labels, _ = clusters.k_means(places, fitted, count)
    placed = placed.with_columns(found=labels.astype(int), row=pl.int_range(pl.len()))
    return placed.join(_named(placed), on="found", maintain_order="left").drop("found")


def with_facets(teams: pl.DataFrame) -> pl.DataFrame:
    """Standard deviations are those of the `fitted` teams. A facet does without metrics that are unknown."""
    teams = with_fitted(teams.drop_nulls("passes_per_attack"), pl.lit(True))
    trust = pl.col("matches") / (pl.col("matches") + PRIOR_MATCHES)

    def standardised(value: pl.Expr) -> pl.Expr:
        score = (value - value.filter("fitted").mean()) / value.filter("fitted").std()
        return pl.when(score.is_finite()).then(score)

    teams = teams.with_columns(standardised(pl.col(name)).round(9).alias(f"z_{name}") for name in METRICS)
    facets = {
        name: standardised(pl.mean_horizontal(pl.col(f"z_{metric}") * sign for metric, sign in facet.metrics.items()))
        for name, facet in FACETS.items()
    }
    return teams.with_columns((facet * trust).round(9).alias(name) for name, facet in facets.items())


def style_words(facets: Mapping[str, float | None]) -> list[str]:
    """What stands out, the most marked first."""
    scores = {name: facets[name] or 0.0 for name in FACETS}
    marked = sorted((name for name in FACETS if abs(scores[name]) >= NOTABLE), key=lambda name: -abs(scores[name]))
    return [FACETS[name].high if scores[name] > 0 else FACETS[name].low for name in marked]


def _named(teams: pl.DataFrame) -> pl.DataFrame:
    """Clusters are numbered from 1, the hardest pressers first. A name takes a third word only to tell two apart."""
    centres = teams.filter("fitted").group_by("found").agg(pl.mean(*FACETS).round(9))
    rows: list[tuple[int, int, str]] = []
    for cluster, centre in enumerate(centres.sort("pressing", "build_up", descending=True).iter_rows(named=True), 1):
        words = style_words(centre)
        names = [", ".join(words[:count]).capitalize() or BALANCED for count in (2, 3, 4)]
        taken = [name for _, _, name in rows]
        rows.append((centre["found"], cluster, next((n for n in names if n not in taken), f"{names[0]} {cluster}")))
    return pl.DataFrame(rows, {"found": pl.Int64, "cluster": pl.Int64, "style": pl.String}, orient="row")


def gaps(teams: pl.DataFrame, others: pl.DataFrame) -> np.ndarray:
    """From each team to each other, over every metric. Two teams taken at random are 1 apart."""
    known = [name for name in SCORES if teams[name].count() and others[name].count()]
    ours, theirs = (frame.select(known).fill_null(0).to_numpy() for frame in (teams, others))
    return np.sqrt(((ours[:, None] - theirs) ** 2).mean(axis=2) / 2)
