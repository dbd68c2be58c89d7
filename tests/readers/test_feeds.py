import json
import random
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path
from xml.etree.ElementTree import Element

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError
from analytics.football.schema import SCHEMAS
from analytics.readers.providers import read_providers
from analytics.readers.report import problem_lines
from tests.readers import cup_tie, feed_files
from tests.readers.feed_files import WRITERS, opta, sportec, write
from tests.readers.test_wyscout import damaged, minutes, read

TABLES = ("fixtures", "events", "lineups", "people")
SAMPLES = Path(find_spec("kloppy").origin).parent / "tests" / "files"

every_provider = pytest.mark.parametrize("writer", WRITERS)


@pytest.fixture(scope="module", params=WRITERS)
def tie(request, tmp_path_factory):
    return read(write(tmp_path_factory.mktemp("tie"), request.param(7)))


def test_goals_an_own_goal_and_extra_time_give_the_score_without_the_shoot_out(tie):
    title, _, doubts = tie.imports["detail"].item().partition(": ")
    assert title == "Club 1 2–2 Club 2"
    assert doubts == {
        "impect": "the feed has no official score, so it is counted from the events",
        "metrica": "the feed has no line-ups, so starters and minutes are estimated from the events",
    }.get(tie.provider, "")
    assert tie.events.filter("goal")["period", "player_id"].rows() == [(1, "110"), (3, "110"), (4, "210"), (5, "110")]


def test_an_own_goal_is_no_shot_and_stays_at_the_conceding_end(tie):
    own_goal = tie.events.filter("own_goal")["type", "team_id", "player_id", "x", "goal"]
    assert own_goal.rows() == [("touch", "1", "103", 5.5, False)]


def test_a_shoot_out_is_penalties_in_a_period_of_its_own(tie):
    kicks = tie.events.filter(period=5)["type", "restart", "team_id", "goal"]
    assert kicks.rows() == [("shot", "penalty", "1", True), ("shot", "penalty", "2", False)]


def test_minutes_follow_a_dismissal_and_a_substitute_who_is_substituted(tie):
    assert {player: minutes(tie)[player] for player in cup_tie.MINUTES} == cup_tie.MINUTES
    assert tie.lineups.filter("sent_off")["player_id"].to_list() == ["205"]
    assert dict(tie.people["player_id", "player"].rows())["113"] == "No. 113"


def test_both_teams_attack_the_far_goal_in_every_period_with_the_left_wing_on_top(tie):
    wing = tie.events.filter(pl.col("seconds").is_in([100.0, 200.0]), type="pass")
    assert wing["x", "y"].rows() == [cup_tie.LEFT_WING] * 8
    assert set(tie.events.filter(type="shot")["x", "y"].rows()) == {cup_tie.SPOT}


@every_provider
def test_any_names_order_and_packing_read_the_same(tmp_path, writer):
    folder = write(tmp_path / "in", writer(7))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, file in enumerate(sorted(folder.iterdir(), reverse=True)):
            archive.writestr(f"{number}/download", b"\xef\xbb\xbf" + file.read_bytes())
    plain, zipped = read(folder), read(tmp_path / "all.zip")
    for table in TABLES:
        assert_frame_equal(getattr(plain, table), getattr(zipped, table))


@pytest.mark.parametrize("writer", [opta, feed_files.stats_perform, sportec])
def test_files_are_paired_by_content_and_one_without_its_partner_is_named(tmp_path, writer):
    (a_events, a_sheet), (b_events, b_sheet), (c_events, _) = (writer(match).values() for match in (7, 8, 9))
    delivery = read(write(tmp_path, {"1a": a_events, "1b": b_sheet, "2a": b_events, "2b": a_sheet, "3a": c_events}))
    assert delivery.imports["file", "match_id"].rows() == [("1a", "7"), ("2a", "8"), ("3a", None)]
    assert delivery.imports["detail"][2].endswith("file of its match is missing")


def test_each_provider_gets_its_own_delivery_and_the_first_names_the_rest(tmp_path):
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


def test_kloppy_is_not_loaded_until_a_feed_needs_it():
    script = "import sys, analytics.readers.providers; sys.exit('kloppy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def damaged_xml(root, chance):
    element = chance.choice(list(root.iter()))
    if element.attrib and chance.random() < 0.7:
        element.attrib = {name: str(value) for name, value in damaged(dict(element.attrib), chance).items()}
    else:
        element.clear()


@every_provider
def test_damaged_files_give_a_result_or_a_clear_error(tmp_path, writer):
    for seed in range(12):
        chance, files = random.Random(seed), writer(7)
        name = chance.choice(list(files))
        if isinstance(files[name], Element):
            damaged_xml(files[name], chance)
        else:
            files[name] = damaged(json.loads(json.dumps(files[name])), chance)
        file = write(tmp_path, files) / name
        if seed % 6 == 0:
            file.write_bytes(file.read_bytes()[: chance.randrange(file.stat().st_size)])
        try:
            delivery = read(tmp_path)
        except TouchlineError as error:
            assert name in str(error), seed
        else:
            assert all(getattr(delivery, table).schema == layout for table, layout in SCHEMAS.items()), seed
            assert all(0 <= value <= 400 for value in minutes(delivery).values()), seed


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
    delivery = read(*SAMPLES.glob(files))
    (detail,) = delivery.imports.drop_nulls("match_id")["detail"]
    assert detail.startswith(title) and "the events give" not in detail
    assert delivery.lineups["started"].sum() == 22
    assert delivery.events.filter(type="shot")["x"].min() > 52.5


def test_the_real_opta_match_is_beyond_doubt(real_data):
    delivery = read(real_data / "opta")
    assert delivery.imports["status", "detail"].rows() == [("ok", "Athletic Club 2–1 Leganés")]
    assert sum(minutes(delivery).values()) == pytest.approx(22 * (2700 + 3003) / 60)
