import pytest

from analytics.cli.server import KEY_FILE, access_key, is_private


@pytest.mark.parametrize(
    ("address", "headers", "private"),
    [
        ("localhost", {"Host": "localhost:8501"}, True),
        ("127.0.0.1", {"Host": "127.0.0.1:8501"}, True),
        ("::1", {"Host": "[::1]:8501"}, True),
        (None, {"Host": "localhost:8501"}, False),  # Streamlit then listens everywhere.
        ("0.0.0.0", {"Host": "localhost:8501"}, False),
        ("localhost", {"Host": "analysis.example"}, False),
        ("localhost", {"Host": "localhost.example"}, False),
        ("localhost", {"Host": "localhost:8501", "X-Forwarded-For": "192.0.2.1"}, False),
        ("localhost", {"Host": "localhost:8501", "x-forwarded-proto": "https"}, False),
        ("localhost", {}, False),
    ],
)
def test_only_a_direct_visit_to_a_server_on_localhost_is_private(address, headers, private):
    assert is_private(address, headers) is private


def test_a_visit_from_another_computer_is_not_private_whatever_it_asks_for():
    assert not is_private("localhost", {"Host": "localhost:8501"}, client="192.0.2.1")


def test_the_key_is_made_once_and_kept_from_other_users(home, monkeypatch):
    monkeypatch.setenv(
        "TOUCHLINE_TOKEN", ""
    )  # As an unset variable in a script leaves it. That must not open the door.
    key = access_key()
    assert len(key) == 32 and access_key() == key
    assert (home / KEY_FILE).stat().st_mode & 0o077 == 0
    monkeypatch.setenv("TOUCHLINE_TOKEN", "our own")
    assert access_key() == "our own"
    monkeypatch.setenv("TOUCHLINE_TOKEN", "off")
    assert access_key() is None
