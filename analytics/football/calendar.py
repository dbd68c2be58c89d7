"""Matches with their seasons and lengths, and the same seen from each side."""

import polars as pl

from analytics.football.appearances import period_lengths

SEASON = ["competition", "season"]
TEAM_SEASON = ["team_id", *SEASON]
UNDATED = "undated"


def numbered(fixtures: pl.DataFrame) -> pl.DataFrame:
    """The matches in the order in which they are stored."""
    return fixtures.select("match_id", number=pl.int_range(pl.len()))


def calendar(fixtures: pl.DataFrame, events: pl.DataFrame | pl.LazyFrame) -> pl.DataFrame:
    """The fixtures in order of date, with their `minutes`."""
    lengths = period_lengths(events).group_by("match_id").agg(minutes=(pl.col("length").sum() / 60).round(9))
    return with_seasons(fixtures).join(lengths, on="match_id", how="left").sort("date", "match_id")


def with_seasons(fixtures: pl.DataFrame) -> pl.DataFrame:
    """A nameless season is named by its dates."""
    years = pl.col("date").dt.year()
    first, last = years.min().over("competition", "season_id"), years.max().over("competition", "season_id")
    span = pl.format("{}/{}", first, last.cast(pl.String).str.slice(2))
    name = pl.coalesce("season", pl.when(first == last).then(first.cast(pl.String)), span, pl.lit(UNDATED))
    return fixtures.with_columns(name).drop("season_id")


def team_matches(matches: pl.DataFrame) -> pl.DataFrame:
    """Each match twice, once from each side, in order of date.

    A pair of columns such as `home_goals` and `away_goals` becomes `goals` and `goals_against`.
    """
    paired = [name.removeprefix("home_") for name in matches.columns if name.startswith("home_")]
    opposed = {name: f"{name}_against" for name in paired} | {"team_id": "opponent_id", "team": "opponent"}
    sides = [
        matches.select(
            *("match_id", *SEASON, "date", "minutes"),
            home=pl.lit(us == "home"),
            **{name: f"{us}_{name}" for name in paired},
            **{opposed[name]: f"{them}_{name}" for name in paired},
        )
        for us, them in (("home", "away"), ("away", "home"))
    ]
    return pl.concat(sides).sort("date", "match_id", "home")
