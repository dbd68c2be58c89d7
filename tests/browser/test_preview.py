"""The preview of a table, used by a club that tags its matches in German."""

import re

import pytest
from playwright.sync_api import expect

from analytics import open_dataset
from analytics.build.importing import import_files
from tests.browser.conftest import serving
from tests.readers.table_files import TEMPLATE

MATCH = """Datum;Team;Minute;Spieler;Aktion;X;Y
11/10/2025;Rot;12;Müller;Tor;90;25
11/10/2025;Blau;50;Köhler;Shot;85;50
11/10/2025;Blau;61;Köhler;Shot;93;75
"""


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_HOME", str(tmp_path / "workspace"))
    import_files([TEMPLATE], "club", lambda _: None)
    with serving(tmp_path / "workspace") as address:
        yield address


def offer(user, path, text):
    path.write_bytes(text.encode("cp1252"))
    user.page.locator(".st-key-upload_matches input[type=file]").set_input_files(path)
    user.sees("Check the table before it is stored")


def answer(user, control, option):
    box = user.settled().page.locator(f".st-key-preview_{control} input")
    box.click()
    box.fill(option)
    user.page.get_by_role("option", name=re.compile(f"^{re.escape(option)}")).first.click()


def test_questions_are_answered_in_the_preview_and_not_asked_again(url, visitor, tmp_path):
    user = visitor().open(f"{url}/data")
    offer(user, tmp_path / "week 1.csv", MATCH)
    user.sees('No column is known to say what each row is. Is it "Aktion"?')
    expect(user.page.locator(".st-key-send_matches button")).to_be_disabled()
    answer(user, "question_0", "Type")
    user.sees('"Tor" under "Aktion" is not a word')
    answer(user, "question_0", "Goal")
    user.sees("Unknown columns were passed over: Datum, Spieler")
    answer(user, "column_spieler", "Player")
    answer(user, "column_datum", "Date")
    user.sees("may have the day or the month first")
    answer(user, "question_0", "Day first")
    user.sees("Rot 1–0 Blau, 11 October 2025")
    user.click("Pitch, time and text")
    answer(user, "way", "The attackers' left")
    answer(user, "encoding", "Cyrillic")
    user.sees("Mьller")
    answer(user, "encoding", "Western European (")
    user.sees("“Müller, Köhler”")
    assert open_dataset("club").manifest.matches == 1

    user.settled().click("Import as shown").sees("Imported 1 match")
    goal = open_dataset("club").table("shots").filter(team_id="rot")
    assert goal.select("x", "y", "goal").rows() == [(94.5, 51, True)]

    offer(user.open(f"{url}/data"), tmp_path / "week 2.csv", MATCH.replace("11/10", "01/11"))
    user.sees("Rot 1–0 Blau, 1 November 2025")
