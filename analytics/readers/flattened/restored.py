"""What every flattened feed shares: its tables' cells as values, and the files that are made of them."""

import ast
import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.cells import BLANKS
from analytics.files.inputs import InputFile, Skipped
from analytics.files.nesting import refuse_deep_json
from analytics.files.spreadsheet import Sheet
from analytics.readers.table.words import NO, YES

type Row = dict[str, str]  # The filled cells, by their headers' keys.

_NUMBER = re.compile(r"-?\d+\.?\d*(?:e[+-]?\d+)?")
_TRUTHS = dict.fromkeys(YES.split(), True) | dict.fromkeys(NO.split(), False)


@dataclass(frozen=True)
class Table:
    source: InputFile
    sheet: Sheet

    @property
    def file(self) -> str:
        return self.source.name


@dataclass
class Restored:
    files: list[tuple[str, InputFile]] = field(default_factory=list)  # Each with its kind, as its reader names it.
    skipped: list[Skipped] = field(default_factory=list)

    @contextmanager
    def trying(self, table: Table) -> Iterator[None]:
        """A table that cannot be restored is skipped, with the cause."""
        try:
            yield
        except TouchlineError as error:
            self.skipped.append(Skipped(table.file, str(error)))
        except (AttributeError, KeyError, TypeError) as error:
            self.skipped.append(Skipped(table.file, f"a list or dict in it is not as its provider writes it ({error})"))


@dataclass(frozen=True)
class Flattened:
    """One provider's tables. `restore` gets them by part, and only if one of them is the part `events`."""

    reader: Any  # A `providers.Reader`.
    parts: Sequence[tuple[str, str]]  # A part's name, and keys that its header has, with spaces. The first fit wins.
    restore: Callable[[Mapping[str, list[Table]]], Restored]
    is_whole: Callable[[Sheet], bool] = lambda _: True  # Any other table of events is left to the reader of tables.


def filled_rows(sheet: Sheet, keys: Mapping[str, object] | None = None) -> Iterator[tuple[int, Row]]:
    """Each row with its line. Given `keys`, the other columns are left out."""
    wanted = [key for key in sheet.headers if keys is None or key in keys]
    cells = sheet.cells.select(pl.when(~pl.col(key).str.to_lowercase().is_in(BLANKS)).then(key) for key in wanted)
    for line, row in zip(sheet.lines, cells.iter_rows(), strict=True):
        yield line, {key: cell for key, cell in zip(wanted, row, strict=True) if cell is not None}


def converted[T](sheet: Sheet, line: int, key: str, text: str, convert: Callable[[str], T]) -> T:
    try:
        return convert(text)
    except (ValueError, KeyError, SyntaxError, TypeError, OverflowError, RecursionError, MemoryError) as error:
        shown = text if len(text) < 40 else f"{text[:40]}…"
        raise TouchlineError(f'line {line}: "{shown}" under "{sheet.headers[key]}" cannot be read') from error


def number(text: str) -> float:
    """A spreadsheet may have saved it with a decimal comma."""
    return float(text.replace(",", ".").replace("−", "-"))


def whole(text: str) -> int:
    """pandas makes decimals of the whole numbers in a column that has gaps."""
    return int(re.sub(r"[,. '’\xa0\u202f](?=\d{3}(\D|$))", "", re.sub(r"[.,]00?$", "", text)))


def truth(text: str) -> bool:
    return _TRUTHS[re.sub(r"[.,]00?$", "", text.casefold())]


def point(text: str) -> list[float]:
    """As Python, JSON, NumPy or R write a list."""
    if not (numbers := _NUMBER.findall(text)) and text != "[]":
        raise ValueError(text)
    return [float(part) for part in numbers]


def nested(text: str) -> Any:
    """A list or a dict, from JSON or from Python's spelling of it. Parquet pads dicts with nulls, which go."""
    refuse_deep_json(text.encode())
    with suppress(json.JSONDecodeError):
        return _without_nulls(json.loads(text))
    return _without_nulls(ast.literal_eval(text))


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(part) for key, part in value.items() if part is not None}
    return [_without_nulls(part) for part in value] if isinstance(value, list) else value


def id_of(name: str) -> int:
    """Stands in for the id of a team or a player whom a table only names."""
    return zlib.crc32(name.encode())
