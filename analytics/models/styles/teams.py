"""Team styles, from passes to named clusters, for every number of clusters that a user can choose."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from analytics.football.calendar import TEAM_SEASON, team_matches
from analytics.football.possessions import changes
from analytics.football.schema import schema
from analytics.models.passing.moves import move_paths
from analytics.models.passing.neighbours import Paths
from analytics.models.passing.plays import ENDS, LOCATED
from analytics.models.styles import clusters
from analytics.models.styles.members import PLACES, clustered, default_clusters
from analytics.models.styles.profile import HABITS, describe, habits
from analytics.models.styles.similarity import MOST_POINTS, neighbour_counts, team_matrix
from analytics.models.styles.typical_moves import move_kinds, typical_moves

MOST_CLUSTERS = 10
# Styles are fitted on teams with this many matches. A dataset of tournaments alone makes do with the second.
ENOUGH_MATCHES = (10, 3)
FEWEST_TEAMS = 3


@dataclass(frozen=True)
class Moves:
    """Whole sequences: the last pass of each, its path, and its kind."""

    table: pl.DataFrame
    paths: Paths
    kinds: np.ndarray


def team_styles(plays: pl.LazyFrame, calendar: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`styles` at the default number of clusters, and `style_clusters`: a row for each cluster at each number."""
    sides = team_matches(calendar)
    teams = sides.group_by(TEAM_SEASON).agg(pl.col("team").last(), matches=pl.len().cast(pl.Int64)).sort(TEAM_SEASON)
    teams = teams.with_columns(row=pl.int_range(pl.len()))
    sides = sides.join(teams, on=TEAM_SEASON, maintain_order="left").select(
        "match_id", "team_id", "row", side=pl.int_range(pl.len())
    )
    located = plays.filter(LOCATED).join(sides.lazy(), on=["match_id", "team_id"], maintain_order="left")
    teams = teams.join(habits(located, by="row"), on="row", how="left", maintain_order="left")
    teams = with_fitted(teams, pl.col("move_length").is_not_null())
    fitted, found = teams["fitted"].to_numpy(), []
    places = np.full((teams.height, len(PLACES)), np.nan)
    if fitted.any():
        moves, side_team = _whole_moves(located, fitted), sides["row"].to_numpy()
        column = (fitted.cumsum() - 1)[moves.table["row"].to_numpy()]
        counts = neighbour_counts(moves.paths, moves.table["side"].to_numpy(), column, sides.height)
        with threadpool_limits(1):  # A hundred teams are too few to share out.
            places = clusters.components(team_matrix(counts, side_team, np.ones(sides.height)), fitted)
            resampled = clusters.resampled_components(counts, side_team, fitted)
            for k in range(2, min(MOST_CLUSTERS + 1, len(np.unique(places[fitted], axis=0)))):
                found += _clusters(k, teams, places, resampled, moves)
    every = pl.DataFrame(found, schema=CLUSTERS)
    teams = teams.hstack(pl.DataFrame(places, schema=PLACES, orient="row").fill_nan(None))
    styles = clustered(teams, every, default_clusters(every))
    front = ("team_id", "team", "competition", "season", "cluster", "style", "firmness", "matches", "fitted")
    return styles.select(*front, *PLACES, *HABITS), every


_MOVE = {"match_id": pl.String, "event_id": pl.String, "passes": pl.Int64, "share": pl.Float64, "usual": pl.Float64}
CLUSTERS = schema(
    clusters=pl.Int64,
    within=pl.Float64,  # The share of variance left inside clusters, at this number of them.
    cluster=pl.Int64,
    style=pl.String,
    description=pl.String,
    row=pl.List(pl.Int64),  # Its teams, as rows of `styles`.
    firmness=pl.List(pl.Float64),
    moves=pl.List(pl.Struct({**_MOVE, "x": pl.List(pl.Float64), "y": pl.List(pl.Float64)})),
)


def with_fitted(teams: pl.DataFrame, has_passes: pl.Expr) -> pl.DataFrame:
    """Mark the teams that have played enough to shape the styles."""
    for least in ENOUGH_MATCHES:
        marked = teams.with_columns(fitted=(pl.col("matches") >= least) & has_passes)
        if marked["fitted"].sum() >= FEWEST_TEAMS:
            return marked
    return teams.with_columns(fitted=False)


def _whole_moves(located: pl.LazyFrame, fitted: np.ndarray) -> Moves:
    closes = changes("sequence_id").shift(-1, fill_value=True)
    table = located.select("match_id", "event_id", "row", "side", "sequence_id").filter(closes).collect()
    passes = located.select("match_id", "sequence_id", *ENDS, "cut").collect()
    last = np.flatnonzero(passes.select(closes).to_series())
    table = table.with_columns(passes=np.diff(last, prepend=-1))
    paths = move_paths(passes, MOST_POINTS)[last]
    paths = replace(paths, eligible=paths.eligible & fitted[table["row"].to_numpy()])
    return Moves(table, paths, move_kinds(paths, table["passes"].to_numpy()))


def _clusters(
    k: int, teams: pl.DataFrame, places: np.ndarray, resampled: list[np.ndarray], moves: Moves
) -> list[dict[str, object]]:
    """Clusters are numbered from 1, the one with the longest moves first."""
    fitted = teams["fitted"].to_numpy()
    labels, within = clusters.k_means(places, fitted, k)
    firmness = clusters.firmness(labels, resampled, fitted, k)
    lengths = np.bincount(labels[fitted], teams.filter("fitted")["move_length"]) / np.bincount(labels[fitted])
    labels = 1 + np.argsort(np.argsort(-lengths, kind="stable"))[labels]
    found = []
    for about in describe(teams.with_columns(cluster=labels).filter("fitted")).iter_rows(named=True):
        inside = (labels == about["cluster"]) & teams["move_length"].is_not_null().to_numpy()
        theirs = (inside & fitted)[moves.table["row"].to_numpy()]
        members = {"row": np.flatnonzero(inside).tolist(), "firmness": firmness[inside].tolist()}
        typical = typical_moves(moves.table, moves.paths, moves.kinds, theirs)
        found.append({"clusters": k, "within": round(within, 9), **about, **members, "moves": typical})
    return found
