"""How likely each result of a match was, given its chances."""

import numpy as np
import polars as pl

MOST_GOALS = 16

# Of a row of `calendar.team_matches`.
MARGIN, _WIN = pl.col("goals") - pl.col("goals_against"), pl.col("win")
_DRAW = 1 - _WIN - pl.col("win_against")
POINTS = (3 * (MARGIN > 0) + (MARGIN == 0)).cast(pl.Int64)
EXPECTED_POINTS = 3 * _WIN + _DRAW
POINTS_VARIANCE = 9 * _WIN + _DRAW - EXPECTED_POINTS**2


def result_chances(matches: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """`home_win`, `draw` and `away_win` for each match. The shots of one attack can make one goal at most."""
    attacks = (
        shots.group_by("match_id", "team_id", "attack_id", maintain_order=True)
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
