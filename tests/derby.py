"""Three matches built by hand into a real dataset, under names that software likes to misread.

In the derby, A beat B 2–1: a rebound, a penalty for B, an own goal by B, and a red card on each side.
"""

from datetime import date
from functools import cache

import polars as pl
import pytest

from analytics import open_dataset
from analytics.build.importing import import_intake
from analytics.football.schema import FIXTURES, IMPORTS, LINEUPS, PEOPLE, Intake, conform
from tests.incidents import event, events, pass_, shot

TEAMS = {"A": "=1+1 <b>Ünited</b>", "B": "$x$ *a* & Co", "C": "Спартак"}
PLAYERS = {
    **{"a1": "=1+1", "a2": "<b>Guðmundsson</b>", "a3": "$x$", "a4": "*a*", "a5": "J. Smith"},
    **{"b1": "손흥민", "b2": "香川 真司", "b3": "Παπαδόπουλος", "b4": "J. Smith", "b5": "İ. Gündoğan"},
    **{"c1": "Дзюба", "c2": "محمد صلاح"},
}


def by(player, **more):
    return {"player_id": player, "team": player[0].upper()} | more


def second_half(*rows):
    return [row | {"period": 2} for row in rows]


DERBY = [
    pass_((40, 34), (60, 50), **by("a1", seconds=590)),
    pass_((60, 50), (92, 40), **by("a2")),
    shot((92, 40), **by("a3", seconds=600, event_id="z-saved", provider_xg=0.25)),
    shot((101, 34), **by("a4", seconds=600, event_id="rebound", goal=True, provider_xg=0.5)),
    pass_((52, 34), (40, 34), **by("b1", seconds=660)),
    pass_((40, 34), (70, 10), **by("b2", success=False)),
    pass_((35, 58), (50, 50), **by("a2", seconds=900)),
    event("duel", (50, 50), **by("a1", kind="aerial", success=False)),
    event("clearance", (55, 18), **by("b3")),
    event("foul", (10, 30), **by("a5", seconds=2750, sent_off=True)),
    shot((94, 34), **by("b1", seconds=2820, event_id="penalty", restart="penalty", goal=True, provider_xg=0.75)),
    *second_half(
        pass_((105, 68), (98, 34), **by("a2", seconds=28, restart="corner")),
        event("touch", (5, 34), **by("b3", own_goal=True)),
        pass_((52, 34), (75, 30), **by("b1", seconds=100)),
        shot((75, 30), **by("b2", event_id="long", provider_xg=0.02)),
        pass_((30, 30), (40, 30), **by("a1", seconds=2880, success=False)),
    ),
]


def _long_ball(seconds, passer, runner):
    return [
        pass_((20, 34), (90, 60), **by(passer, seconds=seconds)),
        shot((90, 60), **by(runner)),
        event("out", team=passer[0].upper()),
    ]


AWAY = [*_long_ball(10, "a2", "a3"), *_long_ball(60, "a2", "a3"), *second_half(pass_(**by("c1", seconds=2700)))]
OTHER = [pass_((50, 34), (80, 34), **by("b1")), *second_half(pass_((50, 34), (80, 34), **by("c2", seconds=2700)))]
MATCHES = {  # Home, away, score, day of January, events.
    "derby": ("A", "B", (2, 1), 1, DERBY),
    "away": ("C", "A", (0, 0), 8, AWAY),
    "other": ("B", "C", (0, 0), 15, OTHER),
}


def intake():
    fixtures = [
        {"match_id": key, "competition": "Cup", "season_id": "1", "date": date(2024, 1, day)}
        | {"home_team_id": home, "away_team_id": away, "home_team": TEAMS[home], "away_team": TEAMS[away]}
        | {"home_goals": score[0], "away_goals": score[1]}
        for key, (home, away, score, day, _) in MATCHES.items()
    ]
    off = {"a5": (1, 2750.0), "b4": (2, 1500.0)}  # The second is in the line-up alone.
    lineups = [
        {"match_id": key, "team_id": player[0].upper(), "player_id": player, "started": True}
        | {"on_period": 1, "on_seconds": 0.0, "sent_off": key == "derby" and player in off}
        | dict(zip(("off_period", "off_seconds"), off.get(player, ()) if key == "derby" else (), strict=False))
        for key, (home, away, *_) in MATCHES.items()
        for player in PLAYERS
        if player[0].upper() in (home, away)
    ]
    people = [{"player_id": key, "player": name, "role": "midfielder"} for key, name in PLAYERS.items()]
    return Intake(
        "table",
        conform(pl.DataFrame(fixtures), FIXTURES),
        pl.concat(events(*match[-1]).with_columns(match_id=pl.lit(key)) for key, match in MATCHES.items()),
        conform(pl.DataFrame(lineups), LINEUPS),
        conform(pl.DataFrame(people), PEOPLE),
        conform(pl.DataFrame([{"file": "hand", "match_id": key, "status": "ok"} for key in MATCHES]), IMPORTS),
    )


@cache
def _built(scratch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(scratch / "derby-workspace"))
        import_intake(intake(), "derby", lambda _: None)
        return open_dataset("derby")


@pytest.fixture(name="derby", scope="session")
def derby_fixture(tmp_path_factory):
    """Built once, however many modules import this. Tests only read it."""
    return _built(tmp_path_factory.getbasetemp())
