"""Logistic regression with an offset, a prior for each coefficient, and bounds. scikit-learn's has none of these."""

import numpy as np
lazy from scipy import optimize, sparse, special


def fit_logistic(
    design: np.ndarray | sparse.sparray,
    goals: np.ndarray,
    spread: np.ndarray,
    offset: np.ndarray | float = 0.0,
    lowest: np.ndarray | float = -np.inf,
    highest: np.ndarray | float = np.inf,
) -> np.ndarray:
    """The most probable coefficients, if each is drawn from a normal around 0 with its own `spread`."""
    # In these units the loss curves about equally in every direction, so the search takes few steps.
    unit = 1 / np.sqrt(0.1 * (design * design).sum(axis=0) + spread**-2.0)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        coefficients = scaled * unit
        logit = offset + design @ coefficients
        value = np.logaddexp(0, logit).sum() - logit[goals].sum() + ((coefficients / spread) ** 2).sum() / 2
        return value, (design.T @ (special.expit(logit) - goals) + coefficients / spread**2) * unit

    bounds = optimize.Bounds(lowest / unit, highest / unit)
    fitted = optimize.minimize(loss, np.zeros(len(unit)), jac=True, bounds=bounds, options={"ftol": 1e-11})
    return fitted.x * unit
