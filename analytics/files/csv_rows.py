"""A CSV file's bytes as rows of text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import polars as pl
lazy import chardet

from analytics.errors import TouchlineError

SEPARATORS = ",;\t|"
MOST_SAMPLES, LONGEST_SAMPLE = 4, 30
WORD_BEYOND_ASCII = re.compile(rb'(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][^\x00-\x20,;"]*')
# A few names hardly tell code pages apart, so the commonest one wins a close call.
HEAD_START: dict[str | None, float] = {"cp1252": 1.2}

type Rows = Iterator[tuple[int, Sequence[str]]]  # Each with its line number.


@dataclass(frozen=True)
class CharacterSet:
    """How a file that is not Unicode was decoded, and some cells by which to check that."""

    name: str
    sample: str
    assumed: bool


def decode(content: bytes, encoding: str | None = None) -> tuple[str, CharacterSet | None]:
    """The text, and its character set unless that is Unicode. `encoding` is for the files that are not."""
    if b"\0" not in content and b"\x1b" not in content:  # UTF-16 has zeros, and ISO 2022 has escapes.
        with suppress(UnicodeError):
            return content.decode("utf-8-sig"), None
    # Headers and numbers would only blur the few names that tell. UTF-16, with its zeros, is judged whole.
    telling = content if b"\0" in content else b" ".join(WORD_BEYOND_ASCII.findall(content)) or content
    candidates = chardet.detect_all(
        telling,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(telling) or 1,
        prefer_superset=True,
        compat_names=False,
    )
    detected = max(candidates, key=lambda found: found["confidence"] * HEAD_START.get(found["encoding"], 1))["encoding"]
    if detected is None:
        return "", None
    is_unicode = detected.startswith("utf")
    name = detected if is_unicode else encoding or detected
    try:
        text = content.decode(name).removeprefix("\ufeff")
    except UnicodeError as error:
        raise TouchlineError(f"it is not text in the character set {name}: save it as UTF-8") from error
    if is_unicode or text.isascii():
        return text, None
    return text, CharacterSet(name, _sample(text), assumed=encoding is None)


def _sample(text: str) -> str:
    """The first cells that each show a new letter. Character sets share many letters, so one name may look right."""
    cells, seen = [], set[str]()
    for cell in re.finditer(rf'[^{SEPARATORS}"\r\n]+', text):
        if not cell[0].isascii() and (letters := {letter for letter in cell[0] if not letter.isascii()} - seen):
            cells.append(cell[0].strip()[:LONGEST_SAMPLE])
            seen |= letters
            if len(cells) == MOST_SAMPLES:
                break
    return ", ".join(cells)


@dataclass(frozen=True)
class Splitting:
    """UTF-8 text and a separator. Iterating gives its rows."""

    text: bytes
    separator: str

    def __iter__(self) -> Rows:
        lines = io.TextIOWrapper(io.BytesIO(self.text), "utf-8")
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        line = 1
        try:
            for row in reader:
                yield line, row
                line = reader.line_num + 1
        except csv.Error as error:
            raise TouchlineError(f"line {line} is not a row of a table ({error})") from error

    def regular_cells(self, header_line: int, width: int) -> pl.DataFrame | None:
        """The cells under the header, a row for each line, split by Polars, which is far quicker than iterating.

        None for what Polars would split in another way: a cell of several lines, a stray quote, an overlong row.
        """
        if self.text.count(b"\r") != self.text.count(b"\r\n"):
            return None
        body = self.text.split(b"\n", header_line - 1)[-1]
        lines = pl.read_lines(body).to_series()
        cell = f'("([^"]|"")*"|[^"{self.separator}]*)'
        quoted = lines.filter(lines.str.contains('"', literal=True))
        if not quoted.str.contains(f"^{cell}([{self.separator}]{cell})*$").all():
            return None
        if (lines.str.len_bytes() > csv.field_size_limit()).any():
            return None
        columns = dict.fromkeys(map(str, range(width)), pl.String)
        with suppress(pl.exceptions.PolarsError):
            cells = pl.read_csv(body, has_header=False, separator=self.separator, schema=columns)
            return cells[1:] if cells.height == len(lines) else None
        return None


def splittings(text: str) -> Iterator[Splitting]:
    """The text split at each separator in turn: the right one is the one that shows a known header."""
    packed = text.encode()  # A StringIO would take four bytes a character.
    return (Splitting(packed, separator) for separator in SEPARATORS)
