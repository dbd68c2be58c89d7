"""Teams in their style clusters, at whichever number of clusters is asked for."""

from typing import Any

import polars as pl

DEFAULT_CLUSTERS = 6  # Bransen 5.3.8
PLACES = ("pc1", "pc2", "pc3")


def default_clusters(style_clusters: pl.DataFrame) -> int:
    return min(DEFAULT_CLUSTERS, max(style_clusters["clusters"], default=0))


def clustered(styles: pl.DataFrame, style_clusters: pl.DataFrame, k: int) -> pl.DataFrame:
    """The teams with their `cluster`, `style` and `firmness` among k clusters."""
    members = style_clusters.filter(clusters=k).select("cluster", "style", "row", "firmness").explode("row", "firmness")
    teams = styles.drop("cluster", "style", "firmness", strict=False).with_columns(row=pl.int_range(pl.len()))
    return teams.join(members, on="row", how="left", maintain_order="left")


def nearest_teams(teams: pl.DataFrame, team: dict[str, Any], count: int) -> pl.DataFrame:
    """The other fitted teams nearest to one on the components. A `gap` of 1 is that of two teams taken at random."""
    gap = pl.sum_horizontal((pl.col(name) - team[name]) ** 2 for name in PLACES).sqrt()
    others = teams.filter("fitted", pl.col("row") != team["row"]).with_columns(gap=gap)
    usual = teams.filter("fitted").select(pl.sum_horizontal(pl.col(*PLACES).var(ddof=0)).mul(2).sqrt()).item()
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
