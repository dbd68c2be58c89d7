"""Time and memory of an import and its build, stage by stage, in a workspace that is thrown away.

    python -m benchmarks.build_stages [PATH...]

Without a path it builds the simulated league. The first run after an install also compiles the kernels.
"""

import os
import resource
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from analytics.build.importing import import_demo, import_files
from benchmarks.timing import gigabytes

Mark = tuple[str, float, float, float]  # A stage, and the wall clock, CPU clock and peak memory as it began.


def mark(stage: str) -> Mark:
    return (
        stage,
        time.perf_counter(),
        time.process_time(),
        gigabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss),
    )


def main(paths: list[Path]) -> None:
    marks = [mark("Starting")]

    def progress(message: str) -> None:
        stage = "Reading and converting" if message.startswith("Reading") else message
        if stage != marks[-1][0]:
            marks.append(mark(stage))

    with tempfile.TemporaryDirectory() as folder:
        os.environ["TOUCHLINE_HOME"] = folder
        report = (import_files(paths, "bench", progress)[0] if paths else import_demo("bench", progress)).report
        marks.append(mark("Done"))

    print(f"{(report['status'] != 'skipped').sum():,} matches, {os.cpu_count()} cores\n")
    print("| Stage | Wall, s | CPU, s | Peak so far, GB |\n|---|--:|--:|--:|")
    for start, end in [*pairwise(marks), (("Total", *marks[0][1:]), marks[-1])]:
        print(f"| {start[0]} | {end[1] - start[1]:.1f} | {end[2] - start[2]:.1f} | {end[3]:.1f} |")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
