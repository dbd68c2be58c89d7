import pytest

from analytics.launch import is_private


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
        ("localhost", {}, False),
    ],
)
def test_only_a_direct_visit_to_a_server_on_localhost_is_private(address, headers, private):
    assert is_private(address, headers) is private
