"""A shot's factors in real units, and its explanation as a sentence."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.football import pitch
from analytics.football.shot_context import SITUATIONS
from analytics.models.xg.inputs import BASELINE, STRIKE
from analytics.models.xg.reasons import REASONS, UNMARKED
from analytics.queries.actions import find
from analytics.queries.shots import labelled
from analytics.store.dataset import Dataset

WORTH_SAYING = 0.005
UNSEEN = (
    "The model knows where the shot was taken, with what, and the events before it. It never sees where the shot "
    "went. Unless the provider records them, it cannot see defenders, the keeper, the ball's height or the shooter's "
    "balance, so two chances that look alike here may not on video."
)


def in_words(points: pl.DataFrame, chance: pl.DataFrame) -> pl.DataFrame:
    """`factor`, `phrase` and `contribution`: the baseline, then the factors that had any effect, largest first.

    `points` are one shot's rows of `explanations`, and `chance` is its row of `chances`.
    """
    shot = chance.with_columns(
        metres=pitch.goal_distance(),
        opening=pitch.goal_opening(),
        degrees_wide=pitch.goal_bearing().abs(),
        weak_foot=STRIKE["foot"]["weak_foot"],
    ).row(0, named=True)
    size = pl.col("contribution").abs()
    ordered = points.filter(size > 0).sort(pl.col("factor") == BASELINE, size, descending=True)
    phrases = [REASONS[reason].phrase(shot) if reason else "A typical shot" for reason in ordered["reason"]]
    return ordered.select("factor", "contribution", phrase=pl.Series(phrases, dtype=pl.String))


def sentence(steps: pl.DataFrame) -> str:
    """What a coach would say of the rows of an explanation, which have a `factor`, `phrase` and `contribution`."""
    xg = float(steps["contribution"].sum())
    ordinary = [SITUATIONS["open_play"], UNMARKED]
    factors = steps.filter(~pl.col("factor").is_in([BASELINE, "match"]), ~pl.col("phrase").is_in(ordinary))
    size = next(name for least, name in ((0.3, "big"), (0.15, "good"), (0.06, "fair"), (0, "long-odds")) if xg >= least)
    odds = f"{round(xg * 10)} in 10" if xg >= 0.36 else f"1 in {round(1 / xg)}" if xg >= 0.005 else "1 in 200 or fewer"
    said = [f"A {size} chance: about {odds} of these go in."]
    for lead, sign in (("In its favour", 1), ("Against it", -1)):
        strongest = factors.filter(pl.col("contribution") * sign >= WORTH_SAYING).head(2)
        reasons = [f"{r['phrase'][0].lower()}{r['phrase'][1:]}" for r in strongest.iter_rows(named=True)]
        if reasons:
            said.append(f"{lead}: {'; '.join(reasons)}.")
    return " ".join(said)


@dataclass(frozen=True)
class Explained:
    shot: dict[str, Any]
    chance: pl.DataFrame  # Its one row of `chances`.
    steps: pl.DataFrame  # As `in_words` gives them.


def explained(dataset: Dataset, key: str) -> Explained:
    shot, chance = labelled(dataset, find(dataset, "shots", key)).row(0, named=True), find(dataset, "chances", key)
    points = find(dataset, "explanations", key).filter(model="xg")
    return Explained(shot, chance, in_words(points, chance))
