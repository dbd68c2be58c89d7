import polars as pl
import pytest

from analytics.football.schema import EVENTS, FIXTURES, IMPORTS, LINEUPS, conform
from analytics.readers.report import import_report, problem_lines

ELEVENS = [(team, f"{team}{number}") for team in "ab" for number in range(11)]


def passes(period, start, end, player="a1"):
    """One every ten seconds between these minutes."""
    return [(period, seconds, "pass", player) for seconds in range(start * 60, end * 60 + 1, 10)]


FIRST_HALF, SECOND_HALF = passes(1, 0, 46), passes(2, 0, 49)


def doubts(rows, starters=ELEVENS):
    fixture = {"match_id": "1", "home_team_id": "a", "away_team_id": "b", "home_team": "A", "away_team": "B"}
    fixtures = conform(pl.DataFrame([fixture | {"home_goals": 0, "away_goals": 0}]), FIXTURES)
    events = pl.DataFrame(rows, ["period", "seconds", "type", "player_id"], orient="row")
    lineups = pl.DataFrame(starters, ["team_id", "player_id"], orient="row")
    report = import_report(
        fixtures,
        conform(events.with_columns(match_id=pl.lit("1"), team_id=pl.lit("a")), EVENTS),
        conform(lineups.with_columns(match_id=pl.lit("1"), started=True), LINEUPS),
        {"1": "file"},
        {},
        [],
    )
    return report["detail"].item().partition(": ")[2]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (FIRST_HALF + SECOND_HALF + passes(3, 0, 16) + passes(4, 0, 17), ""),
        (FIRST_HALF, "the events do not cover both halves"),
        (FIRST_HALF + passes(2, 0, 30), "period 2 lasts 30 minutes"),
        (FIRST_HALF + passes(2, 45, 94), "period 2 lasts 94 minutes"),
        (passes(1, 0, 10) + passes(1, 35, 46) + SECOND_HALF, "period 1 has no event for 25 minutes"),
        (FIRST_HALF + passes(2, 25, 49), "period 2 has no event for 25 minutes"),
        ([(1, 300, "shot", "a1")], "there is no xG for 1 shot without a place"),
        (passes(1, 0, 31) + passes(2, 0, 33), ""),
    ],
)
def test_the_clock(rows, expected):
    assert doubts(rows) == expected


def test_each_side_is_counted_on_its_own():
    starters = [*ELEVENS[:-1], ("a", "a11")]
    assert doubts(FIRST_HALF + SECOND_HALF, starters) == "A has 12 starters, not 11; B has 10 starters, not 11"
    assert doubts(FIRST_HALF + SECOND_HALF, []) == "there are no line-ups, so minutes played are unknown"


@pytest.mark.parametrize(
    ("until", "expected"), [(47, ""), (60, "the line-ups lack 1 of the players who touch the ball")]
)
def test_an_unlisted_player_is_named_unless_he_is_a_taggers_slip(until, expected):
    assert doubts(FIRST_HALF + passes(2, 0, 46) + passes(2, 46, until, "a99")) == expected


def test_many_matches_with_one_doubt_share_a_line():
    rows = [(f"{n}.json", str(n), "warning", f"A {n}–0 B: it rained") for n in range(6)]
    rows.append(("x.json", "9", "warning", "A 0–0 B: it snowed. Left out by design: Pressure (3)"))
    imports = conform(pl.DataFrame(rows, IMPORTS.names()[:4], orient="row"), IMPORTS)
    assert problem_lines(imports) == [
        "Doubtful: match 9 in x.json: A 0–0 B: it snowed.",
        "Doubtful: 6 matches in 6 files, such as 0: it rained.",
    ]
