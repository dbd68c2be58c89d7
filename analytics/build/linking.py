"""Adding outside tables to a dataset, and correcting the links to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from analytics.build.losses import FilesNeeded, salvage
from analytics.build.runner import prepare, run_steps
from analytics.errors import TouchlineError
from analytics.files.inputs import Skipped
from analytics.linking.facts import edition_notes
from analytics.linking.links import CORRECTIONS
from analytics.linking.sources import merge_outside, read_outside
from analytics.progress import Progress
from analytics.store import corrections
from analytics.store.dataset import Dataset, open_dataset
from analytics.store.draft import drafting
from analytics.wording import counted

# Source → what it is called, whom it is about, and the stored table and column that hold its ids.
SOURCES = {
    "ratings": ("FIFA ratings", "players", "outside_ratings", "outside_id"),
    "values": ("Market values", "players", "outside_players", "outside_id"),
    "elo": ("Club Elo", "clubs", "outside_elo", "club"),
    "odds": ("Odds", "clubs", "outside_odds", "home_team"),
}
AUTOMATIC = "auto"  # As a correction, it withdraws an earlier one.


def link_files(
    paths: Sequence[Path], name: str, progress: Progress, encoding: str | None = None
) -> tuple[list[str], list[Skipped]]:
    """Returns what had to be assumed or left out, as sentences, and the files that could not be used."""
    if open_dataset(name).manifest.simulated:
        raise TouchlineError(f"Dataset {name!r} is simulated, so no outside table is about its players.")
    progress("Reading the tables")
    notes: list[str] = []
    tables, skipped = read_outside(paths, notes.append, encoding)
    with drafting(name, progress) as draft:
        corrections.take_into(draft)
        loss = salvage(draft)
        if replace(loss, tables=loss.tables.difference(tables)).sentences():
            raise FilesNeeded(name, loss)
        for table, new in tables.items():
            draft.put(table, merge_outside(table, draft.get(table), new))
        if not loss.tables and draft.manifest != draft.current:
            draft.allow_undo("the linking of outside tables")
        run_steps(draft, progress)
    return notes, skipped


def correct_links(wanted: Sequence[str], name: str, progress: Progress) -> None:
    """Each correction is `source:id=outside_id`. With nothing after the `=`, that id is never linked."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        prepare(draft)
        chosen = {(source, ours): theirs for source, ours, theirs in draft.get(corrections.LINKS).iter_rows()}
        for source, ours, theirs in (_checked(draft.dataset, text) for text in wanted):
            chosen = {key: old for key, old in chosen.items() if not (theirs and (key[0], old) == (source, theirs))}
            chosen[source, ours] = theirs
        rows = sorted((*key, theirs) for key, theirs in chosen.items() if theirs != AUTOMATIC)
        draft.allow_undo(f"the correction of {counted(len(wanted), 'link')}")
        corrections.save(draft, pl.DataFrame(rows, schema=CORRECTIONS, orient="row"), corrections.LINKS)
        run_steps(draft, progress)


def _checked(dataset: Dataset, text: str) -> tuple[str, str, str | None]:
    target, stated, theirs = (part.strip() for part in text.partition("="))
    source, _, ours = (part.strip() for part in target.partition(":"))
    if not stated or source not in SOURCES:
        raise TouchlineError(f"{text!r} is not SOURCE:ID=OUTSIDE_ID, with a source among {', '.join(SOURCES)}.")
    label, whom, table, column = SOURCES[source]
    known = dataset.table("people")["player_id"] if whom == "players" else dataset.table("teams")["team_id"]
    if ours not in known:
        raise TouchlineError(f"{text!r}: none of the {whom} of dataset {dataset.name!r} has the id {ours!r}.")
    if theirs in ("", AUTOMATIC):
        return source, ours, theirs or None
    found = dataset.table(table).filter(pl.col(column) == theirs)
    if found.is_empty():
        raise TouchlineError(f"{text!r}: {theirs!r} is not in the linked files ({label}).")
    return source, ours, found["record"][0] if whom == "players" else theirs


def link_counts(dataset: Dataset) -> dict[str, tuple[int, int]]:
    """For each source that has data, how many of ours are linked and how many are not."""
    made, unmade = dataset.table("links"), dataset.table("link_doubts")
    counts = {source: (made.filter(source=source).height, unmade.filter(source=source).height) for source in SOURCES}
    return {source: both for source, both in counts.items() if any(both)}


def link_summary(dataset: Dataset) -> list[str]:
    counts = [
        f"{SOURCES[source][0]}: {linked:,} of {linked + left:,} {SOURCES[source][1]} linked."
        for source, (linked, left) in link_counts(dataset).items()
    ]
    return [*counts, *edition_notes(dataset.table("player_ratings"))]
