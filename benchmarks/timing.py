"""What a process costs, and ratios between costs."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

TOUCHLINE = (sys.executable, "-m", "analytics")
ALONE = (sys.executable, "-m", "benchmarks.alone")

type Costs = dict[str, float]  # CPU seconds, by what they were spent on.


class Failed(Exception):
    """What was to be timed did not work."""


@dataclass(frozen=True)
class Cost:
    cpu: float  # Seconds.
    wall: float
    peak: float  # GB.
    output: str

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} CPU s, {self.peak:.1f} GB"


def run(*command: object, **environment: object) -> Cost:
    """Through a small process of its own, since a child's peak memory starts at its parent's."""
    settings = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run([sys.executable, __file__, *map(str, command)], capture_output=True, text=True, env=settings)
    if done.returncode:
        raise Failed(f"{command}:\n{done.stderr[-2000:]}")
    cpu, wall, peak = map(float, done.stderr.split()[-3:])
    return Cost(cpu, wall, peak, done.stdout)


def costs_of(*command: object) -> Costs:
    """What a script that times itself prints."""
    return json.loads(run(*command).output.splitlines()[-1])


def middle(rounds: Sequence[Cost]) -> Cost:
    return sorted(rounds, key=lambda cost: cost.cpu)[len(rounds) // 2]


def gigabytes(maxrss: int) -> float:
    return maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def ratio(above: Sequence[float], below: Sequence[float]) -> str:
    """Round by round: the median, then the lowest and the highest."""
    each = [a / b for a, b in zip(above, below, strict=True)]
    return f"{median(each):.1f}×" + (f" ({min(each):.1f}–{max(each):.1f})" if len(each) > 1 else "")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    start = time.perf_counter()
    subprocess.run(sys.argv[1:], check=True)
    wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    print("", used.ru_utime + used.ru_stime, wall, gigabytes(used.ru_maxrss), file=sys.stderr)
