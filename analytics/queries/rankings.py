"""Players and teams ranked by the value of their passes."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from analytics.football.positions import POSITIONS
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.players import pass_value
from analytics.metrics.ranges import intervals
from analytics.metrics.teams import pass_value as team_pass_value
from analytics.metrics.teams import results
from analytics.metrics.totals import DIGITS, formula, player_totals
from analytics.queries.measures import PERSON, team_metrics
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset
from analytics.wording import counted

REGULAR_MINUTES = 450  # Bransen 7.2
WHO = ("player_id", "player", "team_id", "team", "position", *PERSON[1:], "pass_side", "minutes")
TOTALS = ("goals", "assists", "key_passes", "xa", "shots", "xg", "xg_player", "passes", "pass_side")
PASSING = (
    *("passes", "completed_passes", "key_passes", "xa", "assists"),
    *("passes_90", "completion", "progressive_passes_90"),
)
NINE_IN_TEN = 1.645  # A 90% range, in standard deviations.
MILLION = 1e6
BETWEEN_TEAMS = " / "  # Of a player who moved.

# The positions that give a player each role, where the provider gives none.
ROLES = {
    "goalkeeper": ("GK",),
    "defender": ("LB", "CB", "RB"),
    "midfielder": ("DM", "CM", "AM"),
    "forward": ("LW", "RW", "ST"),
}
OFF_CENTRE = 5.0  # Metres from the middle at which a player's average pass is from one side.
SIDES = {
    "left": pl.col("pass_side") >= OFF_CENTRE,
    "centre": pl.col("pass_side").abs() < OFF_CENTRE,
    "right": pl.col("pass_side") <= -OFF_CENTRE,
}
POSITION_CHOICES = {"defender": "Defenders", "midfielder": "Midfielders", "forward": "Forwards"} | POSITIONS


@dataclass(frozen=True)
class Brief:
    """What a scout is looking for. Anything left empty does not filter."""

    minutes: int = 0
    positions: tuple[str, ...] = ()  # Of POSITION_CHOICES.
    foot: str | None = None
    younger_than: int | None = None
    cheaper_than: float | None = None  # Euros.
    least_height: int | None = None  # Centimetres.
    side: str | None = None  # Of SIDES.


def value_column(method: str, open_play: bool) -> str:
    return pass_value.VALUE[method].column(open_play)


@lru_cache(maxsize=16)
def regular_minutes(dataset: Dataset, scope: Scope) -> int:
    """Minutes that make a regular: 450, or while few matches have been played, half of the most that anyone has."""
    everyone = within(dataset, "player_matches", scope.for_team(None))
    played = everyone.group_by("player_id").agg(pl.col("minutes").sum()).collect()
    return min(REGULAR_MINUTES, int(max(played["minutes"], default=0) / 2 // 45 * 45))


def squad(dataset: Dataset, scope: Scope, **more: pl.Expr) -> pl.DataFrame:
    """Every player in the scope with their totals, and with `more`, which are aggregates over their matches.

    `team` names every team that the totals were made for, in order, and `team_id` is the latest.
    One of `more` that is named as a total takes its place.
    """
    table = _squad(dataset, scope)
    if not more:
        return table
    added = within(dataset, "player_matches", scope).group_by("player_id").agg(**more).collect(engine="in-memory")
    added = added.with_columns(pl.col(pl.Float64).round(DIGITS))
    return table.drop(more, strict=False).join(added, on="player_id", maintain_order="left")


@lru_cache(maxsize=8)
def _squad(dataset: Dataset, scope: Scope) -> pl.DataFrame:
    played = within(dataset, "player_matches", scope).drop_nulls("player_id")
    people = dataset.table("players").filter(scope.whole.holds).sort("minutes", "competition")
    people = people.unique("player_id", keep="last").select("player_id", *PERSON)
    each_team = pl.col("team_id").is_last_distinct()
    totals = player_totals(
        played,
        ["player_id"],
        [PLAYER_COLUMNS[name] for name in TOTALS],
        team_ids=pl.col("team_id").filter(each_team),
        teams=pl.col("team").filter(each_team).str.join(BETWEEN_TEAMS),
    )
    totals = totals.drop("team").rename({"teams": "team"})
    roles = {position: role for role, positions in ROLES.items() for position in positions}
    role = pl.col("role").fill_null(pl.col("position").replace_strict(roles, return_dtype=pl.String))
    return totals.join(people, on="player_id").with_columns(role).select(*WHO, pl.exclude(WHO))


def passing(method: str, open_play: bool) -> dict[str, pl.Expr]:
    """What a ranking says of a player's passes, as aggregates over their matches."""
    valued = pass_value.by_method(method)
    metrics = [*(PLAYER_COLUMNS[name] for name in PASSING), *valued, *(metric.per_90 for metric in valued)]
    return {metric.name: formula(metric, open_play) for metric in metrics}


@lru_cache(maxsize=8)
def passers(dataset: Dataset, scope: Scope, method: str, open_play: bool) -> pl.DataFrame:
    """Every player in the scope, best first. A percentile is among the position's regulars in all teams."""
    value, least = value_column(method, open_play), regular_minutes(dataset, scope)
    played = within(dataset, "player_matches", scope).select("player_id", "match_id", "minutes", value).collect()
    table = squad(dataset, scope, **passing(method, open_play))
    table = table.join(intervals(played, value), on="player_id", how="left")
    everyone = passers(dataset, scope.for_team(None), method, open_play) if scope.team_id else table
    table = table.hstack(_placed_among(table, everyone.filter(is_regular(least))))
    return table.sort("ecom", "summed_value", "player_id", descending=True, nulls_last=True)


def _placed_among(players: pl.DataFrame, regulars: pl.DataFrame) -> pl.DataFrame:
    """Each player's `percentile` of ECOM among the regulars in the same position, and how many `peers` those are."""
    both = pl.concat([players.select("position", "ecom", peer=False), regulars.select("position", "ecom", peer=True)])
    is_peer = pl.col("peer")
    return both.select(percentile=percentile("ecom", is_peer), peers=peers("ecom", is_peer)).head(players.height)


def is_regular(least: int) -> pl.Expr:
    return pl.col("minutes").fill_null(0) >= least


def peers(column: str, is_peer: pl.Expr) -> pl.Expr:
    return pl.col(column).filter(is_peer).count().over("position")


def percentile(column: str, is_peer: pl.Expr) -> pl.Expr:
    """The share of the peers in the same position whose value is lower, rounded down."""
    theirs = pl.col(column).filter(is_peer).drop_nulls().sort()
    lower = theirs.search_sorted(pl.col(column), "left").over("position")
    known = pl.col(column).is_not_null() & (peers(column, is_peer) > 1)
    return pl.when(known).then(100 * lower // peers(column, is_peer))


def peer_group(position: str | None, size: int) -> str:
    """Such as "212 central midfielders"."""
    return counted(size, POSITIONS.get(position or "", "player").lower())


def fitting(players: pl.DataFrame, brief: Brief) -> tuple[pl.DataFrame, dict[str, int]]:
    """The players who fit, numbered from 1, and how many each filter dropped because it could not tell."""
    placed = pl.col("position").is_in(brief.positions) | pl.col("role").is_in(brief.positions)
    tests = {
        "minutes": pl.col("minutes") >= brief.minutes if brief.minutes else None,
        "position": placed if brief.positions else None,
        "foot": None if brief.foot is None else pl.col("foot").is_in([brief.foot, "both"]),
        "age": None if brief.younger_than is None else pl.col("age") < brief.younger_than,
        "market_value": None if brief.cheaper_than is None else pl.col("market_value") < brief.cheaper_than,
        "height": None if brief.least_height is None else pl.col("height") >= brief.least_height,
        "pass_side": None if brief.side is None else SIDES[brief.side],
    }
    unknown = {}
    for column, test in tests.items():
        if test is not None:
            unknown[column] = players.select(test.is_null().sum()).item()
            players = players.filter(test)
    players = players.drop("team_ids").with_columns(millions=pl.col("market_value") / MILLION)
    return ranked(players), {column: count for column, count in unknown.items() if count}


def ranked(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_row_index("rank", offset=1)


def teams(dataset: Dataset, scope: Scope, method: str, open_play: bool) -> pl.DataFrame:
    metrics = [*results.METRICS, *team_pass_value.by_method(method, open_play)]
    table = team_metrics(dataset, scope, metrics).rename({"ecom": "team_ecom"})
    return ranked(table.sort("team_ecom", "team_id", descending=True, nulls_last=True))
