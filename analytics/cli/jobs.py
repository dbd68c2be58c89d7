"""The commands that pages run beside the server, and the uploads that they take."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import msgspec

from analytics.build.steps import STEPS
from analytics.errors import IN_DASHBOARD, TouchlineError
from analytics.evaluation.studies import STUDIES
from analytics.terminal import Outcome, Stage

Upload = tuple[str, bytes]  # The name that the browser gave, and the content.
_EVENT = msgspec.json.Decoder(Stage | Outcome)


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
        self.arguments = arguments
        self.uploads = uploads  # Kept to the end only if the user may want to force them in.
        self.stages: list[str] = []
        self.outcome = Outcome([])
        self._folder = TemporaryDirectory(prefix="touchline-") if uploads else None
        if self._folder:
            save_uploads(uploads, Path(self._folder.name))
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        with self._folder or nullcontext() as folder:
            command = [sys.executable, "-P", "-X", "utf8", "-m", "analytics", *self.arguments, *filter(None, [folder])]
            environment = os.environ | {IN_DASHBOARD: "1"}
            with subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment
            ) as process:
                for line in process.stdout or ():
                    with suppress(msgspec.DecodeError):  # A library may print remarks of its own.
                        self._take(_EVENT.decode(line), folder)
        if process.returncode and not self.outcome.failed:
            stopped = f"It stopped before its end (code {process.returncode}). The server's log has the details."
            self.outcome = Outcome([stopped], failed=True)
        if not self.outcome.can_force:
            self.uploads = ()

    def _take(self, event: Stage | Outcome, folder: str | None) -> None:
        if isinstance(event, Stage):
            self.stages.append(event.title)
            return
        event.lines = [line.replace(folder, "the upload") for line in event.lines] if folder else event.lines
        self.outcome = event

    @property
    def command(self) -> str:
        return self.arguments[0]

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def share_done(self) -> float:
        """A rough measure for a progress bar: how many of the build's steps, or of the studies, have begun."""
        studies = [title for title, _ in STUDIES.values()]
        stages = studies if self.command == "evaluate" else [step.title for step in STEPS]
        begun = [number for number, title in enumerate(stages, 1) if title in self.stages]
        return (1 + max(begun, default=0)) / (len(stages) + 2)

    @property
    def failure(self) -> str | None:
        """Why it failed, once it has."""
        return "\n".join(self.outcome.lines) if not self.running and self.outcome.failed else None
