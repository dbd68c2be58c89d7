"""How likely each result of a match was, given its chances."""

import numpy as np
import polars as pl
lazy from scipy import optimize, special

from analytics.football.folds import FOLDS, fold_of

MOST_GOALS = 16
RESULTS = ("home_win", "draw", "away_win")
# The weights of `_terms`, as fitted on the open data's English, French and German leagues, and how far other football
# may plausibly be from them. A few matches hardly move them, and a few hundred do.
USUAL_WEIGHTS = np.array([0.23, 1.9, 0.12, 0.08])
WEIGHT_SPREADS = np.array([0.15, 0.4, 0.2, 0.1])
LEAST_CHANCE = 1e-3  # An own goal can win a match for a side without a shot.

# Of a row of `calendar.team_matches`.
MARGIN, _WIN = pl.col("goals") - pl.col("goals_against"), pl.col("win")
_DRAW = 1 - _WIN - pl.col("win_against")
POINTS = (3 * (MARGIN > 0) + (MARGIN == 0)).cast(pl.Int64)
EXPECTED_POINTS = 3 * _WIN + _DRAW
POINTS_VARIANCE = 9 * _WIN + _DRAW - EXPECTED_POINTS**2


def result_chances(matches: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """`home_win`, `draw` and `away_win` for each match: how matches with such chances really end.

    Replaying the shots is too sure of the better side, because who shoots depends on the score and own goals are left
    out. So its chances are recalibrated by a multinomial logistic regression, fitted on the other folds' results.
    """
    replayed = replayed_chances(matches, shots).to_numpy()
    has_shots = replayed[:, 1] < 1
    margin = (matches["home_goals"].cast(pl.Float64) - matches["away_goals"].cast(pl.Float64)).to_numpy()
    # A table of one side's shots says nothing of how chances turn into results.
    sides = shots.group_by("match_id").agg(pl.col("team_id").n_unique())
    two_sided = matches["match_id"].is_in(sides.filter(pl.col("team_id") > 1)["match_id"].implode()).to_numpy()
    terms, folds, chances = _terms(replayed), fold_of(matches["match_id"]).to_numpy(), replayed.copy()
    for fold in range(FOLDS):
        taught = two_sided & ~np.isnan(margin) & (folds != fold)
        weights = _fitted_weights(terms[taught], (1 - np.sign(margin[taught])).astype(int))
        scored = has_shots & (folds == fold)
        chances[scored] = special.softmax(terms[scored] @ weights, axis=1)
    return pl.DataFrame(chances.round(9), schema=RESULTS, orient="row")


def _terms(replayed: np.ndarray) -> np.ndarray:
    """By match and result: the logarithm of the replayed chance, that chance, being a draw, and home advantage."""
    draw, home = (np.broadcast_to(row, replayed.shape) for row in ((0, 1, 0), (1, 0, -1)))
    return np.dstack([np.log(replayed.clip(LEAST_CHANCE)), replayed, draw, home])


def _fitted_weights(terms: np.ndarray, results: np.ndarray) -> np.ndarray:
    """The most probable weights, starting from the usual ones. `results` are places in `RESULTS`."""
    happened = np.eye(len(RESULTS))[results]

    def loss(shift: np.ndarray) -> tuple[float, np.ndarray]:
        log_chances = special.log_softmax(terms @ (USUAL_WEIGHTS + shift * WEIGHT_SPREADS), axis=1)
        slope = np.einsum("mr,mrt->t", np.exp(log_chances) - happened, terms) * WEIGHT_SPREADS + shift
        return shift @ shift / 2 - (happened * log_chances).sum(), slope

    return USUAL_WEIGHTS + optimize.minimize(loss, np.zeros(len(USUAL_WEIGHTS)), jac=True).x * WEIGHT_SPREADS


def replayed_chances(matches: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """How often each result comes of taking the same shots again. The shots of one attack make one goal at most."""
    attacks = (
        shots.drop_nulls("xg")
        .group_by("match_id", "team_id", "attack_id", maintain_order=True)
        .agg(chance=1 - (1 - pl.col("xg")).product())
        .with_columns(turn=pl.int_range(pl.len()).over("match_id", "team_id"))
    )
    goals = []
    for side in ("home", "away"):
        theirs = matches.with_row_index("row").select("row", "match_id", team_id=f"{side}_team_id")
        spread = np.zeros((matches.height, MOST_GOALS + 1))
        spread[:, 0] = 1
        for turn in attacks.join(theirs, on=["match_id", "team_id"]).sort("turn").partition_by("turn"):
            rows = turn["row"].to_numpy()
            scored = spread[rows, :-1] * turn["chance"].to_numpy()[:, None]
            spread[rows] += np.pad(scored, ((0, 0), (1, 0))) - np.pad(scored, ((0, 0), (0, 1)))
        goals.append(spread)
    scores = goals[0][:, :, None] * goals[1][:, None, :]
    chances = {"home_win": np.tril(scores, -1), "draw": scores * np.eye(MOST_GOALS + 1), "away_win": np.triu(scores, 1)}
    return pl.DataFrame({name: part.sum(axis=(1, 2)).round(9) for name, part in chances.items()})
