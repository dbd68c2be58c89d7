"""How good probabilities are, and how sure a difference is."""

import numpy as np
import polars as pl
lazy from sklearn.metrics import roc_auc_score

BINS = 10
RESAMPLES = 1000
INTERVAL = (0.025, 0.975)


def losses(goals: np.ndarray, xg: np.ndarray) -> np.ndarray:
    return -np.log(np.clip(np.where(goals, xg, 1 - xg), 1e-12, None))


def calibration(goals: np.ndarray, xg: np.ndarray) -> pl.DataFrame:
    """Ten bins with equally many shots: the mean xG of each, and the share that were goals."""
    shots = pl.DataFrame({"predicted": xg, "scored": goals}).sort("predicted", maintain_order=True)
    bins = shots.group_by(bin=pl.int_range(pl.len()) * BINS // pl.len(), maintain_order=True)
    return bins.agg(pl.col("predicted", "scored").mean(), shots=pl.len()).drop("bin")


def scores(goals: np.ndarray, xg: np.ndarray) -> dict[str, float | None]:
    gaps = calibration(goals, xg).select((pl.col("predicted") - pl.col("scored")).abs() * pl.col("shots"))
    return {
        "log_loss": float(losses(goals, xg).mean()),
        "auc": float(roc_auc_score(goals, xg)) if 0 < goals.sum() < len(goals) else None,
        "brier": float(((xg - goals) ** 2).mean()),
        "ece": float(gaps.sum().item() / len(goals)),
    }


def resampled_weights(size: int) -> np.ndarray:
    """How often each of `size` things is drawn, in each of many draws with replacement."""
    return np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES).astype(float)


def with_interval(estimate: float, resampled: np.ndarray) -> dict[str, float]:
    low, high = np.nanquantile(resampled, INTERVAL)
    return {"gain": float(estimate), "low": float(low), "high": float(high)}


def paired_gain(before: np.ndarray, after: np.ndarray, match_ids: pl.Series) -> dict[str, float]:
    """The fall in mean loss, with a 95% interval from resampling whole matches."""
    match = match_ids.rank("dense").to_numpy() - 1
    weights = resampled_weights(match.max() + 1)
    resampled = (weights @ np.bincount(match, before - after)) / (weights @ np.bincount(match))
    return with_interval((before - after).mean(), resampled)
