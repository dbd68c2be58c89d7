"""What the manifest says of a dataset's matches."""

import polars as pl

from analytics.readers import open_data
from analytics.store.draft import Draft


def describe(draft: Draft, provider: str) -> None:
    manifest, fixtures = draft.manifest, draft.get("fixtures")
    manifest.provider = provider
    manifest.matches = fixtures.height
    manifest.added = min(manifest.added, fixtures.height)
    manifest.inputs = sorted(draft.get("imports").filter(pl.col("status") != "skipped")["file"].unique())
    manifest.credit = open_data.CREDIT if open_data.covers(provider, fixtures) else ""
