"""A player's role, from the words in the name that a provider gives the position."""

import re

# The first that fits is taken: a "Left Wing Back" is a defender, and an "Attacking Midfielder" a midfielder.
ROLE_WORDS = {
    "Goalkeeper": "goalkeeper",
    "Back|Defender": "defender",
    "Midfield": "midfielder",
    "Wing|Forward|Striker|Attacker": "forward",
}


def role_of(position: str | None) -> str | None:
    return next((role for words, role in ROLE_WORDS.items() if re.search(words, position or "")), None)
