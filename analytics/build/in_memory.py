"""A dataset that is never stored. Each step runs when one of its tables is first asked for."""

import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import polars as pl

from analytics.build.describing import described
from analytics.build.importing import with_coverage
from analytics.build.migration import SUPPLIED_SCHEMAS
from analytics.build.runner import tables_made
from analytics.football.schema import Intake
from analytics.store.dataset import Dataset
from analytics.store.draft import batches, now
from analytics.store.manifest import Manifest
from analytics.store.match_tables import as_stored
from analytics.store.supplied import MATCH_TABLES
lazy from analytics.build.steps import STEPS


@dataclass(frozen=True, eq=False, repr=False)
class InMemory(Dataset):
    """Its `folder` does not exist, so it has no shortlists, roles or videos."""

    made: dict[str, pl.DataFrame]
    turn: threading.RLock = field(default_factory=threading.RLock)

    def __repr__(self) -> str:
        return f"<Dataset in memory: {self.manifest.provider}, matches: {self.manifest.matches}>"

    @property
    def table_names(self) -> list[str]:
        return sorted({*self.made}.union(*(step.makes for step in STEPS)))

    def scan(self, table: str) -> pl.LazyFrame:
        with self.turn:
            if table not in self.made:
                self._make(table)
            return self.made[table].lazy()

    def _make(self, table: str) -> None:
        self.expect(table)
        step = next(step for step in STEPS if table in step.makes)
        by_table = zip(*tables_made(step, self, self.made["fixtures"]["match_id"].to_list()), strict=True)
        self.made.update({name: pl.concat(parts).rechunk() for name, parts in zip(step.makes, by_table, strict=True)})


def in_memory(intake: Intake) -> Dataset:
    """With the same tables as a first import of these matches would store."""
    intake = with_coverage(intake)
    tables = {table: layout.to_frame() for table, layout in SUPPLIED_SCHEMAS.items()}
    matches = sorted(intake.fixtures["match_id"])
    for table in MATCH_TABLES:
        tables[table] = pl.concat(as_stored(intake, table, batch) for batch in batches(matches))
    involved = pl.concat([intake.events["player_id"], intake.lineups["player_id"]]).unique()
    tables["people"] = intake.people.filter(pl.col("player_id").is_in(involved.implode())).sort("player_id")
    tables["imports"] = intake.imports.sort(pl.all())
    manifest = Manifest(provider=intake.provider, imported_at=now(), built_at=now())
    nowhere = Path(tempfile.gettempdir(), f"touchline-{uuid4().hex}")
    return InMemory(intake.provider, nowhere, described(manifest, tables["fixtures"], tables["imports"]), tables)
