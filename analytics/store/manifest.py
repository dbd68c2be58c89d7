"""The file that says which tables make up a dataset's current build. Replacing it is the atomic switch."""

from pathlib import Path

import msgspec

from analytics.errors import TouchlineError
from analytics.store.workspace import MANIFEST

FORMAT_VERSION = 1
SIMULATED = "simulated"


class Manifest(msgspec.Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    provider: str
    credit: str = ""  # Shown wherever the data is.
    imported_at: str = ""
    built_at: str = ""
    matches: int = 0
    added: int = 0  # Matches valued with the stored models since the last full build.
    inputs: list[str] = []  # The files that the matches came from.
    tables: dict[str, list[str]] = {}  # Table → its files in order, each named after its content.
    steps: dict[str, str] = {}  # Step → the fingerprint of the code and tables that it last ran on.
    settings: dict[str, str] = {}
    libraries: dict[str, str] = {}

    @property
    def simulated(self) -> bool:
        return self.provider == SIMULATED

    @property
    def source(self) -> str:
        """The line that goes under a figure that may travel without its page."""
        return "Simulated data: no real matches, clubs or players." if self.simulated else self.credit


def added_note(added: int) -> str:
    if not added:
        return ""
    matches = f"{added:,} matches were" if added > 1 else "1 match was"
    return f"{matches} valued with the stored models. `touchline build --full` learns from every match again."


class _Version(msgspec.Struct):
    format_version: int


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    text = path.read_bytes()
    try:
        version = msgspec.json.decode(text, type=_Version).format_version
        if version > FORMAT_VERSION:
            raise TouchlineError(
                f"Dataset {folder.name!r} has format version {version}, and this Touchline reads up to "
                f"{FORMAT_VERSION}. Upgrade Touchline to open it."
            )
        return msgspec.json.decode(text, type=Manifest)
    except msgspec.DecodeError as error:
        raise TouchlineError(f"{path} is damaged: {error}") from error
