"""Running the steps that are out of date."""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

from analytics.pipeline import STEPS, Step
from analytics.store.dataset import open_dataset
from analytics.store.draft import Draft, drafting

Progress = Callable[[str], None]
CORRECTIONS_FILE = Path("user", "link_corrections.parquet")  # Under `user` is what no build rewrites.
LIBRARIES = ("polars", "numpy", "numba", "xgboost", "sklearn", "scipy")


def build(name: str, progress: Progress, full: bool = False) -> list[str]:
    """Bring a dataset up to date, and return the titles of the steps that ran."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        return run_steps(draft, progress, full)


def run_steps(draft: Draft, progress: Progress, full: bool = False) -> list[str]:
    if (corrections := draft.dataset.folder / CORRECTIONS_FILE).exists():
        draft.put_parquet("corrections", corrections.read_bytes())
    ran = []
    for number, step in enumerate(STEPS):
        needs, makes = step.needs.split(), step.makes.split()
        fingerprint = _fingerprint(step, [draft.manifest.tables[table] for table in needs])
        if full or draft.manifest.steps.get(step.function) != fingerprint or not all(map(draft.has, makes)):
            progress(step.title)
            module, function = step.function.split(":")
            made = getattr(import_module(f"analytics.{module}"), function)(**{t: draft.get(t) for t in needs})
            for table, frame in zip(makes, made if isinstance(made, tuple) else (made,), strict=True):
                draft.put(table, frame)
            draft.manifest.steps[step.function] = fingerprint
            ran.append(step.title)
        draft.keep_in_memory({table for later in STEPS[number + 1 :] for table in later.needs.split()})
    draft.manifest.libraries |= {name: sys.modules[name].__version__ for name in LIBRARIES if name in sys.modules}
    return ran


def _fingerprint(step: Step, input_files: list[str]) -> str:
    """Changes when the step's inputs do, or the code and shipped models of its package, or the rules of the game."""
    code = [_package_digest(package) for package in ("football", step.function.split(".")[0])]
    return hashlib.sha256(" ".join([*code, *input_files]).encode()).hexdigest()[:20]


@cache
def _package_digest(package: str) -> str:
    files = sorted(path for path in (Path(__file__).parent / package).iterdir() if path.suffix in (".py", ".parquet"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
