import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from analytics import TouchlineError
from analytics.readers.feeds import reader
from analytics.readers.providers import read_providers
from analytics.readers.report import problem_lines
from tests.readers import feed_files
from tests.readers.feed_files import opta, sportec, write
from tests.readers.test_wyscout import minutes, read

SAMPLES = Path(find_spec("kloppy").origin).parent / "tests" / "files"


@pytest.mark.parametrize("writer", [opta, feed_files.stats_perform, sportec])
def test_files_are_paired_by_content_and_one_without_its_partner_is_named(tmp_path, writer):
    (a_events, a_sheet), (b_events, b_sheet), (c_events, _) = (writer(match).values() for match in (7, 8, 9))
    intake = read(write(tmp_path, {"1a": a_events, "1b": b_sheet, "2a": b_events, "2b": a_sheet, "3a": c_events}))
    assert intake.imports["file", "match_id"].rows() == [("1a", "7"), ("2a", "8"), ("3a", None)]
    assert intake.imports["detail"][2].endswith("file of its match is missing")


def test_two_meetings_that_cannot_be_told_apart_are_not_guessed(tmp_path):
    (events, sheet), (_, other) = (feed_files.metrica(match).values() for match in (7, 8))
    with pytest.raises(TouchlineError, match="a could go with b or c: import these matches one at a time"):
        read(write(tmp_path, {"a": events, "b": sheet, "c": other}))


def test_two_meetings_without_match_ids_are_told_apart_by_who_played(tmp_path):
    for match, last_on in ((7, "113"), (8, "114")):
        files = json.loads(json.dumps(feed_files.impect(match)).replace(": 113", f": {last_on}"))
        write(tmp_path, {f"{match}.json": files["events.json"], f"{last_on}.json": files["sheet.json"]})
    assert read(tmp_path).imports["file", "match_id"].rows() == [("7.json", "7"), ("8.json", "8")]


def test_each_provider_gets_its_own_intake_and_the_first_names_the_rest(tmp_path):
    for number, writer in enumerate((sportec, opta, opta)):
        write(tmp_path / str(number), writer(number))
    write(tmp_path, {"lone.json": feed_files.impect(7)["sheet.json"], "frames.json": {"frameIdx": 1}})
    first, second = read_providers([tmp_path], lambda _: None)
    assert [(found.provider, found.fixtures.height) for found in (first, second)] == [("opta", 2), ("sportec", 1)]
    assert problem_lines(first.imports) == [
        "Skipped frames.json: it is tracking data, and Touchline reads events.",
        "Skipped lone.json: the Impect event file of its match is missing.",
    ]


def test_an_infraction_after_a_goal_does_not_repeat_it(tmp_path):
    feed = feed_files.wyscout_v3(7)["events.json"]["events"]
    place, goal = next((n, event) for n, event in enumerate(feed) if event.get("shot", {}).get("isGoal"))
    feed.insert(place + 1, goal | {"id": -1, "shot": None, "type": {"primary": "infraction", "secondary": []}})
    assert read(write(tmp_path, {"bare list.json": feed})).fixtures["home_goals", "away_goals"].row(0) == (2, 2)


def test_a_wyscout_file_with_another_matchs_sheet_is_refused(tmp_path):
    feed = feed_files.wyscout_v3(7)["events.json"] | {"match": feed_files.wyscout_v3(8)["events.json"]["match"]}
    with pytest.raises(TouchlineError, match="its events are from match 7, and its sheet is of match 8"):
        read(write(tmp_path, {"events.json": feed}))


@pytest.mark.parametrize("entity", ['"Club"', 'SYSTEM "{}"'])
def test_xml_entities_are_refused(tmp_path, entity):
    (tmp_path / "name.txt").write_text("Club")
    sheet = write(tmp_path / "in", opta(7)) / "sheet.xml"
    declared = f"<!DOCTYPE SoccerFeed [<!ENTITY name {entity.format((tmp_path / 'name.txt').as_uri())}>]>"
    sheet.write_text(declared + sheet.read_text().replace("Club", "&name;"))
    with pytest.raises(TouchlineError, match=r"sheet\.xml: it declares XML entities"):
        read(tmp_path / "in")


def test_an_outside_document_type_is_not_opened(tmp_path):
    (tmp_path / "broken.dtd").write_text("<!not a DTD")
    sheet = write(tmp_path / "in", opta(7)) / "sheet.xml"
    sheet.write_text(f'<!DOCTYPE SoccerFeed SYSTEM "{(tmp_path / "broken.dtd").as_uri()}">{sheet.read_text()}')
    assert read(tmp_path / "in").imports["status"].to_list() == ["ok"]


def test_a_file_too_large_for_one_match_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MAX_MATCH_BYTES", 10_000)
    with pytest.raises(TouchlineError, match=r"events\.xml: it is larger than the limit of .* for one match"):
        read(write(tmp_path, opta(7)))


def test_kloppy_is_not_loaded_until_a_feed_needs_it():
    script = "import sys, analytics.readers.providers; sys.exit('kloppy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("files", "title"),
    [
        ("statsperform_event_ma*.json", "Hamburger SV 2–1 Sandhausen"),
        ("statsperform_event_ma*.xml", "Hamburger SV 2–1 Sandhausen"),
        ("wyscout_events_v3.json", "Juventus 3–0 Sampdoria"),
        ("wyscout_events_v2.json", "Liverpool 3–2 Leicester City"),
        ("datafactory*", "Team A 4–2 Team B"),
        ("impect*", "Home Team FC 5–2 Away Team United"),
        ("*metrica_*", "Team A 0–2 Team B"),
    ],
)
@pytest.mark.skipif(not SAMPLES.exists(), reason="This kloppy came without its sample matches.")
def test_kloppys_whole_matches_give_their_scores_and_eleven_a_side(files, title):
    intake = read(*SAMPLES.glob(files))
    (detail,) = intake.imports.drop_nulls("match_id")["detail"]
    assert detail.startswith(title) and "the events give" not in detail
    assert intake.lineups["started"].sum() == 22
    assert intake.events.filter(type="shot")["x"].min() > 52.5


def test_the_real_opta_match_is_beyond_doubt(real_data):
    intake = read(real_data / "opta")
    assert intake.imports["status"].item() == "ok"
    assert intake.imports["detail"].item().startswith("Athletic Club 2–1 Leganés")
    assert sum(minutes(intake).values()) == pytest.approx(22 * (2700 + 3003) / 60)
