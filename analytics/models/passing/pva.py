"""Pass value added, in goals: credit for what a pass gains, and a cost for the danger that a lost one hands over.

    completed:  arrives × max(after − arrives × before, 0) × opposition
    lost:       −arrives × danger

`after − arrives × before` is the gain in threat, plus the share of the position that the pass put at risk and kept.
The outer `arrives` keeps the part of that which the same pass would earn again, so a hopeful ball that comes off
earns little, and costs little when it does not.
"""

import polars as pl

from analytics.football.calendar import SEASON, team_matches
from analytics.models.passing import boosted
from analytics.models.passing.boosted import PASS, POSITION, Target
from analytics.models.passing.borrowing import FEWEST_TO_BOOST, completed_passes, shipped
from analytics.models.passing.plays import VALUED

_WHOLE, _LOST = ~pl.col("cut"), ~pl.col("completed")  # What would have come of a move cut by the whistle is unknown.
TARGETS = {
    "arrives": Target(pl.col("completed"), pl.col("x").is_not_null(), PASS),
    "before": Target(pl.col("threat"), _WHOLE, POSITION),
    "after": Target(pl.col("threat"), _WHOLE & VALUED, PASS),
    "danger": Target(pl.col("danger"), _WHOLE & _LOST, PASS),
}
PRIOR_MATCHES = 10  # An opponent's record is blended with this many average matches.
ELASTICITY = 0.5  # Pass value conceded varies less than xG conceded does, so the square root of the ratio is used.


def pva_models(plays: pl.LazyFrame) -> pl.DataFrame:
    if completed_passes(plays) >= FEWEST_TO_BOOST:
        return boosted.fit(plays, TARGETS)
    return pl.concat(shipped(name) for name in TARGETS)


def opposition(calendar: pl.DataFrame, shot_xg: pl.DataFrame) -> pl.DataFrame:
    """For each team in each match, how much harder than usual its opponent was to create against in other matches."""
    created = shot_xg.group_by("match_id", "team_id").agg(pl.col("xg").sum().round(9))
    sides = team_matches(calendar).join(created, on=["match_id", "team_id"], how="left", maintain_order="left")
    xg, opponent = pl.col("xg").fill_null(0), ["opponent_id", *SEASON]
    usual = xg.mean().over(SEASON)
    conceded = (xg.sum().over(opponent) - xg + PRIOR_MATCHES * usual) / (pl.len().over(opponent) - 1 + PRIOR_MATCHES)
    return sides.select("match_id", "team_id", opposition=((usual / conceded) ** ELASTICITY).fill_nan(1).round(6))


def pva(plays: pl.DataFrame, models: pl.DataFrame, opposition: pl.DataFrame) -> pl.Series:
    lost = _LOST & pl.col("x").is_not_null()
    asked = {"arrives": VALUED | lost, "before": VALUED, "after": VALUED, "danger": lost}
    sides = plays.select("match_id", "team_id").join(
        opposition, on=["match_id", "team_id"], how="left", maintain_order="left"
    )
    parts = boosted.predict(plays, models, asked).with_columns(sides["opposition"].fill_null(1))
    arrives = pl.col("arrives")
    gain = (pl.col("after") - arrives * pl.col("before")).clip(0) * pl.col("opposition")
    return parts.select(pva=arrives * pl.coalesce(gain, -pl.col("danger"))).to_series()
