"""Which tables are flattened feeds, judged by their headers."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from analytics.errors import TouchlineError
from analytics.files.frames import PARQUET_SIGNATURE
from analytics.files.inputs import InputFile
from analytics.files.spreadsheet import read_sheets, starts_a_table
from analytics.files.xlsx_rows import ZIP_SIGNATURE
from analytics.readers.flattened.exported import EXPORTED
from analytics.readers.flattened.kloppy import KLOPPY
from analytics.readers.flattened.restored import Flattened, Restored, Table
from analytics.readers.flattened.statsbomb import STATSBOMB
from analytics.readers.flattened.whoscored import WHOSCORED

FEEDS = (STATSBOMB, WHOSCORED, KLOPPY, EXPORTED)
HEAD_BYTES = 2**15


def restore_feeds(files: Sequence[InputFile]) -> tuple[list[tuple[Flattened, Restored]], list[InputFile]]:
    """Each feed that the files hold, and the files that are plain tables."""
    parts: list[defaultdict[str, list[Table]]] = [defaultdict(list) for _ in FEEDS]
    for file in files:
        for table in _tables(file):
            number, part = _parts(table.sheet.headers)[0]
            if part != "events" or FEEDS[number].is_whole(table.sheet):
                parts[number][part].append(table)
    found = [(feed, tables) for feed, tables in zip(FEEDS, parts, strict=True) if tables["events"]]
    taken = {id(table.source) for _, by_part in found for tables in by_part.values() for table in tables}
    return [(feed, feed.restore(tables)) for feed, tables in found], [file for file in files if id(file) not in taken]


def holds_a_feed(file: InputFile) -> bool:
    """Whether a file is surely one of a feed's tables. A filtered frame is not, nor a list that any table may use."""
    for table in _tables(file):
        number, part = _parts(table.sheet.headers)[0]
        return FEEDS[number].is_whole(table.sheet) if part == "events" else part not in ("fixtures", "matches")
    return False


def _parts(keys: Collection[str]) -> list[tuple[int, str]]:
    """The feeds, by number, and their parts that a header fits."""
    return [
        (number, part)
        for number, feed in enumerate(FEEDS)
        for part, needed in feed.parts
        if all(key in keys for key in needed.split())
    ]


def _tables(file: InputFile) -> list[Table]:
    """What is wrong with a file that will not open is left for the reader of tables to say."""

    def is_header(keys: Collection[str]) -> bool:
        return bool(_parts(keys))

    with suppress(TouchlineError):
        head = file.read(HEAD_BYTES)
        if head.startswith((PARQUET_SIGNATURE, ZIP_SIGNATURE)) or starts_a_table(head, is_header):
            return [Table(file, sheet) for sheet in read_sheets(file, is_header)]
    return []
