"""Running the steps that are out of date."""

import hashlib
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from analytics.pipeline import BY_MATCH, STEPS, Reach, Step
from analytics.progress import Progress
from analytics.store.dataset import in_matches, open_dataset
from analytics.store.draft import Draft, batches, drafting

if TYPE_CHECKING:
    import polars as pl

CORRECTIONS_FILE = Path("user", "link_corrections.parquet")  # Under `user` is what no build rewrites.
BUILDS_ON = {"xg": ("boosting",), "passing": ("boosting",), "styles": ("passing",)}
LIBRARIES = ("polars", "numpy", "numba", "xgboost", "sklearn", "scipy")


def build(name: str, progress: Progress, full: bool = False) -> list[str]:
    """Bring a dataset up to date, and return the titles of the steps that ran."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        if full and draft.manifest.added:
            from analytics.store.match_tables import store_in_order

            store_in_order(draft)
        return run_steps(draft, progress, full)


def run_steps(draft: Draft, progress: Progress, full: bool = False, added: Sequence[str] = ()) -> list[str]:
    """`added` names matches appended to a dataset that was up to date. They are valued with its stored models."""
    _take_corrections(draft)
    ran = []
    for step in STEPS:
        if (full or _is_stale(draft, step)) and not (added and step.reach is Reach.FIT):
            progress(step.title)
            _run(draft, step, added)
            ran.append(step.title)
        draft.manifest.steps[step.function] = _fingerprint(draft, step)
    draft.manifest.libraries |= {name: sys.modules[name].__version__ for name in LIBRARIES if name in sys.modules}
    return ran


def is_up_to_date(draft: Draft) -> bool:
    _take_corrections(draft)
    return not any(_is_stale(draft, step) for step in STEPS)


def _take_corrections(draft: Draft) -> None:
    if (corrections := draft.dataset.folder / CORRECTIONS_FILE).exists():
        draft.put_parquet("corrections", corrections.read_bytes())


def _is_stale(draft: Draft, step: Step) -> bool:
    stored = all(map(draft.has, step.makes.split()))
    return not stored or draft.manifest.steps.get(step.function) != _fingerprint(draft, step)


def _run(draft: Draft, step: Step, added: Sequence[str]) -> None:
    module, name = step.function.split(":")
    function = getattr(import_module(f"analytics.{module}"), name)

    def given(table: str, matches: Sequence[str]) -> pl.DataFrame | pl.LazyFrame:
        narrowed = table in {Reach.MATCH: BY_MATCH, Reach.SEARCH: {"numbered"}}.get(step.reach, ())
        rows = in_matches(draft.dataset.scan(table), matches) if narrowed else draft.dataset.scan(table)
        return rows if "LazyFrame" in str(function.__annotations__.get(table)) else rows.collect()

    matches = added or draft.get("fixtures")["match_id"].to_list()
    appending = bool(added) and step.reach is not Reach.ALL
    for batch in batches(matches) if step.reach is Reach.MATCH else [matches]:
        made = function(**{table: given(table, batch) for table in step.needs.split()})
        for table, frame in zip(step.makes.split(), made if isinstance(made, tuple) else (made,), strict=True):
            (draft.append if appending else draft.put)(table, frame)
        appending = True


def _fingerprint(draft: Draft, step: Step) -> str:
    """Changes when the step's inputs do, or the code and shipped models of its package or of those it builds on."""
    own = step.function.split(".")[0]
    code = [_package_digest(package) for package in ("football", own, *BUILDS_ON.get(own, ()))]
    inputs = [file for table in step.needs.split() for file in draft.manifest.tables.get(table, ())]
    return hashlib.sha256(" ".join([*code, *inputs]).encode()).hexdigest()[:20]


@cache
def _package_digest(package: str) -> str:
    files = sorted(path for path in (Path(__file__).parent / package).iterdir() if path.suffix in (".py", ".parquet"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
