"""Adding matches to a dataset: from files, from the public download, or from the simulated league."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from analytics.build import Progress, run_steps
from analytics.errors import TouchlineError
from analytics.football.schema import SCHEMAS, Delivery, conform
from analytics.outside import start_unlinked
from analytics.readers import open_data
from analytics.readers.providers import read_paths
from analytics.readers.report import problem_lines
from analytics.store.draft import Draft, drafting, now
from analytics.store.workspace import DEMO, OPEN_DATA, dataset_folder

Imported = tuple[str, pl.DataFrame]  # The dataset's name, and the report on what was offered.


def import_files(paths: Sequence[Path], name: str | None, progress: Progress) -> Imported:
    """Without a name, the dataset is called after the provider."""
    if name is not None:
        dataset_folder(name)  # Refuse a bad name before the long read.
    delivery = read_paths(paths, progress)
    return import_delivery(delivery, name or delivery.provider, progress)


def import_open_data(name: str | None, progress: Progress) -> Imported:
    name = name or OPEN_DATA
    dataset_folder(name)
    with tempfile.TemporaryDirectory(prefix="touchline-") as folder:
        delivery = read_paths(open_data.download(Path(folder), progress), progress)
    if broken := problem_lines(delivery.imports.filter(status="skipped")):
        raise TouchlineError("\n".join(["The download is not the whole open data. Try again.", *broken]))
    return import_delivery(delivery, name, progress)


def import_demo(name: str | None, progress: Progress) -> Imported:
    from analytics.demo.league import simulate_league

    progress("Simulating two seasons")
    return import_delivery(simulate_league()[0], name or DEMO, progress)


def import_delivery(delivery: Delivery, name: str, progress: Progress) -> Imported:
    """Store the matches, replacing any with the same ids, and build. On any error the dataset stays as it was."""
    with drafting(name, progress) as draft:
        if draft.current and draft.current.provider != delivery.provider:
            raise TouchlineError(
                f"Dataset {name!r} holds {draft.current.provider} matches, and these are {delivery.provider} ones. "
                "Give them a dataset of their own with --dataset."
            )
        progress("Storing the matches")
        _merge(draft, delivery)
        start_unlinked(draft)
        _describe(draft, delivery.provider)
        run_steps(draft, progress)
    return name, delivery.imports


def _merge(draft: Draft, delivery: Delivery) -> None:
    """Each table is kept in one order, so that the numbers do not depend on how the matches arrived."""

    def stored(table: str) -> pl.DataFrame:
        return conform(draft.get(table), SCHEMAS[table]) if draft.current else SCHEMAS[table].to_frame()

    for table in ("fixtures", "events", "lineups"):
        kept = stored(table).join(delivery.fixtures, on="match_id", how="anti", maintain_order="left")
        draft.put(table, pl.concat([kept, getattr(delivery, table)]).sort("match_id", maintain_order=True))
    people = pl.concat([stored("people"), delivery.people]).unique("player_id", keep="last")
    draft.put("people", people.sort("player_id"))

    # A match that is in the dataset keeps the row of the import that brought it.
    mended = pl.col("match_id").is_null() & pl.col("file").is_in(delivery.imports["file"].implode())
    report = pl.concat([stored("imports").filter(~mended), delivery.imports])
    report = report.sort(pl.col("status") != "skipped", maintain_order=True)
    draft.put("imports", report.filter(pl.coalesce("match_id", "file").is_last_distinct()).sort(pl.all()))


def _describe(draft: Draft, provider: str) -> None:
    manifest, fixtures = draft.manifest, draft.get("fixtures")
    manifest.provider, manifest.matches = provider, fixtures.height
    manifest.inputs = sorted(draft.get("imports").filter(pl.col("status") != "skipped")["file"].unique())
    manifest.credit = open_data.CREDIT if open_data.covers(provider, fixtures) else ""
    if manifest != draft.current:
        manifest.imported_at = now()
