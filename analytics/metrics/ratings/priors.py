"""How much players in a position truly differ in each component, and how much of what one sees is noise.

This is the one-way random-effects model. A player's sum in a match is taken to be `minutes × (mean + talent) + error`.
Talent has the variance `spread`, and the error `minutes × noise`. The noise comes from how each player's matches
differ. The spread comes from the posterior mean of a season's reliability: the usual estimate by moments is often
below 0 on weak evidence, and would then call a skill such as shot-stopping pure luck.
"""

from pathlib import Path

import numpy as np
import polars as pl

from analytics.football.calendar import SEASON
from analytics.football.schema import schema
from analytics.metrics.ratings.components import COMPONENTS

SHIPPED = Path(__file__).with_name("shipped.parquet")
PRIORS = schema(position=pl.String, component=pl.String, mean=pl.Float64, noise=pl.Float64, spread=pl.Float64)
PLAYER_SEASON = ["player_id", *SEASON]

SEASON_MINUTES = 2000.0
RELIABILITIES = np.linspace(0.005, 0.955, 96)  # Of a rate over those minutes: the values that are weighed.
LEAST_NOISE = 1e-12  # For a credit that no one in the position has had.
LEARN_ALONE = 20_000  # Appearances, of which a match has about 28. With this many, a dataset borrows nothing.
# What the open data's figures count for, so that a small dataset's own need not stand alone.
BORROWED_MATCHES = 50.0  # For the noise.
BORROWED_WEIGHT = 10.0  # For the reliability: the concentration of a beta prior whose mean is the open data's.


def priors(rated: pl.DataFrame) -> pl.DataFrame:
    """For each position and component, the `mean` a minute, the `noise` and the `spread`.

    `rated` has a row for each player and match, with `main_position`, `minutes` and `raw_<component>`.
    """
    shipped = pl.read_parquet(SHIPPED, glob=False).rows() if rated.height < LEARN_ALONE else []
    usual = {(position, name): (noise, spread) for position, name, _, noise, spread in shipped}
    rows = [
        (position, name, *_estimate(players, name, usual.get((position, name))))
        for (position,), players in _seasons(rated).group_by("main_position", maintain_order=True)
        for name in COMPONENTS
    ]
    return pl.DataFrame(rows, PRIORS, orient="row")


def _seasons(rated: pl.DataFrame) -> pl.DataFrame:
    minutes = pl.col("minutes")
    squares = {f"squares_{name}": (pl.col(f"raw_{name}") ** 2 / minutes).sum() for name in COMPONENTS}
    by_season = rated.group_by("main_position", *PLAYER_SEASON)
    table = by_season.agg(minutes.sum(), pl.col("^raw_.*$").sum(), **squares, matches=pl.len())
    return table.sort("main_position", *PLAYER_SEASON)


def _estimate(players: pl.DataFrame, name: str, usual: tuple[float, float] | None) -> tuple[float, float, float]:
    minutes, totals, squares = (players[column].to_numpy() for column in ("minutes", f"raw_{name}", f"squares_{name}"))
    mean = totals.sum() / minutes.sum()
    within, repeats = (squares - totals**2 / minutes).sum(), (players["matches"].to_numpy() - 1.0).sum()
    log_odds = np.zeros(len(RELIABILITIES))
    if usual:
        within, repeats = within + BORROWED_MATCHES * usual[0], repeats + BORROWED_MATCHES
        expected = SEASON_MINUTES / (SEASON_MINUTES + usual[0] / usual[1])
        log_odds += (BORROWED_WEIGHT * expected - 1) * np.log(RELIABILITIES)
        log_odds += (BORROWED_WEIGHT * (1 - expected) - 1) * np.log1p(-RELIABILITIES)
    noise = max(within / repeats, LEAST_NOISE)

    variances = _spread(RELIABILITIES, noise)[:, None] + noise / minutes
    log_odds -= (np.log(variances) + (totals / minutes - mean) ** 2 / variances).sum(axis=1) / 2
    reliability = np.average(RELIABILITIES, weights=np.exp(log_odds - log_odds.max()))
    return mean, noise, float(_spread(reliability, noise))


def _spread(reliability: np.ndarray | float, noise: float) -> np.ndarray:
    return np.asarray(noise / SEASON_MINUTES * reliability / (1 - reliability))
