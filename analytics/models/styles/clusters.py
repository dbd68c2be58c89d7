"""Principal components and k-means on the team matrix (Bransen 5.3.8), and how firm the clusters are."""

import numpy as np
lazy from scipy.optimize import linear_sum_assignment
lazy from sklearn.cluster import KMeans
lazy from sklearn.decomposition import PCA

from analytics.models.styles.similarity import team_matrix

COMPONENTS = 3
RESAMPLES = 30
STARTS, RESAMPLE_STARTS = 40, 4


def components(matrix: np.ndarray, fitted: np.ndarray) -> np.ndarray:
    """Every team's place on the components of the `fitted` teams. A matrix too small for three is padded."""
    pca = PCA(min(COMPONENTS, *matrix[fitted].shape), random_state=0).fit(matrix[fitted])
    return np.pad(pca.transform(matrix), ((0, 0), (0, COMPONENTS - pca.n_components_))).round(12)


def resampled_components(counts: np.ndarray, team: np.ndarray, fitted: np.ndarray) -> list[np.ndarray]:
    """The components again, each time from a run of a third of every team's matches, which are in order of date.

    The mean of a third strays from the mean of all as far as that of as many new matches would: both have twice the
    variance of one mean. An ordinary bootstrap has half of that, and unlike a run it misses changes of style.
    """
    random = np.random.default_rng(0)
    size = np.bincount(team)
    turn = np.argsort(np.argsort(team, kind="stable")) - (size.cumsum() - size)[team]
    length = np.maximum(np.round(size / 3), 1)
    runs = ((turn - random.integers(size)[team]) % size[team] < length[team] for _ in range(RESAMPLES))
    return [components(team_matrix(counts, team, run), fitted) for run in runs]


def k_means(places: np.ndarray, fitted: np.ndarray, k: int, starts: int = STARTS) -> tuple[np.ndarray, float]:
    """Every team's cluster, and the share of the fitted teams' variance that is left inside clusters."""
    model = KMeans(k, n_init=starts, random_state=0).fit(places[fitted])
    return model.predict(places), model.inertia_ / (places[fitted].var(axis=0).sum() * fitted.sum())


def firmness(labels: np.ndarray, resampled: list[np.ndarray], fitted: np.ndarray, k: int) -> np.ndarray:
    """For each team, the chance of keeping its cluster over as many matches again: its share of the resamples.

    By Laplace's rule of succession, so that a few dozen resamples never promise a certainty.
    """
    kept = sum(keeps_cluster(labels, k_means(places, fitted, k, RESAMPLE_STARTS)[0], fitted) for places in resampled)
    return np.asarray((kept + 1) / (len(resampled) + 2))


def keeps_cluster(labels: np.ndarray, again: np.ndarray, fitted: np.ndarray) -> np.ndarray:
    """Whether each team lands in the cluster that best matches its own, when the teams are clustered again."""
    size = max(labels.max(), again.max()) + 1
    shared = np.zeros((size, size))
    np.add.at(shared, (labels[fitted], again[fitted]), 1)
    return np.asarray(linear_sum_assignment(shared, maximize=True)[1][labels] == again)
