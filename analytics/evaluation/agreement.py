"""Do the methods agree with FIFA's ratings (Bransen 6.2.1) and with the transfer market (6.2.2)?

Pooled correlations mostly reward position and club, so each is also taken within role or within club.
"""

import numpy as np
import polars as pl
lazy from sklearn.ensemble import RandomForestRegressor

from analytics.evaluation.players import LABELS, OUTFIELD, having, largest_season, pooled, regulars
from analytics.evaluation.scores import resampled_weights, with_interval
from analytics.evaluation.study import Findings, Rows
from analytics.models.passing.methods import METHODS
from analytics.queries.scope import within
from analytics.store.dataset import Dataset

BENCHMARK = "ppv"  # The thesis's choice, which every other measure is compared with.
TREES = 1000  # 6.3.2.1
THESIS_VISION = {"ppv": 0.68}  # Figure 24.
THESIS_R2 = {"assists": 0.7309, "zpv_15s": 0.7326, "zpv_xg": 0.7287, "ppv": 0.7437, "spv_dtw": 0.7281}  # Table 6.
THESIS_R2 |= {"spv_frechet": 0.7282}


def correlation(a: np.ndarray, b: np.ndarray, group: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Pearson's r after taking out each group's means, for each row of `weights`."""
    member = (group[:, None] == np.unique(group)).astype(float)
    size = np.maximum(weights @ member, 1e-12)
    a, b = (values - ((weights * values) @ member / size) @ member.T for values in (a, b))
    spread = np.sqrt((weights * a * a).sum(axis=1) * (weights * b * b).sum(axis=1))
    return (weights * a * b).sum(axis=1) / np.where(spread > 1e-12, spread, np.nan)


def _against_the_benchmark(players: pl.DataFrame, target: str, group: str, name: str) -> dict[str, dict[str, float]]:
    """Each measure's correlation within groups, and its lead over PPV's by a paired bootstrap over players."""
    weights = np.vstack([np.ones(players.height), resampled_weights(players.height)])
    groups = players[group].rank("dense").to_numpy()
    found = {m: correlation(players[m].to_numpy(), players[target].to_numpy(), groups, weights) for m in LABELS}
    leads = {m: r - found[BENCHMARK] for m, r in found.items() if np.isfinite(r[0] - found[BENCHMARK][0])}
    return {
        m: {name: float(found[m][0])} | ({} if m == BENCHMARK else with_interval(lead[0], lead[1:]))
        for m, lead in leads.items()
    }


def ratings(dataset: Dataset) -> Findings:
    players = having(regulars(dataset), "vision", "FIFA ratings")
    in_role = _against_the_benchmark(players.filter(OUTFIELD), "vision", "role", "within_role")
    return {
        "ratings": [
            {"method": label, "players": players.height}
            | {skill: pooled(players, name, skill) for skill in ("passing", "vision")}
            | {"thesis": THESIS_VISION.get(name), **in_role.get(name, {})}
            for name, label in LABELS.items()
        ]
    }


def market(dataset: Dataset) -> Findings:
    players = having(regulars(dataset).filter(OUTFIELD), "market_value", "market values")
    players = players.with_columns(
        log_value=pl.col("market_value").log(), club=pl.col(BENCHMARK).mean().over("team_id")
    )
    in_club = _against_the_benchmark(players, "log_value", "team_id", "within_club")
    rows: Rows = [
        {"method": label, "players": players.height, "log_value": pooled(players, name, "log_value")}
        | in_club.get(name, {})
        for name, label in (LABELS | {"club": "The club's mean PPV"}).items()
    ]
    fixed = _fixed_variables(dataset, players)
    return {"market": rows, "market_regression": _regressions(players, fixed), "market_forest": _forest(players, fixed)}


def _fixed_variables(dataset: Dataset, players: pl.DataFrame) -> pl.DataFrame:
    """Those of the thesis that the files have: they give no caps, and no contract length for the time."""
    scope = largest_season(dataset)
    elo = (
        dataset.table("team_elo")
        .filter(scope.holds)
        .group_by("team_id")
        .agg(elo=pl.coalesce("elo_end", "elo_start").mean())
    )
    penalties = (
        within(dataset, "shots", scope, situation="penalty").group_by("player_id").agg(spot=pl.col("goal").sum())
    )
    known = players.join(elo, on="team_id", how="left", maintain_order="left")
    known = known.join(penalties.collect(), on="player_id", how="left", maintain_order="left")
    from_play = pl.col("goals_90") - pl.col("spot").fill_null(0) / pl.col("minutes") * 90
    columns: dict[str, str | pl.Expr] = {
        "Club Elo": "elo",
        "Age": "age",
        "Minutes": "minutes",
        "Goals": "goals_90",
        "Non-penalty goals": from_play,
    }
    table = known.select(**columns).cast(pl.Float64)
    return table.select(pl.col(name).fill_null(strategy="mean") for name in table.columns if table[name].count())


def _regressions(players: pl.DataFrame, fixed: pl.DataFrame) -> Rows:
    """Log value on the fixed variables and one more. As in the thesis, each is scaled from 0 to 1."""
    squared = ((pl.col(name) ** 2).alias(f"{name} squared") for name in ("Club Elo", "Age") if name in fixed.columns)
    base = fixed.with_columns(squared).drop("Non-penalty goals").to_numpy()
    value, rows = players["log_value"].to_numpy(), []
    for name in ("assists", *METHODS):
        design = np.column_stack([base, players[name]])
        design = np.column_stack(
            [np.ones(len(value)), (design - design.min(axis=0)) / np.maximum(np.ptp(design, axis=0), 1e-12)]
        )
        coefficients = np.linalg.lstsq(design, value)[0]
        errors = value - design @ coefficients
        spread = np.sqrt(errors.var(ddof=design.shape[1]) * np.linalg.pinv(design.T @ design)[-1, -1])
        fit = {
            "coefficient": coefficients[-1],
            "t": coefficients[-1] / max(spread, 1e-12),
            "r2": 1 - errors.var() / value.var(),
        }
        fit |= {"mse": errors.var(), "mae": np.abs(errors).mean()}
        rows.append(
            {"method": LABELS[name], **{key: float(v) for key, v in fit.items()}, "thesis": THESIS_R2.get(name)}
        )
    return rows


def _forest(players: pl.DataFrame, fixed: pl.DataFrame) -> Rows:
    variables = fixed.hstack(players.select(pl.col(name).alias(LABELS[name]) for name in ("assists", *METHODS)))
    forest = RandomForestRegressor(TREES, max_features="sqrt", random_state=0, n_jobs=-1)
    shares = forest.fit(variables.to_numpy(), players["log_value"].to_numpy()).feature_importances_
    return [
        {"variable": name, "forest_share": share}
        for share, name in sorted(zip(shares.tolist(), variables.columns, strict=True), reverse=True)
    ]
