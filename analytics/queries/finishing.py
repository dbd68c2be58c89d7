"""Who scores more than their chances were worth, and how much of it is luck (Madrero 4.2)."""

import polars as pl

from analytics.queries.rankings import NINE_IN_TEN, WHO, squad
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset

LEAST_SPREAD = 0.1  # Of true finishing, in log-odds. A small sample often shows none by chance.


def finishers(dataset: Dataset, scope: Scope, open_play: bool) -> pl.DataFrame:
    """Every shooter in the scope, best first by `finishing`. A shot without an xG is left out, even a goal.

    A player's goals minus xG is their skill in log-odds times their shots' variance, plus noise of that variance. The
    spread of skill is estimated from the shooters of all teams, and each keeps the share of the margin that it implies.
    """
    margin, variance = pl.col("above_xg"), pl.col("variance")
    spread = ((margin**2 - variance).sum() / (variance**2).sum()).clip(LEAST_SPREAD**2)
    everyone = _shooting(dataset, scope.for_team(None), open_play)
    skill = everyone.select(spread).item()
    shooters = _shooting(dataset, scope, open_play) if scope.team_id else everyone
    table = shooters.with_columns(
        xg_per_shot=pl.col("xg") / pl.col("shots"),
        noise=NINE_IN_TEN * variance.sqrt(),
        finishing=margin * skill * variance / (skill * variance + 1),
    )
    people = squad(dataset, scope).select(*WHO, "team_ids")
    return people.join(table.drop("variance"), on="player_id").sort("finishing", "player_id", descending=True)


def _shooting(dataset: Dataset, scope: Scope, open_play: bool) -> pl.DataFrame:
    shots = within(dataset, "shots", scope, situation="open_play" if open_play else None)
    xg = pl.col("xg")
    return (
        shots.drop_nulls(["player_id", "xg"])
        .group_by("player_id")
        .agg(
            pl.col("xg", "xg_player").sum(), shots=pl.len(), goals=pl.col("goal").sum(), variance=(xg * (1 - xg)).sum()
        )
        .with_columns(above_xg=pl.col("goals") - xg)
        .collect()
    )
