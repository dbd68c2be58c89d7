"""How far teams usually end from what their chances were worth.

Luck is only a part of it. Finishing, goalkeeping and guarding a lead are qualities that xG does not see, and their
effect grows with every match where that of luck grows with the square root.
"""

import polars as pl

from analytics.queries.rankings import NINE_IN_TEN

KNOWN_TEAMS = 10  # The usual spread of quality counts as much as this many teams' seasons.


def with_usual_gap(teams: pl.DataFrame, season: pl.DataFrame, usual_spread: float, usual_size: float) -> pl.DataFrame:
    """Add `usual_gap`, within which nine in ten such teams end.

    Both tables have a row for each `team_id`: its `gap`, the `variance` that luck alone gives it, and a `size` such
    as its matches. The spread of quality for each unit of size is estimated by the method of moments from the *other*
    teams of the `season`, starting from the `usual_spread` of teams of the `usual_size`.
    """
    beyond_luck = pl.col("gap") ** 2 - pl.col("variance")
    weight = pl.col("size").cast(pl.Float64) ** 2
    known = KNOWN_TEAMS * usual_size**2
    quality = (known * usual_spread**2 + beyond_luck.sum() - beyond_luck) / (known + weight.sum() - weight)
    spreads = season.sort("team_id").select("team_id", quality=quality.clip(0))
    usual_gap = NINE_IN_TEN * (pl.col("variance").clip(0) + weight * pl.col("quality")).sqrt()
    joined = teams.join(spreads, on="team_id", how="left", maintain_order="left")
    return joined.with_columns(usual_gap=usual_gap).drop("quality")
