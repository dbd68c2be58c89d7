"""The tables that an import stores for each match. They are kept in order of id, in files of a batch of matches each.

So a full build's numbers do not depend on how the matches arrived, and no table is ever in memory twice.
"""

from collections.abc import Collection, Mapping, Sequence

import polars as pl

from analytics.football.expressions import in_order
from analytics.football.inference import with_inferred
from analytics.football.schema import Intake
from analytics.store.dataset import in_matches
from analytics.store.draft import Draft, batches
from analytics.store.supplied import MATCH_TABLES


def store_in_order(
    draft: Draft,
    changed: Intake | None = None,
    renewed: Mapping[str, Collection[str]] | None = None,
    dropped: Collection[str] = (),
) -> None:
    """Write the tables again, without the `dropped` matches.

    `renewed` names, for each table, the matches that get the rows of `changed` in place of their stored ones.
    """
    staying = set(draft.get("fixtures")["match_id"]).difference(dropped)
    matches = sorted(staying.union(changed.fixtures["match_id"] if changed else ()))
    for table in MATCH_TABLES:
        stored = draft.dataset.scan(table)
        replaced = renewed[table] if renewed else ()
        draft.manifest.tables[table] = []
        for batch in batches(matches):
            parts = [in_matches(stored, [match_id for match_id in batch if match_id not in replaced])]
            if changed:
                parts.append(as_stored(changed, table, [match_id for match_id in batch if match_id in replaced]).lazy())
            draft.append(table, _in_order(pl.concat(parts)))
    draft.manifest.added = 0


def store_at_the_end(draft: Draft, intake: Intake, added: Sequence[str]) -> None:
    """Add matches without touching those that are stored. The next full build puts them in their places."""
    for table in MATCH_TABLES:
        for batch in batches(sorted(added)):
            draft.append(table, as_stored(intake, table, batch))
    draft.manifest.added += len(added)


def as_stored(intake: Intake, table: str, matches: Sequence[str]) -> pl.DataFrame:
    """These matches' rows of one of the intake's tables, in order and with what is inferred."""
    rows = _in_order(in_matches(getattr(intake, table).lazy(), matches))
    return with_inferred(rows, intake.fixtures) if table == "events" else rows


def _in_order(rows: pl.LazyFrame) -> pl.DataFrame:
    return in_order(rows.collect(engine="in-memory"), "match_id").rechunk()
