"""What each command costs, on one match, one league, all the data and ten times that."""

import shutil
import sys
from collections import Counter
from statistics import median

import polars as pl

from benchmarks import inputs
from benchmarks.bench import Bench
from benchmarks.timing import ratio, row, run

QUICK_ROUNDS = 9
OUTSIDE = ("ratings", "market", "elo", "odds")


def starting(bench: Bench) -> None:
    for arguments in (["build"], ["--help"], ["datasets"]):
        pairs = [
            (bench.touchline(bench.workspace.name, *arguments).wall, run(sys.executable, "-c", "import polars").wall)
            for _ in range(QUICK_ROUNDS)
        ]
        ours, bare = zip(*pairs, strict=True)
        against = f"`import polars` {median(bare):.2f} s"
        row(f"`touchline {arguments[0]}`", f"{median(ours):.2f} s", against, ratio(ours, bare))


def weekly(bench: Bench) -> None:
    week = inputs.last_gameweek(bench.matches)
    earlier = inputs.part_of(bench.wyscout, [m for m in bench.matches if m not in week], bench.scratch / "earlier")
    added, costs = inputs.part_of(bench.wyscout, week, bench.scratch / "week"), []
    bench.touchline("before", "import", earlier, "--dataset", "all")
    for n in range(bench.rounds):
        shutil.copytree(bench.scratch / "before", bench.scratch / f"after {n}")
        costs.append(bench.touchline(f"after {n}", "import", added))
    whole = [build.cpu for build in bench.builds]
    less = ratio(whole, [cost.cpu for cost in costs])
    row(f"Add a gameweek of {len(week)} matches", costs[-1], f"all of it {median(whole):.0f} CPU s", f"{less} less")


def sizes(bench: Bench) -> None:
    """Smaller imports, and the first run after an install, which compiles the kernels."""
    largest = Counter(match["competitionId"] for match in bench.matches).most_common(1)[0][0]
    league = [match for match in bench.matches if match["competitionId"] == largest]
    for matches in (league[:1], league):
        name = f"{len(matches)} match{'es' * (len(matches) > 1)}"
        files = inputs.part_of(bench.wyscout, matches, bench.scratch / f"files of {name}")
        row(f"Import {name}", bench.touchline(name, "import", files), "", "")
    kernels = {"NUMBA_CACHE_DIR": bench.scratch / "kernels"}
    first, again = (bench.touchline(name, "import", "--demo", **kernels) for name in ("first", "again"))
    row("The demo, compiling the kernels", first, f"compiled: {again}", f"+{first.cpu - again.cpu:.0f} CPU s")


def chores(bench: Bench) -> None:
    def timed(title: str, *arguments: object) -> None:
        row(title, bench.touchline(bench.workspace.name, *arguments), "", "")

    if outside := list(filter(None, map(bench.given, OUTSIDE))):
        timed("`link`", "link", *outside)
    timed("`evaluate`", "evaluate")
    for file in ("players.csv", "players.xlsx", "shots.csv", "shots.xlsx", "passes.csv", "passes.parquet"):
        timed(f"`export` to {file}", "export", file.split(".")[0], "-o", bench.scratch / file)
    shot = pl.read_csv(bench.scratch / "shots.csv", infer_schema=False).row(-1, named=True)
    for kind in ("match", "team", "player"):
        timed(f"`report {kind}`", "report", kind, shot[f"{kind}_id"], "-o", bench.scratch / f"{kind}.pdf")
    for table in ("players", "passes"):
        program = f"import analytics; analytics.open_dataset().table({table!r})"
        row(f"Python: the table `{table}`", run(sys.executable, "-c", program, TOUCHLINE_HOME=bench.workspace), "", "")


def scale(bench: Bench) -> None:
    wall = median(build.wall for build in bench.builds)
    title = f"Import and build {10 * len(bench.matches):,} matches"
    row(title, bench.tenfold, f"a tenth of them {wall:.0f} s", ratio([bench.tenfold.wall], [wall]))
