"""What the links tell us about our players, teams and matches."""

import polars as pl

from analytics.football.calendar import SEASON
from analytics.football.expressions import added
from analytics.football.schema import conform
from analytics.linking.editions import EDITION, WANTED, best_edition, wanted_editions
from analytics.linking.layouts import OUTCOMES, RATINGS
from analytics.linking.odds import around_date
from analytics.linking.seasons import ELO_REACH_DAYS, days_from_rating, match_sides
from analytics.linking.sources import SCHEMAS
from analytics.wording import counted, listed

VALUE_REACH_DAYS = 365


def player_ratings(
    links: pl.DataFrame,
    outside_ratings: pl.DataFrame,
    appearances: pl.DataFrame,
    fixtures: pl.DataFrame,
) -> pl.DataFrame:
    """One row for each player linked to ratings, from the `edition` for most of the player's matches.

    `by_match` has the ratings for those matches that another edition fits better. Where several editions are on
    offer and none of the player's matches has a date, none is chosen, and the ratings are null.
    """
    outside = conform(outside_ratings, SCHEMAS["outside_ratings"])
    rated = _linked(links, "ratings", "player_id").join(outside, on="outside_id")
    editions = wanted_editions(fixtures).drop_nulls()
    played = appearances.select("player_id", "match_id").join(editions, on="match_id")
    usual = played.group_by("player_id").agg(WANTED.mode().max())
    offers = rated.join(usual, on="player_id", how="left").with_columns(
        undecided=WANTED.is_null() & (pl.len() > 1).over("player_id") & EDITION.is_not_null()
    )
    chosen = best_edition(offers, "player_id").with_columns(
        pl.when(~pl.col("undecided")).then(pl.col(*RATINGS, "edition"))
    )
    several = rated.filter(pl.len().over("player_id") > 1)
    fitting = best_edition(
        played.select("player_id", "wanted").unique().join(several, on="player_id"), "player_id", "wanted"
    )
    others = (
        fitting.join(chosen, on=["player_id", "edition"], how="anti", nulls_equal=True)
        .join(played, on=["player_id", "wanted"])
        .sort("match_id")
        .group_by("player_id")
        .agg(by_match=pl.struct("match_id", "edition", *RATINGS))
    )
    columns = ("player_id", "birth_date", "foot", *RATINGS, "edition", "by_match")
    return chosen.join(others, on="player_id", how="left").select(columns).sort("player_id")


def with_ratings(rows: pl.DataFrame, ratings: pl.DataFrame) -> pl.DataFrame:
    """Rows with a `player_id` and a `match_id`, with the player's `rated_foot` and ratings at that match."""
    usual = ratings.select("player_id", "birth_date", *RATINGS, rated_foot="foot")
    rated = rows.join(usual, on="player_id", how="left", maintain_order="left")
    if "by_match" not in ratings.columns or ratings["by_match"].is_null().all():
        return rated
    key = ["player_id", "match_id"]
    return rated.update(_other_editions(ratings).drop("edition"), on=key, include_nulls=True)


def edition_notes(ratings: pl.DataFrame) -> list[str]:
    """Sentences on which editions `player_ratings` uses, and for whom it could choose none."""
    notes = []
    if used := sorted({*ratings["edition"].drop_nulls(), *_other_editions(ratings)["edition"].drop_nulls()}):
        editions = f"{'edition' if len(used) == 1 else 'editions'} {listed(list(map(str, used)))}"
        notes.append(f"Ratings come from {editions}: each match takes the one nearest its season.")
    if undecided := ratings["overall"].null_count():
        notes.append(
            f"{counted(undecided, 'linked player has', 'linked players have')} no ratings: there are several editions, "
            "and no dated match to choose by. Which is meant? Date the matches, or link that edition's rows alone, "
            "without the column that names it."
        )
    return notes


def _other_editions(ratings: pl.DataFrame) -> pl.DataFrame:
    return ratings.select("player_id", "by_match").drop_nulls().explode("by_match").unnest("by_match")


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
