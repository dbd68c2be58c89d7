"""The stored import report, and the summary of one import."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from analytics.build.losses import LOST
from analytics.build.merging import Merge
from analytics.errors import advice
from analytics.football.inference import as_recorded
from analytics.football.schema import IMPORTS
from analytics.readers.checks import doubts
from analytics.readers.report import BY_DESIGN, TITLE, problem_lines
from analytics.store.dataset import Dataset, in_matches
from analytics.store.manifest import added_note
from analytics.wording import counted

MOST_DOUBTS = 20  # Lines in the terminal.
SKIPPED = pl.col("status") == "skipped"
# Doubts that a list, or what was stored, can settle. Those that still hold are found again.
SETTLED_DOUBTS = "no match list names it|no home team is named|the events give|there are no line-ups"


def with_refusals(report: pl.DataFrame, merged: Merge, lists: Sequence[str]) -> pl.DataFrame:
    """The readers' report, in which a match that was refused is skipped. `lists` are the match lists given."""
    rows = {row["match_id"]: row for row in report.filter(~SKIPPED).iter_rows(named=True)}
    refused = [
        rows.get(match_id, {"file": ", ".join(lists[:3]), "match_id": match_id})
        | {"status": "skipped", "detail": reason, "rows_stored": 0}
        for match_id, reason in merged.refused.items()
    ]
    taken = report.filter(SKIPPED | ~pl.col("match_id").is_in(list(merged.refused)))
    return pl.concat([taken, pl.DataFrame(refused, schema=IMPORTS)])


def updated_report(dataset: Dataset, offered: pl.DataFrame, merged: Merge, amended: Sequence[str]) -> pl.DataFrame:
    """A match keeps the row of the import that brought its events, and the skips are the latest import's.

    `amended` are the matches whose stored facts now come from more than that one import.
    """
    stored = dataset.table("imports")
    matches = dataset.table("fixtures")["match_id"].implode()
    is_stored = pl.col("match_id").is_in(matches).fill_null(False)
    read_again = pl.col("match_id").is_in(list(merged.new_events | merged.new_lineups))
    read = pl.concat([stored.filter(~SKIPPED, is_stored, ~read_again), offered.filter(~SKIPPED, is_stored)])
    read = _checked_again(dataset, read.unique("match_id", keep="first", maintain_order=True), amended)
    still_lost = stored.filter(pl.col("detail") == LOST, ~is_stored)
    return pl.concat([read, still_lost, offered.filter(SKIPPED)]).sort(pl.all())


def _checked_again(dataset: Dataset, rows: pl.DataFrame, matches: Sequence[str]) -> pl.DataFrame:
    if not matches:
        return rows
    stored = dataset.scan("fixtures"), as_recorded(dataset.scan("events")), dataset.scan("lineups")
    fixtures, events, lineups = (in_matches(rows, matches).collect() for rows in stored)
    found = doubts(fixtures, events, lineups).rows_by_key("match_id")
    title = pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team")
    titles = dict(fixtures.select("match_id", title).iter_rows())
    checked = rows.to_dicts()
    for row in (row for row in checked if row["match_id"] in titles):
        detail, by_design, unused = row["detail"].partition(BY_DESIGN)
        earlier = re.sub(TITLE, "", detail).split("; ") if row["status"] == "warning" else []
        standing = [doubt for doubt in earlier if not re.match(SETTLED_DOUBTS, doubt)]
        remaining = "; ".join(dict.fromkeys([*(doubt for (doubt,) in found.get(row["match_id"], ())), *standing]))
        row["status"] = "warning" if remaining else "ok"
        row["detail"] = ": ".join(filter(None, [titles[row["match_id"]], remaining])) + by_design + unused
    return pl.DataFrame(checked, schema=IMPORTS)


@dataclass(frozen=True)
class Imported:
    """What an import did to one dataset. Matches are given by id."""

    name: str
    report: pl.DataFrame  # On everything that was offered.
    new: list[str]
    replaced: dict[str, str]  # With what changed.
    unchanged: list[str]
    refused: list[str]  # They would have replaced a stored match that they do not improve.
    added: int  # The dataset's matches that its models have not learned from.
    simulated: bool = False
    took_lists: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def taken(self) -> int:
        return len(self.new) + len(self.replaced) + len(self.unchanged)

    @property
    def skipped(self) -> int:
        return self.report.filter(SKIPPED).height

    def headline(self) -> str:
        counts = {"new": len(self.new), "replaced": len(self.replaced), "unchanged": len(self.unchanged)}
        parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        matches = counted(self.taken, "simulated match" if self.simulated else "match")
        if self.taken:
            done = f"Imported {matches} into dataset {self.name!r}: {parts}."
        elif self.took_lists:
            done = f"Dataset {self.name!r} keeps these lists for later imports. No match was added or changed."
        else:
            done = f"No match was imported into dataset {self.name!r}."
        skipped = counted(self.skipped, "file or match was", "files or matches were")
        return f"{done} {skipped} skipped." if self.skipped else done

    def lines(self) -> list[str]:
        replaced = [f"Replaced match {match_id}, now {change}." for match_id, change in self.replaced.items()]
        skips, doubtful = (problem_lines(self.report.filter(status=status)) for status in ("skipped", "warning"))
        if (more := len(doubtful) - MOST_DOUBTS) > 1:
            where = advice(command="`touchline export imports`", page="the import report")
            doubtful[MOST_DOUBTS:] = [f"{more:,} more doubts are in {where}."]
        if self.refused:
            force = advice(command="import again with --replace", page="choose “Replace anyway”")
            skips.append(f"To replace what is stored all the same, {force}.")
        return [self.headline(), *self.notes, *filter(None, [added_note(self.added)]), *replaced, *skips, *doubtful]
