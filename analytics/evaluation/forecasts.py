"""Forecasting a season's second half from its first, through Poisson and Skellam (Bransen 6.2.3).

Of a later match, only who plays whom, where, and who starts is known. An earlier match is described by the other
earlier matches, so that the regression learns from ratings that are as noisy as those it will be given.
"""

from functools import cache
from itertools import product

import numpy as np
import polars as pl
lazy from scipy.stats import skellam
lazy from sklearn.linear_model import PoissonRegressor
lazy from sklearn.preprocessing import StandardScaler

from analytics.evaluation.halves import Halves, refitted
from analytics.evaluation.players import LABELS
from analytics.evaluation.scores import paired_gain
from analytics.evaluation.study import Findings
from analytics.football.calendar import team_matches
from analytics.football.folds import FOLDS, fold_of
from analytics.models.forecast.chances import RESULTS
from analytics.models.passing.methods import METHODS
from analytics.store.dataset import Dataset

SIDE = ["match_id", "team_id"]
PRIOR_MATCHES, PRIOR_MINUTES = 2, 180  # How much of an average team, and of a player's own, is blended into a record.
CREDIT_PRIOR_MINUTES = 900  # The same for value added, which is about half reliable after so many.
THESIS = {"ppv": 1.0377, "zpv_15s": 1.0819, "zpv_xg": 1.0868, "spv_frechet": 1.1893, "spv_dtw": 1.1931}  # Table 7.
THESIS_BASELINE = 1.0498

# What `best` is chosen from, by cross-validation on the earlier matches.
_RESULTS = ["goals", "goals_against", "xg", "xg_against"]
_PASSING = [*_RESULTS, *(f"{name}{side}" for name in ("ppv", "pva", "completed") for side in ("", "_against"))]
PLAIN = "goals and xG"
RECIPES = {
    PLAIN: _RESULTS,
    "goals, xG and passing": _PASSING,
    "goals, xG, passing and starters": [*_PASSING, "line_up_ppv", "line_up_xg"],
    "goals, xG, passing, starters and their value added": [*_PASSING, "line_up_ppv", "line_up_xg", "starters_credit"],
}
PENALTIES = (0.03, 0.1, 0.3, 1.0)
XG_SHARES = (0.0, 0.5)  # Learning from a blend of goals and xG is steadier than from goals alone.


def forecast(dataset: Dataset) -> Findings:
    halves = refitted(dataset)
    sides = _sides(halves)
    past, future = sides.filter(later=False), sides.filter("later")
    matches = future.filter("home").select("match_id", "competition", result=_result())

    @cache
    def tried(choice: tuple[str, float, float]) -> float:
        name, *settings = choice
        splits = ((past.filter(pl.col("fold") != fold), past.filter(fold=fold)) for fold in range(FOLDS))
        held_out = [_losses(_regress(a, b, RECIPES[name], *settings), b) for a, b in splits if b.height]
        return float(np.concatenate(held_out).mean())

    recipe, penalty, share = min(product(RECIPES, PENALTIES, XG_SHARES), key=tried)
    plain = product([PLAIN], PENALTIES, XG_SHARES)
    frequencies = np.bincount(past.filter("home").select(_result()).to_series(), minlength=3) + 1
    chances = {"frequencies": np.tile(frequencies / frequencies.sum(), (matches.height, 1))}
    chances["best"] = _regress(past, future, RECIPES[recipe], penalty, share)
    chances["goals_and_xg"] = _regress(past, future, _RESULTS, *min(plain, key=tried)[1:])
    chances["value_added"] = _regress(past, future, ["starters_credit"], PENALTIES[0], 0)
    chances |= {name: _regress(past, future, [f"starters_{name}"], PENALTIES[0], 0) for name in LABELS}
    chances |= {f"{name}_plain": _skellam(future[f"plain_{name}"].to_numpy()) for name in METHODS}
    odds = matches.join(dataset.table("match_odds"), on="match_id", how="left", maintain_order="left").select(RESULTS)
    if not odds[RESULTS[0]].has_nulls():
        chances["odds"] = odds.to_numpy()

    losses = {name: _losses(found, future) for name, found in chances.items()}
    named = {"frequencies": "Results' frequencies", "best": f"Best: {recipe}", "goals_and_xg": "Goals and xG alone"}
    named |= {"value_added": "The starters' value added", "odds": "The bookmaker"} | LABELS
    rows = [
        {"method": label, "matches": matches.height, "log_loss": float(losses[name].mean())}
        | ({} if name == "frequencies" else paired_gain(losses["frequencies"], losses[name], matches["match_id"]))
        | {"plain_log_loss": float(losses[f"{name}_plain"].mean()) if name in METHODS else None}
        | {"thesis": (THESIS | {"frequencies": THESIS_BASELINE}).get(name)}
        for name, label in named.items()
        if name in losses
    ]
    table = pl.concat(
        matches.select("match_id", method=pl.lit(name)).hstack(pl.DataFrame(found, schema=RESULTS, orient="row"))
        for name, found in chances.items()
    )
    return {"forecast": rows, "forecasts": table.to_dicts()}


def _result() -> pl.Expr:
    """The place in `RESULTS`, from the home side's row."""
    return 1 - (pl.col("goals") - pl.col("goals_against")).sign()


def _elsewhere(value: pl.Expr, *group: str) -> pl.Expr:
    """A sum over the group's earlier matches, without the row's own."""
    known = value * ~pl.col("later")
    return known.sum().over(group) - known


def _sides(halves: Halves) -> pl.DataFrame:
    """Two rows for each match, the away side first, with the side's `record_` and its opponent's `facing_`."""
    sides = team_matches(halves.matches).select(*SIDE, "opponent_id", "competition", "home", "goals", "goals_against")
    sides = sides.join(halves.matches.select("match_id", "later"), on="match_id", maintain_order="left")
    totals = halves.played.group_by(SIDE).agg(pl.col("xg", *LABELS).sum().round(9))
    sides = sides.join(totals, on=SIDE, how="left", maintain_order="left").with_columns(
        pl.col("xg", *LABELS).fill_null(0)
    )
    sides = sides.with_columns(pl.col("xg", *LABELS).reverse().over("match_id").name.suffix("_against"))

    def record(name: str) -> pl.Expr:
        usual = pl.col(name).filter(~pl.col("later")).mean().over("competition")
        total = _elsewhere(pl.col(name), "team_id") + PRIOR_MATCHES * usual
        return (total / (_elsewhere(pl.lit(1), "team_id") + PRIOR_MATCHES) / usual).log()

    sides = sides.with_columns(record(name).alias(f"record_{name}") for name in _PASSING)
    sides = sides.join(_starters(halves.played), on=SIDE, how="left", maintain_order="left")
    # How strong this line-up is for this team. How often its players were picked is left out: that follows results.
    sides = sides.with_columns(
        (pl.col(f"record_starters_{name}").clip(1e-3).log() - pl.col(f"record_{name}")).alias(f"record_line_up_{name}")
        for name in ("ppv", "xg")
    )
    sides = sides.with_columns(pl.col("^(record|plain)_.*$").fill_nan(None).fill_null(0), fold_of(sides["match_id"]))
    facing = pl.col("^record_.*$").reverse().over("match_id").name.replace("record_", "facing_")
    return sides.with_columns(facing)


def _starters(played: pl.DataFrame) -> pl.DataFrame:
    """The starters' ratings added up. One without a past has the team's mean, as in the thesis."""
    measures, minutes = ("xg", *LABELS), _elsewhere(pl.col("minutes"), "player_id")

    def of_team(name: str) -> pl.Expr:
        known = pl.col(name) * ~pl.col("later")
        return known.sum().over("team_id") - known.sum().over(SIDE)

    def rating(name: str, prior: float) -> pl.Expr:
        blended = _elsewhere(pl.col(name), "player_id") + prior * of_team(name) / of_team("minutes")
        return 90 * blended / (minutes + prior)

    rated = played.select(
        *SIDE,
        "started",
        **{f"record_starters_{name}": rating(name, PRIOR_MINUTES) for name in measures},
        record_starters_credit=rating("credit", CREDIT_PRIOR_MINUTES),
        **{f"plain_{name}": rating(name, 1e-3) for name in METHODS},
    )
    return rated.filter("started").drop("started").group_by(SIDE).agg(pl.all().sum().round(9))


def _regress(past: pl.DataFrame, future: pl.DataFrame, names: list[str], penalty: float, xg_share: float) -> np.ndarray:
    columns = [f"{whose}_{name}" for whose in ("record", "facing") for name in names]
    scaler = StandardScaler().fit(past.select(columns).to_numpy())

    def design(sides: pl.DataFrame) -> np.ndarray:  # Home advantage is scaled up, out of the penalty's reach.
        return np.column_stack([scaler.transform(sides.select(columns).to_numpy()), 10.0 * sides["home"].to_numpy()])

    target = ((1 - xg_share) * past["goals"] + xg_share * past["xg"]).to_numpy()
    model = PoissonRegressor(alpha=penalty, solver="newton-cholesky").fit(design(past), target)
    # Two independent Poissons give a few draws too few, so draws are scaled to the share that the past had.
    drawn = (past["goals"] == past["goals_against"]).sum() / 2
    expected = _skellam(model.predict(design(past)))[:, 1].sum()
    chances = _skellam(model.predict(design(future))) * [1, (drawn + 1) / (expected + 1), 1]
    return chances / chances.sum(axis=1, keepdims=True)


def _skellam(means: np.ndarray) -> np.ndarray:
    """Home, draw and away, from the mean goals of each side."""
    away, home = np.maximum(means, 1e-3).reshape(-1, 2).T
    return np.column_stack([skellam.sf(0, home, away), skellam.pmf(0, home, away), skellam.cdf(-1, home, away)])


def _losses(chances: np.ndarray, sides: pl.DataFrame) -> np.ndarray:
    results = sides.filter("home").select(_result()).to_series().to_numpy()
    return -np.log(np.maximum(chances[np.arange(len(results)), results], 1e-12))
