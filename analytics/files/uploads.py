"""Files that a browser has sent."""

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from analytics.errors import TouchlineError

type Upload = tuple[str, bytes]  # The name that the browser gave, and the content.


def save_uploads(uploads: Iterable[Upload], folder: Path) -> None:
    """Only a name's last part is used. StatsBomb's events and line-ups share their names, so repeats get subfolders."""
    for number, (given, content) in enumerate(uploads, 1):
        name = PureWindowsPath(given).name.replace(":", "_").replace("\0", "").lstrip(".") or "unnamed"
        try:
            path = folder / f"file {number}" / name if (folder / name).exists() else folder / name
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            raise TouchlineError(f"{name} cannot be saved on the server: {error.strerror}.") from error
