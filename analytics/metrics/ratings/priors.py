"""How much players in a position truly differ in each component, and how much of what one sees is noise.

This is the one-way random-effects model, estimated by the method of moments. A player's sum in a match is taken to be
`minutes × (mean + talent) + error`. Talent has the variance `spread`, and the error `minutes × noise`.
"""

from pathlib import Path

import polars as pl

from analytics.football.calendar import SEASON
from analytics.metrics.ratings.components import COMPONENTS

SHIPPED = Path(__file__).with_name("shipped.parquet")
PLAYER_SEASON = ["player_id", *SEASON]
# What the open data's figures count for, so that a small dataset's own need not stand alone.
BORROWED_MATCHES = 50.0  # For the noise.
BORROWED_PLAYERS = 5.0  # For the spread: as this many players whose level is known exactly.
# Where the open data shows no talent, or no such credit at all, these leave room for a very little.
LEAST_NOISE, LONGEST_PRIOR = 1e-12, 50_000  # The second is in minutes.


def seasons(rated: pl.DataFrame) -> pl.DataFrame:
    """A row for each player's season and component, from rows with `main_position`, `minutes` and `raw_<component>`."""
    minutes = pl.col("minutes")
    squares = (pl.col(f"raw_{name}").pow(2).truediv(minutes).sum().alias(f"squares_{name}") for name in COMPONENTS)
    wide = (
        rated.group_by(*PLAYER_SEASON, position="main_position")
        .agg(minutes.sum(), pl.col("^raw_.*$").sum(), *squares, matches=pl.len())
        .sort(PLAYER_SEASON)
    )
    shared = ("position", "minutes", "matches")
    return pl.concat(
        wide.select(*shared, component=pl.lit(name), total=f"raw_{name}", squares=f"squares_{name}")
        for name in COMPONENTS
    )


def measured(rated: pl.DataFrame) -> pl.DataFrame:
    """For each position and component: the `mean` a minute, `noise` and `spread`, from these rows alone."""
    noise = (pl.col("within") / pl.col("repeats")).clip(LEAST_NOISE)
    spread = _spread(noise).clip(noise / LONGEST_PRIOR)
    return _moments(seasons(rated)).select("position", "component", "mean", noise=noise, spread=spread)


def priors(rated: pl.DataFrame) -> pl.DataFrame:
    """As `measured`, with the variances drawn towards those of the open data as far as these rows are few."""
    keys = ["position", "component"]
    shipped = pl.read_parquet(SHIPPED, glob=False).select(*keys, usual_noise="noise", usual_spread="spread")
    usual_noise, usual_spread, minutes = pl.col("usual_noise"), pl.col("usual_spread"), pl.col("minutes")
    players = seasons(rated).join(shipped, on=keys, maintain_order="left")
    reliability = minutes / (minutes + usual_noise / usual_spread)
    known = players.group_by(keys).agg(known=(reliability**2).sum() - (reliability**2).max())
    table = _moments(players).join(shipped, on=keys, maintain_order="left").join(known, on=keys, maintain_order="left")
    noise = (pl.col("within") + BORROWED_MATCHES * usual_noise) / (pl.col("repeats") + BORROWED_MATCHES)
    own = pl.when(pl.col("players") > 1).then(pl.col("known") * _spread(noise).clip(0)).otherwise(0)
    spread = (own + BORROWED_PLAYERS * usual_spread) / (pl.col("known") + BORROWED_PLAYERS)
    return table.select(*keys, "mean", noise=noise, spread=spread)


def _moments(players: pl.DataFrame) -> pl.DataFrame:
    minutes, total = pl.col("minutes"), pl.col("total")
    mean = total.sum() / minutes.sum()
    return (
        players.group_by("position", "component")
        .agg(
            mean=mean,
            players=pl.len(),
            repeats=(pl.col("matches") - 1).sum(),
            within=(pl.col("squares") - total**2 / minutes).sum().clip(0),
            between=((total - mean * minutes) ** 2 / minutes).sum(),
            weight=minutes.sum() - (minutes**2).sum() / minutes.sum(),
        )
        .sort("position", "component")
    )


def _spread(noise: pl.Expr) -> pl.Expr:
    """What is left of the differences between players once noise is allowed for."""
    return (pl.col("between") - (pl.col("players") - 1) * noise) / pl.col("weight")
