"""Which provider a set of files comes from, judged by their content."""

from collections.abc import Callable, Sequence
from pathlib import Path

from analytics.errors import TouchlineError
from analytics.football.schema import Delivery
from analytics.readers.files import InputFile, Skipped, find_files
from analytics.readers.report import problem_lines
from analytics.readers.wyscout import reader as wyscout

READERS = (wyscout,)  # Each has PROVIDER, file_kind(name, head) and read(files, skipped, progress).
HEAD_BYTES = 2**14
MOST_CAUSES = 8


def read_paths(paths: Sequence[Path], progress: Callable[[str], None]) -> Delivery:
    """Read files, folders and zips into the common tables. It is an error if they hold no whole match."""
    files, skipped = find_files(paths)
    claimed: dict[str, list[tuple[str, InputFile]]] = {reader.PROVIDER: [] for reader in READERS}
    for file in files:
        try:
            provider, kind = _recognise(file.name, file.read(HEAD_BYTES))
            claimed[provider].append((kind, file))
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
    reader = max(READERS, key=lambda reader: len(claimed[reader.PROVIDER]))
    delivery = reader.read(claimed[reader.PROVIDER], skipped, progress)
    if delivery.fixtures.is_empty():
        causes = problem_lines(delivery.imports)[:MOST_CAUSES] or ["There is no file of match events there."]
        raise TouchlineError("\n".join([f"No match could be imported from {', '.join(map(str, paths))}.", *causes]))
    return delivery


def _recognise(name: str, head: bytes) -> tuple[str, str]:
    if not head.strip():
        raise TouchlineError("it is empty")
    for reader in READERS:
        if kind := reader.file_kind(name, head):
            return reader.PROVIDER, kind
    raise TouchlineError("it is not a Wyscout v2 file of events, matches, players or teams")
