"""What became of each row that a file offered for a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import polars as pl

from analytics.wording import counted, plural

REPEATED = "the same as another"


@dataclass(frozen=True)
class Tally:
    """`offered` equals `stored`, plus the rows `unused`, plus the rows `lost`.

    A row is stored if it is in the events or the line-ups. `unused` counts or names the rows that are left out by
    design, as in {"Pressure": 312}. `lost` names each of the others under its cause, as in {"without a time": [14]}.
    """

    offered: int
    stored: int
    unused: Mapping[str, int | Sequence[int]] = field(default_factory=dict)
    lost: Mapping[str, Sequence[int | str]] = field(default_factory=dict)
    named_by: str = "id"  # Or "line", or "position".

    def losses(self) -> list[str]:
        """A phrase for each cause, such as "3 rows not stored: without a time (lines 14–16)"."""
        lost = ((cause, rows) for cause, rows in self.lost.items() if rows)
        return [f"{counted(len(rows), 'row')} not stored: {cause} ({self._named(rows)})" for cause, rows in lost]

    def unused_kinds(self) -> str:
        unused = ((kind, rows) for kind, rows in sorted(self.unused.items()) if rows)
        return ", ".join(f"{kind} ({rows if isinstance(rows, int) else self._named(rows)})" for kind, rows in unused)

    def _named(self, rows: Sequence[int | str]) -> str:
        return f"{plural(self.named_by) if len(rows) > 1 else self.named_by} {_in_runs(rows)}"


def with_distinct_ids(events: pl.DataFrame) -> pl.DataFrame:
    """Of a match's events that share an id, the first keeps it, and the next gets "-1" after it."""
    repeat, event_id = pl.int_range(pl.len()).over("match_id", "event_id"), pl.col("event_id").cast(pl.String)
    return events.with_columns(
        event_id=pl.when(repeat > 0).then(pl.format("{}-{}", event_id, repeat)).otherwise(event_id)
    )


def _in_runs(rows: Sequence[int | str]) -> str:
    """Numbers that follow one another are written as a range."""
    numbers = sorted(row for row in rows if isinstance(row, int))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    ranges = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join([*ranges, *(row for row in rows if isinstance(row, str))])
