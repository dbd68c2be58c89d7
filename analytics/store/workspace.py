"""Where datasets live."""

import os
import re
from pathlib import Path

from analytics.errors import TouchlineError

LOCK = "lock"
MANIFEST = "manifest.json"
DEMO, OPEN_DATA = "demo", "open"  # The names that these two datasets get unless the user gives another.
LONGEST_NAME = 64
_ROOT = Path(__file__).resolve().parents[2]
CHECKOUT = _ROOT if (_ROOT / "app.py").is_file() and (_ROOT / "pyproject.toml").is_file() else None


def workspace() -> Path:
    if home := os.environ.get("TOUCHLINE_HOME"):
        return Path(home).expanduser()
    if CHECKOUT:
        return CHECKOUT / "data" / "workspace"
    from platformdirs import user_data_path

    return user_data_path("touchline", appauthor=False)


def dataset_folder(name: str) -> Path:
    if not re.fullmatch(r"\w([\w .-]*\w)?", name) or len(name) > LONGEST_NAME:
        raise TouchlineError(
            f"{name!r} cannot name a dataset: use up to {LONGEST_NAME} letters, digits, spaces, dots, dashes and "
            "underscores, starting and ending with a letter or digit."
        )
    return workspace() / name


def dataset_names() -> list[str]:
    return sorted(path.parent.name for path in workspace().glob(f"*/{MANIFEST}"))
