"""The axes along which players differ from each other far more than each differs from match to match.

This is linear discriminant analysis with each player as a class. Two players are alike if they lie in the same
direction from the average player.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from analytics.football.schema import schema
from analytics.models.likeness.footprints import CELLS, STARTS, TALLIES

AXES = 100
ANSCOMBE = 3 / 8  # Added to a count before its root is taken, it makes small counts as noisy as large ones.
SPILL = 0.3  # The weight of a cell's neighbours, so that acting nearby counts for something.
SHUFFLES = 6  # Times that each player's matches are dealt into two hands, to see how much those differ.
FEWEST_MINUTES = 150  # In each hand.
USUAL_MINUTES = 1000  # Noise is stated for this many.
CELL_NOISE = 0.011  # The variance that noise gives an average cell then, on the open data.
PRIOR_PLAYERS = 500  # Taking every cell for equally noisy counts as much as the evidence of this many players.
ENOUGH_MINUTES = 450  # To be learned from. In a small dataset, the half who played most will do.
MOST_PLAYERS = 4000  # A larger dataset lends this many, evenly spread.
CROWD = 10  # The nearest players, by whose distance it is judged how crowded a place is.
SPACES = schema(keepers=pl.Boolean, centre=pl.List(pl.Float32), axes=pl.List(pl.Float32))


@dataclass(frozen=True)
class Played:
    """Players' matches. `player` numbers them from 0, and the rows are in its order."""

    player: np.ndarray
    counts: np.ndarray
    minutes: np.ndarray

    def totals(self, chosen: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Each player's counts and minutes, over the chosen matches or over all."""
        rows = np.arange(len(self.player)) if chosen is None else np.flatnonzero(chosen)
        players = self.player.max(initial=-1) + 1
        counts = np.zeros((players, CELLS), np.float32)
        for player, theirs in enumerate(np.split(rows, np.searchsorted(self.player[rows], range(1, players)))):
            counts[player : player + 1] = self.counts[theirs].sum(axis=0, dtype=np.uint32)
        return counts, np.bincount(self.player[rows], self.minutes[rows], players)


def by_player(rows: pl.DataFrame, keys: list[str]) -> tuple[pl.DataFrame, Played]:
    """`rows` have a `match_id`, `counts` and `minutes`. The `keys` tell one player from another, and come back too."""
    timed = rows.filter(pl.col("minutes") > 0).sort(*keys, "match_id")
    player = timed.select(pl.struct(keys).rle_id().cast(pl.Int64)).to_series().to_numpy()
    played = Played(player, timed["counts"].to_numpy().reshape(-1, CELLS), timed["minutes"].to_numpy())
    return timed.select(keys).unique(maintain_order=True), played


@dataclass(frozen=True)
class Space:
    centre: np.ndarray  # The average player's `_rates`.
    axes: np.ndarray  # A row for each cell.

    def directions(self, counts: np.ndarray, minutes: np.ndarray) -> np.ndarray:
        """For each player, a vector of length 1."""
        places = (_rates(counts, minutes) - self.centre) @ self.axes
        return places / np.linalg.norm(places, axis=1, keepdims=True).clip(1e-9)


def _rates(counts: np.ndarray, minutes: np.ndarray) -> np.ndarray:
    return np.sqrt((counts + ANSCOMBE) * (90 / minutes[:, None]).astype(np.float32))


@cache
def _smoothing() -> np.ndarray:
    """Mixes each cell with its neighbours, along every split that has four cells or more."""

    def along(cells: int) -> np.ndarray:
        mixed = np.eye(cells) + SPILL * (cells > 3) * (np.eye(cells, k=1) + np.eye(cells, k=-1))
        return mixed / mixed.sum(axis=1, keepdims=True)

    matrix = np.zeros((CELLS, CELLS))
    for tally, start in zip(TALLIES, STARTS, strict=True):
        block: np.ndarray = np.eye(1)
        for cells in tally.shape:
            block = np.kron(block, along(cells))
        matrix[start : start + len(block), start : start + len(block)] = block
    return matrix


def learn(played: Played) -> Space | None:
    """None with fewer than three players. With few matches, it takes every cell for equally noisy."""
    counts, minutes = played.totals()
    if len(minutes) < 3:
        return None
    rates = _rates(counts, minutes)
    smoothing = _smoothing() * counts.any(axis=0)[:, None]  # What the provider never records must not count.
    with threadpool_limits(1):
        spread = smoothing.T @ np.cov(rates.T) @ smoothing
        whitening = np.linalg.inv(np.linalg.cholesky(_noise(played, smoothing)))
        variances, axes = np.linalg.eigh(whitening @ spread @ whitening.T)
    # Noise alone has a variance of 1 along any of these axes, and the rest is steady.
    steady = 1 - 1 / variances[-AXES:].clip(1)
    return Space(rates.mean(axis=0), (smoothing @ whitening.T @ axes[:, -AXES:] * np.sqrt(steady)).astype(np.float32))


def _noise(played: Played, smoothing: np.ndarray) -> np.ndarray:
    """The covariance of a player's smoothed rates from one set of matches to another."""
    random, products, pairs = np.random.default_rng(0), np.zeros((CELLS, CELLS)), 0
    counts, minutes = played.totals()
    for _ in range(SHUFFLES):
        dealt = np.lexsort((random.random(len(played.player)), played.player))
        one, one_minutes = played.totals(np.argsort(dealt) % 2 == 0)
        other, other_minutes = counts - one, minutes - one_minutes
        enough = np.minimum(one_minutes, other_minutes) >= FEWEST_MINUTES
        gaps = _rates(one[enough], one_minutes[enough]) - _rates(other[enough], other_minutes[enough])
        gaps /= np.sqrt(USUAL_MINUTES / one_minutes[enough] + USUAL_MINUTES / other_minutes[enough])[:, None]
        products += gaps.T @ gaps
        pairs += enough.sum()
    prior = PRIOR_PLAYERS * SHUFFLES
    return (smoothing.T @ products @ smoothing + prior * CELL_NOISE * np.eye(CELLS)) / (pairs + prior)


def crowding(directions: np.ndarray, regulars: np.ndarray) -> np.ndarray:
    """Each player's mean distance to the nearest other regulars, as a share of the usual one.

    Without it, a few very average players would be near everyone.
    """
    distances = 1 - directions @ directions[regulars].T
    distances[np.flatnonzero(regulars), np.arange(regulars.sum())] = np.inf
    nearest = min(CROWD, regulars.sum() - 1)
    if nearest < 1:
        return np.ones(len(directions))
    reach = np.partition(distances, nearest - 1, axis=1)[:, :nearest].mean(axis=1).clip(1e-6)
    return reach / reach[regulars].mean()


def likeness(ones: np.ndarray, others: np.ndarray, ones_crowding: np.ndarray, crowding: np.ndarray) -> np.ndarray:
    """Of each of some directions to each of some others: 1 for the same footprint, and about 0 for an unrelated one."""
    return 1 - (1 - ones @ others.T).clip(0) / np.sqrt(np.outer(ones_crowding, crowding))


def likeness_spaces(footprints: pl.DataFrame, appearances: pl.DataFrame, calendar: pl.DataFrame) -> pl.DataFrame:
    """One for outfield players and one for keepers, if there are enough. Each season counts as another player."""
    rows = appearances.select("match_id", "player_id", "minutes", keepers=pl.col("position").eq_missing("GK"))
    rows = rows.join(calendar.select("match_id", "season"), on="match_id")
    spaces = []
    for (keepers,), group in sorted(rows.partition_by("keepers", as_dict=True).items()):
        seasons = group.group_by("player_id", "season").agg(pl.sum("minutes")).sort("player_id", "season")
        regulars = seasons.filter(pl.col("minutes") >= pl.median("minutes").clip(None, ENOUGH_MINUTES))
        lent = regulars.gather_every(regulars.height // MOST_PLAYERS + 1)
        theirs = group.join(lent, on=["player_id", "season"], how="semi").join(footprints, on=["match_id", "player_id"])
        if space := learn(by_player(theirs, ["player_id", "season"])[1]):
            spaces.append((keepers, space.centre.tolist(), space.axes.ravel().tolist()))
    return pl.DataFrame(spaces, SPACES, orient="row")


def stored_space(spaces: pl.DataFrame, keepers: bool) -> Space | None:
    found = spaces.filter(keepers=keepers)
    if found.is_empty():
        return None
    return Space(found["centre"][0].to_numpy(), found["axes"][0].to_numpy().reshape(CELLS, -1))
