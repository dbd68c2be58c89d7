"""One row a match."""

import polars as pl

from analytics.football.results import result_chances
from analytics.metrics.totals import DIGITS, total

SIDES = ("home", "away")


def matches(calendar: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """The calendar, with each side's xG and the chance of each result that the shots gave.

    A side without a shot has 0 xG. One whose shots all lack a place has null.
    """
    xg = shots.group_by("match_id", "team_id").agg(total("xg").round(DIGITS), total("xg_player").round(DIGITS))
    sides = [calendar.select("match_id", team_id=f"{side}_team_id") for side in SIDES]
    shotless = pl.concat(sides).unique().join(xg, on=["match_id", "team_id"], how="anti")
    xg = pl.concat([xg, shotless.with_columns(xg=0.0, xg_player=0.0)], how="vertical_relaxed")
    table = calendar
    for side in SIDES:
        named = xg.rename({name: f"{side}_{name}" for name in ("team_id", "xg", "xg_player")})
        table = table.join(named, on=["match_id", f"{side}_team_id"], how="left", maintain_order="left")
    return table.hstack(result_chances(calendar, shots))
