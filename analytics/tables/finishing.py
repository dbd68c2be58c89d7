"""Who scores more than their chances were worth, and how much of it is luck (Madrero 4.2)."""

import polars as pl

from analytics.store.dataset import Dataset
from analytics.tables.rankings import NINE_IN_TEN, WHO, squad
from analytics.tables.scope import Scope, within

LEAST_SPREAD = 0.1  # Of true finishing, in log-odds. A small sample often shows none by chance.


def finishers(dataset: Dataset, scope: Scope, open_play: bool) -> pl.DataFrame:
    """Every shooter in the scope, best first by `finishing`.

    A player's goals minus xG is his skill in log-odds times his shots' variance, plus noise of that variance. The
    spread of skill is estimated from all the scope's shooters, and each keeps the share of his margin that it implies.
    """
    shots = within(dataset, "shots", scope, situation="open_play" if open_play else None).drop_nulls("player_id")
    xg, margin, variance = pl.col("xg"), pl.col("above_xg"), pl.col("variance")
    table = shots.group_by("player_id").agg(
        pl.col("xg", "xg_player").sum(), shots=pl.len(), goals=pl.col("goal").sum(), variance=(xg * (1 - xg)).sum()
    )
    skill = ((margin**2 - variance).sum() / (variance**2).sum()).clip(LEAST_SPREAD**2)
    table = table.with_columns(above_xg=pl.col("goals") - xg).with_columns(
        xg_per_shot=xg / pl.col("shots"),
        noise=NINE_IN_TEN * variance.sqrt(),
        finishing=margin * skill * variance / (skill * variance + 1),
    )
    people = squad(dataset, scope).select(*WHO, "team_ids")
    return people.join(table.drop("variance").collect(), on="player_id").sort("finishing", "player_id", descending=True)
