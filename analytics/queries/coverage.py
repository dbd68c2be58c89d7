"""What a dataset's source records, and what is worked out in its place."""

import polars as pl

from analytics.football import coverage
from analytics.store.dataset import Dataset

WORKED_OUT = (*coverage.INFERRED, "positions", "formations")


def what_is_recorded(dataset: Dataset) -> pl.DataFrame:
    """A row for each thing that a source can record: `detail_name`, and in words its `detail_source`."""
    fixtures = dataset.table("fixtures")
    counts = fixtures.select(**{name: coverage.records(name).sum() for name in coverage.RECORDABLE}).row(0, named=True)
    rows = [
        (what.label.capitalize(), _source(counts[name], fixtures.height, name in WORKED_OUT and counts["passes"] > 0))
        for name, what in coverage.RECORDABLE.items()
    ]
    return pl.DataFrame(rows, ["detail_name", "detail_source"], orient="row")


def _source(recorded: int, matches: int, inferred: bool) -> str:
    if recorded == matches:
        return "Recorded"
    if not recorded:
        return "Inferred" if inferred else "Not recorded"
    some = f"Recorded in {recorded:,} of {matches:,} matches"
    return f"{some}, and inferred in others" if inferred else some
