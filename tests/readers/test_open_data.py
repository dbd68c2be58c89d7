import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from analytics import TouchlineError, dataset_names, open_dataset
from analytics.readers import open_data


def test_the_open_data_is_downloaded_with_progress_and_built(mirror, touchline):
    done = touchline("import", "--open-data")
    assert "Downloading events.zip" in done.stderr
    assert open_dataset("open").table("matches").height == 2


def test_a_missing_file_is_named(mirror, touchline):
    (mirror / "players.json").unlink()
    done = touchline("import", "--open-data")
    assert done.returncode == 1
    assert "players.json" in done.stderr and "404" in done.stderr
    assert dataset_names() == []


@pytest.mark.parametrize("name", ["events.zip", "players.json"])
def test_a_download_is_checked_by_its_content(mirror, touchline, name):
    (mirror / name).write_text("<html>Sign in to this network</html>")
    done = touchline("import", "--open-data")
    assert done.returncode == 1
    assert name in done.stderr
    assert dataset_names() == []


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [(202, b"", "answered 202"), (200, b"<!DOCTYPE html>", "sent a web page"), (200, b"", "did not send the whole")],
)
def test_a_server_that_sends_no_file_is_named_with_all_four_addresses(tmp_path, monkeypatch, status, body, cause):
    class Evasive(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Evasive) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("TOUCHLINE_OPEN_DATA_URL", f"http://{host}/files")
        with pytest.raises(TouchlineError, match=f"the server {host} {cause}") as refusal:
            open_data.download(tmp_path, lambda _: None)
        server.shutdown()
    assert all(f"{name}: http://{host}/files/{n}" in str(refusal.value) for name, n in open_data.FILES.items())
