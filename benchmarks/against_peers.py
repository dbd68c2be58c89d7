"""Reading, valuing, the whole build and DTW, each beside the open libraries that do the same."""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import numpy as np
import polars as pl

from analytics.football.possessions import changes
from analytics.models.passing.distances import DTW
from analytics.models.passing.moves import move_paths
from analytics.models.passing.plays import VALUED
from analytics.models.styles.similarity import MOST_POINTS
from benchmarks import inputs
from benchmarks.bench import Bench
from benchmarks.peers.jobs import cpu
from benchmarks.timing import ALONE, Cost, Costs, costs_of, middle, ratio, row

PEERS = Path(__file__).with_name("peers")
OTHERS = (Path(".venv-peers/bin/python"), PEERS / "with_others.py")
SOCCERACTION = (Path(".venv-peers-socceraction/bin/python"), PEERS / "with_socceraction.py")
CONVERTERS = ("silly-kicks", "kloppy", "socceraction")
MOVES = 2000


def _medians(rounds: Sequence[Costs]) -> str:
    return ", ".join(f"{name} {median(costs[name] for costs in rounds):.1f}" for name in rounds[0])


def _less(theirs: Sequence[Costs], ours: Sequence[Costs]) -> str:
    return ratio(*([sum(costs.values()) for costs in side] for side in (theirs, ours))) + " less"


def _compare(provider: str, whole: Path, sample: Path, scale: float, builds: Sequence[Cost]) -> None:
    """The peers work on the `sample`, and `scale` brings their cost up to the `whole`. The two sides take turns."""
    peers, reading, valuing = [], [], []
    for _ in builds:
        costs = costs_of(*OTHERS, provider.lower(), sample)
        costs |= costs_of(*SOCCERACTION, provider.lower(), sample, round(scale))
        peers.append({name: cost * scale for name, cost in costs.items()})
        reading.append(costs_of(*ALONE, "reading", whole))
        valuing.append(costs_of(*ALONE, "valuing", whole))
    converting = [{name: costs[name] for name in CONVERTERS} for costs in peers]
    fastest = [{"conversion": min(costs.values())} for costs in converting]
    row(f"Read {provider}, CPU s", _medians(reading), _medians(converting), _less(fastest, reading))
    vaep = [{"VAEP": costs["VAEP"]} for costs in peers]
    row(f"Value every action of {provider}'s, CPU s", _medians(valuing), _medians(vaep), _less(vaep, valuing))
    theirs = [best | {name: costs[name] for name in ("xT", "VAEP")} for best, costs in zip(fastest, peers, strict=True)]
    less = _less(theirs, [{"build": build.cpu} for build in builds])
    row(f"{provider}'s files to every table", middle(builds), _medians(theirs), less)


def building(bench: Bench) -> None:
    sample = inputs.wyscout_sample(bench.wyscout, bench.scratch / "wyscout sample")
    whole = inputs.unpacked(bench.wyscout, bench.scratch / "wyscout")  # As the peers' files are. The build gets zips.
    _compare("Wyscout", whole, sample, len(bench.matches) / len(list(sample.iterdir())), bench.builds)


def statsbomb(bench: Bench) -> None:
    given = bench.given("statsbomb")
    whole, sample = (
        inputs.statsbomb_unpacked(given, bench.scratch / f"statsbomb {most}", most)
        for most in (sys.maxsize, inputs.SAMPLE // 2)
    )
    builds = [bench.touchline(f"statsbomb build {n}", "import", given or whole) for n in range(bench.rounds)]
    _compare("StatsBomb", whole, sample, len(list(whole.rglob("*.json"))) / len(list(sample.rglob("*.json"))), builds)


def dtw(bench: Bench) -> None:
    passes = pl.read_parquet(min(bench.workspace.glob("all/tables/plays-*"))).filter(VALUED)
    last = np.flatnonzero(passes.select(changes("sequence_id").shift(-1, fill_value=True)).to_series())
    moves, file = move_paths(passes, MOST_POINTS)[last[:MOVES]], bench.scratch / "moves.npz"
    np.savez(file, points=np.vstack([moves.path(n) for n in range(MOVES)]), stops=(moves.stop - moves.first).cumsum())
    total = moves.pairwise(DTW).sum(dtype=float) / 2
    ours = [cpu(lambda: moves.pairwise(DTW)) / MOVES**2 * 1e9 for _ in range(bench.rounds)]
    rounds = [costs_of(*OTHERS, "dtw", file) for _ in range(bench.rounds)]
    np.testing.assert_allclose(total, rounds[0]["total"], rtol=1e-4)
    theirs = [costs["dtaidistance"] / (MOVES * (MOVES - 1) / 2) * 1e9 for costs in rounds]
    row("DTW, a pair", f"{median(ours):.0f} ns", f"dtaidistance {median(theirs):.0f} ns", f"{ratio(theirs, ours)} less")
