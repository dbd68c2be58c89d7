"""A player's numbers against the position, value added by category, career, and others side by side."""

from typing import Any

import polars as pl

from analytics.football.calendar import SEASON
from analytics.metrics.catalogue import PLAYER_COLUMNS, PLAYER_METRICS
from analytics.metrics.labels import LABELS
from analytics.metrics.profiles import ALL_ROUND, PROFILES
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.models.value.parts import CATEGORIES
from analytics.queries.metric_rankings import known_metrics, measured, ranges_of
from analytics.queries.rankings import MILLION
from analytics.queries.scope import Scope, season_label
from analytics.store.dataset import Dataset

VALUE_ADDED = {f"value_added_{category}": category.title() for category in CATEGORIES} | {"value_added": "In all"}
CAREER = ("played_in", "team", "position", "matches", "minutes")
_OUTFIELD_TOTALS = ("goals", "xg", "assists", "xa", "ecom", "value_added")
_KEEPERS_TOTALS = ("saves", "goals_prevented", "ecom", "value_added")
_BESIDE = ("team", "position", "age", "millions", "minutes")
_NUMBERS = {"metric": str, "measure": str, "value": float, "written": str, "trait_percentile": int, "meaning": str}


def skills(dataset: Dataset, position: str | None, method: str = DEFAULT_METHOD) -> pl.DataFrame:
    """The position's profile, less what the dataset lacks: each `group`, `metric` as a rate, and `skill`."""
    by_method = {"ecom": "ecom" if method == DEFAULT_METHOD else f"ecom_{method}"}
    rows = [
        (group, PLAYER_METRICS[by_method.get(name, name)].per_90.name, skill)
        for group, metrics in PROFILES.get(position or "", ALL_ROUND).items()
        for name, skill in metrics.items()
    ]
    table = pl.DataFrame(rows, ["group", "metric", "skill"], orient="row")
    return table.filter(pl.col("metric").is_in(known_metrics(dataset)))


def compared(dataset: Dataset, scope: Scope, wanted: pl.DataFrame, open_play: bool) -> pl.DataFrame:
    """Every player, `measured` in the metrics of `wanted` and in value added."""
    return measured(dataset, scope, tuple(sorted({*wanted["metric"], *VALUE_ADDED})), open_play)


def _numbers(player: dict[str, Any], wanted: pl.DataFrame) -> pl.DataFrame:
    """The rows of `wanted` that the player has a number for, with it and its percentile."""
    known = {name: LABELS[name] for name in wanted["metric"] if player[name] is not None}
    rows = [
        (name, label.label, player[name], label.text(player[name]), player[f"{name}_percentile"], label.about)
        for name, label in known.items()
    ]
    return wanted.join(pl.DataFrame(rows, _NUMBERS, orient="row"), on="metric", maintain_order="left")


def profile(
    dataset: Dataset, scope: Scope, player_id: str, position: str | None, method: str, open_play: bool
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The numbers of the position's profile, and those of value added. Each has its 90% range, `low` to `high`."""
    wanted = skills(dataset, position, method)
    player = compared(dataset, scope, wanted, open_play).filter(player_id=player_id).row(0, named=True)
    for name in wanted["metric"]:
        for ends in ranges_of(dataset, scope, name, open_play, only=player_id).iter_rows(named=True):
            player |= ends
    elsewhere = ("finishing", "shooting") if position == "GK" else ("goalkeeping",)
    categories = pl.DataFrame({"metric": list(VALUE_ADDED), "category": list(VALUE_ADDED.values())})
    categories = categories.filter(~pl.col("category").str.to_lowercase().is_in(elsewhere))
    return _with_ranges(_numbers(player, wanted), player), _with_ranges(_numbers(player, categories), player)


def _with_ranges(numbers: pl.DataFrame, player: dict[str, Any]) -> pl.DataFrame:
    ends = {name: (player.get(f"{name}_low"), player.get(f"{name}_high")) for name in numbers["metric"]}
    rows = [
        (low, high, None if low is None else f"{LABELS[name].text(low)} to {LABELS[name].text(high)}")
        for name, (low, high) in ends.items()
    ]
    return numbers.hstack(pl.DataFrame(rows, {"low": float, "high": float, "likely": str}, orient="row"))


def every_number(dataset: Dataset, scope: Scope, player_id: str, group: str, open_play: bool) -> pl.DataFrame:
    """Each metric of a group, as a rate with its percentile, and `in_all` if it is a total."""
    metrics = [metric for metric in PLAYER_METRICS.values() if metric.group == group]
    names = tuple(sorted({name for metric in metrics for name in (metric.name, metric.per_90.name)}))
    player = measured(dataset, scope, names, open_play).filter(player_id=player_id).row(0, named=True)
    timed = player["minutes"] is not None
    rows = [
        ((metric.per_90 if timed else metric).name, metric.text(player[metric.name]) if metric.is_total else None)
        for metric in metrics
    ]
    return _numbers(player, pl.DataFrame(rows, {"metric": str, "in_all": str}, orient="row"))


def groups(dataset: Dataset, position: str | None) -> list[str]:
    """Those of which the dataset has a metric. Goalkeeping comes first for a keeper, and is left out for others."""
    found = dict.fromkeys(metric.group for metric in PLAYER_METRICS.values() if metric.name in known_metrics(dataset))
    others = [group for group in found if group != "Goalkeeping"]
    return ["Goalkeeping", *others] if position == "GK" and "Goalkeeping" in found else others


def career(dataset: Dataset, player_id: str, position: str | None) -> pl.DataFrame:
    """A row for each club in each competition and season, in order. After a move, one more has both clubs."""
    totals = _KEEPERS_TOTALS if position == "GK" else _OUTFIELD_TOTALS
    columns = ["team_id", *SEASON, *CAREER[1:], *totals]
    played = dataset.scan("player_matches").filter(player_id=player_id).with_row_index("turn")
    turns = played.group_by("team_id", *SEASON).agg(pl.max("turn"))
    clubs = dataset.scan("player_teams").filter(player_id=player_id).select(columns).join(turns, on=columns[:3])
    moves = clubs.group_by(SEASON).agg(pl.max("turn"), pl.len()).filter(pl.col("len") > 1).drop("len")
    both = dataset.scan("players").filter(player_id=player_id).select(columns).join(moves, on=SEASON)
    both = both.with_columns(team=pl.lit("In all"), team_id=pl.lit(None, pl.String))
    table = pl.concat([clubs, both]).sort("turn", maintain_order=True).collect()
    labels = [season_label(competition, season) for competition, season in table.select("competition", "season").rows()]
    known = [name for name in (*CAREER[1:], *totals) if table[name].count()]
    return table.select(*SEASON, pl.Series("played_in", labels), *known)


def side_by_side(players: list[dict[str, Any]], names: list[str]) -> pl.DataFrame:
    """Rows of `compared` as columns of text, numbered so that namesakes stay apart. `metric` names each row's."""

    def cell(player: dict[str, Any], name: str) -> str:
        percentile = player[f"{name}_percentile"]
        return PLAYER_COLUMNS[name].text(player[name]) + ("" if percentile is None else f" ({percentile})")

    def cells(player: dict[str, Any]) -> list[str | None]:
        price = None if player["market_value"] is None else player["market_value"] / MILLION
        known = [LABELS[name].text((player | {"millions": price})[name]) for name in _BESIDE[2:]]
        return [player["team"], player["position"], *known, *(cell(player, name) for name in names)]

    rows = {"metric": [None] * len(_BESIDE) + [*names], "measure": [LABELS[n].label for n in (*_BESIDE, *names)]}
    return pl.DataFrame(rows | {f"{n}. {player['player']}": cells(player) for n, player in enumerate(players, 1)})
