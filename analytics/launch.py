"""Starting the dashboard's server, and the commands that its pages run beside it."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from analytics.pipeline import STEPS
from analytics.store.workspace import CHECKOUT

APP = (CHECKOUT or Path(__file__).resolve().parents[1] / "touchline_dashboard") / "app.py"


def serve(port: int | None, host: str) -> None:
    """Become the Streamlit server. It finds the theme in the `.streamlit` folder beside the app."""
    options = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP), *options]
    if os.name == "nt":  # There `exec` would hand the prompt back while the server runs.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


class Job:
    """A `touchline` command in a process of its own, so that a build can neither stall nor crash the server."""

    def __init__(self, *arguments: str) -> None:
        self.lines: list[str] = []
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "analytics", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stdout is not None
        with self._process:
            for line in self._process.stdout:
                self.lines.append(line.rstrip())

    @property
    def running(self) -> bool:
        return self._reader.is_alive()

    @property
    def share_done(self) -> float:
        """A rough measure for a progress bar: how many of the build's steps have begun."""
        begun = [number for number, step in enumerate(STEPS, 1) if step.title in self.lines]
        return (1 + max(begun, default=0)) / (len(STEPS) + 2)

    @property
    def failure(self) -> str | None:
        """Why it failed, once it has."""
        if self.running or self._process.returncode == 0:
            return None
        _, stated, cause = "\n".join(["", *self.lines]).partition("\nError: ")
        return cause if stated else f"It stopped with code {self._process.returncode}. {''.join(self.lines[-1:])}"
