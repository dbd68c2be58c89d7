"""What became of each row that a file offered for a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby


@dataclass(frozen=True)
class Tally:
    """`offered` equals `stored`, plus the rows `unused`, plus the rows `lost`.

    A row is stored if it is in the events or the line-ups. `unused` counts the kinds that are left out by design, as
    in {"Pressure": 312}. `lost` names each of the others under its cause, as in {"without a time": [14, 15]}.
    """

    offered: int
    stored: int
    unused: Mapping[str, int] = field(default_factory=dict)
    lost: Mapping[str, Sequence[int | str]] = field(default_factory=dict)
    named_by: str = "id"  # Or "line", or "position".

    def losses(self) -> list[str]:
        """A phrase for each cause, such as "3 rows not stored: without a time (lines 14–16)"."""
        return [
            f"{len(rows)} row{'s' * (len(rows) > 1)} not stored: {cause} "
            f"({self.named_by}{'s' * (len(rows) > 1)} {_in_runs(rows)})"
            for cause, rows in self.lost.items()
            if rows
        ]

    def unused_kinds(self) -> str:
        return ", ".join(f"{kind} ({count})" for kind, count in sorted(self.unused.items()) if count)


def _in_runs(rows: Sequence[int | str]) -> str:
    """Numbers that follow one another are written as a range."""
    numbers = sorted(row for row in rows if isinstance(row, int))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    ranges = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join([*ranges, *(row for row in rows if isinstance(row, str))])
