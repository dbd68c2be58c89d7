"""Running the steps that are out of date."""

import hashlib
import sys
from collections.abc import Iterator, Sequence

lazy import polars as pl

from analytics.build.fingerprints import DIGITS, code_fingerprint, source_fingerprint
from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.store import corrections
from analytics.store.dataset import Dataset, in_matches, open_dataset
from analytics.store.draft import Draft, batches, drafting
from analytics.store.supplied import is_supplied
from analytics.store.table_files import has_its_content
from analytics.store.workspace import TABLES
lazy from analytics.build.describing import describe
lazy from analytics.build.losses import FilesNeeded, salvage
lazy from analytics.build.steps import BY_MATCH, STEPS, Reach, Step
lazy from analytics.store.match_tables import store_in_order

STUDY_TABLES = ("evaluation", "forecasts")  # `evaluate` makes these.
LIBRARIES = ("polars", "numpy", "numba", "xgboost", "sklearn", "scipy")


def build(name: str, progress: Progress, full: bool = False, without_lost: bool = False) -> list[str]:
    """Bring a dataset up to date, and return the titles of the steps that ran."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        if full:
            _expose_changed_files(draft)
        if without_lost:
            _give_up_lost(draft)
        corrections.take_into(draft)
        if not (full or draft.manifest != draft.current or is_outdated(draft.dataset) or damaged_tables(draft.dataset)):
            return []  # Every change runs the steps, so none is stale. This spares loading them.
        return run_steps(draft, progress, full)


def is_outdated(dataset: Dataset) -> bool:
    """Whether another version of Touchline built it last."""
    return dataset.manifest.code != source_fingerprint()


def damaged_tables(dataset: Dataset) -> list[str]:
    return [table for table in dataset.table_names if dataset.damaged_files(table)]


def prepare(draft: Draft) -> None:
    """Make the supplied tables fit to build on, or say which files must be supplied again."""
    corrections.take_into(draft)
    if is_outdated(draft.dataset) or any(map(is_supplied, damaged_tables(draft.dataset))):
        loss = salvage(draft)
        if loss.sentences():
            raise FilesNeeded(draft.name, loss)


def run_steps(draft: Draft, progress: Progress, full: bool = False, added: Sequence[str] = ()) -> list[str]:
    """`added` names matches appended to a dataset that was up to date. They are valued with its stored models."""
    prepare(draft)
    for table in damaged_tables(draft.dataset):
        del draft.manifest.tables[table]
        draft.mended = True
    if draft.manifest.added and not added and (full or _must_learn_again(draft)):
        store_in_order(draft)
    ran = []
    for step in STEPS:
        if (full or _is_stale(draft, step)) and not (added and step.reach is Reach.FIT):
            progress(step.title)
            _run(draft, step, added)
            ran.append(step.title)
        draft.manifest.steps[step.title] = _fingerprint(draft, step)
    draft.manifest.steps = {step.title: draft.manifest.steps[step.title] for step in STEPS}
    _drop_retired_tables(draft)
    draft.manifest.code = source_fingerprint()
    if ran:
        draft.manifest.libraries |= {name: sys.modules[name].__version__ for name in LIBRARIES if name in sys.modules}
    return ran


def stale_steps(draft: Draft) -> list[Step]:
    """Those that must run. The steps after them may have to as well, if these give other tables."""
    return [step for step in STEPS if _is_stale(draft, step)]


def _drop_retired_tables(draft: Draft) -> None:
    """Those that only an older release made."""
    current = {*STUDY_TABLES}.union(*(step.makes for step in STEPS))
    tables = draft.manifest.tables.items()
    draft.manifest.tables = {table: files for table, files in tables if table in current or is_supplied(table)}


def _expose_changed_files(draft: Draft) -> None:
    """A failing disk changes a file and leaves its time alone. A new time has it checked, and so mended."""
    for files in draft.manifest.tables.values():
        for path in (draft.folder / TABLES / file for file in files):
            if path.is_file() and not has_its_content(path):
                path.touch()


def _give_up_lost(draft: Draft) -> None:
    salvage(draft)
    if draft.get("fixtures").is_empty():
        raise TouchlineError(f"Dataset {draft.name!r} has lost every match. Import its files again, or delete it.")
    describe(draft, draft.manifest.provider)


def _must_learn_again(draft: Draft) -> bool:
    """Whether the models' code has changed. They then learn from every match, the added ones too."""
    stored = draft.manifest.steps
    fits = (step for step in STEPS if step.reach is Reach.FIT)
    return any(not stored.get(step.title, "").startswith(_code(draft, step)) for step in fits)


def _is_stale(draft: Draft, step: Step) -> bool:
    stored = all(map(draft.has, step.makes))
    return not stored or draft.manifest.steps.get(step.title) != _fingerprint(draft, step)


def _run(draft: Draft, step: Step, added: Sequence[str]) -> None:
    matches = added or draft.get("fixtures")["match_id"].to_list()
    appending = bool(added) and step.reach is not Reach.ALL
    for made in tables_made(step, draft.dataset, matches):
        for table, frame in zip(step.makes, made, strict=True):
            (draft.append if appending else draft.put)(table, frame)
        appending = True


def tables_made(step: Step, dataset: Dataset, matches: Sequence[str]) -> Iterator[tuple[pl.DataFrame, ...]]:
    """The step's tables for these matches, a batch at a time if its reach allows."""

    def given(table: str, batch: Sequence[str]) -> pl.DataFrame | pl.LazyFrame:
        narrowed = table in {Reach.MATCH: BY_MATCH, Reach.SEARCH: {"match_order"}}.get(step.reach, ())
        rows = in_matches(dataset.scan(table), batch) if narrowed else dataset.scan(table)
        return rows if step.reads_lazily(table) else rows.collect()

    for batch in batches(matches) if step.reach is Reach.MATCH else [matches]:
        made = step.function(**{table: given(table, batch) for table in step.needs})
        yield made if isinstance(made, tuple) else (made,)


def _fingerprint(draft: Draft, step: Step) -> str:
    """Changes when the code that the step runs does, or the tables that it reads."""
    inputs = [file for table in step.needs for file in draft.manifest.tables.get(table, ())]
    return _code(draft, step) + hashlib.sha256(" ".join(inputs).encode()).hexdigest()[:DIGITS]


def _code(draft: Draft, step: Step) -> str:
    if not is_outdated(draft.dataset) and step.title in draft.manifest.steps:
        return draft.manifest.steps[step.title][:DIGITS]
    return code_fingerprint(step.function.__module__, step.function.__name__)
