"""One row a match."""

import polars as pl

from analytics.football.appearances import period_lengths

SEASON = ["competition", "season"]
TEAM_SEASON = ["team_id", *SEASON]


def matches(fixtures: pl.DataFrame, events: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """The fixtures with their length in minutes and each side's xG. A season without a name gets one from its dates."""
    years = pl.col("date").dt.year()
    first, last = years.min().over("competition", "season_id"), years.max().over("competition", "season_id")
    span = pl.format("{}/{}", first, last.cast(pl.String).str.slice(2))
    lengths = period_lengths(events).group_by("match_id").agg(minutes=pl.col("length").sum() / 60)
    table = fixtures.join(lengths, on="match_id", how="left").with_columns(
        pl.col("season").fill_null(pl.when(first == last).then(first.cast(pl.String)).otherwise(span))
    )
    xg = shots.group_by("match_id", "team_id").agg(pl.col("xg").sum().round(9))
    for side in ("home", "away"):
        named = xg.rename({"team_id": f"{side}_team_id", "xg": f"{side}_xg"})
        table = table.join(named, on=["match_id", f"{side}_team_id"], how="left")
    return table.with_columns(pl.col("home_xg", "away_xg").fill_null(0.0)).drop("season_id").sort("date", "match_id")


def team_matches(matches: pl.DataFrame) -> pl.DataFrame:
    """Each match twice, once from each side, in order of date."""
    sides = [
        matches.select(
            *("match_id", *SEASON, "date", "minutes"),
            home=pl.lit(us == "home"),
            **{name: f"{us}_{name}" for name in ("team_id", "team", "goals", "xg")},
            opponent_id=f"{them}_team_id",
            opponent=f"{them}_team",
            goals_against=f"{them}_goals",
            xg_against=f"{them}_xg",
        )
        for us, them in (("home", "away"), ("away", "home"))
    ]
    return pl.concat(sides).sort("date", "match_id", "home")
