"""One row a match."""

import polars as pl

from analytics.football.results import result_chances


def matches(calendar: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """The calendar, with each side's xG and the chance of each result that the shots gave."""
    xg, table = shots.group_by("match_id", "team_id").agg(pl.col("xg", "xg_player").sum().round(9)), calendar
    for side in ("home", "away"):
        named = xg.rename({name: f"{side}_{name}" for name in ("team_id", "xg", "xg_player")})
        table = table.join(named, on=["match_id", f"{side}_team_id"], how="left", maintain_order="left")
    return table.with_columns(pl.col("^(home|away)_xg.*$").fill_null(0.0)).hstack(result_chances(calendar, shots))
