"""Teams in their style clusters, at whichever number of clusters is asked for."""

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
