"""The tables that an import stores for each match. They are kept in order of id, in files of a batch of matches each.

So a full build's numbers do not depend on how the matches arrived, and no table is ever in memory twice.
"""

from collections.abc import Collection, Sequence

import polars as pl

from analytics.football.schema import Delivery
from analytics.pipeline import MATCH_TABLES
from analytics.store.dataset import in_matches
from analytics.store.draft import Draft, batches

Source = tuple[pl.LazyFrame, Collection[str]]  # Rows, and the matches to take from them.


def store_in_order(
    draft: Draft, delivery: Delivery | None = None, added: Sequence[str] = (), dropped: Sequence[str] = ()
) -> None:
    """Write the tables again, without the `dropped` matches and with the `added` ones of the delivery."""
    kept = set(draft.get("fixtures")["match_id"]).difference(dropped) if draft.current else set()
    for table in MATCH_TABLES:
        sources: list[Source] = [(draft.dataset.scan(table), kept)] if kept else []
        sources += [(getattr(delivery, table).lazy(), set(added))] if added else []
        draft.manifest.tables[table] = []
        _append(draft, table, sources)
    draft.manifest.added = 0


def store_at_the_end(draft: Draft, delivery: Delivery, added: Sequence[str]) -> None:
    """Add matches without touching those that are stored. The next full build puts them in their places."""
    for table in MATCH_TABLES:
        _append(draft, table, [(getattr(delivery, table).lazy(), set(added))])
    draft.manifest.added += len(added)


def _append(draft: Draft, table: str, sources: list[Source]) -> None:
    for batch in batches(sorted(match_id for _, matches in sources for match_id in matches)):
        parts = [in_matches(rows, ids) for rows, matches in sources if (ids := [m for m in batch if m in matches])]
        draft.append(table, pl.concat(parts).sort("match_id", maintain_order=True).collect())
