"""Forecasts of matches and of the final table, each from the days before one date alone."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.calendar import SEASON, with_seasons
from analytics.football.results import MARGIN, POINTS
from analytics.linking.seasons import ELO_REACH_DAYS
from analytics.models.forecast.performances import with_margins
from analytics.models.forecast.remaining import PAIRING, Unknowable, unlisted_pairings
from analytics.models.forecast.simulation import simulate
from analytics.models.forecast.strengths import Strengths, follow
from analytics.queries.measures import read_day
from analytics.store.dataset import Dataset
from analytics.wording import listed

MATCH = ("match_id", *SEASON, "date", *PAIRING, "home_team", "away_team", "home_goals", "away_goals")
LAST_STORED = pl.col("date").filter("stored").max()
FEWEST_MATCHES = 3  # Of each side. With fewer, a forecast says little more than who is at home.


@dataclass(frozen=True)
class Outlook:
    before: date
    teams: pl.DataFrame  # As `season_outlook` describes it.
    remaining: pl.DataFrame  # The matches to come, each with `home`, `draw` and `away`. Some may have no date.


def season_outlook(dataset: Dataset, competition: str, before: date | str | None = None) -> pl.DataFrame:
    """Where each team of a league will finish, from the matches before a day such as `"2018-01-01"`.

    The season is the one under way on that day. Without a day, it is the latest, after its last stored match. There is
    one row a team, the most points first:

    - `team_id`, `team`, and so far `played`, `points_now`, `goal_difference` and `goals`.
    - `points`, the mean of the final points, and `points_low` to `points_high`, which hold them 80% of the time.
    - `first` and `bottom_three`, the chances of finishing there, and `places`, a list with the chance of each place.

    The matches to come are those of a match list, or the pairings that a double round-robin has yet to play. For any
    other competition it raises a `TouchlineError` that says why they cannot be known.

    >>> from analytics import open_dataset
    >>> demo = open_dataset("demo")
    >>> table = season_outlook(demo, demo.table("matches")["competition"][0], before="2024-11-01")
    >>> round(table["first"].sum(), 6), round(table["bottom_three"].sum(), 6)
    (1.0, 3.0)
    """
    matches = dataset.table("calendar")
    if competition not in matches["competition"]:
        known = listed(matches["competition"].unique().sort().to_list())
        raise TouchlineError(f"No competition {competition!r} is among these matches. There are: {known}.")
    day = None if before is None else read_day(before)
    seasons = _known_matches(dataset, competition).group_by("season").agg(pl.max("date")).sort("date", "season")
    under_way = seasons.filter(pl.col("date") >= (day or date.max))["season"]
    return outlook(dataset, competition, under_way[0] if len(under_way) else seasons["season"][-1], day).teams


@lru_cache(maxsize=16)
def outlook(dataset: Dataset, competition: str, season: str, before: date | None = None) -> Outlook:
    """Raises `Unknowable`, with the reason, if the matches to come cannot be known."""
    matches = _known_matches(dataset, competition).filter(season=season)
    try:
        if matches.filter("stored")["date"].has_nulls():
            raise Unknowable("Some of its matches have no date.")
        # A list of results so far says nothing of what is to come.
        looks_ahead = ~pl.col("stored") & (pl.col("home_goals").is_null() | (pl.col("date") > LAST_STORED))
        unlisted = unlisted_pairings(matches, has_list=matches.select(looks_ahead.any()).item())
    except Unknowable as reason:
        raise Unknowable(f"The rest of {competition} {season} cannot be known. {reason}") from None
    before = before or matches.select(LAST_STORED).item() + timedelta(days=1)
    is_played = (pl.col("date") < before).fill_null(False) & pl.col("home_goals").is_not_null()
    if matches.filter("stored", pl.col("date") < before, ~is_played).height:
        raise Unknowable(f"The table of {competition} {season} cannot be known. Some of its matches have no score.")
    names = dict(row for side in ("home", "away") for row in matches[f"{side}_team_id", f"{side}_team"].rows())
    unlisted = unlisted.with_columns(
        pl.col(f"{side}_team_id").replace(names).alias(f"{side}_team") for side in ("home", "away")
    )
    remaining = pl.concat([matches.filter(~is_played), unlisted], how="diagonal").sort(
        "date", nulls_last=True, maintain_order=True
    )
    strengths = _strengths(dataset, competition, season, before)
    teams = simulate(strengths, _table(matches.filter(is_played), names), remaining)
    remaining = remaining.select("match_id", "date", *PAIRING, "home_team", "away_team").hstack(
        strengths.chances(remaining)
    )
    return Outlook(before, teams.sort("points", "first", "goal_difference", "team_id", descending=True), remaining)


def match_forecast(
    dataset: Dataset, competition: str, season: str, home_id: str, away_id: str, before: date | None = None
) -> dict[str, float] | None:
    """If the two met next: the chances of `home`, `draw` and `away`, and the `home_goals` and `away_goals` to expect.

    None if either has too few matches before then.
    """
    matches = _known_matches(dataset, competition).drop_nulls("date")
    stored = matches.filter("stored", season=season)
    if stored.is_empty():
        return None
    before = before or stored.select(pl.max("date")).item() + timedelta(days=1)
    earlier = matches.filter(pl.col("date") < before, pl.col("evidence") > 0)
    sides = [*earlier["home_team_id"], *earlier["away_team_id"]]
    if min(sides.count(home_id), sides.count(away_id)) < FEWEST_MATCHES:
        return None
    meeting = pl.DataFrame({"home_team_id": [home_id], "away_team_id": [away_id], "known_venue": [True]})
    return _strengths(dataset, competition, season, before).chances(meeting).row(0, named=True)


def weekly_forecasts(dataset: Dataset, with_elo: bool = True) -> pl.DataFrame:
    """`match_id`, `home`, `draw` and `away` for every dated match, each from those before its day."""
    forecasts = []
    for competition in dataset.table("calendar")["competition"].unique().sort():
        matches, elo = _known_matches(dataset, competition).drop_nulls("date"), _elo(dataset, competition)
        found = follow(_afresh(matches), matches, elo if with_elo else elo.clear())
        forecasts.append(found.filter(matches["stored"]))
    return pl.concat(forecasts)


@lru_cache(maxsize=16)
def _known_matches(dataset: Dataset, competition: str) -> pl.DataFrame:
    """The competition's matches in order, with their margins: the `stored` ones, and those that only a list names."""
    fixtures = dataset.table("fixtures")
    calendar = dataset.table("calendar").filter(competition=competition).select(MATCH)
    stored = calendar.join(fixtures.select("match_id", "known_venue"), on="match_id").with_columns(stored=True)
    # The lists may bring dates that would rename a season, so each takes the name that its stored matches have.
    schedule = dataset.table("schedule").join(fixtures, on="match_id", how="anti")
    together = with_seasons(pl.concat([fixtures, schedule])).select(MATCH)
    labels = together.select("match_id", *SEASON).join(calendar.select("match_id", label="season"), on="match_id")
    unstored = (
        together.join(schedule, on="match_id", how="semi")
        .join(labels.drop("match_id").unique(SEASON), on=SEASON)
        .with_columns(competition=pl.lit(competition), season="label", known_venue=True, stored=False)
    )
    matches = pl.concat([stored, unstored.drop("label")])
    dated = with_margins(matches, dataset.table("performances"))
    return pl.concat([dated, matches.filter(pl.col("date").is_null()).sort("match_id")], how="diagonal")


def _elo(dataset: Dataset, competition: str) -> pl.DataFrame:
    """Each linked team's last Elo rating before each of its seasons began."""
    matches = _known_matches(dataset, competition).with_columns(start=pl.min("date").over("season"))
    teams = pl.concat(matches.select("season", "start", team_id=side) for side in PAIRING).unique()
    clubs = dataset.table("links").filter(source="elo").select(team_id="id", club="outside_id")
    start = pl.col("start")
    return (
        teams.join(clubs, on="team_id")
        .join(dataset.table("outside_elo"), on="club")
        .filter(pl.col("valid_from") <= start)
        .filter((start - pl.coalesce("valid_to", "valid_from")).dt.total_days() <= ELO_REACH_DAYS)
        .group_by("season", "team_id")
        .agg(pl.col("elo").sort_by("valid_from").last())
    )


def _afresh(matches: pl.DataFrame) -> Strengths:
    return Strengths([*matches["home_team_id"], *matches["away_team_id"]])


@lru_cache(maxsize=16)
def _strengths(dataset: Dataset, competition: str, season: str, before: date) -> Strengths:
    matches, elo = _known_matches(dataset, competition), _elo(dataset, competition)
    strengths = _afresh(matches)
    last_day = matches.filter(season=season).select(pl.max("date")).item()
    follow(strengths, matches.filter(pl.col("date") < before, pl.col("date") <= last_day), elo)
    strengths.move_to(before, season, elo)
    return strengths


def _table(played: pl.DataFrame, names: dict[str, str]) -> pl.DataFrame:
    """The league table so far, with a row for every team."""
    sides = pl.concat(
        played.select(team_id=f"{us}_team_id", goals=f"{us}_goals", goals_against=f"{them}_goals")
        for us, them in (("home", "away"), ("away", "home"))
    )
    totals = sides.group_by("team_id").agg(
        played=pl.len().cast(pl.Int64), points_now=POINTS.sum(), goal_difference=MARGIN.sum(), goals=pl.sum("goals")
    )
    teams = pl.DataFrame(sorted(names.items()), ["team_id", "team"], orient="row")
    return teams.join(totals, on="team_id", how="left", maintain_order="left").fill_null(0)
