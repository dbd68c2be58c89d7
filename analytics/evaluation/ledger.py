"""Does the ledger add up and make football sense, and does post-shot xG know which shots go in?"""

import numpy as np
import polars as pl

from analytics.evaluation.players import halved_season, largest_season
from analytics.evaluation.scores import scores
from analytics.evaluation.study import Findings, Lacking, Rows
from analytics.football import pitch
from analytics.models.value.parts import CHANCE_CATEGORIES, PARTS
from analytics.models.xg.logistic import fit_logistic
from analytics.queries.scope import matches_in, within
from analytics.store.dataset import Dataset

FEWEST_SHOTS = 200  # On target.
FEWEST_FACED, FEWEST_KEEPERS = 30, 10  # Shots on target in each half-season, and keepers who faced so many.
THIRDS = ("Own third", "Midfield", "Final third")
_VALUE = pl.col("value")
_IS_NAMED = pl.col("player_id").is_not_null()


def sums(dataset: Dataset) -> Findings:
    scope = largest_season(dataset)
    matches, credits = matches_in(dataset, scope), within(dataset, "credits", scope)
    by_part = credits.group_by("part").agg(pl.len(), _VALUE.sum()).sort("part").collect()
    if "passes" not in by_part["part"].cast(pl.String):
        raise Lacking("It needs passes.")
    chances = credits.filter(pl.col("category").is_in(CHANCE_CATEGORIES))
    sides = chances.group_by("match_id", "team_id").agg(everyone=_VALUE.sum(), named=_VALUE.filter(_IS_NAMED).sum())
    home = pl.when(pl.col("team_id") == pl.col("home_team_id")).then(1).otherwise(-1)
    gaps = (
        sides.collect()
        .join(matches, on="match_id")
        .group_by("match_id")
        .agg(((pl.col("everyone", "named") * home).sum() - (pl.first("home_xg") - pl.first("away_xg"))).abs())
    )
    lost = credits.filter(part="lost_passes").group_by(third=pitch.third(pitch.X)).agg(pl.len(), _VALUE.mean())
    return {
        "ledger_gaps": gaps.select(
            matches=pl.len(), ledger_gap=pl.mean("everyone"), named_gap=pl.mean("named")
        ).to_dicts(),
        "ledger_parts": [
            {"credit_for": PARTS[part].label, "a_match": count / matches.height, "mean_credit": total / count}
            for part, count, total in by_part.rows()
        ],
        "ledger_losses": [
            {"lost_in": THIRDS[third], "passes": count, "mean_credit": mean}
            for third, count, mean in lost.sort("third").collect().rows()
        ],
    }


def keepers(dataset: Dataset) -> Findings:
    taken = within(dataset, "shots", largest_season(dataset)).filter(pl.col("situation") != "penalty")
    shots = taken.drop_nulls("post_shot_xg").collect()
    if shots.height < FEWEST_SHOTS:
        raise Lacking(f"It needs {FEWEST_SHOTS} shots that are known to have been on target.")
    goals, xg = shots["goal"].to_numpy(), shots["xg"].to_numpy()
    design = np.column_stack([np.ones(len(xg)), np.log(xg / (1 - xg))])
    models = {
        "The same chance for all": np.full(len(goals), goals.mean()),
        "xG, rescaled to these shots": 1 / (1 + np.exp(-design @ fit_logistic(design, goals, np.full(2, 10.0)))),
        "Post-shot xG": shots["post_shot_xg"].to_numpy(),
    }
    accuracy = [{"model": name, "shots": len(goals), **scores(goals, chances)} for name, chances in models.items()]
    repeats = _keepers_repeat(shots.join(halved_season(dataset).select("match_id", "later"), on="match_id"))
    return {"post_shot": accuracy} | ({"keepers_repeat": repeats} if repeats else {})


def _keepers_repeat(shots: pl.DataFrame) -> Rows:
    halves = (
        shots.drop_nulls("keeper_id")
        .group_by("keeper_id", "later")
        .agg(pl.len(), prevented=(pl.col("post_shot_xg") - pl.col("goal")).mean(), saved=1 - pl.mean("goal"))
        .filter(pl.col("len") >= FEWEST_FACED)
    )
    both = halves.filter(later=False).join(halves.filter("later"), on="keeper_id").sort("keeper_id")
    labels = {"prevented": "Goals prevented a shot", "saved": "Share of shots saved"}
    return [
        {"measure": label, "players": both.height, "repeats": both.select(pl.corr(name, f"{name}_right")).item()}
        for name, label in labels.items()
        if both.height >= FEWEST_KEEPERS
    ]
