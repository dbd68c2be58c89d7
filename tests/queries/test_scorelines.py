import random

import polars as pl
import pytest

from analytics.football.schema import SHOOT_OUT
from analytics.narrative.verdicts import result_against_chances
from analytics.queries.scorelines import with_scorelines


def match(goals=(1, 1), extra_time=True, home="", away="", wins=(0.6, 0.15)):
    """`home` and `away` are each side's kicks in the shoot-out: `o` scored, `x` missed."""
    pairs = {"team_id": "HV", "team": ("Home", "Visitors"), "goals": goals, "win": wins}
    row = {f"{side}_{name}": pair[n] for name, pair in pairs.items() for n, side in enumerate(("home", "away"))}
    events = [("m", "H", 3 if extra_time else 2, "pass", False)]
    events += [
        ("m", team, SHOOT_OUT, "shot", kick == "o")
        for team, kicks in zip("HV", (home, away), strict=True)
        for kick in kicks
    ]
    events = pl.DataFrame(events, ["match_id", "team_id", "period", "type", "goal"], orient="row")
    return with_scorelines(pl.DataFrame([row | {"match_id": "m"}]), events).row(0, named=True)


@pytest.mark.parametrize(
    ("played", "title", "away_score", "verdict"),
    [
        ({"extra_time": False}, "Home 1–1 Visitors", "1–1", "and were unlucky to draw."),
        ({"goals": (2, 1)}, "Home 2–1 Visitors (after extra time)", "1–2 (aet)", "deserved to win after extra time."),
        (
            {"home": "xooxo", "away": "xooxx"},
            "Home 1–1 Visitors (after extra time, 3–2 on penalties)",
            "1–1 (aet, 2–3 pens)",
            "Home made the better chances, and won on penalties.",
        ),
        (
            {"extra_time": False, "home": "xxx", "away": "ooo"},
            "Home 1–1 Visitors (0–3 on penalties)",
            "1–1 (3–0 pens)",
            "Home made the better chances, but lost on penalties.",
        ),
        (
            {"home": "oooooo", "away": "ooooox", "wins": (0.35, 0.33)},
            "Home 1–1 Visitors (after extra time, 6–5 on penalties)",
            "1–1 (aet, 5–6 pens)",
            "The chances were even, and Home won on penalties.",
        ),
        (
            {"goals": (1, 0), "home": "xxx", "away": "ooo"},  # A second leg.
            "Home 1–0 Visitors (after extra time, 0–3 on penalties)",
            "0–1 (aet, 3–0 pens)",
            "deserved to win after extra time. The tie was level, and Visitors won on penalties.",
        ),
        (
            {"home": "oo", "away": "ox"},  # The record stops early.
            "Home 1–1 Visitors (after extra time, then penalties)",
            "1–1 (aet, then penalties)",
            "Home made the better chances, and it went to penalties.",
        ),
    ],
)
def test_the_whole_result_is_said(played, title, away_score, verdict):
    found = match(**played)
    assert (found["match"], found["away_score"]) == (title, away_score)
    assert result_against_chances(found).endswith(verdict)


def test_a_shoot_out_has_a_score_from_its_last_kick_and_not_before():
    chance = random.Random(4)
    for _ in range(15):
        kicks, over = ["", ""], False
        while not over:
            side = int(len(kicks[0]) > len(kicks[1]))
            kicks[side] += chance.choice("oox")
            goals, rounds = [each.count("o") for each in kicks], max(5, len(kicks[0]))
            over = any(goals[n] > goals[1 - n] + rounds - len(kicks[1 - n]) for n in (0, 1))
            found = match(home=kicks[0], away=kicks[1])
            assert [found["home_shoot_out_goals"], found["away_shoot_out_goals"]] == (goals if over else [None, None])
