"""Match lists, line-ups and player lists stay with their dataset, so that a list given once serves later weeks."""

import io
from collections import Counter
from collections.abc import Sequence
from functools import partial

import polars as pl

from analytics.build.migration import KEPT_LISTS
from analytics.files.inputs import InputFile
from analytics.readers.providers import Files
from analytics.store.dataset import Dataset
from analytics.store.draft import Draft

TABLE = "kept_lists"
MOST_BYTES = 32 * 2**20  # Of each kind of file. Past it, the oldest are let go. A season's match list is under 2 MB.


def kept_files(datasets: Sequence[Dataset]) -> Files:
    """The oldest first."""
    whole = (d.table(TABLE) for d in datasets if TABLE in d.table_names and not d.damaged_files(TABLE))
    return [
        (kind, InputFile(name, len(content), partial(io.BytesIO, content), kept=True))
        for table in whole
        for name, kind, content in table.iter_rows()
    ]


def keep(draft: Draft, given: Files) -> None:
    rows = []
    sizes: Counter[str] = Counter()
    stored = draft.get(TABLE).rows()
    seen = {content for _, _, content in stored}
    for kind, file in reversed(given):
        sizes[kind] += file.size
        if sizes[kind] <= MOST_BYTES and (content := file.read()) not in seen:
            seen.add(content)
            rows.append((file.name, kind, content))
    if rows:
        lists = pl.DataFrame([*stored, *reversed(rows)], schema=KEPT_LISTS, orient="row")
        newer_bytes = pl.col("content").bin.size().cum_sum(reverse=True).over("kind")
        draft.put(TABLE, lists.filter(newer_bytes <= MOST_BYTES))
