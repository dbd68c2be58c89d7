"""A trial reading of the tables that a user is about to import. Nothing is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from analytics.errors import TouchlineError
from analytics.files.frames import PARQUET_SIGNATURE
from analytics.files.inputs import InputFile, find_files, in_memory
from analytics.files.uploads import Upload, save_uploads
from analytics.files.xlsx_rows import ZIP_SIGNATURE
from analytics.football.schema import Intake
from analytics.readers.flattened.sorting import holds_a_feed
from analytics.readers.providers import HEAD_BYTES
from analytics.readers.table.reader import SUFFIXES, TableReader

MOST_BYTES = 4 * 2**20  # Some 30,000 events. Each correction reads them again.
MOST_SEARCHED = 2_000  # Entries of a folder. A path is previewed while it is being typed.
MAY_HOLD_TABLES = (*SUFFIXES, ".txt", ".zip")


@dataclass(frozen=True)
class Sample:
    """The tables that are previewed, in memory."""

    files: list[InputFile]
    partial: bool  # There are more tables, or more rows.
    alone: bool  # Nothing else is about to be imported.


def sample_tables(uploads: Sequence[Upload], path: Path | None) -> Sample:
    """The first tables among the uploads and under the path. What cannot be opened is left for the import to name."""
    candidates = [upload for upload in uploads if upload[0].lower().endswith(MAY_HOLD_TABLES)]
    try:
        with TemporaryDirectory(prefix="touchline-") as folder:
            save_uploads(candidates, Path(folder))
            files, _ = find_files([Path(folder), *_candidates_under(path)])
            tables = [file for file in files if _is_table(file)]
            taken = list(_within_limit(tables))
    except TouchlineError, OSError, ValueError:
        return Sample([], partial=False, alone=False)
    cut = sum(file.size for file in taken) < sum(file.size for file in tables)
    others = len(candidates) < len(uploads) or len(tables) < len(files) or (path is not None and path.is_dir())
    plain = [file for file in taken if not holds_a_feed(file)]  # A provider's feed leaves nothing to ask.
    return Sample(plain, partial=cut, alone=not (cut or others) and len(plain) == len(taken))


def try_reading(sample: Sample, reader: TableReader) -> Intake:
    """What an import of the sample would bring. `reader` then holds how each table was understood."""
    return reader.read([("table", file) for file in sample.files], lambda _: None)


def _candidates_under(path: Path | None) -> list[Path]:
    if path is None or not path.exists():
        return []
    if not path.is_dir():
        return [path]
    entries = islice(path.rglob("*"), MOST_SEARCHED)
    visible = (entry for entry in entries if not any(p.startswith((".", "~$")) for p in entry.relative_to(path).parts))
    return [entry for entry in visible if entry.suffix.lower() in SUFFIXES]


def _is_table(file: InputFile) -> bool:
    name = file.name.lower()
    is_text = name.endswith(".txt") and bool(TableReader().file_kind(name, file.read(HEAD_BYTES)))
    return name.endswith(SUFFIXES) or is_text


def _within_limit(tables: Iterable[InputFile]) -> Iterable[InputFile]:
    """Whole files while they fit. If the first does not, its first rows, or all of a workbook or Parquet file."""
    room = MOST_BYTES
    for file in tables:
        if file.size <= room:
            content = file.read()
        elif room < MOST_BYTES:
            return
        elif (head := file.read(room)).startswith((ZIP_SIGNATURE, PARQUET_SIGNATURE)):
            content = file.read()
        else:
            content = _whole_lines(head)
        room -= file.size
        yield in_memory(file.name, content)


def _whole_lines(head: bytes) -> bytes:
    end = head.rfind(b"\n") + 1
    return head[: end + (head[end : end + 1] == b"\0")]  # In UTF-16, a line break has a second byte.
