import os
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from analytics import dataset_names, open_dataset
from analytics.build.importing import import_intake
from analytics.demo.league import simulate_league
from analytics.readers.open_data import FILES
from tests.wyscout_files import write_matches

NOWHERE = "http://127.0.0.1:9"  # No test may reach the real download.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty workspace."""
    monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path / "workspace"))
    monkeypatch.setenv("TOUCHLINE_OPEN_DATA_URL", NOWHERE)
    return tmp_path / "workspace"


@pytest.fixture(scope="session")
def league():
    """The simulated league, and its planted truths."""
    return simulate_league()


@pytest.fixture(scope="session")
def demo(request, tmp_path_factory):
    """The simulated league as a built dataset. Tests only read it.

    To save building it, set TOUCHLINE_TEST_DEMO to a workspace that has it.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", os.environ.get("TOUCHLINE_TEST_DEMO") or str(tmp_path_factory.mktemp("demo")))
        if "demo" not in dataset_names():
            import_intake(request.getfixturevalue("league")[0], "demo", lambda _: None)
        return open_dataset("demo")


@pytest.fixture(scope="session")
def real_data():
    if "TOUCHLINE_DATA" not in os.environ:
        pytest.skip("Set TOUCHLINE_DATA to a folder with wyscout/ in it to test on the real data.")
    return Path(os.environ["TOUCHLINE_DATA"])


@pytest.fixture
def touchline():
    """Runs the command as a user would."""

    def run(*arguments):
        command = [sys.executable, "-m", "analytics", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


class Mirror(SimpleHTTPRequestHandler):
    """Redirects each address to its file, as the real host does."""

    def do_GET(self):
        names = {f"/files/{number}": name for name, number in FILES.items()}
        if self.path not in names:
            return super().do_GET()
        self.send_response(302)
        self.send_header("Location", f"/{names[self.path]}")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A local stand-in for the open data, and the folder that it serves."""
    folder = write_matches(tmp_path / "mirror", 1, 2)
    for name in ("events", "matches"):
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            archive.write(folder / f"{name}.json", f"{name}_Somewhere.json")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("TOUCHLINE_OPEN_DATA_URL", f"http://127.0.0.1:{server.server_port}/files")
        yield folder
        server.shutdown()
