"""Downloading the public Wyscout data. Nothing here runs unless the user asks for it."""

import os
from pathlib import Path

import polars as pl

from analytics.errors import TouchlineError
from analytics.progress import Progress
from analytics.readers.wyscout.reader import PROVIDER
from analytics.readers.wyscout.sheets import SEASONS

ADDRESS = "https://ndownloader.figshare.com/files"
FILES = {"teams.json": 15073697, "players.json": 15073721, "matches.zip": 14464622, "events.zip": 14464685}
CREDIT = "Data: Pappalardo et al., Scientific Data 6, 236 (2019), tagged by Wyscout's analysts, CC BY 4.0."
TIMEOUT_SECONDS = 60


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
    import pooch

    address = os.environ.get("TOUCHLINE_OPEN_DATA_URL", ADDRESS).rstrip("/")
    pooch.get_logger().setLevel("WARNING")
    for name, number in FILES.items():
        fetch = pooch.HTTPDownloader(progressbar=_Meter(name, progress), chunk_size=2**20, timeout=TIMEOUT_SECONDS)
        try:
            pooch.retrieve(f"{address}/{number}", known_hash=None, fname=name, path=folder, downloader=fetch)
        except OSError as error:  # The errors of requests are among these.
            status = getattr(getattr(error, "response", None), "status_code", None)
            cause = f"the server answered {status}" if status else f"no answer ({type(error).__name__})"
            raise TouchlineError(
                f"Cannot download {name} from {address}/{number}: {cause}. "
                "Check the connection, or fetch the files yourself and give their folder to `touchline import`."
            ) from error
    return [folder / name for name in FILES]
