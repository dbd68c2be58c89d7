"""The file that says which tables make up a dataset's current build. Replacing it is the atomic switch."""

from contextlib import suppress
from pathlib import Path

import msgspec

from analytics.errors import TouchlineError, advice
from analytics.store.workspace import MANIFEST, SPARE_MANIFEST
from analytics.wording import counted

FORMAT_VERSION = 2
SIMULATED = "simulated"


class Change(msgspec.Struct):
    """An import, link or removal, with what it takes to undo it."""

    what: str  # Such as "the import of 3 matches".
    at: str
    before: Manifest | None  # None if the change made the dataset. Its own `changes` are left empty.


class Manifest(msgspec.Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    provider: str
    credit: str = ""  # Shown wherever the data is.
    imported_at: str = ""
    built_at: str = ""
    matches: int = 0
    added: int = 0  # Matches valued with the stored models since the last full build.
    inputs: list[str] = []  # The files that the matches came from.
    last_imported: list[str] = []  # The matches that the latest import added or changed.
    tables: dict[str, list[str]] = {}  # Table → its files in order, each named after its content.
    code: str = ""  # The fingerprint of the Touchline that last brought it up to date.
    steps: dict[str, str] = {}  # Step → the fingerprints of the code and of the tables that it last ran on.
    settings: dict[str, str] = {}
    libraries: dict[str, str] = {}
    changes: list[Change] = []  # The latest is last.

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
    full_build = advice(command="`touchline build --full`", page="“Build in full” on the Data page")
    matches = counted(added, "match was", "matches were")
    return f"{matches} valued with the stored models. {full_build} learns from every match again."


class _Version(msgspec.Struct):
    format_version: int


def read_manifest(folder: Path) -> Manifest:
    """A spare copy stands in for a manifest that is damaged."""
    for file in (MANIFEST, SPARE_MANIFEST):
        with suppress(msgspec.DecodeError, UnicodeDecodeError, FileNotFoundError):
            return _decoded(folder / file)
    raise TouchlineError(
        f"The {MANIFEST} of dataset {folder.name!r} is damaged. Put it back from a backup, or delete that one file "
        "and import the matches again: shortlists and corrected links stay."
    )


def _decoded(path: Path) -> Manifest:
    text = path.read_bytes()
    version = msgspec.json.decode(text, type=_Version).format_version
    if version > FORMAT_VERSION:
        raise TouchlineError(
            f"Dataset {path.parent.name!r} has format version {version}, and this Touchline reads up to "
            f"{FORMAT_VERSION}. Upgrade Touchline to open it."
        )
    return msgspec.json.decode(text, type=Manifest)
