"""What a process costs, and ratios between costs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

TOUCHLINE = (sys.executable, "-m", "analytics")


@dataclass(frozen=True)
class Cost:
    cpu: float  # Seconds.
    wall: float
    peak: float  # GB.
    output: str

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} CPU s, {self.peak:.1f} GB"


def run(*command: object, **environment: object) -> Cost:
    settings = os.environ | {name: str(value) for name, value in environment.items()}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors, env=settings)
        _, status, used = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{process.args!r} failed:\n{errors.read()[-2000:]}")
        return Cost(used.ru_utime + used.ru_stime, wall, gigabytes(used.ru_maxrss), output.read())


def gigabytes(maxrss: int) -> float:
    return maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def ratio(above: Sequence[float], below: Sequence[float]) -> str:
    """Round by round: the median, then the lowest and the highest."""
    each = [a / b for a, b in zip(above, below, strict=True)]
    return f"{median(each):.1f}×" + (f" ({min(each):.1f}–{max(each):.1f})" if len(each) > 1 else "")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
