"""The part of a dataset that a page is looking at, and the teams and players in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

import polars as pl

from analytics.football.calendar import SEASON, UNDATED
from analytics.football.schema import UNKNOWN_COMPETITION
from analytics.queries.scorelines import all_matches
from analytics.store.dataset import Dataset, in_matches


@dataclass(frozen=True)
class Scope:
    """One season, of one competition or of all, and perhaps only some dates of it.

    With a `team_id`, `within` gives only what was done for that team.
    """

    season: str
    competition: str | None = None
    dates: tuple[date, date] | None = None
    team_id: str | None = None

    @property
    def key(self) -> str:
        return f"{self.competition or 'all'} {self.season}"

    @property
    def label(self) -> str:
        return season_label(self.competition or "All competitions", self.season)

    @property
    def span(self) -> str:
        return " to ".join(map(written_day, self.dates)) if self.dates else self.season

    @property
    def title(self) -> str:
        """The label, with the dates if there are any."""
        return f"{self.label}, {self.span}" if self.dates else self.label

    @property
    def whole(self) -> Scope:
        """With all its dates, as the season tables need it."""
        return Scope(self.season, self.competition)

    def for_team(self, team_id: str | None) -> Scope:
        return replace(self, team_id=team_id)

    @property
    def holds(self) -> pl.Expr:
        inside = pl.col("season") == self.season
        if self.competition:
            inside &= pl.col("competition") == self.competition
        return inside & pl.col("date").is_between(*self.dates) if self.dates else inside


def written_day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def season_label(competition: str, season: str) -> str:
    if competition == UNKNOWN_COMPETITION:
        return "Undated matches" if season == UNDATED else f"Matches of {season}"
    return f"{competition}{',' if season == UNDATED else ''} {season}"


def scopes(dataset: Dataset) -> list[Scope]:
    """The season with most matches comes first, and the later of two equals."""
    seasons = dataset.table("matches").group_by("season").agg(pl.col("competition").unique().sort(), pl.len())
    found = []
    for season, competitions, _ in seasons.sort("len", "season", descending=True).iter_rows():
        found += [Scope(season)] * (len(competitions) > 1) + [Scope(season, name) for name in competitions]
    return found


@lru_cache(maxsize=16)
def matches_in(dataset: Dataset, scope: Scope) -> pl.DataFrame:
    """With the columns of `scorelines.with_scorelines`."""
    return all_matches(dataset).filter(scope.holds)


def within(dataset: Dataset, table: str, scope: Scope, **equal: str | None) -> pl.LazyFrame:
    """A table's rows from the scope's matches. Each keyword that is not None narrows them to that value."""
    rows = of_matches(dataset, table, matches_in(dataset, scope)["match_id"])
    if scope.team_id:
        rows = rows.filter(team_id=scope.team_id)
    return rows.filter(True, **{name: value for name, value in equal.items() if value is not None})


@lru_cache(maxsize=32)
def of_match(dataset: Dataset, table: str, match_id: str) -> pl.DataFrame:
    """A view asks several things of one match, and so does the next click, so its rows are read once."""
    return dataset.scan(table).filter(match_id=match_id).collect()


def of_matches(dataset: Dataset, table: str, match_ids: Sequence[str] | pl.Series) -> pl.LazyFrame:
    ids = pl.Series(match_ids, dtype=pl.String).unique().to_list()
    return of_match(dataset, table, ids[0]).lazy() if len(ids) == 1 else in_matches(dataset.scan(table), ids)


def by_name(labels: pl.DataFrame) -> dict[str, str]:
    """Ids and labels in alphabetical order, accents aside. A label that is shared gets its id."""
    key, label = (pl.col(name) for name in labels.columns)
    unique = pl.when(label.is_duplicated()).then(pl.format("{} ({})", label, key)).otherwise(label)
    return dict(labels.sort(label.str.normalize("NFKD").str.to_lowercase(), key).select(key, unique).iter_rows())


def team_labels(dataset: Dataset, scope: Scope) -> dict[str, str]:
    teams = dataset.table("teams").filter(scope.whole.holds)
    return by_name(teams.select("team_id", "team").unique("team_id"))


@lru_cache(maxsize=4)
def player_names(dataset: Dataset) -> pl.DataFrame:
    return dataset.table("players").sort(SEASON).select("player_id", "player").unique("player_id", keep="last")


def player_labels(dataset: Dataset, scope: Scope, team_id: str | None) -> dict[str, str]:
    played = within(dataset, "player_matches", scope, team_id=team_id).select("player_id", "team").collect()
    named = played.unique("player_id", keep="last").join(player_names(dataset), on="player_id")
    return by_name(named.select("player_id", "player" if team_id else pl.format("{} · {}", "player", "team")))


def top_attack(dataset: Dataset, scope: Scope) -> str:
    """The team that a page opens on: the one with the most xG."""
    return dataset.table("teams").filter(scope.whole.holds).sort("xg", "team_id")["team_id"][-1]


@lru_cache(maxsize=4)
def has_passes(dataset: Dataset) -> bool:
    return dataset.scan("passes").select(pl.len()).collect().item() > 0
