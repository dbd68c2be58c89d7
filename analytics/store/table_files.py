"""A table's files are named after their content. So equal tables are one file, and damage shows."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path

DIGITS = 20
PARQUET_END = b"PAR1"


def file_name(table: str, content: bytes | memoryview) -> str:
    return f"{table}-{hashlib.sha256(content).hexdigest()[:DIGITS]}.parquet"


def is_whole(path: Path, trusted_until: float) -> bool:
    """A file that has not been written to since `trusted_until` needs only to end as Parquet does."""
    try:
        status = path.stat()
        return _is_whole(path, status.st_mtime, status.st_size, status.st_mtime <= trusted_until)
    except FileNotFoundError:
        return False


@lru_cache(maxsize=4096)
def _is_whole(path: Path, _modified: float, size: int, trusted: bool) -> bool:
    if not trusted:
        return has_its_content(path)
    with path.open("rb") as file:
        file.seek(-min(size, len(PARQUET_END)), os.SEEK_END)
        return file.read() == PARQUET_END


def has_its_content(path: Path) -> bool:
    """Reads the whole file, and so also finds what a failing disk has changed."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.stem.endswith(hashlib.file_digest(file, "sha256").hexdigest()[:DIGITS])
