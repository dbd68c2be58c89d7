"""Starting the dashboard's server, telling whether others can reach it, and the key that they need."""

import os
import secrets
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from analytics.store.workspace import CHECKOUT, workspace

APP = (CHECKOUT or Path(__file__).resolve().parents[2] / "touchline_dashboard") / "app.py"
TEMPLATE = APP.parent / "data" / "events-template.csv"
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")  # How their names begin.
KEY_FILE = ".access-key"  # In the workspace. No dataset can have this name.
NO_KEY = "off"


def serve(port: int | None, host: str) -> None:
    """Become the Streamlit server. It finds the theme in the `.streamlit` folder beside the app."""
    options = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP), *options]
    if os.name == "nt":  # There `exec` would hand the prompt back while the server runs.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def is_private(address: str | None, headers: Mapping[str, str], client: str = "localhost") -> bool:
    """Whether the server listens on localhost alone, and the browser at `client` came there directly.

    A proxy in front of localhost lets others in, and so does a web page whose own name is made to point there.
    """
    with suppress(ValueError):
        hosts = (address or "", client, urlsplit(f"//{headers.get('Host', '')}").hostname or "")
        local = all(host.lower() == "localhost" or ip_address(host).is_loopback for host in hosts)
        return local and not any(header.lower().startswith(PROXY_HEADERS) for header in headers)
    return False


def access_key() -> str | None:
    """TOUCHLINE_TOKEN, or else the workspace's own key, which is made at first use. None if it is switched off."""
    if given := os.environ.get("TOUCHLINE_TOKEN", "").strip():
        return None if given.lower() == NO_KEY else given
    file = workspace() / KEY_FILE
    with suppress(OSError):
        if stored := file.read_text().strip():
            return stored
    key = secrets.token_hex(16)
    with suppress(OSError):  # Where it cannot be stored, it lasts until the server stops.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(key + "\n")
    return key
