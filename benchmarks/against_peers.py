"""Reading, the whole build and DTW, each beside the open libraries that do the same."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl

from analytics.football.possessions import changes
from analytics.models.passing.distances import DTW
from analytics.models.passing.moves import move_paths
from analytics.models.passing.plays import VALUED
from analytics.models.styles.similarity import MOST_POINTS
from analytics.readers.providers import read_providers
from benchmarks import inputs
from benchmarks.bench import Bench
from benchmarks.timing import ratio, row, run

PEERS = (Path(".venv-peers/bin/python"), Path(__file__).with_name("peers") / "work.py")
MOVES = 2000


def _peers(bench: Bench, job: str, path: Path, scale: float = 1) -> Iterator[dict[str, float]]:
    """Each round runs when it is asked for, so that the two sides can take turns."""
    for _ in range(bench.rounds):
        costs = json.loads(run(*PEERS, job, path).output.splitlines()[-1])
        yield {name: cost * scale for name, cost in costs.items()}


def _medians(rounds: list[dict[str, float]]) -> str:
    return ", ".join(f"{name} {median(costs[name] for costs in rounds):.0f}" for name in rounds[0])


def _reading(bench: Bench, provider: str, whole: Path, sample: Path, scale: float) -> list[float]:
    """Prints the comparison, and returns the fastest peer's cost in each round."""
    ours, theirs = [], []
    for costs in _peers(bench, provider.lower(), sample, scale):
        theirs.append(costs)
        ours.append(float(run(sys.executable, "-m", __name__, whole).output))
    fastest = [min(costs.values()) for costs in theirs]
    row(f"Read {provider}", f"{median(ours):.1f} CPU s", _medians(theirs), f"{ratio(fastest, ours)} less")
    return fastest


def building(bench: Bench) -> None:
    sample = inputs.wyscout_sample(bench.wyscout, bench.scratch / "wyscout sample")
    scale = len(bench.matches) / inputs.SAMPLE
    whole = inputs.unpacked(bench.wyscout, bench.scratch / "wyscout")  # As the peers' files are. The build gets zips.
    conversion, valuing = _reading(bench, "Wyscout", whole, sample, scale), _peers(bench, "valuing", sample, scale)
    theirs = [{"conversion": cost} | costs for cost, costs in zip(conversion, valuing, strict=True)]
    less = ratio([sum(costs.values()) for costs in theirs], [build.cpu for build in bench.builds])
    middle = sorted(bench.builds, key=lambda build: build.cpu)[bench.rounds // 2]
    row(f"Import and build {len(bench.matches):,} matches", middle, _medians(theirs), f"{less} less")


def statsbomb(bench: Bench) -> None:
    whole, sample = (
        inputs.statsbomb_unpacked(bench.given("statsbomb"), bench.scratch / f"statsbomb {most}", most)
        for most in (sys.maxsize, inputs.SAMPLE // 2)
    )
    _reading(bench, "StatsBomb", whole, sample, len(list(whole.rglob("*.json"))) / len(list(sample.rglob("*.json"))))


def dtw(bench: Bench) -> None:
    passes = pl.read_parquet(min(bench.workspace.glob("all/tables/plays-*"))).filter(VALUED)
    last = np.flatnonzero(passes.select(changes("sequence_id").shift(-1, fill_value=True)).to_series())
    moves, file = move_paths(passes, MOST_POINTS)[last[:MOVES]], bench.scratch / "moves.npz"
    np.savez(file, points=np.vstack([moves.path(n) for n in range(MOVES)]), stops=(moves.stop - moves.first).cumsum())
    total, ours = moves.pairwise(DTW).sum(dtype=float) / 2, []
    for _ in range(bench.rounds):
        start = time.process_time()
        moves.pairwise(DTW)
        ours.append((time.process_time() - start) / MOVES**2 * 1e9)
    rounds = list(_peers(bench, "dtw", file))
    np.testing.assert_allclose(total, rounds[0]["total"], rtol=1e-4)
    theirs = [costs["dtaidistance"] / (MOVES * (MOVES - 1) / 2) * 1e9 for costs in rounds]
    row("DTW, a pair", f"{median(ours):.0f} ns", f"dtaidistance {median(theirs):.0f} ns", f"{ratio(theirs, ours)} less")


if __name__ == "__main__":  # Our side of reading, in a fresh process and without its imports, as the peers' is.
    started = time.process_time()
    read_providers([Path(sys.argv[1])], lambda _: None)
    print(time.process_time() - started)
