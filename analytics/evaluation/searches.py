"""The neighbour searches under scrutiny: the three distances, what the bounds cost, and what more data would give."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl

from analytics.evaluation.players import OUTFIELD, having, largest_season, pooled, regulars
from analytics.evaluation.study import Findings, Lacking, Rows
from analytics.football.possessions import changes
from analytics.models.passing import ppv, spv
from analytics.models.passing.borrowing import FEWEST_TO_SEARCH
from analytics.models.passing.distances import DTW, FRECHET, LCSS, PASS
from analytics.models.passing.moves import MOVE_ZONES, move_paths
from analytics.models.passing.neighbours import WHOLE_PITCH, K, Paths, Search, Zones
from analytics.models.passing.plays import VALUED
from analytics.queries.scope import within
from analytics.store.dataset import Dataset

DISTANCES = {"DTW": DTW, "Fréchet": FRECHET, "LCSS": LCSS}
LONG_MOVES, LONG = 1000, 5  # Bransen 5.3.2 compares this many sequences of at least this many passes.
SAMPLE = 400
WHOLE_PATH = 60  # Points. Next to no move has more.
THESIS_OVERLAP = {("DTW", "Fréchet"): 0.6235}  # 5.3.7
_COLUMNS = ("match_id", "player_id", "sequence_id", "^(end_)?[xy](_.*s)?$", "cut", "outcome")


def _searchable(plays: pl.LazyFrame) -> pl.DataFrame:
    valued = plays.filter(VALUED).select(_COLUMNS).collect()
    if valued.height < FEWEST_TO_SEARCH:
        raise Lacking(
            f"With under {FEWEST_TO_SEARCH:,} completed passes there is no search: PPV and SPV are estimates."
        )
    return valued


def _sample(rows: np.ndarray, size: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).choice(rows, min(size, len(rows)), replace=False))


def _overlap(some: np.ndarray, others: np.ndarray) -> float:
    return float(np.mean([len(np.intersect1d(a, b)) for a, b in zip(some, others, strict=True)]) / K)


def distances(dataset: Dataset) -> Findings:
    valued = _searchable(dataset.scan("plays"))
    paths, outcomes = move_paths(valued, WHOLE_PATH), valued["outcome"].to_numpy()
    long = changes("sequence_id").shift(-1, fill_value=True) & (pl.len().over("sequence_id") >= LONG)
    moves = paths[_sample(np.flatnonzero(valued.select(long).to_series()), LONG_MOVES)]
    queries = _sample(np.arange(valued.height), 10 * SAMPLE)
    search = Search(paths, MOVE_ZONES)
    found = {name: search.nearest(metric, queries) for name, metric in DISTANCES.items()}
    rows: Rows = []
    for name, metric in DISTANCES.items():
        apart = moves.ends - moves.ends[(moves.pairwise(metric) + np.diag(np.full(len(moves.ends), np.inf))).argmin(1)]
        gaps = {"starts_apart": np.hypot(*apart[:, :2].T).mean(), "ends_apart": np.hypot(*apart[:, 2:].T).mean()}
        foresight = np.corrcoef(outcomes[found[name]].mean(axis=1), outcomes[queries])[0, 1]
        rows.append({"distance": name, **{key: float(gap) for key, gap in gaps.items()}, "foresight": float(foresight)})
    overlaps = [
        {"distance": f"{a} and {b}", "overlap": _overlap(found[a], found[b]), "thesis": THESIS_OVERLAP.get((a, b))}
        for a, b in combinations(DISTANCES, 2)
    ]
    return {"distances": rows, "overlaps": overlaps}


def bounds(dataset: Dataset) -> Findings:
    """The build's searches against the thesis's, which has no caps, and against one without pre-clusters either."""
    valued = _searchable(dataset.scan("plays"))
    outcomes, queries = valued["outcome"].to_numpy(), _sample(np.arange(valued.height), SAMPLE)
    rows: Rows = []

    def compare(label: str, built: np.ndarray, paths: Paths, metric: int, zones: Zones) -> None:
        exact = Search(paths, zones).nearest(metric, queries)
        ours, theirs = (outcomes[found].mean(axis=1) for found in (built, exact))
        against = "Every path" if zones is WHOLE_PITCH else "The whole pre-cluster"
        agreement = {"overlap": _overlap(built, exact), "agreement": float(np.corrcoef(ours, theirs)[0, 1])}
        rows.append({"method": label, "against": against, **agreement})

    paths = ppv.pass_paths(valued)
    built = Search(paths, ppv.PASS_ZONES, most=ppv.MOST_CANDIDATES).nearest(PASS, queries)
    compare("PPV", built, paths, PASS, ppv.PASS_ZONES)
    compare("PPV", built, paths, PASS, WHOLE_PITCH)
    capped, paths = move_paths(valued, spv.MOST_POINTS), move_paths(valued, WHOLE_PATH)
    for name in ("DTW", "Fréchet"):
        built = Search(capped, MOVE_ZONES, most=spv.MOST_CANDIDATES).nearest(DISTANCES[name], queries)
        compare(f"SPV, {name}", built, paths, DISTANCES[name], MOVE_ZONES)
    return {"bounds": rows}


def ppv_gap(dataset: Dataset) -> Findings:
    """What moves PPV's correlation with vision: the matches to learn from, and the players compared."""
    players = having(regulars(dataset), "vision", "FIFA ratings")
    valued = _searchable(within(dataset, "plays", largest_season(dataset)))
    paths, tried = ppv.pass_paths(valued), {"As built": players}

    for label, every in (("half", 2), ("a quarter", 4)):
        fewer = replace(paths, eligible=paths.eligible & (paths.match % every == 0))
        search = Search(fewer, ppv.PASS_ZONES, most=ppv.MOST_CANDIDATES)
        values = search.mean_outcomes([PASS], valued["outcome"].to_numpy(), np.arange(valued.height))[0]
        sums = valued.select("player_id", total=values).group_by("player_id").sum()
        rated = players.join(sums, on="player_id", maintain_order="left")
        tried[f"Neighbours from {label} of the matches"] = rated.with_columns(ppv=pl.col("total") / pl.col("minutes"))
    tried["Outfield players"] = players.filter(OUTFIELD)
    tried["Players with 1,800 minutes"] = players.filter(pl.col("minutes") >= 1800)
    tried["Outfield players with 1,800 minutes"] = players.filter(OUTFIELD, pl.col("minutes") >= 1800)
    tried["ECOM on a log scale"] = players.filter(pl.col("ppv") > 0).with_columns(pl.col("ppv").log())
    return {
        "ppv_gap": [
            {"variation": label, "players": table.height} | {s: pooled(table, "ppv", s) for s in ("passing", "vision")}
            for label, table in tried.items()
        ]
    }
