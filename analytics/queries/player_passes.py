"""One player's passes, cut by zone, by half and by the score."""

from functools import lru_cache

import polars as pl

from analytics.football import pitch
from analytics.football.appearances import period_lengths
from analytics.football.schema import PERIOD_START_MINUTE
from analytics.metrics.players.pass_value import is_excellent
from analytics.metrics.players.passing import IS_INTO_BOX, IS_PROGRESSIVE
from analytics.metrics.ranges import rates
from analytics.metrics.totals import total
from analytics.models.passing.methods import METHODS
from analytics.queries.passes import labelled
from analytics.queries.scope import Scope, of_matches, within
from analytics.store.dataset import Dataset

COLUMNS, LANES = 6, 5  # Zones along and across the pitch.
ZONES = {
    f"{column}_{lane}": f"{side}, {pitch.LENGTH / COLUMNS * column:.0f}–{pitch.LENGTH / COLUMNS * (column + 1):.0f} m"
    for column in reversed(range(COLUMNS))
    for lane, side in enumerate(("Right wing", "Inside right", "Centre", "Inside left", "Left wing"))
}
SPLITS = {
    "first": "First half",
    "second": "Second half",
    "extra": "Extra time",
    "winning": "Winning",
    "level": "Level",
    "losing": "Losing",
}
KINDS = {
    "assists": ("Assists", pl.col("assist")),
    "key": ("Key passes", pl.col("key_pass")),
    "excellent": ("Excellent", pl.col("excellent")),
    "progressive": ("Progressive", IS_PROGRESSIVE),
    "box": ("Into the box", IS_INTO_BOX),
    "lost": ("Cut out", ~pl.col("completed")),
}
_HALF = pl.col("period").replace_strict({1: "first", 2: "second"}, default="extra")
_STATE = pl.col("margin").sign().replace_strict({1: "winning", 0: "level", -1: "losing"}, return_dtype=pl.String)


@lru_cache(maxsize=4)
def passes_of(dataset: Dataset, scope: Scope, player_id: str, method: str, open_play: bool = False) -> pl.DataFrame:
    """Best first, as `passes.labelled` gives them, with `half`, `state`, `origin` and `destination`."""
    spells = _spells(dataset, scope, player_id)
    passes = of_matches(dataset, "passes", spells["match_id"]).filter(player_id=player_id)
    passes = passes.drop(*set(METHODS) - {method}, "kind")
    found = (passes.filter(~pl.col("set_piece")) if open_play else passes).sort("seconds").collect()
    scores = spells.select("match_id", "team_id", "period", "start", "margin").sort("start")
    # A pass at the very moment of a goal came before it.
    found = found.join_asof(
        scores,
        left_on="seconds",
        right_on="start",
        by=["match_id", "team_id", "period"],
        allow_exact_matches=False,
        check_sortedness=False,
    )
    cuts = found.select(
        "assist",
        "key_pass",
        excellent=is_excellent(pl.col(method), pl.lit(dataset.table("excellent_from")[method].item() or 0)),
        half=_HALF,
        state=_STATE,
        origin=_zone(pitch.X, pitch.Y),
        destination=_zone(pitch.END_X, pitch.END_Y),
    )
    return labelled(dataset, found, method).hstack(cuts).sort("pass_value", "key", descending=True, nulls_last=True)


def _zone(x: pl.Expr, y: pl.Expr) -> pl.Expr:
    column = (x / pitch.LENGTH * COLUMNS).cast(pl.Int64).clip(0, COLUMNS - 1)
    return pl.format("{}_{}", column, (y / pitch.WIDTH * LANES).cast(pl.Int64).clip(0, LANES - 1))


def _spells(dataset: Dataset, scope: Scope, player_id: str) -> pl.DataFrame:
    """The player's matches, cut at each period and goal: each spell's `start` and `end`, and the team's `margin`.

    The last spell of a period has no `end`, and extra time is there whether it was played or not.
    """
    sides = within(dataset, "player_matches", scope, player_id=player_id).select("match_id", "team_id").collect()
    scored = _goals(dataset, scope.whole).lazy()
    periods = sides.lazy().join(pl.LazyFrame({"period": list(PERIOD_START_MINUTE)}, {"period": pl.Int8}), how="cross")
    goals = sides.lazy().join(scored, on="match_id")
    ours = (pl.col("by") == pl.col("team_id")) != pl.col("own_goal")
    cuts = [
        periods.with_columns(start=-1.0, scored=0),
        goals.select("match_id", "team_id", "period", start="seconds", scored=pl.when(ours).then(1).otherwise(-1)),
    ]
    return (
        pl.concat(cuts)
        .sort("match_id", "team_id", "period", "start")
        .with_columns(
            margin=pl.col("scored").cum_sum().over("match_id", "team_id"),
            end=pl.col("start").shift(-1).over("match_id", "team_id", "period"),
        )
        .collect(engine="in-memory")
    )


@lru_cache(maxsize=4)
def _goals(dataset: Dataset, scope: Scope) -> pl.DataFrame:
    goals = within(dataset, "actions", scope).filter(pl.col("goal") | pl.col("own_goal"))
    return goals.select("match_id", "period", "seconds", "own_goal", by="team_id").collect()


def splits(dataset: Dataset, scope: Scope, player_id: str, method: str, open_play: bool = False) -> pl.DataFrame:
    """Minutes and ECOM in each half and at each score. `ecom_noise` is the 90% margin, from match to match."""
    on, off = (pl.col(f"{moment}_period") for moment in ("on", "off"))
    first = pl.max_horizontal("start", 0, pl.when(on == pl.col("period")).then("on_seconds"))
    last = pl.min_horizontal("end", "length", pl.when(off == pl.col("period")).then("off_seconds"))
    lineups = dataset.scan("lineups").filter(player_id=player_id).collect()
    spells = _spells(dataset, scope, player_id)
    lengths = period_lengths(of_matches(dataset, "actions", spells["match_id"]))
    spells = (
        spells.join(lengths, on=["match_id", "period"])
        .join(lineups, on=["match_id", "team_id"])
        .filter(pl.col("period").is_between(on, off.fill_null(pl.col("period"))))
        .select("match_id", half=_HALF, state=_STATE, minutes=(last - first).clip(0) / 60)
    )
    made = passes_of(dataset, scope, player_id, method, open_play).unpivot(
        ["half", "state"], index=["match_id", "pass_value", "completed"], value_name="split"
    )
    sums = made.group_by("split").agg(
        passes=pl.len(), completion=pl.col("completed").mean(), summed_value=total("pass_value")
    )
    spent = spells.unpivot(index=["match_id", "minutes"], value_name="split")
    timed = pl.concat([spent, made.join(spent, on="match_id", how="semi")], how="diagonal")
    by_match = timed.group_by("split", "match_id").agg(pl.sum("minutes", "pass_value"))
    valued = pl.col("summed_value").is_not_null()
    return (
        pl.DataFrame({"split": list(SPLITS), "when": list(SPLITS.values())})
        .join(spent.group_by("split").agg(pl.sum("minutes")), on="split", how="left", maintain_order="left")
        .join(sums, on="split", maintain_order="left")
        .join(rates(by_match, "split", "pass_value"), on="split", how="left", maintain_order="left")
        .with_columns(
            ecom=pl.when(valued).then("rate"),
            ecom_noise=pl.when(valued).then("margin"),
            value_100=100 * pl.col("summed_value") / pl.col("passes"),
        )
        .drop("rate", "margin")
    )


def zones(passes: pl.DataFrame, end: str) -> pl.DataFrame:
    """From `passes_of`, the value of those whose `origin` or `destination` is each `zone`, centred on `x` and `y`."""
    table = passes.drop_nulls([end, "pass_value"]).group_by(zone=end)
    column, lane = (pl.col("zone").str.split("_").list.get(n).cast(pl.Int64) + 0.5 for n in (0, 1))
    return (
        table.agg(passes=pl.len(), summed_value=pl.col("pass_value").sum())
        .with_columns(x=column * pitch.LENGTH / COLUMNS, y=lane * pitch.WIDTH / LANES)
        .sort("zone")
    )
