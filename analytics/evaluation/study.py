"""What a study gives back."""

from typing import Any

Rows = list[dict[str, Any]]
Findings = dict[str, Rows]  # Small named tables, which print, draw and turn into JSON alike.


class Lacking(Exception):
    """The dataset lacks what a study needs. The message says what to import or link."""
