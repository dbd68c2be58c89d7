"""Where datasets live."""

import os
import re
from pathlib import Path

lazy from platformdirs import user_data_path

from analytics.errors import TouchlineError

MANIFEST, SPARE_MANIFEST = "manifest.json", "manifest.spare.json"
TABLES = "tables"
USER = "user"  # The folder of what users write themselves, which no build rewrites.
DEMO, OPEN_DATA = "demo", "open"  # The names that these two datasets get unless the user gives another.
LONGEST_NAME = 64
_ROOT = Path(__file__).resolve().parents[2]
CHECKOUT = _ROOT if (_ROOT / "app.py").is_file() and (_ROOT / "pyproject.toml").is_file() else None


def workspace() -> Path:
    if home := os.environ.get("TOUCHLINE_HOME"):
        return Path(home).expanduser()
    if CHECKOUT:
        return CHECKOUT / "data" / "workspace"
    return user_data_path("touchline", appauthor=False)


def dataset_folder(name: str) -> Path:
    if not re.fullmatch(r"\w([\w .-]*\w)?", name) or len(name) > LONGEST_NAME:
        raise TouchlineError(
            f"{name!r} cannot name a dataset: use up to {LONGEST_NAME} letters, digits, spaces, dots, dashes and "
            "underscores, starting and ending with a letter or digit."
        )
    return workspace() / name


def lock_file(name: str) -> Path:
    """Beside the dataset's folder, so that a command can still wait on it while that folder is being deleted."""
    return dataset_folder(name).with_name(f".{name}.lock")


def dataset_names() -> list[str]:
    return sorted(path.parent.name for path in workspace().glob(f"*/{MANIFEST}"))
