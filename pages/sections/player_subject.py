"""Whom the Player page is about, and over which matches."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.queries import player, rankings
from analytics.queries.player_passes import passes_of
from analytics.queries.scope import Scope
from pages.shell import data


@dataclass(frozen=True)
class Subject:
    scope: Scope
    method: str
    open_play: bool
    everyone: pl.DataFrame  # As `player.profiles` gives them.
    row: dict[str, Any]  # The player's own.

    @property
    def id(self) -> str:
        return self.row["player_id"]

    @property
    def value(self) -> str:
        return rankings.value_column(self.method, self.open_play)

    @property
    def passes(self) -> pl.DataFrame:
        return data.ask(passes_of, self.scope, self.id, self.method, self.open_play)

    def title(self, what: str) -> str:
        return f"{what}: {self.row['player']}, {self.scope.title}"

    @property
    def peer_note(self) -> str:
        return player.peer_note(self.row, data.ask(rankings.regular_minutes, self.scope))

    @property
    def moved(self) -> bool:
        return len(self.row["team_ids"]) > 1
