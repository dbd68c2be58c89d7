import numpy as np
import pytest
from scipy.spatial.distance import pdist

from analytics.models.styles import clusters
from analytics.models.styles.similarity import team_matrix

EVERY = np.ones(12, bool)


def three_groups(spread, seed=0):
    """Twelve teams, four around each of three centres."""
    return np.repeat(np.eye(3), 4, axis=0) + np.random.default_rng(seed).normal(0, spread, (12, 3))


def test_the_team_matrix_holds_the_shares_of_each_teams_neighbours():
    counts, team = np.array([[3, 1], [0, 4], [0, 0], [2, 2]]), np.array([0, 0, 1, 2])
    assert team_matrix(counts, team, np.ones(4)).tolist() == [[3 / 8, 5 / 8], [0, 0], [0.5, 0.5]]
    assert team_matrix(counts, team, np.array([2, 0, 1, 1]))[0].tolist() == [0.75, 0.25]


def test_components_keep_distances_and_ignore_a_team_that_is_only_placed():
    matrix = three_groups(0.1) @ np.linalg.qr(np.random.default_rng(1).normal(size=(8, 3)))[0].T
    places = clusters.components(matrix, EVERY)
    assert pdist(places) == pytest.approx(pdist(matrix))
    with_guest = clusters.components(np.vstack([matrix, 50 * np.ones(8)]), np.append(EVERY, False))
    assert with_guest[:12] == pytest.approx(places)


def test_two_teams_still_get_three_components():
    assert clusters.components(np.eye(2), np.ones(2, bool)).shape == (2, 3)


def test_k_means_finds_the_groups_and_the_elbow_is_at_their_number():
    places = three_groups(0.05)
    labels, within = clusters.k_means(places, EVERY, 3)
    assert [len(set(group)) for group in labels.reshape(3, 4)] == [1, 1, 1] and len(set(labels)) == 3
    assert clusters.k_means(places, EVERY, 1)[1] == pytest.approx(1)
    assert clusters.k_means(places, EVERY, 2)[1] > 0.4 > 0.02 > within


def test_only_a_team_between_two_clusters_is_not_firm():
    places = three_groups(0.02)
    places[0] = (0.52, 0.48, 0)
    # The components of a resample may come out turned or mirrored, which must not matter.
    turn = np.linalg.qr(np.random.default_rng(2).normal(size=(3, 3)))[0]
    resampled = [three_groups(0.02, seed) for seed in range(10)]
    for number, again in enumerate(resampled):
        again[0] = (0.8, 0.2, 0) if number < 6 else (0.2, 0.8, 0)
    firmness = clusters.firmness(clusters.k_means(places, EVERY, 3)[0], [r @ turn for r in resampled], EVERY, 3)
    assert firmness.tolist() == [7 / 12] + [11 / 12] * 11


def test_a_resample_draws_each_team_from_its_own_matches():
    team = np.tile(np.arange(4), 5)
    steady, fitted = np.random.default_rng(3).integers(1, 50, (4, 4))[team], np.ones(4, bool)
    usual = pdist(clusters.components(team_matrix(steady, team, np.ones(20)), fitted))
    assert all(pdist(again) == pytest.approx(usual) for again in clusters.resampled_components(steady, team, fitted))
    varied = steady + np.random.default_rng(4).integers(0, 20, steady.shape)
    assert len({again.tobytes() for again in clusters.resampled_components(varied, team, fitted)}) > 25


def test_firmness_errs_on_the_low_side_where_no_team_changes_its_style():
    random, team, fitted = np.random.default_rng(0), np.tile(np.arange(150), 18), np.ones(150, bool)
    styles = 100 + 6 * np.repeat(np.eye(3, 4), 50, axis=0) + random.normal(0, 1, (150, 4))
    seasons = [random.poisson(styles[team]) for _ in range(6)]
    first, *others = (
        clusters.k_means(clusters.components(team_matrix(counts, team, np.ones(len(team))), fitted), fitted, 3, 4)[0]
        for counts in seasons
    )
    promised = clusters.firmness(first, clusters.resampled_components(seasons[0], team, fitted), fitted, 3).mean()
    kept = np.mean([clusters.keeps_cluster(first, again, fitted) for again in others])
    assert kept < 0.9 and kept - 0.12 < promised < kept
