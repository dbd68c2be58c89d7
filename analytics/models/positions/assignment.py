"""Assign each side's ten outfield starters to the places of the formation that they fit best together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import linear_sum_assignment

from analytics.models.positions.profiles import FORMATIONS, PLACES

OUTFIELD = 10
LOYALTY = 2.0  # The power to which a team's use of a formation in its other matches raises the odds of it.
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
    for column, (name, formation) in enumerate(FORMATIONS.items()):
        places = np.array([PLACES.index(place) for place in formation.places.split()])
        taken[:, column] = [places[linear_sum_assignment(side)[1]] for side in sides[:, :, places]]
        totals[:, column] = np.take_along_axis(sides, taken[:, column, :, None], axis=2).sum(axis=(1, 2))
        totals[:, column] += OVERRULED * np.array([other not in (None, name) for other in stated])
        totals[:, column] -= np.log(formation.commonness)

    chances = np.exp(totals.min(axis=1, keepdims=True) - totals)
    chances /= chances.sum(axis=1, keepdims=True)
    by_team = np.zeros((teams.max() + 1, len(FORMATIONS)))
    np.add.at(by_team, teams, chances)
    best = (totals - LOYALTY * np.log1p(by_team[teams] - chances)).argmin(axis=1)
    return np.array(list(FORMATIONS))[best].tolist(), taken[np.arange(len(best)), best].ravel()
