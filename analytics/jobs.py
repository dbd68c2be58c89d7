"""The commands that pages run beside the server, and the uploads that they take."""

import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory, TemporaryFile

from analytics.errors import TouchlineError
from analytics.evaluation.studies import STUDIES
from analytics.pipeline import STEPS

Upload = tuple[str, bytes]  # The name that the browser gave, and the content.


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


class Job:
    """A `touchline` command in a process of its own, so that a build can neither stall nor crash the server.

    Uploads go to a folder that becomes the last argument, and is deleted when the command ends.
    """

    def __init__(self, *arguments: str, uploads: Sequence[Upload] = ()) -> None:
        self.command = arguments[0]
        self.lines: list[str] = []  # Its progress, and at the end its error.
        self.output = ""
        self._code: int | None = None
        self._folder = TemporaryDirectory(prefix="touchline-") if uploads else None
        if self._folder:
            save_uploads(uploads, Path(self._folder.name))
        self._thread = threading.Thread(target=self._run, args=arguments, daemon=True)
        self._thread.start()

    def _run(self, *arguments: str) -> None:
        with self._folder or nullcontext() as folder, TemporaryFile("w+", encoding="utf-8") as output:
            command = [sys.executable, "-P", "-X", "utf8", "-m", "analytics", *arguments, *filter(None, [folder])]
            with subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE, encoding="utf-8"
            ) as process:
                for line in process.stderr or ():
                    self.lines.append((line.replace(folder, "the upload") if folder else line).rstrip())
            output.seek(0)
            self.output, self._code = output.read().strip(), process.returncode

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def share_done(self) -> float:
        """A rough measure for a progress bar: how many of the build's steps, or of the studies, have begun."""
        studies = [title for title, _ in STUDIES.values()]
        stages = studies if self.command == "evaluate" else [step.title for step in STEPS]
        begun = [number for number, title in enumerate(stages, 1) if title in self.lines]
        return (1 + max(begun, default=0)) / (len(stages) + 2)

    @property
    def failure(self) -> str | None:
        """Why it failed, once it has."""
        if self.running or self._code == 0:
            return None
        _, stated, cause = "\n".join(["", *self.lines]).partition("\nError: ")
        return cause if stated else f"It stopped before its end (code {self._code}). {''.join(self.lines[-1:])}"
