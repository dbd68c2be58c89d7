"""What the links tell us about our players, teams and matches."""

import polars as pl

from analytics.football.calendar import SEASON
from analytics.football.expressions import added
from analytics.linking.layouts import OUTCOMES, RATINGS
from analytics.linking.odds import around_date
from analytics.linking.seasons import ELO_REACH_DAYS, days_from_rating, match_sides

VALUE_REACH_DAYS = 365


def player_ratings(links: pl.DataFrame, outside_ratings: pl.DataFrame) -> pl.DataFrame:
    """One row for each player linked to ratings."""
    rated = _linked(links, "ratings", "player_id").join(outside_ratings, on="outside_id")
    return rated.select("player_id", "birth_date", "foot", *RATINGS).sort("player_id")


def season_facts(
    links: pl.DataFrame,
    appearances: pl.DataFrame,
    matches: pl.DataFrame,
    outside_players: pl.DataFrame,
    outside_values: pl.DataFrame,
    outside_elo: pl.DataFrame,
    outside_odds: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """`player_values` and `team_elo`, with a row for each season of whoever is linked, and `match_odds`."""
    dated = matches.with_columns(start=pl.col("date").min().over(SEASON), end=pl.col("date").max().over(SEASON))
    players = appearances.join(dated, on="match_id").select("player_id", *SEASON, "end").unique()
    teams = match_sides(dated).select("team_id", *SEASON, "start", "end").unique()
    return (
        _player_values(
            players.join(_linked(links, "values", "player_id"), on="player_id"), outside_players, outside_values
        ),
        _team_elo(teams.join(_linked(links, "elo", "team_id"), on="team_id"), outside_elo),
        _match_odds(matches, links, outside_odds),
    )


def _linked(links: pl.DataFrame, source: str, our_id: str, outside_id: str = "outside_id") -> pl.DataFrame:
    return links.filter(source=source).select(pl.col("id").alias(our_id), pl.col("outside_id").alias(outside_id))


def _nearest(column: str, days: pl.Expr, reach: int, date: str) -> pl.Expr:
    """In a group, the entry fewest days away, the earlier of two. An undated one serves if none is within reach."""
    within = days.fill_null(reach) <= reach
    return (
        pl.col(column).filter(within).sort_by(days.filter(within), pl.col(date).filter(within), nulls_last=True).first()
    )


def _player_values(players: pl.DataFrame, people: pl.DataFrame, values: pl.DataFrame) -> pl.DataFrame:
    days = (pl.col("date") - pl.col("end")).dt.total_days().abs()
    return (
        players.join(people, on="outside_id")
        .join(values, on="record", how="left")
        .group_by("player_id", *SEASON)
        .agg(
            market_value=_nearest("value", days, VALUE_REACH_DAYS, "date"),
            valued_on=_nearest("date", days, VALUE_REACH_DAYS, "date"),
            birth_date=pl.col("birth_date").first(),
        )
        .sort("player_id", *SEASON)
    )


def _team_elo(teams: pl.DataFrame, elo: pl.DataFrame) -> pl.DataFrame:
    return (
        teams.join(elo, left_on="outside_id", right_on="club")
        .group_by("team_id", *SEASON)
        .agg(
            _nearest("elo", days_from_rating(pl.col(day)), ELO_REACH_DAYS, "valid_from").alias(f"elo_{day}")
            for day in ("start", "end")
        )
        .sort("team_id", *SEASON)
    )


def _match_odds(matches: pl.DataFrame, links: pl.DataFrame, odds: pl.DataFrame) -> pl.DataFrame:
    named = matches.select("match_id", "date", "home_team_id", "away_team_id")
    for side in ("home", "away"):
        named = named.join(_linked(links, "odds", f"{side}_team_id", f"{side}_team"), on=f"{side}_team_id")
    book = added(1 / pl.col(outcome) for outcome in OUTCOMES)  # Over 1 by the bookmaker's margin.
    return (
        around_date(odds)
        .join(named, on=["date", "home_team", "away_team"], maintain_order="left")
        .unique("match_id", keep="first")
        .select("match_id", *((1 / pl.col(outcome) / book).alias(outcome) for outcome in OUTCOMES))
        .sort("match_id")
    )
