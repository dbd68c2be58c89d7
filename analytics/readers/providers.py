"""Which provider each file comes from, judged by its content."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile, Skipped, find_files
from analytics.files.text import tidy
from analytics.football.schema import UNKNOWN_COMPETITION, Intake
from analytics.progress import Progress
from analytics.readers import feeds
from analytics.readers.flattened.sorting import restore_feeds
from analytics.readers.report import problem_lines
from analytics.readers.statsbomb import reader as statsbomb
from analytics.readers.table.reader import TableReader
from analytics.readers.tracking import is_tracking
from analytics.readers.unlisted import empty_intake
from analytics.readers.wyscout import reader as wyscout

type Source = Path | InputFile  # `frames.frame_file` makes the latter of a frame.
type Files = list[tuple[str, InputFile]]  # Each with its kind.


class Reader(Protocol):
    @property
    def PROVIDER(self) -> str: ...

    @property
    def KEPT(self) -> Collection[str]: ...

    def file_kind(self, name: str, head: bytes) -> str | None: ...

    def read(self, files: Files, progress: Progress) -> Intake: ...


# The first to know a file takes it, and the reader of tables comes after these.
READERS: tuple[Reader, ...] = (wyscout, *feeds.READERS, statsbomb)
HEAD_BYTES = 2**14


def read_providers(paths: Sequence[Source], progress: Progress, tables: TableReader | None = None) -> list[Intake]:
    """Read files, folders, zips and frames into one intake for each provider that has a whole match there.

    The one with most matches comes first, and its report also names every file that brought no match.
    """
    return read_with_lists(paths, progress, tables or TableReader(), {})[0]


def read_with_lists(
    paths: Sequence[Source], progress: Progress, tables: TableReader, kept: Mapping[str, Callable[[], Files]]
) -> tuple[list[Intake], dict[str, Files]]:
    """The intakes, and by provider the lists that are worth keeping.

    `kept` gives the earlier lists of each provider that has a dataset. Such a provider may also send lists alone.
    """
    claimed, skipped = _claim(paths, tables)
    useful, unread, lists = [], [empty_intake("", skipped).imports], {}
    for reader, given in claimed.items():
        has_dataset = reader.PROVIDER in kept
        earlier = kept[reader.PROVIDER]() if has_dataset else []
        intake = with_tidy_names(reader.read([*earlier, *given], progress))
        lists[reader.PROVIDER] = [(kind, file) for kind, file in given if kind in reader.KEPT]
        if intake.fixtures.height or (has_dataset and (intake.listed.height or intake.people.height)):
            useful.append(intake)
        else:
            unread.append(intake.imports)
    if not useful:
        causes = problem_lines(pl.concat(unread)) or ["There is no file of match events there."]
        names = ", ".join(path.name if isinstance(path, InputFile) else str(path) for path in paths)
        raise TouchlineError("\n".join([f"No match could be imported from {names}.", *causes]))
    first, *others = sorted(useful, key=lambda intake: (-intake.fixtures.height, intake.provider))
    return [replace(first, imports=pl.concat([first.imports, *unread]).sort(pl.all())), *others], lists


def _claim(paths: Sequence[Source], tables: TableReader) -> tuple[dict[Reader, Files], list[Skipped]]:
    files, skipped = find_files(path for path in paths if not isinstance(path, InputFile))
    files += [path for path in paths if isinstance(path, InputFile)]
    claimed: dict[Reader, Files] = {}
    for file in files:
        try:
            reader, kind = _recognise(file.name, file.read(HEAD_BYTES), (*READERS, tables))
            claimed.setdefault(reader, []).append((kind, file))
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
    flattened, plain = restore_feeds([file for _, file in claimed.pop(tables, [])])
    for feed, restored in flattened:
        claimed.setdefault(feed.reader, []).extend(restored.files)
        skipped += restored.skipped
    claimed[tables] = [("table", file) for file in plain]
    return {reader: given for reader, given in claimed.items() if given}, skipped


def with_tidy_names(intake: Intake) -> Intake:
    """So that a search finds a name, and two spellings of one competition are not two competitions."""
    teams = [tidy(team).fill_null("Team " + pl.col(f"{team}_id")) for team in ("home_team", "away_team")]
    names = [*teams, tidy("competition").fill_null(UNKNOWN_COMPETITION), tidy("season")]
    return replace(
        intake,
        fixtures=intake.fixtures.with_columns(names),
        listed=intake.listed.with_columns(names),
        people=intake.people.with_columns(tidy("player", "full_name")),
        imports=intake.imports.with_columns(tidy("detail")),
    )


def _recognise(name: str, head: bytes, readers: Sequence[Reader]) -> tuple[Reader, str]:
    if not head.strip():
        raise TouchlineError("it is empty")
    for reader in readers:
        if kind := reader.file_kind(name, head):
            return reader, kind
    if is_tracking(head):
        raise TouchlineError("it is tracking data, and Touchline reads events")
    raise TouchlineError("it is not a file of match events, line-ups or players from any provider that Touchline reads")
