"""Who was on top, minute by minute, from what the ledger says each side's play on the ball gained."""

import math

import numpy as np
import polars as pl

from analytics.models.value.parts import CHANCE_CATEGORIES
from analytics.queries.actions import MINUTE
from analytics.queries.review.play import Play
from analytics.queries.story import Story

MOST_IN_AN_ATTACK = 0.15  # Goals. One huge chance is no spell of pressure.
SMOOTHING = 2.0  # Minutes: the standard deviation of the bell over which each gain is spread.
ABOUT = (
    "Threat is what a side's passes, runs and shots added to its chance of scoring, in goals. The bars are the home "
    f"side's less the away side's, smoothed over a few minutes. No attack counts for more than {MOST_IN_AN_ATTACK}."
)
_LAYOUT = pl.Schema({"played": pl.Float64, "minute": pl.String, "lead": pl.Float64})


def threats(play: Play) -> pl.DataFrame:
    """Each action that gained its side something: `home`, `period`, `played`, `attack_id` and the `threat`."""
    ours = pl.when(pl.col("home") == pl.col("acting_home")).then("value").otherwise(-pl.col("value"))
    gains = (
        play.credits.filter(pl.col("category").is_in(CHANCE_CATEGORIES), pl.col("part") != "unseen")
        .group_by("turn", maintain_order=True)
        .agg(pl.first("period", "played", "attack_id"), home=pl.first("acting_home"), threat=ours.sum())
        .filter(pl.col("threat") > 0)
    )
    # A clearance gains too, but only by ending the other side's threat. So an attack counts for whoever began it.
    attackers = play.events.drop_nulls("attack_id").group_by("attack_id").agg(pl.first("home"))
    gains = gains.join(attackers, on=["attack_id", "home"], how="semi", maintain_order="left")
    limit = (MOST_IN_AN_ATTACK / pl.sum("threat").over("attack_id")).clip(0, 1)
    return gains.with_columns(pl.col("threat") * limit)


def by_minute(told: Story, play: Play) -> pl.DataFrame:
    """The middle of each minute `played`, its name, and the home side's `lead` in threat, in goals a minute."""
    if not play.is_whole:
        return _LAYOUT.to_frame()
    gains, minutes = threats(play), []
    for period, starts, ends in told.periods.select("period", "starts", "ends").iter_rows():
        theirs = gains.filter(period=period)
        middles = np.arange(math.floor(ends - starts + 0.5)) + 0.5
        bells = np.exp(-0.5 * ((starts + middles[:, None] - theirs["played"].to_numpy()) / SMOOTHING) ** 2)
        signed = theirs["threat"].to_numpy() * np.where(theirs["home"].to_numpy(), 1, -1)
        lead = bells / bells.sum(axis=0) @ signed  # Nothing spills over a whistle.
        minutes.append(
            pl.DataFrame({"period": period, "seconds": 60 * middles, "played": starts + middles, "lead": lead})
        )
    named = pl.concat(minutes).with_columns(half_minutes=told.match["half_minutes"]).with_columns(minute=MINUTE)
    return named.select(*_LAYOUT)
