import ast
import re
from pathlib import Path

import polars as pl
import pytest

from analytics.wording import counted, counted_column, listed

GENDERED = re.compile(r"\b(?:[Hh](?:e|is|im|imself|er|ers|erself)|[Ss]he)\b")


@pytest.mark.parametrize(
    ("number", "noun", "said"),
    [
        (1, "goal", "1 goal"),
        (0, "goal", "0 goals"),
        (1941, "match", "1,941 matches"),
        (2, "key pass", "2 key passes"),
        (3, "penalty", "3 penalties"),
        (2, "day", "2 days"),
        (1.2, "minute", "1 minute"),
    ],
)
def test_a_noun_agrees_with_its_number(number, noun, said):
    assert counted(number, noun) == said


def test_a_phrase_can_bring_its_own_plural():
    assert [counted(n, "match was", "matches were") for n in (1, 2)] == ["1 match was", "2 matches were"]


def test_a_column_is_counted_alike():
    said = pl.DataFrame({"n": [0, 1, 2]}).select(counted_column(pl.col("n"), "pass")).to_series()
    assert said.to_list() == ["0 passes", "1 pass", "2 passes"]


def test_names_are_listed_with_a_last_and():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def written_for_users(path):
    """The lines of a guide, or the strings of a module that are not its docstrings."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        return text.splitlines()
    nodes = list(ast.walk(ast.parse(text)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = [node for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return [node.value for node in strings if node not in docstrings]


def test_no_player_or_user_is_given_a_gender():
    root = Path(__file__).parents[1]
    patterns = ("analytics/**/*.py", "pages/**/*.py", "pages/**/*.html", "docs/*.md", "README.md", "data/README.md")
    texts = [(path, text) for pattern in patterns for path in root.glob(pattern) for text in written_for_users(path)]
    assert any("What happened, and who made it happen?" in text for path, text in texts if path.name == "match.py")
    assert [f"{path.relative_to(root)}: {text}" for path, text in texts if GENDERED.search(text)] == []
