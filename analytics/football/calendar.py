"""Matches with their seasons and lengths, and the same seen from each side."""

import polars as pl

from analytics.football.appearances import period_lengths
from analytics.football.match_clock import FULL_HALF, SHORT_HALF
from analytics.football.schema import FIXTURES, UNKNOWN_COMPETITION, UNKNOWN_SEASON, conform

SEASON = ["competition", "season"]
TEAM_SEASON = ["team_id", *SEASON]
UNDATED = "undated"


def match_order(fixtures: pl.DataFrame) -> pl.DataFrame:
    """The matches in the order in which they are stored."""
    return fixtures.select("match_id", number=pl.int_range(pl.len()))


def calendar(fixtures: pl.DataFrame, events: pl.DataFrame | pl.LazyFrame) -> pl.DataFrame:
    """The fixtures in order of date, with their `minutes` and `half_minutes`."""
    minutes = (pl.col("length").sum() / 60).round(9)
    lengths = period_lengths(events).group_by("match_id").agg(minutes=minutes, short_half=SHORT_HALF)
    matches = with_seasons(fixtures).join(lengths, on="match_id", how="left").sort("date", "match_id")
    return matches.with_columns(half_minutes=pl.coalesce("half_minutes", "short_half", FULL_HALF)).drop("short_half")


def with_seasons(fixtures: pl.DataFrame) -> pl.DataFrame:
    """The fixtures with one label for each competition and each of its seasons, which ids tell apart.

    A nameless season is named by its dates. Two that share a name are labelled with their ids, as in "Cup (12)".
    """
    fixtures = _with_competition_ids(conform(fixtures, FIXTURES))
    name, season_id = pl.col("competition"), pl.col("season_id")
    stand_in = (name == UNKNOWN_COMPETITION) | (name == pl.format("Competition {}", "competition_id"))
    fixtures = fixtures.with_columns(competition=_latest_name(name, "competition_id", stand_in=stand_in))
    fixtures = fixtures.with_columns(competition=_told_apart("competition", "competition_id"))

    years = pl.col("date").dt.year()
    first, last = years.min().over("competition", "season_id"), years.max().over("competition", "season_id")
    span = pl.format("{}/{}", first, last.cast(pl.String).str.slice(2))
    by_dates = pl.coalesce(pl.when(first == last).then(first.cast(pl.String)), span, pl.lit(UNDATED))
    true_id = pl.when(season_id != UNKNOWN_SEASON, season_id.ne_missing(pl.col("season"))).then(season_id)
    return (
        fixtures.with_columns(by_dates=by_dates, season_id=true_id)
        .with_columns(season=_latest_name(pl.col("season"), "season_id", "competition").fill_null(pl.col("by_dates")))
        .with_columns(season=_told_apart("season", "season_id", "competition"))
        .drop("by_dates", "season_id", "competition_id", pl.selectors.boolean())
    )


def _with_competition_ids(fixtures: pl.DataFrame) -> pl.DataFrame:
    """A match without the id takes that of its namesakes: those of its season, its home team, or all if they agree."""
    ids = pl.col("competition_id").drop_nulls()
    only_id = pl.when(ids.n_unique() == 1).then(ids.first())
    namesakes = (only_id.over("competition", *alike) for alike in (["season_id"], ["home_team_id"], []))
    borrowed = pl.when(pl.col("competition") != UNKNOWN_COMPETITION).then(pl.coalesce(namesakes))
    return fixtures.with_columns(pl.col("competition_id").fill_null(borrowed))


def _latest_name(name: pl.Expr, id_column: str, *within: str, stand_in: pl.Expr | None = None) -> pl.Expr:
    """The name that each id had at its latest match. Any true name beats a stand-in."""
    order = [*([] if stand_in is None else [~stand_in]), pl.col("date"), name]
    latest = name.sort_by(order).drop_nulls().last().over(id_column, *within)
    return pl.when(pl.col(id_column).is_null()).then(name).otherwise(latest)


def _told_apart(name: str, id_column: str, *within: str) -> pl.Expr:
    shared = pl.col(id_column).drop_nulls().n_unique().over(name, *within) > 1
    return pl.coalesce(pl.when(shared).then(pl.format("{} ({})", name, id_column)), name)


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
