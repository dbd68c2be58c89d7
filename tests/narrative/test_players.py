import polars as pl
import pytest

from analytics.narrative.players import strengths, value_added

ANA = {"player": "Ana", "position": "LB", "peers": 40, "minutes": 900, "regular": True}


def said(player=ANA, **percentiles):
    return strengths(player, pl.DataFrame({"skill": list(percentiles), "trait_percentile": list(percentiles.values())}))


def test_the_sentence_names_the_best_and_the_worst_and_nothing_middling():
    assert said(crossing=81, tackling=97, heading=79, scoring=21, dribbling=3, passing=None) == (
        "Among 40 left-backs, Ana stands out for tackling (97th percentile) and crossing (81st), "
        "and is weakest at dribbling (3rd)."
    )
    assert said(crossing=50).endswith("Ana is not in the top fifth for anything here, and has no clear weakness here.")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"regular": False, "minutes": 80}, "played 80 minutes, too few"),
        ({"peers": 4}, "Too few regulars"),
        ({"minutes": None}, "minutes are unknown"),
    ],
)
def test_too_little_gives_no_finding(change, words):
    assert words in said(ANA | change, crossing=99) and "crossing" not in said(ANA | change, crossing=99)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (0.05, "clearly above the position's average, and passing accounts"),
        (-0.05, "clearly below the position's average, and defending accounts"),
        (0.01, "not clearly different from the position's average."),
    ],
)
def test_value_added_is_called_only_when_its_range_is_clear_of_zero(value, words):
    values = pl.DataFrame(
        {
            "metric": ["value_added_passing", "value_added_defending", "value_added"],
            "category": ["Passing", "Defending", "In all"],
            "value": [0.06, -0.08, value],
        }
    )
    assert words in value_added(values.with_columns(low=pl.col("value") - 0.02, high=pl.col("value") + 0.02))
