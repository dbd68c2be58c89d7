"""A club's squad in one league season: who plays where, how old they are, and where it falls short of its rivals."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import polars as pl

from analytics.football.positions import POSITIONS
from analytics.metrics.catalogue import PLAYER_METRICS
from analytics.metrics.totals import player_totals
from analytics.models.forecast.remaining import Unknowable
from analytics.queries.forecast import Outlook, outlook
from analytics.queries.scope import Scope, matches_in, within, written_day
from analytics.store.dataset import Dataset
from analytics.wording import counted

COVER = 0.05  # Of the team's minutes, played in a position. With less, a player is no proven cover there.
IN_USE = 0.3  # A position that a team fills for less of the time is not part of its shape.
FEWEST_MATCHES = 5  # Of a team, to be ranked or called thin.
FEWEST_RIVALS = 6
WEAK_FROM = 2 / 3  # Of the way down the league.
WEAK_BY = 0.02  # Goals per 90 minutes below the league's median. A smaller gap is under a goal a season.
PEAK_AGES = (24, 29)
AGEING = 31

PLAYERS = ("player", "position", "age", "matches", "minutes", "time_played", "value_added")
PLACES = ("squad_position", "first_choice", "position_value", "league_rank", "cover", "mean_age", "concern")
OUTLOOK = ("rank", "team", "played", "points_now", "final_points", "points_range", "first", "bottom_three")
FIXTURES = ("date", "opponent", "venue", "to_win", "to_draw", "to_lose")

_MINUTES = pl.col("minutes")


@dataclass(frozen=True)
class Squad:
    team_id: str
    team: str
    scope: Scope  # One competition, with only the dates before the day asked for.
    before: date | None
    matches: int
    players: pl.DataFrame  # With the columns `PLAYERS`, the most minutes first.
    depth: pl.DataFrame  # A row for each player in each `position`, with `minutes` and `time_played`.
    league: pl.DataFrame  # A row for each team's position, with its `position_value` and `league_rank`.
    places: pl.DataFrame  # This team's positions, with the columns `PLACES`, and whether each is `weak`.

    @property
    def details(self) -> str:
        until = f" before {written_day(self.before)}" if self.before else ""
        return f"{self.scope.label}, {counted(self.matches, 'match')}{until}"


def league_of(dataset: Dataset, team_id: str, scope: Scope | None = None, before: date | None = None) -> Scope:
    """The competition in which the team played most: in the scope's season, or else in its latest before the day."""
    played = dataset.scan("team_matches").filter(team_id=team_id).select("competition", "season", "date").collect()
    if scope:
        played = played.filter(scope.whole.holds)
    elif before and (played["date"] < before).any():
        played = played.filter(pl.col("date") < before)
    seasons = played.group_by("season", "competition").agg(pl.len(), pl.max("date"))
    latest = seasons.filter(season=seasons.sort("date", "season")["season"][-1])
    return Scope(*latest.sort("len", "competition").select("season", "competition").row(-1))


def squad(dataset: Dataset, league: Scope, team_id: str, before: date | None = None) -> Squad | None:
    """None if the team has no match before the day."""
    scope = replace(league, dates=(date.min, before - timedelta(days=1))) if before else league
    sides = within(dataset, "team_matches", scope).select("team_id", "team", "minutes").collect()
    teams = sides.group_by("team_id").agg(pl.last("team"), team_matches=pl.len(), team_minutes=pl.sum("minutes"))
    if team_id not in teams["team_id"]:
        return None
    team = teams.filter(team_id=team_id).row(0, named=True)
    played = within(dataset, "player_matches", scope).drop_nulls("player_id")
    people = dataset.scan("players").filter(league.holds).select("player_id", "player", "age").collect()
    players = (
        player_totals(played, ["team_id", "player_id"], [PLAYER_METRICS["value_added"]])
        .join(people, on="player_id")
        .join(teams.drop("team"), on="team_id")
        .with_columns(time_played=(_MINUTES / pl.col("team_minutes")).fill_nan(None))
        .sort("minutes", "player_id", descending=True, nulls_last=True)
    )
    depth = (
        played.filter(_MINUTES > 0, pl.col("position").is_not_null())
        .group_by("team_id", "player_id", pl.col("position").cast(pl.String))
        .agg(_MINUTES.sum().round(6))
        .collect()
        .join(players.drop("position", "minutes", "time_played"), on=["team_id", "player_id"])
        .with_columns(time_played=_MINUTES / pl.col("team_minutes"))
        .sort("minutes", "player_id", descending=True)
    )
    positions = _positions(depth)
    players, depth = (frame.filter(team_id=team_id) for frame in (players, depth))
    places = _with_concerns(positions.filter(team_id=team_id))
    return Squad(team_id, team["team"], scope, before, team["team_matches"], players, depth, positions, places)


def _by_minutes(column: str) -> pl.Expr:
    known = _MINUTES.filter(pl.col(column).is_not_null()).sum()
    return pl.when(known > 0).then((pl.col(column) * _MINUTES).sum() / known).round(9)


def _positions(depth: pl.DataFrame) -> pl.DataFrame:
    """`slots` is how many the team fields in the position at a time."""
    share = pl.col("time_played")
    slots = share.sum().round().clip(1).cast(pl.Int64)
    is_starter = pl.int_range(pl.len()) < slots
    table = depth.group_by("team_id", "position").agg(
        pl.first("team", "team_matches"),
        in_use=share.sum(),
        slots=slots,
        first_choice=pl.col("player").filter(is_starter).str.join(", "),
        cover=((share >= COVER) & ~is_starter).sum().cast(pl.Int64),
        position_value=_by_minutes("value_added"),
        mean_age=_by_minutes("age"),
    )
    value = pl.when(pl.col("team_matches") >= FEWEST_MATCHES).then("position_value")
    rivals = value.count().over("position")
    return (
        table.filter(pl.col("in_use") >= IN_USE)
        .with_columns(
            rivals=rivals,
            shortfall=value.median().over("position") - value,
            place=pl.when(rivals >= FEWEST_RIVALS).then(value.rank("min", descending=True).over("position")),
        )
        .with_columns(
            league_rank=pl.format("{} of {}", "place", "rivals"), squad_position=pl.col("position").replace(POSITIONS)
        )
        .sort(pl.col("position").cast(pl.Enum(list(POSITIONS))), "team_id")
    )


def _with_concerns(places: pl.DataFrame) -> pl.DataFrame:
    """A keeper's deputy seldom plays, so that is no sign of a thin squad."""
    concerns = {
        "weak": (pl.col("place") > WEAK_FROM * pl.col("rivals")) & (pl.col("shortfall") >= WEAK_BY),
        "thin": (pl.col("cover") == 0) & (pl.col("position") != "GK") & (pl.col("team_matches") >= FEWEST_MATCHES),
        "ageing": pl.col("mean_age") >= AGEING + 2 * (pl.col("position") == "GK"),
    }
    named = [pl.when(name).then(pl.lit(name.capitalize())) for name in concerns]
    marked = places.with_columns(**{name: holds.fill_null(False) for name, holds in concerns.items()})
    return marked.with_columns(concern=pl.concat_str(named, separator=", ", ignore_nulls=True))


def season_ahead(dataset: Dataset, league: Scope, before: date | None) -> Outlook | str:
    """The league's outlook, or the reason why there is none."""
    try:
        return outlook(dataset, str(league.competition), league.season, before)
    except Unknowable as reason:
        return str(reason)


def halfway(dataset: Dataset, league: Scope) -> date:
    days = matches_in(dataset, league)["date"].drop_nulls().sort()
    return days[len(days) // 2]


def final_table(ahead: Outlook) -> pl.DataFrame:
    """With the columns `OUTLOOK`."""
    return ahead.teams.drop("places").with_columns(
        rank=pl.int_range(pl.len()) + 1,
        final_points="points",
        points_range=pl.format("{}–{}", "points_low", "points_high"),
    )


def fixtures_left(ahead: Outlook, team_id: str) -> pl.DataFrame:
    """The team's matches to come, with the columns `FIXTURES`."""
    at_home = pl.col("home_team_id") == team_id

    def ours(home: pl.Expr | str, away: pl.Expr | str) -> pl.Expr:
        return pl.when(at_home).then(home).otherwise(away)

    return ahead.remaining.filter(at_home | (pl.col("away_team_id") == team_id)).select(
        "date",
        opponent_id=ours("away_team_id", "home_team_id"),
        opponent=ours("away_team", "home_team"),
        venue=ours(pl.lit("Home"), pl.lit("Away")),
        to_win=ours("home", "away"),
        to_draw="draw",
        to_lose=ours("away", "home"),
    )
