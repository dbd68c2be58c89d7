"""Teams on the style map: who is nearest, what to call them, and how many clusters to choose."""

from typing import Any

import polars as pl

from analytics.football.expressions import added
from analytics.models.styles.members import PLACES


def nearest_teams(teams: pl.DataFrame, team: dict[str, Any], count: int) -> pl.DataFrame:
    """The other fitted teams nearest to one on the components. A `gap` of 1 is that of two teams taken at random."""
    gap = added((pl.col(name) - team[name]) ** 2 for name in PLACES).sqrt()
    others = teams.filter("fitted", pl.col("row") != team["row"]).with_columns(gap=gap)
    usual = teams.filter("fitted").select(added(pl.col(name).var(ddof=0) for name in PLACES).mul(2).sqrt()).item()
    return others.with_columns(pl.col("gap") / usual).sort("gap", "row").head(count)


def choice_of_clusters(style_clusters: pl.DataFrame) -> pl.DataFrame:
    """For each number of clusters, the variance left inside them (the elbow) and the teams' mean firmness."""
    by_team = style_clusters.select("clusters", "within", "firmness").explode("firmness")
    return by_team.group_by("clusters").agg(pl.first("within"), mean_firmness=pl.mean("firmness")).sort("clusters")


def labelled(teams: pl.DataFrame) -> pl.DataFrame:
    """Add a `label`: the name, with the season or the competition too where the name alone would be shared."""
    label = pl.col("team")
    for more in ("season", "competition"):
        label = pl.when(label.is_duplicated()).then(pl.format("{} {}", label, more)).otherwise(label)
    return teams.with_columns(label=label)
