"""The moments that mattered: goals, red cards, and the missed chances with most at stake."""

import numpy as np
import polars as pl
lazy from scipy.special import gammaln, xlogy

from analytics.football.expressions import first_that_holds
from analytics.models.value.parts import CHANCE_CATEGORIES
from analytics.queries.review.play import Play
from analytics.queries.story import GOAL, MISSED_PENALTY, OWN_GOAL, RED_CARD, Story

GOALS_A_SIDE = 1.35  # In a match of Europe's five big leagues.
MOMENTS, FEWEST_MISSES = 8, 3  # Misses fill the list up to the first, and get the second even among many goals.
GOOD_CHANCE, HARD_SAVE = 0.15, 0.3  # The least xG, or else post-shot xG, of a miss that is listed.
WORTH_NAMING = 0.02  # Goals that a team-mate added to a move.
COLUMNS = ["minute", "team", "player", "moment", "score", "chance", "made_by", "at_stake"]
_SCORED = pl.col("moment").is_in([GOAL, OWN_GOAL])


def expected_points(lead: int, share_left: float) -> float:
    """For a side with that lead and that share of the match to play, if both score as average sides do (Poisson)."""
    goals, mean = np.arange(15), GOALS_A_SIDE * share_left
    chances = np.exp(xlogy(goals, mean) - mean - gammaln(goals + 1))
    margins, together = lead + goals[:, None] - goals, np.outer(chances, chances)
    return float(3 * together[margins > 0].sum() + together[margins == 0].sum())


def that_mattered(told: Story, play: Play) -> pl.DataFrame:
    """In order of play, with the COLUMNS. `team` is whom a goal counts for, and `score` is as it then stood."""
    shots = told.shots.select("key", "chance", "post_shot_xg", "on_target")
    incidents = told.incidents.rename({"incident": "moment"}).join(shots, on="key", how="left")
    is_good = (pl.col("chance") >= GOOD_CHANCE) | (pl.col("post_shot_xg") >= HARD_SAVE)
    missed = "Chance missed" if play.has_outcomes else "Chance"
    misses = told.shots.filter(is_good, ~pl.col("goal"), ~pl.col("key").is_in(incidents["key"].drop_nulls().implode()))
    misses = misses.with_columns(moment=first_that_holds({"Shot saved": pl.col("on_target")}).fill_null(missed))
    turns = play.events.select("event_id", "turn", "attack_id")
    rows = (
        pl.concat(
            [incidents, misses.select(pl.col(*set(misses.columns) & set(incidents.columns)))], how="diagonal_relaxed"
        )
        .join(turns, on="event_id", how="left")
        .sort("played", "turn", nulls_last=True)
    )
    goals = {home: (_SCORED & (pl.col("home") == home)).cum_sum().cast(pl.Int64) for home in (True, False)}
    lead = (goals[True] - goals[False]) * pl.when("home").then(1).otherwise(-1) - _SCORED
    rows = rows.with_columns(
        lead=lead,
        score=pl.when(play.has_outcomes).then(pl.format("{}–{}", goals[True], goals[False])),
        team=pl.when("home").then(pl.lit(told.teams[0])).otherwise(pl.lit(told.teams[1])),
    )
    rows = rows.with_columns(at_stake=_at_stake(rows, told, play), made_by=_makers(rows, play))
    is_miss = ~pl.col("moment").is_in([GOAL, OWN_GOAL, MISSED_PENALTY, RED_CARD])
    rank = pl.when(is_miss).then(pl.coalesce("at_stake", "chance")).rank("ordinal", descending=True)
    return rows.filter(~is_miss | (rank <= max(MOMENTS - incidents.height, FEWEST_MISSES)))


def _at_stake(rows: pl.DataFrame, told: Story, play: Play) -> pl.Series:
    """The points that a goal at that moment is worth, times the chance that it had: 1 if it went in."""
    ends = dict(told.periods.select("period", "ends").iter_rows())
    likely = pl.when(_SCORED).then(1.0).otherwise(pl.max_horizontal("chance", "post_shot_xg"))
    stakes = []
    for period, played, lead, chance in rows.select("period", "played", "lead", likely).iter_rows():
        left = max(ends[2 if period <= 2 else 4] - played, 0) / ends[2]  # No one knew of extra time before it came.
        known = play.has_clock and play.has_outcomes and not told.match["one_sided"] and chance is not None
        stakes.append(chance * (expected_points(lead + 1, left) - expected_points(lead, left)) if known else None)
    return pl.Series(stakes, dtype=pl.Float64)


def _makers(rows: pl.DataFrame, play: Play) -> pl.Series:
    """The team-mate whose part in the move before each shot was worth most."""
    shares = play.credits.filter(pl.col("category").is_in(CHANCE_CATEGORIES), pl.col("player_id").is_not_null())
    moves = rows.with_row_index("row").filter(pl.col("moment") != RED_CARD)
    moves = moves.select("row", "attack_id", "home", last="turn", shooter="player_id")
    makers = (
        moves.join(shares, on=["attack_id", "home"])
        .filter(pl.col("turn") < pl.col("last"), pl.col("player_id").ne_missing(pl.col("shooter")))
        .group_by("row", "player_id")
        .agg(pl.first("player"), pl.sum("value"))
        .filter(pl.col("value") >= WORTH_NAMING)
        .sort("value", "player_id")
    )
    named = dict(makers.select("row", "player").iter_rows())
    return pl.Series([named.get(row) for row in range(rows.height)], dtype=pl.String)
