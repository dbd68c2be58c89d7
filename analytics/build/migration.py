"""Bringing the supplied tables to today's storage format."""

import polars as pl

from analytics.football.schema import SCHEMAS, conform, schema
from analytics.linking.links import CORRECTIONS
from analytics.linking.sources import SCHEMAS as OUTSIDE_SCHEMAS
from analytics.store.draft import Draft
from analytics.store.manifest import FORMAT_VERSION
from analytics.store.supplied import MATCH_TABLES
from analytics.store.workspace import TABLES

KEPT_LISTS = schema(name=pl.String, kind=pl.String, content=pl.Binary)
SUPPLIED_SCHEMAS = SCHEMAS | OUTSIDE_SCHEMAS | {"corrections": CORRECTIONS, "kept_lists": KEPT_LISTS}


def migrate(draft: Draft) -> None:
    """A table that the dataset never had starts empty, and a column that it never had is null."""
    for table, layout in SUPPLIED_SCHEMAS.items():
        paths = [draft.folder / TABLES / file for file in draft.manifest.tables.get(table, ())]
        if not paths:
            draft.put(table, layout.to_frame())
            for _ in draft.manifest.tables["fixtures"][1:] if table in MATCH_TABLES else ():
                draft.append(table, layout.to_frame())
        elif any(pl.read_parquet_schema(path) != layout for path in paths):
            draft.manifest.tables[table] = []
            for path in paths:
                draft.append(table, conform(pl.read_parquet(path, glob=False), layout))
    draft.manifest.format_version = FORMAT_VERSION
