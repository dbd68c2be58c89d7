"""What the manifest says of a dataset's matches."""

import msgspec
import polars as pl

from analytics.readers import open_data
from analytics.store.draft import Draft
from analytics.store.manifest import Manifest


def describe(draft: Draft, provider: str) -> None:
    draft.manifest.provider = provider
    draft.manifest = described(draft.manifest, draft.get("fixtures"), draft.get("imports"))


def described(manifest: Manifest, fixtures: pl.DataFrame, imports: pl.DataFrame) -> Manifest:
    return msgspec.structs.replace(
        manifest,
        matches=fixtures.height,
        added=min(manifest.added, fixtures.height),
        inputs=sorted(imports.filter(pl.col("status") != "skipped")["file"].unique()),
        credit=open_data.CREDIT if open_data.covers(manifest.provider, fixtures) else "",
    )
