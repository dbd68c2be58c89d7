"""Minutes are the sum of spells."""

from pathlib import Path

import pytest

from tests.readers import cup_tie, feed_files, statsbomb_files
from tests.readers.cup_tie import SPOT, Incident
from tests.readers.feed_files import WRITERS, impect, metrica, opta, statsbomb, write
from tests.readers.statsbomb_files import event, match_events
from tests.readers.test_wyscout import minutes, read

CASES = Path(__file__).parents[1] / "cases"


def youth_match():
    """Two halves of 30 minutes. 109 sits out from the 20th minute to the 40th, and 112 is then off until the 50th."""
    for period in (1, 2):
        yield Incident(period, 0, "start", 110)
        yield Incident(period, 1, "pass", 210)
        yield Incident(period, 60, "miss", 111, SPOT)
        if period == 1:
            yield Incident(1, 1200, "substitution", 109, replacement=112)
        else:
            yield Incident(2, 600, "substitution", 112, replacement=109)
            yield Incident(2, 1200, "substitution", 108, replacement=112)
        yield Incident(period, 1800, "pass", 110)
        yield Incident(period, 1800, "end", 110)


@pytest.mark.parametrize("restart_minute", [30, 45])
@pytest.mark.parametrize("writer", [writer for writer in WRITERS if writer is not metrica])  # It has no line-ups.
def test_rolling_substitutes_in_short_halves(tmp_path, monkeypatch, writer, restart_minute):
    monkeypatch.setattr(feed_files, "INCIDENTS", list(youth_match()))
    if writer is not impect:  # Its clock tells the halves apart by restarting at 45.
        monkeypatch.setitem(cup_tie.START_MINUTE, 2, restart_minute)
    if writer is statsbomb:
        monkeypatch.setattr(statsbomb_files, "match_events", lambda *rows, **_: match_events(*rows, lengths=(30, 30)))
    played = minutes(read(write(tmp_path, writer(7001))))
    assert {player: played[player] for player in ("101", "108", "109", "112")} == {
        "101": 60,
        "108": 50,
        "109": 40,
        "112": 30,
    }


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("statsbomb-return-substitute", {"109": 80, "112": 10}),
        ("statsbomb-off-for-good", {"109": 60}),
        ("opta-missing-player-on", {"109": 60, "112": 30}),
    ],
)
def test_returns_and_exits(case, expected):
    assert minutes(read(CASES / case)).items() >= expected.items()


@pytest.mark.parametrize(
    ("then", "expected"),
    [
        ([event("Player On", 109, 720)], 93),
        ([event("Pass", 109, 780)], 92),
        ([event("Substitution", 109, 720, replacement={"id": 112})], 10),
        ([event("Bad Behaviour", 109, 720, card="Yellow Card")], 10),
    ],
)
def test_time_off_for_treatment_is_not_played(tmp_path, then, expected):
    files = {"7001.json": match_events(event("Player Off", 109, 600), *then)}
    assert minutes(read(write(tmp_path, files)))["109"] == expected


def test_an_opta_player_retires_unreplaced(tmp_path):
    files = opta(7001)
    (record,) = files["events.xml"].findall(".//Event[@period_id='1'][@player_id='104'][@type_id='999']")
    record.set("type_id", "20")
    assert minutes(read(write(tmp_path, files)))["104"] == pytest.approx(500 / 60)


def test_an_assumed_substitute_is_named_in_the_report():
    report = read(CASES / "wyscout-player-zero-unsaid").imports
    assert report["status"].item() == "warning"
    assert "does not name the substitute of minute 61, assumed to be player 112" in report["detail"].item()
