"""Assign each side's ten outfield starters to the places of the formation that they fit best together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import linear_sum_assignment
lazy from scipy.special import softmax

from analytics.models.positions.profiles import FORMATIONS, PLACES

OUTFIELD = 10
LOYALTY = 2.0  # The power to which a team's use of a formation in its other matches raises the odds of it.
ROUNDS = 3  # Of judging a team's matches by one another.
OVERRULED = 1e3  # The misfit of whatever contradicts the provider.


def assign(
    misfits: NDArray[np.float64], teams: NDArray[np.int64], stated: Sequence[str | None]
) -> tuple[list[str], NDArray[np.int64]]:
    """Each side's formation, and each player's index in `PLACES`, by the Hungarian method.

    `misfits` has ten rows a side. `teams` numbers each side's team from 0, and `stated` has any formation that the
    provider names.
    """
    sides = misfits.reshape(-1, OUTFIELD, len(PLACES))
    totals = np.zeros((len(sides), len(FORMATIONS)))
    taken = np.zeros((*totals.shape, OUTFIELD), np.int64)
    for column, formation in enumerate(FORMATIONS):
        places = np.array([PLACES.index(place) for place in formation.places.split()])
        taken[:, column] = [places[linear_sum_assignment(side)[1]] for side in sides[:, :, places]]
        totals[:, column] = np.take_along_axis(sides, taken[:, column, :, None], axis=2).sum(axis=(1, 2))
        totals[:, column] += OVERRULED * np.array([other not in (None, formation.name) for other in stated])
        totals[:, column] -= np.log(formation.commonness)

    best = _likeliest(totals, teams)
    return [FORMATIONS[column].name for column in best], taken[np.arange(len(best)), best].ravel()


def _likeliest(totals: NDArray[np.float64], teams: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each side's index in `FORMATIONS`, given how ill it fits each, and what its team plays in other matches."""
    names = np.array([formation.name for formation in FORMATIONS])
    namesakes = (names[:, None] == names).astype(float)
    chances = softmax(-totals, axis=1)
    for _ in range(ROUNDS):
        by_team = np.zeros((teams.max() + 1, len(FORMATIONS)))
        np.add.at(by_team, teams, chances)
        chances = softmax(LOYALTY * np.log1p((by_team[teams] - chances) @ namesakes) - totals, axis=1)
    by_name = (chances @ namesakes).round(9)
    return np.where(by_name == by_name.max(axis=1, keepdims=True), chances, 0).argmax(axis=1)
