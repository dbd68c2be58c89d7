"""Downloading the public Wyscout data. Nothing here runs unless the user asks for it."""

import os
import zipfile
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import polars as pl
lazy import pooch

from analytics.errors import TouchlineError, advice
from analytics.files.text import as_utf8
from analytics.progress import Progress
from analytics.readers.wyscout.fixtures import SEASONS
from analytics.readers.wyscout.reader import PROVIDER

ADDRESS = "https://ndownloader.figshare.com/files"
FILES = {"teams.json": 15073697, "players.json": 15073721, "matches.zip": 14464622, "events.zip": 14464685}
CREDIT = "Data: Pappalardo et al., Scientific Data 6, 236 (2019), tagged by Wyscout's analysts, CC BY 4.0."
TIMEOUT_SECONDS = 60
OK, HEAD_BYTES = 200, 1024


class _Meter:
    """Reports megabytes, through the part of tqdm's interface that pooch calls."""

    def __init__(self, name: str, progress: Progress) -> None:
        self.name, self.progress, self.total, self.done = name, progress, 0, 0

    def update(self, size: int) -> None:
        self.done += size
        whole = f" of {self.total / 1e6:.0f}" if self.total else ""
        self.progress(f"Downloading {self.name}: {min(self.done, self.total or self.done) / 1e6:.0f}{whole} MB")

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        pass


def covers(provider: str, fixtures: pl.DataFrame) -> bool:
    """Whether any of the matches is from a season of the public data, and so must carry its credit."""
    return provider == PROVIDER and fixtures["season_id"].is_in(list(map(str, SEASONS))).any()


def download(folder: Path, progress: Progress) -> list[Path]:
    """Fetch the four files from `<address>/<id>`. They are checked by reading them: mirrors pack them differently."""
    address = os.environ.get("TOUCHLINE_OPEN_DATA_URL", ADDRESS).rstrip("/")
    pooch.get_logger().setLevel("WARNING")
    for name, number in FILES.items():
        statuses: list[int] = []
        fetch = pooch.HTTPDownloader(
            progressbar=_Meter(name, progress),
            chunk_size=2**20,
            timeout=TIMEOUT_SECONDS,
            hooks={"response": partial(_note_status, statuses)},
        )
        try:
            pooch.retrieve(f"{address}/{number}", known_hash=None, fname=name, path=folder, downloader=fetch)
            fault = _fault_in(folder / name)
        except OSError as error:  # The errors of requests are among these.
            fault = f"gave no whole answer ({type(error).__name__})"
        if statuses and statuses[-1] != OK:
            fault = f"answered {statuses[-1]} instead of sending it"
        if fault:
            raise _refusal(address, name, fault)
    return [folder / name for name in FILES]


def _note_status(statuses: list[int], response: Any, **_: Any) -> None:
    """pooch takes any status below 400 for the file, such as a 202 that says "come back later"."""
    if not response.is_redirect:
        statuses.append(response.status_code)


def _fault_in(file: Path) -> str | None:
    with file.open("rb") as stream:
        head = as_utf8(stream.read(HEAD_BYTES)).lstrip()
    if zipfile.is_zipfile(file) if file.suffix == ".zip" else head.startswith(b"["):
        return None
    return "sent a web page instead" if head.startswith(b"<") else "did not send the whole file"


def _refusal(address: str, name: str, fault: str) -> TouchlineError:
    then = advice(command="give their folder to `touchline import`", page="upload them on the Data page")
    lines = [
        f"Cannot download {name}: the server {urlsplit(address).netloc} {fault}. "
        f"Try again later, or save these four files with a browser and {then}:",
        *(f"{file}: {address}/{number}" for file, number in FILES.items()),
    ]
    return TouchlineError("\n".join(lines))
