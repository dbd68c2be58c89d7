import json
import zipfile

import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError
from analytics.files import inputs, json_records
from analytics.football.appearances import minutes_played
from analytics.readers.providers import read_providers
from analytics.readers.report import problem_lines
from tests.wyscout_files import halves, numbered, record, sheet, write, write_matches


def read(*paths):
    (intake,) = read_providers(paths, lambda _: None)
    return intake


@pytest.fixture
def match(tmp_path):
    def with_events(*records, names=None, **sheet_options):
        return read(write(tmp_path / "in", numbered([*records, *halves()]), [sheet(**sheet_options)], names))

    return with_events


def minutes(intake):
    return dict(minutes_played(intake.events, intake.lineups).select("player_id", "minutes").rows())


def test_coordinates_follow_the_markings_with_the_left_wing_on_top(match):
    events = match(record("pass", 102, 1, [(84, 19), (90, 50)]), record("pass", 202, 2, [(50, -1), (94, 101)])).events
    assert events.select("x", "y", "end_x", "end_y").rows()[:2] == [(88.5, 54.16, 94, 34), (52.5, 68, 99.5, 0)]


def test_placeholders_are_unknown_except_where_a_corner_is_taken(match):
    events = match(
        record("corner", 102, 1, [(100, 100), (0, 0)]),
        record("save", 201, 2, [(100, 100), (10, 50)]),
        record("goal_kick", 201, 3, [(0, 0), (50, 50)]),
        record("offside", 109, 4, [(50, 50)]),
    ).events
    assert events.select("x", "y", "end_x").rows()[:4] == [
        (105, 0, None),
        (None, None, 11),
        (5.5, 34, 52.5),
        (52.5, 34, None),
    ]


def test_a_goal_kick_arrives_if_its_team_plays_next(match):
    kick, duel = record("goal_kick", 101, 1), record("duel", 204, 2)
    assert match(kick, duel, record("pass", 105, 3)).events["success"][0] is True
    assert match(kick, duel, record("pass", 205, 3)).events["success"][0] is False


def test_goals_own_goals_and_shoot_outs_give_the_official_score(match):
    intake = match(
        record("shot", 109, 10, tags=[101, 402]),
        record("save", 201, 11, tags=[101]),
        record("penalty", 109, 100, tags=[101]),
        record("touch", 103, 200, tags=[102]),
        record("penalty", 209, 5, tags=[101], period="P"),
        score=(2, 1),
    )
    assert intake.imports.select("status", "detail").row(0) == ("ok", "Club 1 2–1 Club 2")


def test_extra_time_counts_towards_the_score_and_the_minutes(match):
    played = sheet(duration="ExtraTime", substitutions=[(110, 112, 106)])
    played["teamsData"]["1"]["scoreET"] = 1
    extra = record("pass", 201, 900, period="E1"), record("shot", 109, 960, tags=[101], period="E2")
    intake = match(*extra, duration="ExtraTime", teamsData=played["teamsData"])
    assert intake.imports["detail"][0] == "Club 1 1–0 Club 2"
    assert (minutes(intake)["109"], minutes(intake)["112"]) == (126, 16)


def test_a_score_that_the_events_do_not_give_is_reported(match):
    assert problem_lines(match(score=(0, 1)).imports) == [
        "Doubtful: match 1 in events.json: Club 1 0–1 Club 2: the events give 0–0, not the official score."
    ]


def test_minutes_include_stoppage_time_and_add_up(match):
    played = minutes(match(substitutions=[(110, 112, 46), (112, 113, 76), (109, 114, 99)]))
    assert [played[player] for player in ("101", "110", "112", "113", "114")] == [95, 47, 30, 18, 0]
    assert sum(value for player, value in played.items() if player < "2") == 11 * 95


def test_a_substitute_seen_before_half_time_came_on_in_stoppage_time(match):
    assert minutes(match(record("pass", 112, 2800), substitutions=[(110, 112, 47)]))["112"] == 49


def test_a_dismissal_ends_a_players_minutes_unless_he_was_already_off(match):
    intake = match(
        record("foul", 104, 600, tags=[1701]),
        red_cards={104: "11", 205: "61", 110: "90"},
        substitutions=[(110, 112, 46)],
    )
    assert [minutes(intake)[player] for player in ("104", "205", "110")] == [10, 62, 47]
    assert intake.lineups.filter("sent_off")["player_id"].sort().to_list() == ["104", "205"]


def test_an_unnamed_substitute_is_found_in_the_events_or_keeps_his_minutes(match):
    played = minutes(match(record("pass", 115, 2000, period="2H"), substitutions=[(110, 0, 61), (109, 0, 91)]))
    assert (played["115"], played[None]) == (33, 3)


def test_a_half_recorded_backwards_is_turned_with_its_goal_kicks_left_in_place(match):
    shots = [record("shot", 209, seconds, [(10, 50)], period="2H") for seconds in (1, 2, 3)]
    forwards = [record("shot", player, 5, [(90, 50)]) for player in (109, 209)]
    intake = match(*forwards, *shots, record("goal_kick", 201, 4, [(0, 0), (84, 81)], period="2H"))
    assert intake.events["x", "end_x", "end_y"].rows()[3:7] == [*[(94, None, None)] * 3, (5.5, 16.5, 54.16)]
    assert intake.imports["detail"][0].endswith("play towards the wrong goal was turned round in period 2")


def test_an_impossible_time_costs_one_event_and_milliseconds_the_file(match):
    intake = match(record("pass", 102, 1e6))
    assert (intake.events.height, intake.imports["detail"][0].split(": ")[1]) == (
        2,
        "1 row not stored",
    )
    with pytest.raises(TouchlineError, match=r"events\.json: its times are not seconds into a period"):
        match(*(record("pass", 102, ms) for ms in (20_000, 30_000, 40_000)))


def test_an_unknown_type_or_tag_is_no_error(match):
    intake = match(record("pass", 102, 1, tags=[9999]) | {"eventId": 99, "subEventId": 999})
    assert (intake.events["type"][0], intake.imports["status"][0]) == ("other", "ok")


@pytest.mark.parametrize("block", [10, 333, 1000])
@pytest.mark.parametrize("first_key", ["matchId", "id"])  # Tags begin with "id" too, which makes for wrong cuts.
def test_a_long_file_is_read_in_batches_and_a_fault_is_placed_in_the_whole(tmp_path, monkeypatch, block, first_key):
    folder = write_matches(tmp_path / "in", 1)
    whole = read(folder).events
    monkeypatch.setattr(json_records, "BATCH", 7)
    monkeypatch.setattr(json_records, "BLOCK", block)
    events = [{first_key: None} | event for event in json.loads((folder / "events.json").read_text())]
    assert_frame_equal(read(write(folder, events, [sheet()])).events, whole)
    events[30]["teamId"] = "x"
    with pytest.raises(TouchlineError, match=r"\$\[30\]\.teamId"):
        read(write(folder, events, [sheet()]))


def test_names_are_unescaped(match):
    intake = match(names={101: "M. \\u00d6zil", 1: "Atl\\u00e9tico", 102: "Gu\\u00f0munds\\u00adson"})
    assert intake.people.sort("player_id")["player"][:2].to_list() == ["M. Özil", "Guðmundsson"]
    assert intake.fixtures["home_team"][0] == "Atlético"


def test_korean_is_unescaped_and_half_a_surrogate_pair_is_not(match):
    people = match(names={101: "\\uc190\\ud765\\ubbfc", 102: "A\\ud83d"}).people
    assert people.sort("player_id")["player"][:2].to_list() == ["손흥민", "A\\ud83d"]


def test_zips_other_names_and_any_order_of_events_read_the_same(tmp_path):
    folder = write_matches(tmp_path / "in", 1, 2)
    with zipfile.ZipFile(tmp_path / "ALL.ZIP", "w") as archive:
        for number, file in enumerate(sorted(folder.iterdir())):
            archive.writestr(f"deep/{number}.txt", "\ufeff" + json.dumps(json.loads(file.read_text())[::-1], indent=2))
        archive.writestr("__MACOSX/._0.txt", "junk")
    plain, zipped = read(folder), read(tmp_path / "ALL.ZIP")
    assert_frame_equal(plain.events, zipped.events)
    assert_frame_equal(plain.lineups, zipped.lineups)
    assert problem_lines(zipped.imports) == []


def test_a_match_in_two_files_is_read_from_the_later_name_whatever_its_folder(tmp_path):
    first, second = write_matches(tmp_path / "b", 1), write_matches(tmp_path / "a", 1, 2)
    write(first, numbered(halves()), [sheet()])
    (second / "events.json").rename(second / "events_2.json")
    both = read(tmp_path)
    assert_frame_equal(both.events, read(second).events)
    assert problem_lines(both.imports) == [
        "Skipped b/events.json: a/events_2.json also holds its match 1, and was read instead."
    ]


def test_a_blank_in_a_list_does_not_cost_the_rest_of_it(tmp_path):
    sheets = [sheet(1, label=None), sheet(2, score=(None, None))]
    intake = read(write(tmp_path, numbered(halves()), sheets, names={1: None, 101: None}))
    assert intake.fixtures["home_team", "away_team"].rows() == [("Team 1", "Club 2")]
    assert dict(intake.people["player_id", "player"].rows())["102"] == "No. 102"


def test_files_of_one_name_in_two_folders_are_both_read(tmp_path):
    intake = read(write_matches(tmp_path / "a", 1), write_matches(tmp_path / "b", 2))
    assert intake.events["match_id"].unique().sort().to_list() == ["1", "2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"date,team", "it is not a file of match events"),
        (b'[{"eventSec": 1, "id"', "not whole, valid JSON"),
        (b'[{"eventSec": 1, "id": 2}]', "missing required field `matchId`"),
        (b'[{"eventSec": 1, "id": 18446744073709551615}]', "at `$[0].id`"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_read(tmp_path, content, cause):
    folder = write_matches(tmp_path / "in", 1)
    (folder / "bad.json").write_bytes(content)
    intake = read(folder)
    (line,) = problem_lines(intake.imports)
    assert line.startswith("Skipped bad.json") and cause in line
    assert intake.fixtures.height == 1
    with pytest.raises(TouchlineError, match=r"bad\.json"):
        read(folder / "bad.json")


def test_events_without_their_match_sheet_say_what_is_missing(tmp_path):
    with pytest.raises(TouchlineError, match=r"match 1 in events\.json: no matches file lists it"):
        read(write_matches(tmp_path / "in", 1) / "events.json")


def test_events_of_a_team_that_is_not_on_the_sheet_are_refused(match):
    with pytest.raises(TouchlineError, match=r"events\.json: its events name team 3, which is not on its sheet"):
        match(record("pass", 302, 1))


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(TouchlineError, match=r"events\.json: it is larger than the limit"):
        read(write_matches(tmp_path / "in", 1))
