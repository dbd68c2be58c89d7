"""One team's risers, by what they did for that team."""

import polars as pl

from analytics.queries.growth import risers
from analytics.queries.scope import Scope
from analytics.store.dataset import Dataset


def risers_of(dataset: Dataset, scope: Scope, compared: tuple[Scope, Scope], value: str) -> pl.DataFrame:
    """`growth.risers`, for the scope's team if it has one.

    A verdict depends on how many players are judged at once, so one who did not move keeps that of the whole ranking.
    """
    everyone = risers(dataset, scope.for_team(None), compared, value)
    if not scope.team_id:
        return everyone
    before, after = (period.for_team(scope.team_id) for period in compared)
    theirs = risers(dataset, scope, (before, after), value)
    same = ["player_id", "team", "before", "after"]
    stayed, moved = everyone.join(theirs, on=same, how="semi"), theirs.join(everyone, on=same, how="anti")
    return pl.concat([stayed, moved]).sort("change", "player_id", descending=True)
