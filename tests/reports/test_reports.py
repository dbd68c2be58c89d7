import io
from datetime import date

import pytest
from pypdf import PdfReader

from analytics import TouchlineError, reports
from analytics.charts.printed import fonts
from analytics.queries.opponents import Spell
from analytics.queries.scope import scopes
from analytics.reports import paper
from analytics.reports.subjects import identify
from tests.derby import PLAYERS, TEAMS, derby_fixture  # noqa: F401


def text_of(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    assert 1 <= len(pages) <= 4
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.fixture(autouse=True)
def nothing_runs_into_the_footer(monkeypatch):
    pages, page = [], paper.Report.page
    monkeypatch.setattr(paper.Report, "page", lambda report: pages.append(page(report)) or pages[-1])
    yield
    assert all(page.room > -1 for page in pages)


def test_a_match_report_has_the_exported_numbers_and_every_name_as_typed(derby):
    text = text_of(reports.match_pdf(derby, "derby", "pva"))
    match = derby.table("matches").filter(match_id="derby").row(0, named=True)
    assert f"{TEAMS['A']} 2–1 {TEAMS['B']}" in text
    assert f"xG {match['home_xg']:.2f} to {match['away_xg']:.2f}" in text
    assert f"Draw {match['draw']:.0%}" in text
    for xg in derby.table("shots").filter(match_id="derby")["xg"]:
        assert f"{xg:.1%}" in text
    names = [PLAYERS[player] for player in ("a1", "a2", "a3", "a4", "b1", "b2", "b3")]
    printable = list(filter(fonts.is_printable, names))  # Korean and Japanese need a font of the system's.
    assert len(printable) >= 5 and all(name in text for name in printable)
    assert (paper.NO_FONT in text) == (printable != names)
    assert "imulated" not in text


@pytest.mark.parametrize("team", ["A", "C"])  # The second never shot.
def test_an_opponent_report_of_two_matches(derby, team):
    text = text_of(reports.team_pdf(derby, Spell(team), "pva"))
    assert f"{TEAMS[team]} Last 2 matches" in text
    assert f"from {derby.table('teams').filter(team_id=team)['xg'].item():.2f} xG" in text


@pytest.mark.parametrize("player", ["a2", "b5", "c2"])  # The second never touched the ball.
def test_a_player_report_bears_his_name(derby, player):
    pdf = reports.player_pdf(derby, player, scopes(derby)[0], "pva")
    assert PdfReader(io.BytesIO(pdf)).metadata.title == f"Player report: {PLAYERS[player]}"
    assert all(word in text_of(pdf) for word in PLAYERS[player].split())


def test_full_reports_fit_their_pages_and_say_that_they_are_simulated(demo):
    best = demo.table("players").filter(season=scopes(demo)[0].season).sort("xa").row(-1, named=True)
    match = demo.table("matches").sort("home_goals").row(-1, named=True)
    player = text_of(reports.player_pdf(demo, best["player_id"], scopes(demo)[0], "pva"))
    assert f"worth {best['ecom_pva']:.3f} per 90" in player
    team = text_of(reports.team_pdf(demo, Spell(match["home_team_id"], 60), "pva"))
    texts = (player, team, text_of(reports.match_pdf(demo, match["match_id"], "pva")))
    assert [text.count("SIMULATED DATA") for text in texts] == [2, 4, 4]


def test_a_subject_is_an_id_or_a_name_that_fits_one(derby):
    assert [identify(derby, "player", asked) for asked in ("a1", "gundogan", "ДЗЮБА")] == ["a1", "b5", "c1"]
    with pytest.raises(TouchlineError, match=r"fits 2 players(.|\n)*a5"):
        identify(derby, "player", "J. Smith")


@pytest.mark.parametrize(
    ("arguments", "file", "cause"),
    [
        (["match", "404"], "out.pdf", "has no match with the id or name '404'"),
        (["team", "A"], "out.txt", "must end in .pdf"),
        (["team", "A", "--before", date(2023, 1, 1)], "out.pdf", "has no match dated before 2023-01-01"),
        (["match", "derby", "--last", 3], "out.pdf", "go with `report team` only"),
    ],
)
def test_the_command_names_the_cause_and_keeps_the_old_file(
    derby, touchline, monkeypatch, tmp_path, arguments, file, cause
):
    monkeypatch.setenv("TOUCHLINE_HOME", str(derby.folder.parent))
    (tmp_path / file).write_text("old")
    done = touchline("report", *arguments, "-o", tmp_path / file)
    assert done.returncode and cause in done.stderr
    assert (tmp_path / file).read_text() == "old"


def test_the_command_writes_a_report(derby, touchline, monkeypatch, tmp_path):
    monkeypatch.setenv("TOUCHLINE_HOME", str(derby.folder.parent))
    done = touchline("report", "team", "united", "--last", 1, "-o", tmp_path / "out.pdf")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Last match, 8 Jan 2024" in text_of((tmp_path / "out.pdf").read_bytes())
