"""The likely eleven, against naming the same eleven as last time."""

import polars as pl

from analytics.evaluation.study import Findings, Lacking
from analytics.football.calendar import team_matches
from analytics.models.starters import MEMORY, likely_starters
from analytics.store.dataset import Dataset

FEWEST_LINE_UPS = 30
CASE = ("team_id", "matches")
NINETY_FIVE = 1.96


def likely_eleven(dataset: Dataset) -> Findings:
    """Every line-up after a team's first is forecast from those before it."""
    appearances = dataset.table("appearances")
    sides = team_matches(dataset.table("matches").drop_nulls("date")).join(
        appearances.filter("started"), on=["match_id", "team_id"], how="semi", maintain_order="left"
    )
    sides = sides.select("match_id", "team_id", "competition", matches=pl.int_range(pl.len()).over("team_id"))
    played = appearances.join(sides, on=["match_id", "team_id"])
    history = (
        played.join(pl.select(ago=pl.int_range(1, MEMORY + 1)), how="cross")
        .with_columns(pl.col("matches") + pl.col("ago"))
        .join(sides, on=CASE, how="semi")
    )
    started = pl.col("started").fill_null(False)
    cases = (
        likely_starters(history, *CASE)
        .join(played.select(*CASE, "player_id", "started"), on=[*CASE, "player_id"], how="left")
        .group_by(CASE)
        .agg(ours=(pl.col("likely") & started).sum(), same=(pl.col("started_last") & started).sum())
        .join(sides, on=CASE)
    )
    if cases.height < FEWEST_LINE_UPS:
        raise Lacking(f"It needs {FEWEST_LINE_UPS} dated line-ups after each team's first, and has {cases.height}.")
    gain = pl.col("ours").cast(pl.Int64) - pl.col("same")
    margin = NINETY_FIVE * gain.std() / pl.len().sqrt()
    scores = {
        "cases": pl.len(),
        "likely_named": pl.mean("ours"),
        "same_named": pl.mean("same"),
        "gain": gain.mean(),
        "low": gain.mean() - margin,
        "high": gain.mean() + margin,
    }
    each = cases.group_by("competition").agg(**scores).filter(pl.col("cases") >= FEWEST_LINE_UPS).sort("competition")
    whole = cases.select(competition=pl.lit("All"), **scores)
    return {"starters": [*whole.to_dicts(), *(each.to_dicts() if each.height > 1 else [])]}
