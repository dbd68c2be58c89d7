"""Names as people type them, where the data has them otherwise. `test_player.py` has accents and case."""

import polars as pl
import pytest

from analytics.queries.search import _spellings, suggestions

TEAMS = (
    *("Manchester City", "Manchester United", "Sheffield Wednesday", "Bayern München", "Bayer Leverkusen", "Sevilla"),
    *("Queens Park Rangers", "PSG", "Barcelona", "Internazionale", "Athletic Club", "Borussia Dortmund"),
)
MATCHES = ("Manchester United 2–1 Sevilla", "Manchester United 1–0 Sevilla")


@pytest.fixture(scope="module")
def entries():
    named = pl.DataFrame({"kind": ["team"] * len(TEAMS) + ["match"] * len(MATCHES), "label": [*TEAMS, *MATCHES]})
    return named.with_columns(name=_spellings("label"), text=_spellings("label"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bayern munich", "Bayern München"),
        ("man utd", "Manchester United"),
        ("Man. Utd FC", "Manchester United"),
        ("sheff weds", "Sheffield Wednesday"),
        ("seville", "Sevilla"),
        ("qpr", "Queens Park Rangers"),
        ("paris saint-germain", "PSG"),
        ("fc barcelona", "Barcelona"),
        ("barca", "Barcelona"),
        ("inter milan", "Internazionale"),
        ("athletic bilbao", "Athletic Club"),
        ("borusia dortmund", "Borussia Dortmund"),
        ("man utd 1-0 seville", "Manchester United 1–0 Sevilla"),
    ],
)
def test_another_name_finds_the_nearest_and_says_that_it_is_not_exact(entries, typed, meant):
    assert suggestions(entries, typed).select("label", "exact").row(0) == (meant, False)


@pytest.mark.parametrize("typed", ["", "(*[\\", "zz qq", "liverpool", "man utd 5-5 sevilla"])
def test_what_is_like_nothing_finds_nothing(entries, typed):
    assert suggestions(entries, typed).is_empty()


def test_an_exact_name_brings_no_lookalikes(entries):
    assert suggestions(entries, "bayern").select("label", "exact").rows() == [("Bayern München", True)]
