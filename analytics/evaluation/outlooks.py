"""The weekly forecasts and the season's outlook, against what happened."""

from contextlib import suppress
from datetime import date

import numpy as np
import polars as pl

from analytics.evaluation.players import largest_season
from analytics.evaluation.scores import paired_gain
from analytics.evaluation.study import Findings, Lacking
from analytics.models.forecast.chances import RESULTS
from analytics.models.forecast.remaining import Unknowable
from analytics.models.forecast.simulation import RANGE
from analytics.queries.forecast import outlook, weekly_forecasts
from analytics.queries.scope import matches_in
from analytics.store.dataset import Dataset

FEWEST_MATCHES = 25
MONTHS_IN = (3, 5, 7)  # From August: November, January and March.
ALL = "All"
RESULT = 1 - (pl.col("home_goals") - pl.col("away_goals")).sign()  # The place in `RESULTS`.


def weekly(dataset: Dataset) -> Findings:
    """Scored on the second half of each competition in the largest season."""
    season = matches_in(dataset, largest_season(dataset)).drop_nulls(["date", "home_goals"]).sort("date", "match_id")
    is_later = (pl.int_range(pl.len()) * 2 >= pl.len()).over("competition")
    later = season.filter(is_later).select("match_id", "competition", result=RESULT)
    if later.height < FEWEST_MATCHES:
        raise Lacking(f"It needs a season of {2 * FEWEST_MATCHES} dated matches, and the largest has {season.height}.")
    counts = np.bincount(season.filter(~is_later).select(RESULT).to_series(), minlength=len(RESULTS)) + 1
    usual = -np.log(counts / counts.sum())[later["result"].to_numpy()]
    rivals = {"weekly_loss": weekly_forecasts(dataset), "bookmaker_loss": dataset.table("match_odds")}
    if "elo" in dataset.table("links")["source"]:
        rivals["without_elo_loss"] = weekly_forecasts(dataset, with_elo=False)
    losses = later.with_columns(
        frequencies_loss=usual, **{name: _losses(later, rival) for name, rival in rivals.items()}
    )
    columns = [name for name in ("frequencies_loss", *rivals) if not losses[name].has_nulls()]
    parts = {ALL: losses} | {
        name: part for (name,), part in sorted(losses.partition_by("competition", as_dict=True).items())
    }
    rows = [
        {"competition": name, "matches": part.height}
        | part.select(pl.mean(*columns)).row(0, named=True)
        | paired_gain(part["frequencies_loss"].to_numpy(), part["weekly_loss"].to_numpy(), part["match_id"])
        for name, part in parts.items()
        if name == ALL or len(parts) > 2
    ]
    return {"weekly": rows}


def _losses(matches: pl.DataFrame, forecasts: pl.DataFrame) -> pl.Series:
    chances = matches.join(forecasts, on="match_id", how="left", maintain_order="left")
    return chances.select(-pl.concat_list(RESULTS).list.get(pl.col("result")).log()).to_series()


def ranges(dataset: Dataset) -> Findings:
    """How often the 80% range of final points held, in every league season that was played to its end."""
    checks = []
    for competition, season, start in _seasons(dataset):
        with suppress(Unknowable):
            final = outlook(dataset, competition, season)
            if final.remaining.is_empty():
                checks += [_checked(dataset, competition, season, start, months, final.teams) for months in MONTHS_IN]
    if not checks or (checked := pl.concat(checks).filter("is_open")).is_empty():
        raise Lacking("It needs a league season with all its matches.")
    points, held = pl.col("final_points"), pl.col("final_points").is_between("points_low", "points_high")
    table = checked.group_by("months", maintain_order=True).agg(
        as_of=pl.col("month").unique(maintain_order=True).str.join(" or "),
        teams=pl.len(),
        promised=RANGE[1] - RANGE[0],
        observed=held.mean(),
        range_width=(pl.col("points_high") - pl.col("points_low")).mean(),
        points_error=(pl.col("points") - points).abs().mean(),
        pace_error=(pl.col("points_now") / pl.col("played") * pl.col("final_played") - points).abs().mean(),
    )
    return {"outlook": table.drop("months").to_dicts()}


def _seasons(dataset: Dataset) -> list[tuple[str, str, date]]:
    starts = dataset.table("matches").group_by("competition", "season").agg(pl.min("date"))
    return starts.drop_nulls().sort(pl.all()).rows()


def _checked(
    dataset: Dataset, competition: str, season: str, start: date, months: int, final: pl.DataFrame
) -> pl.DataFrame:
    years, month = divmod(start.month - 1 + months, 12)
    day = date(start.year + years, month + 1, 1)
    teams = outlook(dataset, competition, season, day).teams.drop("places")
    teams = teams.join(final.select("team_id", final_points="points_now", final_played="played"), on="team_id")
    is_open = pl.col("played").is_between(0, "final_played", closed="none")
    return teams.with_columns(months=months, month=pl.lit(f"{day:%B}"), is_open=is_open)
