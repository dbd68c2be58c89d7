"""From how much stronger the home side is to the chances of a home win, a draw and an away win."""

from dataclasses import dataclass

import numpy as np

from analytics.models.forecast.performances import PRIOR_MATCHES, USUAL_GOALS

RESULTS = ("home", "draw", "away")
MOST_GOALS = 25
USUAL_EDGE = 0.7  # The root mean square of edges in a league. Uneven matches have more goals.
MORE_DRAWS = 1.15  # Two independent Poissons give too few draws. This is what their odds are multiplied by.


@dataclass(frozen=True)
class Scoring:
    """The goals in a competition so far."""

    sides: int = 2 * PRIOR_MATCHES
    goals: float = 2 * PRIOR_MATCHES * USUAL_GOALS

    def after(self, home_goals: int, away_goals: int) -> Scoring:
        return Scoring(self.sides + 2, self.goals + home_goals + away_goals)

    @property
    def mean(self) -> float:
        return self.goals / self.sides


def expected_goals(edges: np.ndarray, mean_goals: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """The home side's and the away side's. An edge is the logarithm of their ratio."""
    level = mean_goals / np.cosh(USUAL_EDGE / 2)  # What each side scores in an even match.
    return level * np.exp(edges / 2), level * np.exp(-edges / 2)


def result_chances(edges: np.ndarray, mean_goals: np.ndarray | float) -> np.ndarray:
    """A row of `RESULTS` for each edge."""
    home, away = map(_poisson, expected_goals(edges, mean_goals))
    home_win = (home[:, 1:] * away.cumsum(axis=1)[:, :-1]).sum(axis=1)
    away_win = (away[:, 1:] * home.cumsum(axis=1)[:, :-1]).sum(axis=1)
    chances = np.column_stack([home_win, MORE_DRAWS * (home * away).sum(axis=1), away_win])
    return chances / chances.sum(axis=1, keepdims=True)


def _poisson(means: np.ndarray) -> np.ndarray:
    """The chance of each number of goals: that of one fewer, times the mean over the number."""
    steps = np.column_stack([np.exp(-means), means[:, None] / np.arange(1, MOST_GOALS + 1)])
    return steps.cumprod(axis=1)
