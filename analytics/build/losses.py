"""What is lost when a supplied table is damaged, and which files bring it back."""

from dataclasses import dataclass, field

import polars as pl

from analytics.build.migration import SUPPLIED_SCHEMAS, migrate
from analytics.errors import TouchlineError, advice
from analytics.football.schema import FIXTURES, IMPORTS, conform
from analytics.store.draft import Draft
from analytics.store.supplied import MATCH_TABLES, OUTSIDE_PREFIX
from analytics.store.workspace import TABLES
from analytics.wording import counted, listed, some_of

LOST = "its stored copy was damaged, so import this file again"  # A lost match's row in the import report.
OUTSIDE = {
    "outside_ratings": "ratings",
    "outside_players": "market values",
    "outside_values": "market values",
    "outside_elo": "Elo ratings",
    "outside_odds": "odds",
}


@dataclass(frozen=True)
class Loss:
    matches: set[str] = field(default_factory=set)
    files: list[str] = field(default_factory=list)  # Those to import again.
    tables: set[str] = field(default_factory=set)
    fixtures: pl.DataFrame = field(default_factory=FIXTURES.to_frame)  # What is still known of the lost matches.

    def of_imports(self) -> str | None:
        lost = [counted(len(self.matches), "match")] if self.matches else []
        if "people" in self.tables:
            lost.append("the players' names")
        if not lost:
            return None
        files = some_of(self.files)
        return f"It has lost {listed(lost)}: import {files or 'its files'} again, with any lists and line-ups."

    def of_links(self) -> str | None:
        lost = sorted({OUTSIDE[table] for table in self.tables if table.startswith(OUTSIDE_PREFIX)})
        return f"It has lost its {listed(lost)}: link those files again." if lost else None

    def sentences(self) -> list[str]:
        return [sentence for sentence in (self.of_imports(), self.of_links()) if sentence]


class FilesNeeded(TouchlineError):
    """The dataset cannot be built until the user supplies some files again, or gives them up."""

    def __init__(self, name: str, loss: Loss) -> None:
        give_up = advice(
            command="To go on without them, run `touchline build --without-lost`.",
            page="The Data page takes them, or goes on without them.",
        )
        super().__init__(" ".join([f"Dataset {name!r} has damaged files.", *loss.sentences(), give_up]))


def salvage(draft: Draft) -> Loss:
    """Leave the draft with whole supplied tables in today's format, and say what is no longer in them."""
    damaged = {table: files for table in SUPPLIED_SCHEMAS if (files := draft.dataset.damaged_files(table))}
    known = _readable_fixtures(draft, damaged) if damaged else FIXTURES.to_frame()
    _drop(draft, damaged)
    migrate(draft)
    if not damaged:
        return Loss()
    draft.mended = True
    draft.manifest.changes = []  # They would lead back to the damage.
    report = draft.get("imports")
    stored = report.filter(pl.col("status") != "skipped")
    lost = {*stored["match_id"], *known["match_id"]} - set(draft.get("fixtures")["match_id"])
    is_lost = pl.col("match_id").is_in(list(lost))
    marked = report.filter(is_lost).with_columns(status=pl.lit("skipped"), detail=pl.lit(LOST), rows_stored=0)
    draft.put("imports", pl.concat([report.filter(~is_lost.fill_null(False)), conform(marked, IMPORTS)]))
    needed = stored if "people" in damaged else marked
    return Loss(lost, sorted(needed["file"].unique()), set(damaged), known.filter(is_lost))


def _readable_fixtures(draft: Draft, damaged: dict[str, list[str]]) -> pl.DataFrame:
    files = [file for file in draft.manifest.tables["fixtures"] if file not in damaged.get("fixtures", ())]
    parts = [conform(pl.read_parquet(draft.folder / TABLES / file, glob=False), FIXTURES) for file in files]
    return pl.concat([FIXTURES.to_frame(), *parts])


def _drop(draft: Draft, damaged: dict[str, list[str]]) -> None:
    """A batch of matches is whole only if its file in each of the match tables is."""
    tables = draft.manifest.tables
    spoiled = {
        batch
        for table in MATCH_TABLES
        for batch, file in enumerate(tables.get(table, ()))
        if file in damaged.get(table, ())
    }
    for table in MATCH_TABLES if spoiled else ():
        tables[table] = [file for batch, file in enumerate(tables.get(table, ())) if batch not in spoiled]
    for table in damaged.keys() - MATCH_TABLES:
        tables[table] = []
