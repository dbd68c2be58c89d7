"""The key. A forwarding header, or another host's name, on loopback stands in for a proxy."""

import shutil
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from analytics.cli.server import APP, KEY_FILE
from analytics.store import shortlists
from benchmarks.browser import streamlit_run
from tests.browser.conftest import serving

PROXIED = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture(scope="module")
def workspace(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("team workspace")
    shutil.copytree(demo.folder, folder / "demo", ignore=shutil.ignore_patterns("user"))
    return folder


@pytest.fixture(scope="module")
def server(workspace):
    with serving(workspace, streamlit_run(APP), TOUCHLINE_TOKEN="") as address:
        yield address


def status(address, method, path, headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        return response.status


@pytest.mark.parametrize("headers", [PROXIED, {"Host": "analysis.example"}, PROXIED | {"Cookie": "touchline=x"}])
def test_without_the_key_nothing_is_served_but_the_health_check(server, headers):
    doors = [
        ("GET", "/"),
        ("GET", "/rankings"),
        ("GET", "/media/file.csv"),
        ("GET", "/media/_stcore/health"),
        ("GET", "/api/files/ticket"),
        ("POST", "/api/notes"),
        ("PUT", "/_stcore/upload_file/session/file"),
    ]
    assert [status(server, *door, headers) for door in doors] == [401] * len(doors)
    assert status(server, "GET", "/_stcore/health", headers) == 200
    assert status(server, "GET", "/", {}) == 200


def test_without_the_key_the_socket_is_refused(server):
    socket = f"ws://{urlsplit(server).netloc}/_stcore/stream"
    with connect(socket, proxy=None):
        pass
    with pytest.raises(InvalidStatus, match="403"), connect(socket, proxy=None, additional_headers=PROXIED):
        pass


def test_a_browser_is_asked_once_and_never_sees_the_servers_folders(server, workspace, visitor):
    user = visitor(extra_http_headers=PROXIED)
    user.page.goto(f"{server}/rankings?part=finishing")
    for key in ("not it é", (workspace / KEY_FILE).read_text().strip()):
        user.page.get_by_label("Enter the key").fill(key)
        user.page.get_by_role("button", name="Open").click()
        if key.startswith("not"):
            user.sees("That is not the key.")
    assert user.settled().query == {"part": "finishing"}
    assert user.download("finishing.csv").path().stat().st_size > 100

    damaged = workspace / "demo" / shortlists.FILE
    damaged.parent.mkdir()
    damaged.write_text("{")
    message = user.open(f"{server}/shortlist").page.get_by_test_id("stAlert")
    expect(message).to_contain_text("shortlists.json is damaged")
    expect(message).not_to_contain_text("workspace")
    expect(visitor().open(f"{server}/shortlist").page.get_by_test_id("stAlert")).to_contain_text(str(workspace))


def test_a_team_with_its_own_login_switches_the_key_off(serve, workspace):
    assert status(serve(workspace, TOUCHLINE_TOKEN="off"), "GET", "/", PROXIED) == 200
