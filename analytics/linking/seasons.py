"""Who played when: what clubs are linked by, and what dates their facts."""

import polars as pl

ELO_REACH_DAYS = 120


def match_sides(matches: pl.DataFrame) -> pl.DataFrame:
    """Each match twice, once for each team, from any table with the home and away columns of `fixtures`."""
    sides = [
        matches.with_columns(
            team_id=f"{side}_team_id",
            team=f"{side}_team",
            opponent=f"{other}_team",
            goals=f"{side}_goals",
            conceded=f"{other}_goals",
            side=pl.lit(side),
        )
        for side, other in (("home", "away"), ("away", "home"))
    ]
    return pl.concat(sides)


def days_from_rating(day: pl.Expr) -> pl.Expr:
    """How far a day lies outside the time for which an Elo rating held. Null for an undated rating."""
    return pl.max_horizontal(pl.col("valid_from") - day, day - pl.col("valid_to")).dt.total_days().clip(lower_bound=0)
