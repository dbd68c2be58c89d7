"""How much better one side played than the other, in a match taken alone.

No fitted model comes in, not even xG: it has learned from later matches, and a forecast may know nothing of those.
"""

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS, IS_SHOT

SHOT_METRES, PASS_METRES = 9.0, 20.0  # A shot's or a pass's threat falls by a factor of e over this far from goal.
HEADER = 0.5  # Of the threat of a kick from the same place.
FEWEST_PASSES = 50  # A side with fewer was only partly recorded.
# Each measure's weight in the margin, as fitted on the open data's English, French and German leagues.
WEIGHTS = {"goals": 0.18, "shot_threat": 0.54, "pass_threat": 0.38}
USUAL_GOALS, PRIOR_MATCHES = 1.35, 20  # A side's goals in a match, and how many matches that guess is worth.


def performances(actions: pl.DataFrame) -> pl.DataFrame:
    """Each side's `shot_threat` and `pass_threat`. Either is null in a match that does not have it for both sides."""
    by_head = pl.when(pl.col("body_part") == "head").then(HEADER).otherwise(1)
    shot = (-pitch.goal_distance() / SHOT_METRES).exp() * by_head
    arrival = (-pitch.goal_distance(pitch.END_X, pitch.END_Y) / PASS_METRES).exp()
    sides = actions.group_by("match_id", "team_id").agg(
        shot_threat=shot.filter(IS_SHOT).sum().round(6),
        pass_threat=arrival.filter(IS_COMPLETED_PASS, pl.col("restart").is_null()).sum().round(6),
        passes=(IS_PASS & pitch.END_X.is_not_null()).sum(),
    )
    has_passes = (pl.col("passes") >= FEWEST_PASSES).sum().over("match_id") == 2
    has_shots = has_passes | ((pl.col("shot_threat") > 0).sum().over("match_id") == 2)
    return sides.select(
        "match_id", "team_id", pl.when(has_shots).then("shot_threat"), pl.when(has_passes).then("pass_threat")
    ).sort("match_id", "team_id")


def with_margins(matches: pl.DataFrame, performances: pl.DataFrame) -> pl.DataFrame:
    """One competition's dated matches in order, each with the home side's `margin` and the `evidence` behind it.

    A margin is on the scale of log(home goals ÷ away goals). Evidence is 1 with every measure, and 0 with none.
    """
    matches = matches.drop_nulls("date").sort("date", "match_id")
    for side in ("home", "away"):
        named = performances.select("match_id", pl.exclude("match_id").name.prefix(f"{side}_"))
        matches = matches.join(named, on=["match_id", f"{side}_team_id"], how="left", maintain_order="left")
    leads = [_lead(measure) * weight for measure, weight in WEIGHTS.items()]
    weights = [lead.is_not_null() * weight for lead, weight in zip(leads, WEIGHTS.values(), strict=True)]
    evidence = pl.sum_horizontal(weights) / sum(WEIGHTS.values())
    return matches.with_columns(evidence=evidence, margin=pl.sum_horizontal(leads) / evidence)


def _lead(measure: str) -> pl.Expr:
    """Against the competition's mean so far, so that any provider's counts serve. Roots keep a rout from ruling."""
    home, away = pl.col(f"home_{measure}"), pl.col(f"away_{measure}")
    both = (home + away) / 2
    prior = PRIOR_MATCHES if measure == "goals" else 0
    usual = (both.cum_sum() + prior * USUAL_GOALS) / (both.cum_count() + prior)
    return (2 * ((home / usual).sqrt() - (away / usual).sqrt())).fill_nan(None)
