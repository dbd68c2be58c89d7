import numpy as np

from analytics.models.likeness import space
from analytics.models.likeness.footprints import CELLS

PLAYERS, MATCHES = 120, 12


def season(levels, seed):
    """The first 40 cells follow each player's own level. The next 40 swing far more, but by the match."""
    random = np.random.default_rng(seed)
    player = np.repeat(np.arange(PLAYERS), MATCHES)
    rates = np.zeros((len(player), CELLS))
    rates[:, :40] = levels[player]
    rates[:, 40:80] = random.gamma(0.3, 40, (len(player), 4)).repeat(10, axis=1)
    return space.Played(player, random.poisson(rates).clip(max=255).astype(np.uint8), np.full(len(player), 90.0))


def found_first(one, other):
    return ((one @ other.T).argmax(axis=1) == np.arange(PLAYERS)).mean()


def test_what_is_steady_outweighs_what_is_merely_large():
    levels = np.random.default_rng(0).gamma(8, 0.4, (PLAYERS, 40))
    earlier, later = season(levels, 1), season(levels, 2)
    learned = space.learn(earlier)
    plain = space.Space(learned.centre, np.eye(CELLS))
    scores = [found_first(*(each.directions(*half.totals()) for half in (earlier, later))) for each in (learned, plain)]
    assert scores[0] > 0.8 and scores[1] < 0.2


def test_two_players_are_too_few_to_learn_from():
    assert space.learn(space.Played(np.arange(2), np.ones((2, CELLS), np.uint8), np.full(2, 90.0))) is None


def test_likeness_is_mutual_and_a_player_is_most_like_themself():
    directions = np.random.default_rng(3).normal(size=(30, 6))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    crowding = space.crowding(directions, np.arange(30) < 20)
    alike = space.likeness(directions, directions, crowding, crowding)
    np.testing.assert_allclose(alike, alike.T)
    np.testing.assert_allclose(alike.diagonal(), 1)
    assert alike.max() <= 1
