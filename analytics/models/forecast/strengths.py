"""Each team's strength, and the doubt about it, followed from day to day by a Kalman filter.

A match's margin is the home side's strength, less the away side's, plus home advantage, plus noise. The spreads are
standard deviations on the margin's scale, and were chosen on the open data's English, French and German leagues.
"""

from collections.abc import Iterable
from datetime import date

import numpy as np
import polars as pl

from analytics.models.forecast.chances import RESULTS, Scoring, expected_goals, result_chances

TEAM_SPREAD = 0.42  # Among the teams of a competition.
MATCH_SPREAD = 0.5  # Of a margin around what the strengths foretell.
SCARCITY = 1.3  # Noise grows as this power of the missing evidence, so goals alone are ten times as noisy.
DAILY_DRIFT = 0.006
HOME_ADVANTAGE, HOME_SPREAD = 0.3, 0.03
PER_ELO_POINT, ELO_SPREAD = 0.0033, 0.14  # What a rating from before the season says of a strength, and its error.
KEPT_OVER_SUMMER = 0.8  # Of a team's lead over the average. Assumed: the open data has one season.


class Strengths:
    """What the matches so far say. `mean` and `covariance` have the teams in order, then home advantage."""

    def __init__(self, team_ids: Iterable[str]) -> None:
        self.place = {team_id: place for place, team_id in enumerate(sorted(set(team_ids)))}
        self.mean = np.array([0.0] * len(self.place) + [HOME_ADVANTAGE])
        self.covariance = np.diag([TEAM_SPREAD**2] * len(self.place) + [HOME_SPREAD**2])
        self.scoring = Scoring()
        self.day: date | None = None
        self.season: str | None = None

    def design(self, matches: pl.DataFrame) -> np.ndarray:
        """A row for each match, which turns the strengths into the home side's edge."""
        rows = np.zeros((matches.height, len(self.mean)))
        for column, sign in (("home_team_id", 1), ("away_team_id", -1)):
            rows[np.arange(matches.height), [self.place[team_id] for team_id in matches[column]]] = sign
        rows[:, -1] = matches["known_venue"].fill_null(True).to_numpy()
        return rows

    def chances(self, matches: pl.DataFrame) -> pl.DataFrame:
        """For each match, the `RESULTS`, and the `home_goals` and `away_goals` to expect."""
        edges = self.design(matches) @ self.mean
        found = np.column_stack([result_chances(edges, self.scoring.mean), *expected_goals(edges, self.scoring.mean)])
        return pl.DataFrame(found.round(9), schema=[*RESULTS, "home_goals", "away_goals"], orient="row")

    def move_to(self, day: date, season: str, elo: pl.DataFrame) -> None:
        """Time adds doubt. A new season pulls every team towards the average, and brings its Elo ratings."""
        teams = np.arange(len(self.place))
        if self.day:
            self.covariance[teams, teams] += DAILY_DRIFT**2 * max((day - self.day).days, 0)
        if season != self.season:
            if self.season:
                kept = np.append(np.full(len(teams), KEPT_OVER_SUMMER), 1)
                self.mean *= kept
                self.covariance = self.covariance * np.outer(kept, kept) + np.diag((1 - kept**2) * TEAM_SPREAD**2)
            self._take_elo(elo.filter(season=season))
        self.day, self.season = day, season

    def _take_elo(self, elo: pl.DataFrame) -> None:
        for team_id, lead in elo.select("team_id", pl.col("elo") - pl.mean("elo")).sort("team_id").iter_rows():
            self.observe(np.eye(len(self.mean))[self.place[team_id]], PER_ELO_POINT * lead, ELO_SPREAD**2)

    def observe(self, row: np.ndarray, value: float, noise: float) -> None:
        shared = self.covariance @ row
        variance = row @ shared + noise
        self.mean += shared * (value - row @ self.mean) / variance
        self.covariance -= np.outer(shared, shared) / variance


def follow(strengths: Strengths, matches: pl.DataFrame, elo: pl.DataFrame) -> pl.DataFrame:
    """Take in the matches, which have margins and are in order. Returns each one's forecast from the days before it."""
    rows = strengths.design(matches)
    edges, mean_goals = np.zeros(matches.height), np.zeros(matches.height)
    for place, match in enumerate(matches.iter_rows(named=True)):
        if place == 0 or (match["date"], match["season"]) != (strengths.day, strengths.season):
            strengths.move_to(match["date"], match["season"], elo)
            at_dawn, scoring = strengths.mean.copy(), strengths.scoring
        edges[place], mean_goals[place] = rows[place] @ at_dawn, scoring.mean
        if match["evidence"]:
            strengths.observe(rows[place], match["margin"], MATCH_SPREAD**2 / match["evidence"] ** SCARCITY)
        if match["home_goals"] is not None and match["away_goals"] is not None:
            strengths.scoring = strengths.scoring.after(match["home_goals"], match["away_goals"])
    chances = pl.DataFrame(result_chances(edges, mean_goals).round(9), schema=RESULTS, orient="row")
    return matches.select("match_id").hstack(chances)
