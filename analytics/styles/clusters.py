"""Principal components and k-means on the team matrix (Bransen 5.3.8), and how firm the clusters are."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from analytics.styles.similarity import team_matrix

COMPONENTS = 3
RESAMPLES = 30
STARTS, RESAMPLE_STARTS = 40, 4


def components(matrix: np.ndarray, fitted: np.ndarray) -> np.ndarray:
    """Every team's place on the components of the `fitted` teams. A matrix too small for three is padded."""
    pca = PCA(min(COMPONENTS, *matrix[fitted].shape), random_state=0).fit(matrix[fitted])
    return np.pad(pca.transform(matrix), ((0, 0), (0, COMPONENTS - pca.n_components_))).round(12)


def resampled_components(counts: np.ndarray, team: np.ndarray, fitted: np.ndarray) -> list[np.ndarray]:
    """The components again, each time from every team's matches drawn with replacement."""
    random = np.random.default_rng(0)
    sides, size = np.argsort(team, kind="stable"), np.bincount(team)
    first = size.cumsum() - size
    draws = (sides[first[team] + random.integers(size[team])] for _ in range(RESAMPLES))
    return [components(team_matrix(counts, team, np.bincount(draw, minlength=len(team))), fitted) for draw in draws]


def k_means(places: np.ndarray, fitted: np.ndarray, k: int, starts: int = STARTS) -> tuple[np.ndarray, float]:
    """Every team's cluster, and the share of the fitted teams' variance that is left inside clusters."""
    model = KMeans(k, n_init=starts, random_state=0).fit(places[fitted])
    return model.predict(places), model.inertia_ / (places[fitted].var(axis=0).sum() * fitted.sum())


def firmness(labels: np.ndarray, resampled: list[np.ndarray], fitted: np.ndarray, k: int) -> np.ndarray:
    """For each team, the share of resamples in which it lands in the cluster that best matches its own."""
    kept = np.zeros(len(labels))
    for places in resampled:
        again = k_means(places, fitted, k, RESAMPLE_STARTS)[0]
        shared = np.zeros((k, k))
        np.add.at(shared, (labels[fitted], again[fitted]), 1)
        kept += linear_sum_assignment(shared, maximize=True)[1][labels] == again
    return kept / len(resampled)
