"""Touchline beside its peers and its own targets, as ratios in one run: `make bench`."""

import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import against_peers, browsing, commands, library
from benchmarks.bench import Bench
from benchmarks.timing import row

PARTS = {
    part.__name__: part
    for part in (
        *(against_peers.building, against_peers.statsbomb, against_peers.dtw),
        *(library.one_match, library.tree_shap),
        *(commands.weekly, commands.starting, commands.sizes, commands.chores),
        *(browsing.pages, browsing.crowd, commands.scale, browsing.pages_at_scale),
    )
}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help=f"Default: all of {', '.join(PARTS)}.")] = None,
    data: Annotated[Path | None, typer.Option(exists=True, help="Holds wyscout/. Default: simulated ones.")] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 3,
) -> None:
    if unknown := set(parts or ()) - set(PARTS):
        raise typer.BadParameter(f"{', '.join(unknown)} is not among {', '.join(PARTS)}.")
    print(
        f"{data or 'Simulated data'}, {os.cpu_count()} cores. A ratio is the median of the rounds (lowest–highest).\n"
    )
    row("Work", "Touchline", "Against", "Ratio")
    row(*["---"] * 4)
    with tempfile.TemporaryDirectory(prefix="touchline-bench-") as scratch:
        bench = Bench(data, Path(scratch), rounds)
        for name in parts or PARTS:
            PARTS[name](bench)


typer.run(main)
