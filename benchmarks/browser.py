"""A server, a browser on it, and how long a page takes to be drawn."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import Failed

PRIVATE = ("--server.address=localhost", "--browser.gatherUsageStats=false")
LONGEST_START = 120  # Seconds.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

# A view is drawn at the last change to the document or to a table, once the script has ended and all is still.
# The unseen text for screen readers follows on a timer, and is not counted.
_WATCH = """
window.timing = {clicked: 0, changed: 0};
addEventListener("pointerdown", () => { timing.clicked = timing.changed = performance.now() }, true);
const watch = root => new MutationObserver(changes => {
    const unseen = "canvas, [data-live-announcer]";
    if (changes.some(({target}) => !(target.closest ? target : target.parentElement)?.closest(unseen)))
        timing.changed = performance.now();
}).observe(root, {subtree: true, childList: true, characterData: true});
watch(document);
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    watch(root);
    return root;
};
"""
_DRAWN = """document.querySelector("h1") && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSkeleton]") && performance.now() - timing.changed > 700"""


@dataclass(frozen=True)
class Server:
    address: str
    pid: int
    started_in: float  # Seconds.

    @property
    def memory(self) -> float:
        """GB."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) * 1024 / 1e9


def streamlit_run(script: Path) -> list[object]:
    return [sys.executable, "-P", "-m", "streamlit", "run", script, *PRIVATE, "--server.port"]


@contextmanager
def serving(
    command: Sequence[object], workspace: Path, cwd: Path | None = None, port: int = 0, **more: str
) -> Iterator[Server]:
    """`command` ends with the option that takes the port (0: any free one). `more` is added to its environment."""
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    settings = os.environ | {"TOUCHLINE_HOME": str(workspace), "STREAMLIT_SERVER_HEADLESS": "1"} | more
    start, words = time.perf_counter(), [str(word) for word in (*command, port)]
    with subprocess.Popen(words, env=settings, cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and time.perf_counter() - start < LONGEST_START:
                with suppress(OSError), urllib.request.urlopen(f"http://localhost:{port}/_stcore/health"):
                    break
                time.sleep(0.02)
            yield Server(f"http://localhost:{port}", process.pid, time.perf_counter() - start)
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=QUIET)


def new_tab(browser: Browser) -> Page:
    tab = browser.new_page(viewport={"width": 1440, "height": 1000})
    tab.set_default_timeout(180_000)
    tab.add_init_script(_WATCH)
    return tab


def drawn(tab: Page) -> float:
    """Seconds from the last click, or else from asking for the address, until the view was drawn."""
    tab.wait_for_function(_DRAWN, polling=100)
    if tab.locator("[data-testid=stException], [data-testid=stAlertContentError]").count():
        raise Failed(f"{tab.url} shows an error.")
    return tab.evaluate("timing.changed - timing.clicked") / 1000
