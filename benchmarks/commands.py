"""What each command costs, on one match, one league, all the data and ten times that."""

import shutil
import sys
from collections import Counter
from statistics import median

import polars as pl

from benchmarks import inputs
from benchmarks.bench import Bench
from benchmarks.tagged import write_table
from benchmarks.timing import ALONE, costs_of, middle, ratio, row, run

QUICK_ROUNDS = 9
TABLE_MATCHES = 600  # About a million events.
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
    files = inputs.a_week_later(inputs.part_of(bench.wyscout, week, bench.scratch / "week"), bench.scratch / "next")
    costs = []
    for n in range(bench.rounds):
        shutil.copytree(bench.workspace, bench.scratch / f"after {n}")
        costs.append(bench.touchline(f"after {n}", "import", files))
    less = ratio([build.cpu for build in bench.builds], [cost.cpu for cost in costs])
    row(f"Add a gameweek of {len(week)} matches", middle(costs), f"a build {middle(bench.builds)}", f"{less} less")


def evaluating(bench: Bench) -> None:
    times = ratio([cost.cpu for cost in bench.evaluations], [build.cpu for build in bench.builds])
    row("`evaluate`", middle(bench.evaluations), f"a build {middle(bench.builds)}", times)


def table(bench: Bench) -> None:
    """The same events from a CSV and from Wyscout's files, neither of them packed."""
    matches = sorted(bench.matches, key=lambda match: match["wyId"])[-TABLE_MATCHES:]
    packed = inputs.part_of(bench.wyscout, matches, bench.scratch / "table's matches")
    wyscout, file = inputs.unpacked(packed, bench.scratch / "table's events"), bench.scratch / "events.csv"
    title, rounds = f"{write_table(wyscout, file):,} rows of CSV", range(bench.rounds)
    ours, theirs = ([costs_of(*ALONE, "reading", path)["reading"] for _ in rounds] for path in (file, wyscout))
    row(f"Read {title}", f"{median(ours):.1f} CPU s", f"Wyscout {median(theirs):.1f} CPU s", ratio(ours, theirs))
    from_file, from_wyscout = (
        [bench.touchline(f"from {path.name} {n}", "import", path) for n in rounds] for path in (file, wyscout)
    )
    times = ratio([cost.cpu for cost in from_file], [cost.cpu for cost in from_wyscout])
    row(f"Import {title}", middle(from_file), f"Wyscout {middle(from_wyscout)}", times)


def sizes(bench: Bench) -> None:
    """Smaller imports, and the first run after an install, which compiles the kernels."""
    largest = Counter(match["competitionId"] for match in bench.matches).most_common(1)[0][0]
    league = [match for match in bench.matches if match["competitionId"] == largest]
    for matches in (league[:1], league):
        name = f"{len(matches)} match{'es' if len(matches) > 1 else ''}"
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
    for file in ("players.csv", "players.xlsx", "shots.csv", "shots.xlsx", "passes.csv", "passes.parquet"):
        timed(f"`export` to {file}", "export", file.split(".")[0], "-o", bench.scratch / file)
    shot = pl.read_csv(bench.scratch / "shots.csv", infer_schema=False).row(-1, named=True)
    for kind in ("match", "team", "player"):
        timed(f"`report {kind}`", "report", kind, shot[f"{kind}_id"], "-o", bench.scratch / f"{kind}.pdf")
    for table in ("players", "passes"):
        program = f"import analytics; analytics.open_dataset().table({table!r})"
        row(f"Python: the table `{table}`", run(sys.executable, "-c", program, TOUCHLINE_HOME=bench.workspace), "", "")


def scale(bench: Bench) -> None:
    title, once = f"Import and build {10 * len(bench.matches):,} matches", middle(bench.builds)
    row(title, bench.tenfold, f"a tenth of them {once}", ratio([bench.tenfold.wall], [once.wall]))


def evaluating_at_scale(bench: Bench) -> None:
    assert bench.tenfold
    cost, once = bench.touchline("ten", "evaluate"), middle(bench.evaluations)
    row("`evaluate`, ten times the data", cost, f"a tenth of it {once}", ratio([cost.wall], [once.wall]))
