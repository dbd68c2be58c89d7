"""The stored tables of players and teams, by match and by season."""

import polars as pl

from analytics.football import calendar
from analytics.football.appearances import PLAYER_MATCH
from analytics.football.calendar import SEASON, TEAM_SEASON
from analytics.football.results import EXPECTED_POINTS, POINTS
from analytics.football.schema import PEOPLE
from analytics.metrics.catalogue import PLAYER_COLUMNS, TEAM_COLUMNS
from analytics.metrics.ratings.basis import with_basis
from analytics.metrics.sums import TEAM_MATCH, TEAM_STATE
from analytics.metrics.teams.pass_value import FROM_PLAYERS
from analytics.metrics.totals import DIGITS, IN_LINE_UP, LINED_UP, player_totals, team_totals, total

PLAYER_SEASON = ["player_id", *SEASON]


def player_matches(
    matches: pl.DataFrame,
    appearances: pl.DataFrame,
    player_sums: pl.DataFrame,
    player_credits: pl.DataFrame,
    team_elo: pl.DataFrame,
) -> pl.DataFrame:
    """What each player did in each match, and what ratings are worked out from.

    A player whom the line-up lacks has a row for a pass, shot or goal, with unknown minutes. The row of a team's
    unnamed players adds no minutes to it.
    """
    spells = appearances.group_by(PLAYER_MATCH).agg(
        total("minutes").round(DIGITS), pl.col("started").any(), pl.col("position").first()
    )
    no_minutes = pl.when(pl.col("player_id").is_null(), LINED_UP).then(0.0)
    sides = calendar.team_matches(matches).select(*TEAM_MATCH, "team", *SEASON, "date")
    played = (
        spells.join(player_sums, on=PLAYER_MATCH, how="full", coalesce=True, nulls_equal=True)
        .filter(IN_LINE_UP | pl.any_horizontal(pl.col("passes", "shots", "goals") > 0))
        .with_columns(pl.col("minutes").fill_null(no_minutes))
        .join(sides, on=TEAM_MATCH)
        .sort("date", *PLAYER_MATCH)
    )
    return with_basis(played, player_credits, matches, team_elo)


def team_matches(
    matches: pl.DataFrame, team_sums: pl.DataFrame, player_matches: pl.LazyFrame, formations: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """What each team did in each match, and at each state of it. A whole match's goals are the official ones."""
    sides = calendar.team_matches(matches).select(
        *(*TEAM_MATCH, "team", "opponent_id", "opponent", "home", *SEASON, "date", "minutes"),
        *("goals", "goals_against"),
        matches=pl.lit(1, pl.Int64),
        points=POINTS,
        expected_points=EXPECTED_POINTS,
    )
    sums = [name for name in team_sums.columns if name not in (*sides.columns, "state")]
    whole = team_sums.group_by(TEAM_MATCH).agg(map(_over_states, sums))
    by_players = player_matches.group_by(TEAM_MATCH).agg(**FROM_PLAYERS).collect(engine="in-memory")
    table = sides
    for part in (formations, whole, by_players):
        table = table.join(part, on=TEAM_MATCH, how="left", maintain_order="left")
    table = table.with_columns(pl.col(pl.Float64).exclude("expected_points").round(DIGITS))

    minutes = pl.col("minutes")
    states = team_sums.with_columns(matches=(minutes / minutes.sum().over(TEAM_MATCH)).fill_nan(None))
    states = states.join(sides.select(*TEAM_MATCH, "team", "opponent_id", *SEASON, "date"), on=TEAM_MATCH)
    unsplit = (pl.lit(None, table.schema[name]).alias(name) for name in ("points", "expected_points", *FROM_PLAYERS))
    return table, states.with_columns(unsplit).sort("date", *TEAM_STATE)


def _over_states(name: str) -> pl.Expr:
    """A state that had no shots does not make the unplaced shots of another worth 0."""
    value = pl.col(name)
    return pl.when((value.null_count() == 0) | (value.sum() != 0)).then(value.sum())


def season_tables(
    matches: pl.DataFrame,
    player_matches: pl.DataFrame,
    team_matches: pl.LazyFrame,
    people: pl.DataFrame,
    player_ratings: pl.DataFrame,
    player_values: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """`player_teams`, `players` and `teams`, each with every metric."""
    known = player_matches.drop_nulls("player_id").lazy()
    by_team = player_totals(known, ["player_id", "team_id", *SEASON], PLAYER_COLUMNS.values())
    players = player_totals(known, PLAYER_SEASON, PLAYER_COLUMNS.values())
    players = players.join(player_values.select(*PLAYER_SEASON, "market_value"), on=PLAYER_SEASON, how="left")
    players = with_people(players, _completed(people, player_ratings, player_values), matches)
    return by_team, players, team_totals(team_matches, TEAM_SEASON, TEAM_COLUMNS.values())


def _completed(people: pl.DataFrame, ratings: pl.DataFrame, values: pl.DataFrame) -> pl.DataFrame:
    """A birth date or foot that the provider does not give may come from a linked table."""
    born = values.drop_nulls("birth_date").select("player_id", valued_birth="birth_date").unique("player_id")
    rated = ratings.select("player_id", rated_birth="birth_date", rated_foot="foot")
    return (
        people.join(born, on="player_id", how="left")
        .join(rated, on="player_id", how="left")
        .with_columns(
            pl.coalesce("birth_date", "rated_birth", "valued_birth"),
            pl.coalesce(pl.col("foot").cast(pl.String), "rated_foot"),
        )
        .select(*PEOPLE)
    )


def with_people(players: pl.DataFrame, people: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Add names, and age in whole years on the day of the season's last match."""
    ends = matches.group_by(SEASON).agg(end=pl.col("date").max())
    end, born = (pl.col(name).dt.strftime("%Y%m%d").cast(pl.Int64) for name in ("end", "birth_date"))
    named = players.join(people, on="player_id", how="left").join(ends, on=SEASON)
    front = ["player_id", "player", "team_id", "team", *SEASON, "position"]
    return named.select(
        "player_id",
        pl.col("player").fill_null(pl.format("Player {}", "player_id")),
        *front[2:],
        pl.col("role", "foot").cast(pl.String),
        ((end - born) // 10_000).alias("age"),
        "height",
        pl.exclude(*front, *PEOPLE, "end"),
        "full_name",
    ).sort(PLAYER_SEASON)
