"""What pages and reports say of a tie won on penalties, and of a player who moved between the two clubs."""

import io
import re
from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from pypdf import PdfReader

from analytics import open_dataset, reports
from analytics.build.importing import import_intake
from analytics.football.schema import FIXTURES, IMPORTS, LINEUPS, PEOPLE, SHOOT_OUT, Intake, conform
from analytics.narrative import verdicts
from analytics.queries import opponents, profile, rankings, story, threats
from analytics.queries.finishing import finishers
from analytics.queries.scope import scopes
from tests.incidents import event, events, pass_, shot
from tests.queries.views import advice, shown

CLUBS = {"A": "Albion", "B": "Borough"}
SQUADS = {
    "first": {"A": ("mover", "ana", "ada"), "B": ("bea", "bo")},
    "final": {"A": ("ana", "ada"), "B": ("mover", "bea", "bo")},
}


def corner(seconds, taker, shooter, at):
    return [
        pass_((105, 68), at, player_id=taker, restart="corner", seconds=seconds),
        shot(at, player_id=shooter),
        event("out"),
    ]


FIRST = [
    pass_((60, 34), (94, 34), player_id="ana", seconds=100),
    shot(player_id="mover", goal=True),
    pass_(player_id="mover", seconds=200),
    pass_(player_id="ada"),
    *corner(300, "ana", "mover", (103, 34)),  # One chance worth more than the next three.
    *(row for seconds in (400, 500, 600) for row in corner(seconds, "ana", "ada", (80, 20))),
    pass_(team="B", player_id="bea", seconds=2700),
    pass_(team="B", player_id="bo", period=2, seconds=2700),
]
FINAL = [
    pass_(team="B", player_id="mover", seconds=10),
    shot((75, 30), team="B", player_id="mover"),
    pass_(player_id="ana", seconds=2700),
    pass_(player_id="ada", period=2, seconds=2700),
    shot(player_id="ana", restart="penalty", period=3, seconds=900),
    pass_(team="B", player_id="bea", period=4, seconds=900),
    *(
        shot(team=team, player_id=taker, restart="penalty", period=SHOOT_OUT, goal=team == "B")
        for team, taker in [("A", "ana"), ("B", "bea"), ("A", "ada"), ("B", "bo"), ("A", "ana"), ("B", "mover")]
    ),
]


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    sides = {"home_team_id": "A", "away_team_id": "B", "home_team": CLUBS["A"], "away_team": CLUBS["B"]}
    fixtures = [
        sides | {"match_id": key, "competition": "Cup", "date": date(2024, month, 1)} | {"home_goals": goals}
        for key, month, goals in (("first", 1, 1), ("final", 3, 0))
    ]
    lineups = [
        {"match_id": key, "team_id": team, "player_id": name, "started": True, "on_period": 1, "on_seconds": 0.0}
        for key, squads in SQUADS.items()
        for team, names in squads.items()
        for name in names
    ]
    people = [{"player_id": name, "player": name.title()} for name in ("mover", "ana", "ada", "bea", "bo")]
    played = {"first": FIRST, "final": FINAL}
    intake = Intake(
        "table",
        conform(pl.DataFrame(fixtures).with_columns(away_goals=0, season_id=pl.lit("1")), FIXTURES),
        pl.concat(events(*rows).with_columns(match_id=pl.lit(key)) for key, rows in played.items()),
        conform(pl.DataFrame(lineups).with_columns(sent_off=False), LINEUPS),
        conform(pl.DataFrame(people).with_columns(role=pl.lit("midfielder")), PEOPLE),
        conform(pl.DataFrame([{"file": "hand", "match_id": key, "status": "ok"} for key in played]), IMPORTS),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(tmp_path_factory.mktemp("cup")))
        import_intake(intake, "cup", lambda _: None)
        return open_dataset("cup")


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())


def test_the_match_names_the_shoot_out_and_the_missed_penalty(cup):
    told = story.story(cup, "final", "pva")
    assert verdicts.verdict(told) == "Albion made the better chances, but lost on penalties."
    assert story.scorers(told, home=True) == ["Ana 105+1′ (missed penalty)"]
    assert story.shoot_out(told, home=False) == "Shoot-out: Bea, Bo and Mover scored."
    assert "from 1 shot to 1, extra time included" in verdicts.evidence(told)
    assert "Albion 0–0 Borough (after extra time, 0–3 on penalties)" in text_of(reports.match_pdf(cup, "final", "pva"))


def test_an_opponents_form_has_the_shoot_out(cup):
    found = opponents.dossier(cup, opponents.Spell("B"))
    assert found.form.select("result", "score").rows() == [("Won on penalties", "0–0 (aet, 3–0 pens)"), ("Lost", "0–1")]
    said = opponents.record(found)
    assert said.startswith("Won 0, drew 1, lost 1. In shoot-outs: won 1, lost 0.")
    assert said.endswith("with extra time in 1 match.")


def test_any_match_can_be_typed_for_whatever_the_filters(cup):
    january = replace(scopes(cup)[0], dates=(date(2024, 1, 1), date(2024, 1, 31)))
    labels = story.matches_of(cup, january, None)
    assert list(labels) == ["first", "final"]
    assert labels["first"] == "Albion 1-0 Borough, 1 Jan 2024"


def test_one_big_chance_makes_no_main_threat(cup):
    found = opponents.dossier(cup, opponents.Spell("A"))
    table = threats.set_pieces(cup, found, threats.threats(cup, found, "pva"))
    assert table.filter(situation="corner").select("taker", "target").row(0) == ("Ana (4 taken)", "Ada (3 shots)")
    assert table.filter(situation="penalty")["taker"].item() == "Too few (Ana: 1 taken)"


def test_a_player_who_moved_has_each_clubs_numbers(cup):
    scope = scopes(cup)[0]
    totals = profile.career(cup, "mover", None)
    assert totals.select("team", "goals", pl.col("minutes").round()).rows() == [
        ("Albion", 1, 90),
        ("Borough", 0, 120),
        ("In all", 1, 210),
    ]
    assert profile.career(cup, "ana", None)["team"].to_list() == ["Albion"]
    printed = text_of(reports.player_pdf(cup, "mover", scope, "pva"))
    assert "Albion / Borough" in printed
    assert re.search(r"Albion \w\w 1 90 1 .* Borough \w\w 1 120 0 ", printed)


def test_a_teams_ranking_counts_only_what_was_done_for_it(cup):
    scope = scopes(cup)[0]
    theirs = finishers(cup, scope.for_team("B"), False).filter(player_id="mover")
    assert theirs.select("team", "minutes", "shots", "goals").row(0) == ("Borough", 120, 1, 0)
    assert rankings.squad(cup, scope).filter(player_id="mover")["team"].item() == "Albion / Borough"


def test_dates_without_the_player_give_a_note_and_no_map(cup):
    app = shown(cup, "maps", team="A", player="mover", dates="2024-02-01_2024-03-01")
    assert "This player was in no match from 1 Feb 2024 to 1 Mar 2024" in advice(app)
    assert not app.get("plotly_chart")
