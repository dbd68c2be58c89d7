"""Starting the dashboard's server, and telling whether others can reach it."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from analytics.store.workspace import CHECKOUT

APP = (CHECKOUT or Path(__file__).resolve().parents[1] / "touchline_dashboard") / "app.py"
TEMPLATE = APP.parent / "data" / "events-template.csv"
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def serve(port: int | None, host: str) -> None:
    """Become the Streamlit server. It finds the theme in the `.streamlit` folder beside the app."""
    options = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP), *options]
    if os.name == "nt":  # There `exec` would hand the prompt back while the server runs.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def is_private(address: str | None, headers: Mapping[str, str]) -> bool:
    """Whether the server listens on localhost alone, and the browser came there directly.

    A proxy in front of localhost lets others in, and so does a web page whose own name is made to point there.
    """
    with suppress(ValueError):
        hosts = (address or "", urlsplit(f"//{headers.get('Host', '')}").hostname or "")
        local = all(host.lower() == "localhost" or ip_address(host).is_loopback for host in hosts)
        return local and not any(header in headers for header in PROXY_HEADERS)
    return False
