"""Bringing the supplied tables to today's storage format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl

from analytics.build.fingerprints import code_fingerprint, source_fingerprint
from analytics.football.coverage import with_observed
from analytics.football.inference import as_recorded, with_inferred
from analytics.football.schema import SCHEMAS, conform, schema
from analytics.linking.links import CORRECTIONS
from analytics.linking.sources import SCHEMAS as OUTSIDE_SCHEMAS
from analytics.store.dataset import Dataset
from analytics.store.draft import Draft
from analytics.store.manifest import FORMAT_VERSION
from analytics.store.supplied import MATCH_TABLES
from analytics.store.workspace import TABLES
from analytics.wording import counted, some_of

KEPT_LISTS = schema(name=pl.String, kind=pl.String, content=pl.Binary)
SUPPLIED_SCHEMAS = SCHEMAS | OUTSIDE_SCHEMAS | {"corrections": CORRECTIONS, "kept_lists": KEPT_LISTS}
SUPPLIED_SCHEMAS |= {"position_corrections": schema(player_id=pl.String, position=pl.String)}


def migrate(draft: Draft) -> None:
    """A table that the dataset never had starts empty, and a column that it never had is null."""
    for table, layout in SUPPLIED_SCHEMAS.items():
        paths = _paths(draft, table)
        if not paths:
            draft.put(table, layout.to_frame())
            for _ in draft.manifest.tables["fixtures"][1:] if table in MATCH_TABLES else ():
                draft.append(table, layout.to_frame())
        elif any(pl.read_parquet_schema(path) != layout for path in paths):
            _rewrite(draft, table, partial(conform, layout=layout))
    if draft.manifest.code != source_fingerprint():
        _mark_abridged(draft)
        _infer_again(draft)
    draft.manifest.format_version = FORMAT_VERSION


def abridged_note(dataset: Dataset) -> str:
    """Which files to import again, for what format 1 did not keep. Empty if there are none."""
    abridged = dataset.table("fixtures").filter(abridged=True)
    if abridged.is_empty():
        return ""
    read = dataset.table("imports").filter(pl.col("status") != "skipped").join(abridged, on="match_id", how="semi")
    files = some_of(sorted(read["file"].unique())) or "their files"
    remedy = "simulate the league again" if dataset.manifest.simulated else f"import {files} again"
    return (
        f"An older release stored {counted(abridged.height, 'match')} without pressures, cards, shot placement or "
        f"formations. To add whatever the source has, {remedy}."
    )


def _mark_abridged(draft: Draft) -> None:
    """Format 1 did not say what a source records, and kept only part of it."""
    fixtures = draft.get("fixtures")
    if fixtures["recorded"].has_nulls():
        marked = fixtures.with_columns(abridged=pl.col("abridged").fill_null(True))
        marked = with_observed(marked, as_recorded(draft.dataset.scan("events")), draft.dataset.scan("shapes"))
        _rewrite(draft, "fixtures", lambda batch: marked.join(batch, on="match_id", how="semi", maintain_order="left"))


def _infer_again(draft: Draft) -> None:
    """Stored recipients and carries are those that today's rules give."""
    rules = code_fingerprint(with_inferred.__module__, with_inferred.__name__)
    if draft.manifest.settings.get("inference") != rules:
        fixtures = draft.get("fixtures")
        _rewrite(draft, "events", lambda batch: with_inferred(as_recorded(batch.lazy()).collect(), fixtures))
        draft.manifest.settings["inference"] = rules


def _rewrite(draft: Draft, table: str, change: Callable[[pl.DataFrame], pl.DataFrame]) -> None:
    """A file at a time, so that each keeps its batch of matches."""
    paths = _paths(draft, table)
    draft.manifest.tables[table] = []
    for path in paths:
        draft.append(table, change(pl.read_parquet(path, glob=False)))


def _paths(draft: Draft, table: str) -> list[Path]:
    return [draft.folder / TABLES / file for file in draft.manifest.tables.get(table, ())]
