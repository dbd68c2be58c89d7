"""Touchline beside its peers and its own targets, as ratios in one run: `make bench`."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import Error as PlaywrightError

from benchmarks import against_peers, browsing, commands, library
from benchmarks.bench import Bench
from benchmarks.timing import Failed, row

USUAL = (
    *(against_peers.building, against_peers.statsbomb, library.one_match),
    *(commands.weekly, commands.evaluating, commands.table, browsing.pages),
    *(against_peers.dtw, library.tree_shap, commands.starting, commands.sizes, commands.chores, browsing.crowd),
)
TENFOLD = (commands.scale, browsing.pages_at_scale)
PARTS = {part.__name__: [part] for part in (*USUAL, *TENFOLD, commands.evaluating_at_scale)}
GROUPS = {"usual": USUAL, "tenfold": TENFOLD}
CHOICES = {**GROUPS, **PARTS}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(CHOICES)}. Default: every part.")] = None,
    data: Annotated[Path | None, typer.Option(exists=True, help="Holds wyscout/. Default: simulated ones.")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="How often each ratio is measured.")] = 3,
) -> None:
    if unknown := set(parts or ()) - set(CHOICES):
        raise typer.BadParameter(f"{', '.join(unknown)} is not among {', '.join(CHOICES)}.")
    print(
        f"{data or 'Simulated data'}, {os.cpu_count()} cores. A ratio is the median of the rounds (lowest–highest).\n"
    )
    row("Work", "Touchline", "Against", "Ratio")
    row(*["---"] * 4)
    failed = False
    with tempfile.TemporaryDirectory(prefix="touchline-bench-") as scratch:
        bench = Bench(data, Path(scratch), rounds)
        for part in dict.fromkeys(part for name in parts or PARTS for part in CHOICES[name]):
            try:
                part(bench)
            except (Failed, PlaywrightError) as error:  # One broken part need not cost a long run the others.
                print(f"{part.__name__} failed: {error}", file=sys.stderr)
                failed = True
    raise typer.Exit(failed)


typer.run(main)
