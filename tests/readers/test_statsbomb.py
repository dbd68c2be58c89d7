import json
import zipfile
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics.football.alike import made_alike
from analytics.football.appearances import minutes_played, period_lengths
from analytics.readers.report import problem_lines
from analytics.readers.statsbomb import reader
from tests.readers.statsbomb_files import event, listing, match_events, named, write
from tests.readers.test_wyscout import minutes, read

SQUAD = [{"team_id": 1, "lineup": [{"player_id": 109, "player_name": "Player 109", "player_nickname": "O''Nine"}]}]


@pytest.fixture
def match(tmp_path):
    def with_events(*events, score=(0, 0), **options):
        files = {"events/7001.json": match_events(*events, **options), "matches/5/9.json": [listing(score=score)]}
        return read(write(tmp_path / "in", files))

    return with_events


def play(intake, *columns):
    return intake.events.filter(pl.col("type") != "whistle").select(columns).rows()


def replaced(off, on, seconds, period=2):
    return event("Substitution", off, seconds, period=period, replacement=named(on))


def test_both_teams_attack_the_far_goal_in_both_halves_with_the_left_wing_on_top(match):
    passes = [event("Pass", player, 1, (102, 18), (108, 40), period) for period in (1, 2) for player in (109, 209)]
    assert play(match(*passes), "x", "y", "end_x", "end_y") == [(88.5, 54.16, 94, 34)] * 4


def test_an_own_goal_counts_once_and_a_shoot_out_not_at_all(match):
    intake = match(
        event("Shot", 110, 10, outcome="Goal", type="Penalty"),
        event("Goal Keeper", 201, 11, type="Penalty Conceded"),
        event("Own Goal Against", 103, 200),
        event("Own Goal For", 200, 200),
        event("Shot", 210, 5, period=5, outcome="Goal", type="Penalty"),
        score=(1, 1),
    )
    assert intake.imports.select("status", "detail").row(0) == (
        "ok",
        "Club 1 1–1 Club 2. Left out by design: Half End (2), Own Goal For (1)",
    )
    assert play(intake, "period", "team_id", "goal", "own_goal", "restart") == [
        (1, "1", True, False, "penalty"),
        (1, "2", False, False, None),
        (1, "1", False, True, None),
        (5, "2", True, False, "penalty"),
    ]


def test_extra_time_counts_towards_the_score_and_the_minutes(match):
    winner = event("Shot", 112, 300, period=4, outcome="Goal")
    intake = match(replaced(110, 112, 0, period=4), winner, score=(1, 0), lengths=(47, 48, 15, 16))
    assert problem_lines(intake.imports) == []
    assert (minutes(intake)["109"], minutes(intake)["112"]) == (126, 16)


@pytest.mark.parametrize("times", [(10, 2000, 12, 13, 14), (2000, 2001, 12, 13, 14), (500, 501, 502, 0, 504)])
def test_an_event_out_of_order_is_retimed_and_does_not_drag_the_rest(match, times):
    intake = match(*(event("Pass", 106, seconds) for seconds in (*times, 600, 601)))
    assert [play(intake, "seconds")[n][0] for n in (2, 4)] == [times[2], times[4]]
    assert "out of order and retimed" in intake.imports["detail"][0]


def test_a_long_stoppage_is_not_taken_for_disorder(match):
    assert match(*(event("Pass", 106, seconds) for seconds in (1, 2, 700, 701))).imports["status"][0] == "ok"


def test_a_substitute_can_be_substituted(match):
    played = minutes(match(replaced(110, 112, 0), replaced(112, 113, 1800)))
    assert [played[player] for player in ("101", "110", "112", "113")] == [95, 47, 30, 18]


def test_a_dismissal_ends_a_players_minutes_unless_he_was_already_off(match):
    intake = match(
        event("Foul Committed", 104, 600, card="Second Yellow"),
        event("Foul Committed", 105, 700, card="Yellow Card"),
        replaced(110, 112, 0),
        event("Bad Behaviour", 205, 900, period=2, card="Red Card"),
        event("Bad Behaviour", 110, 1000, period=2, card="Red Card"),
    )
    assert [minutes(intake)[player] for player in ("104", "105", "205", "110")] == [10, 95, 62, 47]
    assert intake.lineups.filter("sent_off")["player_id"].to_list() == ["104", "205"]


def test_a_move_reads_as_wyscout_would_have_tagged_it(match):
    intake = match(
        event("Ball Recovery", 106, 1),
        event("Pass", 106, 1.2, to=(70, 40)),
        event("Ball Receipt*", 109, 2),
        event("Pressure", 206, 2),
        event("Carry", 109, 2, (70, 40), (72, 40)),
        event("Dribbled Past", 206, 3),
        event("Dribble", 109, 3, outcome="Complete"),
        event("Foul Committed", 206, 3, advantage=True),
        event("Carry", 109, 3, (72, 40), (110, 10), duration=4),
        event("Pass", 109, 7, (110, 10), (112, 40), cross=True, height="High Pass"),
        event("Duel", 203, 8, type="Aerial Lost"),
        event("Shot", 110, 8, aerial_won=True, body_part="Head", outcome="Saved"),
        event("Goal Keeper", 201, 9, type="Shot Saved"),
        event("Pass", 109, 40, (120, 0), (110, 40), type="Corner", outcome="Pass Offside"),
        event("Something New", 109, 50),
    )
    assert intake.events.height == 20
    assert made_alike(intake.events).select("type", "kind", "success").rows()[:-2] == [
        ("pass", "simple", True),
        ("duel", "tackle", False),
        ("duel", "take_on", True),
        ("carry", None, True),
        ("pass", "cross", True),
        ("duel", "aerial", False),
        ("duel", "aerial", True),
        ("shot", None, None),
        ("save", None, None),
        ("out", None, None),
        ("pass", None, False),
        ("offside", None, None),
        ("other", None, None),
    ]
    assert intake.events["event_id"].is_unique().all()


def test_the_freeze_frame_gives_the_keeper_the_blockers_and_the_space(match):
    places = [((118, 40), False, "Goalkeeper"), ((114, 41), False, "Center Back"), ((114, 44), False, "Left Back")]
    places += [((102, 40), False, "Right Back"), ((109, 40), True, "Left Wing")]
    frame = [{"location": at, "teammate": own, "position": {"name": name}} for at, own, name in places]
    detail = {"freeze_frame": frame, "first_time": True, "statsbomb_xg": 0.3}
    intake = match(event("Shot", 110, 5, (108, 40), also={"under_pressure": True}, **detail), event("Shot", 110, 9))
    columns = "pressed", "first_time", "keeper_x", "keeper_y", "blockers", "nearest_defender", "provider_xg"
    assert play(intake, *columns) == [(True, True, 103.17, 34, 1, 5.5, 0.3), (False, False, *[None] * 5)]


def test_nothing_up_to_a_shot_depends_on_how_it_ended(match):
    def move(outcome, end, pattern, **credit):
        intake = match(
            event("Pass", 206, 0, outcome="Incomplete"),
            event("Pass", 106, 1, (30, 40), (100, 40), technique="Through Ball", also=pattern, **credit),
            event("Shot", 110, 6, (105, 40), end, outcome=outcome, also=pattern, deflected=outcome == "Goal"),
        )
        return made_alike(intake.events).drop("goal", "assist")

    scored = move("Goal", (120, 38, 1), {"play_pattern": {"name": "From Counter"}}, goal_assist=True)
    assert_frame_equal(scored, move("Off T", (120, 60, 4), {}, shot_assist=True))
    assert scored.select("through", "counter").rows()[1:3] == [(True, False), (False, True)]


def test_the_open_data_layout_gives_names_roles_and_the_season_without_a_warning(tmp_path):
    files = {
        "competitions.json": [{"competition_id": 5, "season_id": 9, "competition_name": "League"}],
        "matches/5/9.json": [listing(teams=(2, 1)), listing(7002, score=(None, None))],
        "events/7001.json": match_events(),
        "lineups/7001.json": SQUAD,
        "three-sixty/7001.json": [{"event_uuid": "e1", "freeze_frame": []}],
    }
    intake = read(write(tmp_path / "in", files))
    assert intake.imports[:, :3].rows() == [("events/7001.json", "7001", "ok")]
    assert intake.imports["detail"][0].startswith("Club 2 0–0 Club 1. ")
    assert intake.fixtures.select("competition", "season").row(0) == ("League", "2023/24")
    people = {player: (name, role) for player, name, role in intake.people["player_id", "player", "role"].rows()}
    assert (people["102"], people["109"]) == (("Player 102", "defender"), ("O'Nine", "forward"))


@pytest.mark.parametrize(
    ("name", "match_id"), [("7001.json", "7001"), ("2024 events_7001.json", "7001"), ("week 3.json", "8b5cc4df7e")]
)
def test_an_event_file_alone_is_a_match(tmp_path, name, match_id):
    intake = read(write(tmp_path / "in", {name: match_events(event("Shot", 210, 5, outcome="Goal"))}))
    assert intake.fixtures.select("match_id", "date").row(0) == (match_id, None)
    assert intake.imports["detail"][0].startswith("Club 1 0–1 Club 2: no match list names it")


def test_any_order_and_packing_reads_the_same(tmp_path):
    events = match_events(event("Pass", 106, 9), event("Shot", 110, 5), replaced(110, 112, 60))
    files = {"7001.json": events, "7002.json": events, "list.json": [listing(7001), listing(7002)], "xi.json": SQUAD}
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, (name, records) in enumerate(files.items()):
            archive.writestr(f"{9 - number}/{name}", "\ufeff" + json.dumps(records[::-1], indent=2))
    plain, zipped = read(write(tmp_path / "in", files)), read(tmp_path / "all.zip")
    for table in ("fixtures", "events", "lineups", "people"):
        assert_frame_equal(getattr(plain, table), getattr(zipped, table))


def test_batches_change_nothing_and_of_two_versions_the_later_name_is_read(tmp_path, monkeypatch):
    files = {f"{match_id}.json": match_events(event("Shot", 110, match_id % 10)) for match_id in range(7001, 7006)}
    folder = write(tmp_path / "in", files | {"7001_mended.json": match_events(event("Shot", 110, 9)), "1.json": SQUAD})
    whole = read(folder)
    monkeypatch.setattr(reader, "BATCH", 2)
    assert_frame_equal(read(folder).events, whole.events)
    assert whole.events.filter(type="shot")["seconds"].to_list() == [9, 2, 3, 4, 5]
    assert "Skipped 7001.json: 7001_mended.json holds the same match." in problem_lines(whole.imports)


def test_a_bad_file_is_named_and_the_rest_are_read(tmp_path):
    late = match_events(event("Pass", 106, 1, also={"timestamp": "soon"}))
    files = {"7001.json": match_events(), "7002.json": late, "7003.json": late[:1], "list.json": [listing()]}
    assert problem_lines(read(write(tmp_path / "in", files)).imports) == [
        "Skipped 7002.json: it is not in StatsBomb's layout (Invalid RFC3339 encoded time - at `$[2].timestamp`).",
        "Skipped 7003.json: a match has two teams, and its events name 1.",
    ]


def test_the_real_matches_give_their_scores_and_full_minutes(real_data):
    intake = read(real_data / "statsbomb")
    assert intake.imports.filter(pl.col("match_id").is_not_null())["status"].to_list() == ["ok"] * 154
    lengths = period_lengths(intake.events).group_by("match_id").agg(pl.col("length").sum() / 60)
    sides = minutes_played(intake.events, intake.lineups).group_by("match_id", "team_id")
    full = sides.agg(pl.col("minutes").sum(), pl.col("sent_off").any()).filter(sent_off=False).join(lengths, "match_id")
    with zipfile.ZipFile(next((real_data / "statsbomb").glob("*.zip"))) as archive:
        stepped_off = [Path(name).stem for name in archive.namelist() if b'"Player Off"' in archive.read(name)]
    missed = full.with_columns(missed=(11 * pl.col("length") - pl.col("minutes")).round(6))
    assert missed["missed"].min() == 0
    assert 0 < len(short := set(missed.filter(pl.col("missed") > 0)["match_id"])) < 154
    assert short <= set(stepped_off)
