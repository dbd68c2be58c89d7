"""The commands that pages run beside the server."""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from analytics.errors import IN_DASHBOARD
from analytics.files.uploads import Upload, save_uploads
from analytics.terminal import Outcome, Stage
lazy from analytics.build.steps import STEPS
lazy from analytics.evaluation.studies import STUDIES

_EVENT = msgspec.json.Decoder(Stage | Outcome)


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
        studies = [study.title for study in STUDIES.values()]
        stages = studies if self.command == "evaluate" else [step.title for step in STEPS]
        begun = [number for number, title in enumerate(stages, 1) if title in self.stages]
        return (1 + max(begun, default=0)) / (len(stages) + 2)

    @property
    def failure(self) -> str | None:
        """Why it failed, once it has."""
        return "\n".join(self.outcome.lines) if not self.running and self.outcome.failed else None
