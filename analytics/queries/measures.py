"""Any metric of the one list, for the players or teams of any matches, and the actions behind it."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import date, datetime

import polars as pl

from analytics.errors import TouchlineError
from analytics.football import coverage
from analytics.football.calendar import TEAM_SEASON
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.definition import Metric
from analytics.metrics.sources import OTHER_STATE, Tables
from analytics.metrics.totals import player_totals, team_totals
from analytics.queries.scope import Scope, matches_in, of_matches, within
from analytics.store.dataset import Dataset
from analytics.wording import counted, listed

PERSON = ("player", "role", "age", "foot", "height", "market_value")
_NAMED = ("player_id", "player", "team_id", "team", "position", *PERSON[1:], "minutes")


def player_metrics(
    dataset: Dataset,
    competition: str | None = None,
    season: str | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
) -> pl.DataFrame:
    """Every metric of every player, over the matches that pass all the filters given.

    `competition` and `season` are as the table `matches` has them. `since` and `until` are days, such as
    `"2018-01-31"`, and both are included. There is one row a player, with these columns:

    - `player_id`, `player`, and the latest `team_id` and `team`.
    - `position`, the one played most, and `role`, `age`, `foot`, `height` and `market_value` in the latest season.
    - `minutes` and `matches`.
    - Each player metric of the table `metrics` by its name, and each total also per 90 minutes as `<name>_90`.
      A metric is null if the provider does not record what it needs.

    >>> from analytics import open_dataset
    >>> spring = player_metrics(open_dataset("demo"), season="2024/25", since="2025-01-01")
    >>> spring.filter(pl.col("minutes") >= 450).top_k(3, by="xa_90").select("player", "xa", "xa_90").shape
    (3, 3)
    """
    matches = dataset.table("matches")
    for column, name in (("competition", competition), ("season", season)):
        if name is not None:
            known = matches[column].unique().sort().to_list()
            if name not in known:
                raise TouchlineError(f"No {column} {name!r} is among these matches. There are: {listed(known)}.")
            matches = matches.filter(pl.col(column) == name)
    if since is not None:
        matches = matches.filter(pl.col("date") >= read_day(since))
    if until is not None:
        matches = matches.filter(pl.col("date") <= read_day(until))

    played = dataset.scan("player_matches").filter(pl.col("match_id").is_in(matches["match_id"].implode()))
    played = played.drop_nulls("player_id")
    seasons = played.select("player_id", "competition", "season").unique("player_id", keep="last").collect()
    people = dataset.table("players").join(seasons, on=seasons.columns).select("player_id", *PERSON)
    table = player_totals(played, ["player_id"], PLAYER_COLUMNS.values())
    return table.join(people, on="player_id", maintain_order="left").select(*_NAMED, pl.exclude(_NAMED))


def read_day(given: date | str) -> date:
    if isinstance(given, datetime):
        return given.date()
    try:
        return given if isinstance(given, date) else date.fromisoformat(given)
    except (TypeError, ValueError) as error:
        raise TouchlineError(f"{given!r} is not a day. Write it as 2018-01-31, or give a `datetime.date`.") from error


def team_metrics(
    dataset: Dataset,
    scope: Scope,
    metrics: Iterable[Metric],
    open_play: bool = False,
    state: str | None = None,
    keys: Iterable[str] = TEAM_SEASON,
) -> pl.DataFrame:
    """The scope's teams, with `team`, `matches` and each metric. `state` is `winning`, `level` or `losing`."""
    rows = within(dataset, "team_states" if state else "team_matches", scope, state=state)
    return team_totals(rows, list(keys), metrics, open_play)


def actions_behind(
    dataset: Dataset,
    scope: Scope,
    metric: Metric,
    player_id: str | None = None,
    open_play: bool = False,
    state: str | None = None,
) -> pl.DataFrame:
    """The rows that make a player's metric or, without a player, that of the scope's team. For a ratio, its top half.

    They have their source's columns, and `amount`, which is what each adds. A metric such as points has no rows.
    """
    part = metric.part
    played = within(dataset, "player_matches" if player_id else "team_matches", scope, player_id=player_id)
    ids = played.drop_nulls(part.column(open_play)).select("match_id").collect()["match_id"]
    if not part.source or ids.is_empty():
        return pl.DataFrame()
    rows = tables_of(dataset, ids).rows(part.source)
    wanted = {"player_id": player_id, "opponent_id" if part.against else "team_id": scope.team_id}
    tests = [pl.col(column) == value for column, value in wanted.items() if value]
    if part.where is not None:
        tests.append(part.where)
    if open_play and part.source.has_set_pieces:
        tests.append(pl.col("open_play"))
    if state:
        tests.append((OTHER_STATE if part.against else pl.col("state")) == state)
    return rows.with_columns(amount=pl.lit(1) if part.of is None else part.of).filter(*tests).collect()


def tables_of(dataset: Dataset, match_ids: pl.Series) -> Tables:
    def narrowed(table: str) -> pl.LazyFrame:
        rows = dataset.scan(table)
        return of_matches(dataset, table, match_ids) if "match_id" in rows.collect_schema() else rows

    return Tables(*(narrowed(field.name) for field in fields(Tables) if field.init))


def why_unknown(dataset: Dataset, scope: Scope, metric: Metric) -> str | None:
    """A sentence on what the scope's matches lack for the metric, or None if they lack nothing."""
    ids = matches_in(dataset, replace(scope, team_id=None))["match_id"]
    fixtures = of_matches(dataset, "fixtures", ids).collect()
    lacking = [name for name in metric.needs if not fixtures.select(coverage.has(name).all()).item()]
    if not lacking:
        return None
    what = listed([coverage.RECORDABLE[name].label for name in lacking])
    having = fixtures.select(coverage.has(*metric.needs).sum()).item()
    if having:
        return f"{metric.label} counts only the {counted(having, 'match', 'matches')} with a record of {what}."
    return f"{metric.label} is unknown, as this data has no record of {what}."
