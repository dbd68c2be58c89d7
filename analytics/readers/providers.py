"""Which provider each file comes from, judged by its content."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import Delivery
from analytics.progress import Progress
from analytics.readers import feeds
from analytics.readers.files import InputFile, Skipped, find_files
from analytics.readers.report import problem_lines
from analytics.readers.statsbomb import reader as statsbomb
from analytics.readers.table import reader as table
from analytics.readers.text import tidy
from analytics.readers.tracking import is_tracking
from analytics.readers.unlisted import UNKNOWN_COMPETITION, empty_delivery
from analytics.readers.wyscout import reader as wyscout


class Reader(Protocol):
    @property
    def PROVIDER(self) -> str: ...

    def file_kind(self, name: str, head: bytes) -> str | None: ...

    def read(self, files: list[tuple[str, InputFile]], progress: Progress) -> Delivery: ...


READERS: tuple[Reader, ...] = (wyscout, statsbomb, *feeds.READERS, table)  # The first to know a file takes it.
HEAD_BYTES = 2**14
MOST_CAUSES = 8


def read_providers(paths: Sequence[Path], progress: Progress) -> list[Delivery]:
    """Read files, folders and zips into one delivery for each provider that has a whole match there.

    The one with most matches comes first, and its report also names every file that brought no match.
    """
    files, skipped = find_files(paths)
    claimed: dict[Reader, list[tuple[str, InputFile]]] = {}
    for file in files:
        try:
            reader, kind = _recognise(file.name, file.read(HEAD_BYTES))
            claimed.setdefault(reader, []).append((kind, file))
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
    deliveries = [_with_tidy_names(reader.read(found, progress)) for reader, found in claimed.items()]
    whole = [delivery for delivery in deliveries if delivery.fixtures.height]
    fruitless = [empty_delivery("", skipped), *(delivery for delivery in deliveries if not delivery.fixtures.height)]
    unread = pl.concat(delivery.imports for delivery in fruitless)
    if not whole:
        causes = problem_lines(unread)[:MOST_CAUSES] or ["There is no file of match events there."]
        raise TouchlineError("\n".join([f"No match could be imported from {', '.join(map(str, paths))}.", *causes]))
    first, *others = sorted(whole, key=lambda delivery: (-delivery.fixtures.height, delivery.provider))
    return [replace(first, imports=pl.concat([first.imports, unread]).sort(pl.all())), *others]


def _with_tidy_names(delivery: Delivery) -> Delivery:
    """So that a search finds a name, and two spellings of one competition are not two competitions."""
    teams = (tidy(team).fill_null("Team " + pl.col(f"{team}_id")) for team in ("home_team", "away_team"))
    return replace(
        delivery,
        fixtures=delivery.fixtures.with_columns(
            *teams, tidy("competition").fill_null(UNKNOWN_COMPETITION), tidy("season")
        ),
        people=delivery.people.with_columns(tidy("player", "full_name")),
        imports=delivery.imports.with_columns(tidy("detail")),
    )


def _recognise(name: str, head: bytes) -> tuple[Reader, str]:
    if not head.strip():
        raise TouchlineError("it is empty")
    for reader in READERS:
        if kind := reader.file_kind(name, head):
            return reader, kind
    if is_tracking(head):
        raise TouchlineError("it is tracking data, and Touchline reads events")
    raise TouchlineError("it is not a file of match events, line-ups or players from any provider that Touchline reads")
