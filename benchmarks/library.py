"""The Python interface in a fresh process beside kloppy, and our SHAP values beside the shap package's."""

import sys
from pathlib import Path
from statistics import median

import kloppy
import numpy as np
import polars as pl
import shap
import xgboost as xgb

from analytics.models.boosting.forest import from_booster
from analytics.models.boosting.shapley import Explainer
from analytics.models.xg.inputs import model_inputs
from analytics.models.xg.training import BOOSTING, ROUNDS
from benchmarks.bench import Bench
from benchmarks.peers.jobs import cpu
from benchmarks.timing import ratio, row, run

MATCH = [
    Path(kloppy.__file__).with_name("tests") / "files" / f"statsbomb_15986_{part}.json" for part in ("event", "lineup")
]
KLOPPY = "import sys; from kloppy import statsbomb; statsbomb.load(*sys.argv[1:]).to_df()"
ANALYSE = "import sys, analytics; match = analytics.analyse(sys.argv[1:]); [match.table(name) for name in {}]"
ASKED = {"its events": "['events']", "its shots": "['shots']", "every table": "match.table_names"}
EXPLAINED = 4000  # Shots.


def one_match(bench: Bench) -> None:
    """A StatsBomb match that comes with kloppy. A dataset computes each table when it is first asked for."""
    run(sys.executable, "-c", ANALYSE.format(ASKED["every table"]), *MATCH)  # Numba compiles once.
    theirs = [run(sys.executable, "-c", KLOPPY, *MATCH).cpu for _ in range(bench.rounds)]
    for what, tables in ASKED.items():
        ours = [run(sys.executable, "-c", ANALYSE.format(tables), *MATCH).cpu for _ in range(bench.rounds)]
        against = f"kloppy to a frame {median(theirs):.1f} CPU s"
        row(f"`analyse` one match, with {what}", f"{median(ours):.1f} CPU s", against, ratio(ours, theirs))


def tree_shap(bench: Bench) -> None:
    compare_explainers(pl.read_parquet(min(bench.workspace.glob("all/tables/chances-*"))), bench.rounds)


def compare_explainers(chances: pl.DataFrame, rounds: int) -> None:
    """On trees like the xG model's, each side from the booster to the values."""
    inputs = model_inputs(chances).to_numpy(order="c")
    booster = xgb.train(BOOSTING, xgb.DMatrix(inputs, chances["goal"].to_numpy()), ROUNDS)
    shots = inputs[:EXPLAINED]

    def ours() -> np.ndarray:
        return Explainer(from_booster(booster)).values(shots)

    def theirs() -> np.ndarray:
        return shap.TreeExplainer(booster).shap_values(shots, check_additivity=False)

    np.testing.assert_allclose(ours(), theirs(), atol=1e-4)
    own, peer = ([cpu(side) for _ in range(rounds)] for side in (ours, theirs))
    costs = f"{median(own):.2f} CPU s", f"shap {median(peer):.2f} CPU s"
    row(f"SHAP values of {len(shots):,} shots", *costs, f"{ratio(peer, own)} less")
