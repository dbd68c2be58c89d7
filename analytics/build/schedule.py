"""The fixtures that the kept match lists name, played or not. They tell the outlook what is still to come."""

import polars as pl

from analytics.files.inputs import in_memory
from analytics.football.schema import FIXTURES
lazy from analytics.readers.providers import HEAD_BYTES, READERS, with_tidy_names

LISTS = ("matches", "f1-json", "teams", "competitions")  # The kinds of file that list fixtures, or name their parts.


def schedule(kept_lists: pl.DataFrame) -> pl.DataFrame:
    """Where two lists name a match, the later one stands."""
    lists = [(kind, in_memory(name, content)) for name, kind, content in kept_lists.rows() if kind in LISTS]
    listed = [FIXTURES.to_frame()]
    for reader in READERS if lists else ():
        if own := [(kind, file) for kind, file in lists if reader.file_kind(file.name, file.read(HEAD_BYTES)) == kind]:
            listed.append(with_tidy_names(reader.read(own, lambda _: None)).listed)
    return pl.concat(listed).unique("match_id", keep="last").sort("match_id")
