"""The score that the events give, to hold against the official one."""

import polars as pl

from analytics.football.schema import SHOOT_OUT


def score_from_events(fixtures: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """The fixtures, with `home_scored` and `away_scored` counted from goals and own goals."""
    goals = events.filter(pl.col("goal") | pl.col("own_goal"), pl.col("period") < SHOOT_OUT)
    for_home = (pl.col("team_id") == pl.col("home_team_id")) != pl.col("own_goal")
    scored = (
        goals.join(fixtures, on="match_id")
        .group_by("match_id")
        .agg(home_scored=for_home.sum(), away_scored=(~for_home).sum())
    )
    return fixtures.join(scored, on="match_id", how="left", maintain_order="left").with_columns(
        pl.col("home_scored", "away_scored").fill_null(0)
    )
