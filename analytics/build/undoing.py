"""Going back to before the last import, link or removal."""

from copy import deepcopy

from analytics.build.losses import salvage
from analytics.build.runner import run_steps
from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.store import corrections
from analytics.store.dataset import open_dataset, readable_datasets
from analytics.store.draft import drafting
from analytics.store.removal import remove_builds


def last_changed() -> list[str]:
    """The dataset that was changed last. An import of several providers' files changes several at once."""
    open_dataset()  # It says so if there is none.
    times = {found.name: found.manifest.changes[-1].at for found in readable_datasets() if found.manifest.changes}
    if not times:
        raise TouchlineError("There is nothing to undo.")
    return sorted(name for name, time in times.items() if time == max(times.values()))


def undo(name: str, progress: Progress) -> str:
    """Returns what was undone, as a sentence. Shortlists stay as they are."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        if not draft.manifest.changes:
            raise TouchlineError(f"Dataset {name!r} has nothing to undo.")
        *earlier, last = draft.manifest.changes
        if last.before is None:
            remove_builds(draft.folder)
            return f"Undid {last.what}. That import made dataset {name!r}, which is now gone."
        corrected = {table: draft.manifest.tables.get(table) for table in corrections.TABLES}
        draft.manifest = deepcopy(last.before)
        draft.manifest.changes = earlier
        if salvage(draft).sentences():
            raise TouchlineError(f"{last.what.capitalize()} cannot be undone: what was stored before it is damaged.")
        for table, files in corrected.items():
            if files and draft.manifest.tables[table] != files:
                corrections.save(draft, draft.get(table), table)
        run_steps(draft, progress)
    return f"Undid {last.what} in dataset {name!r}."
