"""Files, frames and kloppy's datasets as a dataset in memory."""

import os
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from analytics.build.facts import best_people
from analytics.build.in_memory import in_memory
from analytics.errors import TouchlineError, TouchlineWarning
from analytics.files.frames import frame_file, is_frame
from analytics.football.schema import SCHEMAS, Intake
from analytics.readers.feeds.kloppy_dataset import is_dataset, read_dataset
from analytics.readers.providers import Source, read_providers
from analytics.readers.report import problem_lines
from analytics.readers.table.options import from_options
from analytics.readers.table.reader import TableReader
from analytics.store.dataset import Dataset

MOST_WARNINGS = 10
SOURCES = "paths, Polars or pandas frames, or kloppy datasets"


def analyse(
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    words: Mapping[str, str] | None = None,
    axes: str | None = None,
    dates: str | None = None,
    encoding: str | None = None,
    clock: str | None = None,
    half: int | None = None,
) -> Dataset:
    """Read one provider's matches into a dataset, without a workspace. Nothing is written to disk.

    `source` is a file, folder or zip, a Polars or pandas frame, a kloppy `EventDataset`, or a list of them: anything
    that `touchline import` reads. A plain table needs the columns `team`, `type`, `minute`, `x` and `y`. The keywords
    settle what a table leaves open, as that command's options do: `columns={"Aktion": "type"}`,
    `words={"Tor": "goal"}`, `axes="100x100,y-down"`.

    The dataset has the tables of a stored one, such as `events`, `shots`, `passes` and `players`, with the same
    numbers. Each is computed when it is first asked for. Whatever was skipped or assumed is a `TouchlineWarning`,
    and a row of the table `imports`.

    >>> import analytics
    >>> match = analytics.analyse("data/events-template.csv")
    >>> match.table("matches").select("home_goals", "away_goals").row(0)
    (2, 1)
    """
    tables = TableReader(from_options(_as_options(columns), _as_options(words), axes, dates, encoding, clock, half))
    intake = _read(list(source) if isinstance(source, list | tuple | set | Iterator) else [source], tables)
    problems = problem_lines(intake.imports)
    if len(problems) > MOST_WARNINGS:
        problems[MOST_WARNINGS:] = ["The rest are in the table `imports`."]
    if problems:
        warnings.warn("\n".join(problems), TouchlineWarning, stacklevel=2)
    return in_memory(intake)


def _as_options(meanings: Mapping[str, str] | None) -> list[str]:
    return [f"{said}={meaning}" for said, meaning in (meanings or {}).items()]


def _read(sources: list[Any], tables: TableReader) -> Intake:
    if not sources:
        raise TouchlineError(f"There is nothing to analyse. Give {SOURCES}.")
    loaded = [read_dataset(source) for source in sources if is_dataset(source)]
    files = [_as_file(source, number) for number, source in enumerate(sources, 1) if not is_dataset(source)]
    if loaded and files:
        raise TouchlineError("Give kloppy's datasets, or files and frames, but not both at once.")
    intakes = loaded or read_providers(files, lambda _: None, tables)
    if len(providers := sorted({intake.provider for intake in intakes})) > 1:
        raise TouchlineError(
            f"These matches are from several providers: {', '.join(providers)}. Their ids and tagging differ, "
            "so analyse each provider's on their own."
        )
    return intakes[0] if len(intakes) == 1 else _joined(intakes)


def _as_file(source: Any, number: int) -> Source:
    if isinstance(source, str | os.PathLike):
        return Path(source).expanduser()
    if is_frame(source):
        return frame_file(source, "frame" if number == 1 else f"frame {number}")
    raise TouchlineError(f"Touchline cannot analyse an object of type {type(source).__name__}. Give {SOURCES}.")


def _joined(intakes: list[Intake]) -> Intake:
    tables = {table: pl.concat(getattr(intake, table) for intake in intakes) for table in SCHEMAS}
    ids = tables["fixtures"]["match_id"]
    if twice := ids.filter(ids.is_duplicated()).to_list():
        raise TouchlineError(f"Two of these datasets have the match id {twice[0]!r}. Give each match once.")
    tables["people"] = best_people(tables["people"].clear(), tables["people"], seen_less=ids.clear())
    return replace(intakes[0], **tables)
