"""Wyscout's matches written as the CSV that a club would keep, so that both readers get the same events."""

from pathlib import Path

import polars as pl

from analytics.readers.providers import read_providers

TYPE, RESTART = pl.col("type").cast(pl.String), pl.col("restart").cast(pl.String)
WORDS = {"whistle": "out", "keeper_rush": "touch", "other": "touch"}  # For the types that a club has no word for.


def write_table(wyscout: Path, file: Path) -> int:
    """Returns the number of rows."""
    intake = read_providers([wyscout], lambda _: None)[0]
    action = (
        pl.when("own_goal").then(pl.lit("own goal")).when(TYPE == "pass").then(RESTART).fill_null(TYPE.replace(WORDS))
    )
    outcome = (
        pl.when(TYPE == "shot")
        .then(pl.when("goal").then(pl.lit("goal")).otherwise(pl.lit("missed")))
        .otherwise(pl.col("success").replace_strict({True: "complete", False: "incomplete"}, default=None))
    )
    table = (
        intake.events.drop_nulls("team_id")
        .join(intake.fixtures, on="match_id", maintain_order="left")
        .join(intake.people, on="player_id", how="left", maintain_order="left")
        .select(
            *("match_id", "date", "competition", "home_team", "away_team", "period"),
            pl.col("seconds").round(2),
            team=pl.when(pl.col("team_id") == pl.col("home_team_id")).then("home_team").otherwise("away_team"),
            player="player",
            type=action,
            outcome=outcome,
            body_part="body_part",
            **{name: pl.col(name).round(1) for name in ("x", "y", "end_x", "end_y")},
        )
    )
    table.write_csv(file)
    return table.height
