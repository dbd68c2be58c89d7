"""The football in a plain table."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.football.appearances import minutes_played
from analytics.football.possessions import mark_possessions
from tests.readers.table_files import TEMPLATE, play, read, row, starters, without, write


@pytest.fixture
def table(tmp_path):
    return lambda rows: read(write(tmp_path / "events.csv", rows))


def score(intake):
    return intake.fixtures.select("home_goals", "away_goals").row(0)


def minutes(intake):
    played = minutes_played(intake.events, intake.lineups).join(intake.people, on="player_id")
    return dict(played.select("player", pl.col("minutes").round(1)).rows())


def detail(intake):
    return intake.imports["detail"].item()


def test_the_template_reads_without_a_doubt():
    intake = read(TEMPLATE)
    assert intake.imports.select("status", "detail").row(0) == ("ok", "Example Reds 2–1 Example Blues")
    assert intake.events.filter("assist")["player_id"].to_list() == ["example-reds.red-11"]
    assert intake.events.filter(type="shot")["restart"].to_list() == [None, None, None, "penalty", "free_kick"]


@pytest.mark.parametrize("tag", [{"type": "own goal"}, {"type": "shot", "outcome": "Own Goal"}])
def test_an_own_goal_counts_for_the_other_team_and_is_no_shot(table, tag):
    intake = table([row("shot", "R9", "10:00"), row("", "R4", "20:00", x=4) | tag])
    assert score(intake) == (0, 1)
    assert intake.events.filter(type="shot").height == 1


def test_extra_time_counts_and_a_shoot_out_does_not(table):
    kicks = [row("penalty", player, "", "Shoot-out", x=94, outcome="goal") for player in ("R9", "B9", "R10")]
    intake = table([*starters(), row("goal", "B9", "100:00", 3), row("shot", "R9", "119:00", 4), *kicks])
    assert score(intake) == (0, 1)
    assert intake.events.filter(type="shot", period=3)["seconds"].item() == 600
    assert set(minutes(intake).values()) == {120}


def test_a_list_of_minutes_beside_a_shoot_out_alone_is_no_error(tmp_path):
    write(tmp_path / "events.csv", [*starters(), row("penalty", "R9", "", "Shoot-out", x=94, outcome="goal")])
    write(tmp_path / "players.csv", "match_id,team,player,started,minutes_played\nm1,Reds,R12,no,30\n")
    assert score(read(tmp_path)) == (0, 0)


def test_minutes_end_at_a_dismissal_or_a_substitution_even_a_substitutes(table):
    changes = [
        row("foul", "B4", "30:00", outcome="red card"),
        row("substitution", "R9", "40:00", replacement="R12"),
        row("sub off", "R12", "80:00", 2),
        row("sub on", "R13", "80:00", 2),
        row("red card", "R9", "85:00", 2),
    ]
    intake = table([*starters(), *changes, row("shot", "R7", "10:00"), row("period end", "R1", "47:00")])
    played = minutes(intake)
    assert [played[player] for player in ("B4", "R9", "R12", "R13", "R1")] == [30, 40, 42, 10, 92]
    assert intake.lineups.filter("sent_off")["player_id"].to_list() == ["blues.b4"]


def test_without_line_ups_minutes_are_estimated_and_said_to_be(table):
    def on_pitch(team, minute):
        ninth = 9 if team == "B" or minute < 30 else 12 if minute < 70 else 13
        return [*range(1, 9), ninth, 10, 11]

    intake = table(play(on_pitch=on_pitch))
    played = minutes(intake)
    assert [played[player] for player in ("R9", "R12", "R13", "B9")] == pytest.approx([30, 42, 22, 94], abs=4)
    assert sum(played.values()) == pytest.approx(22 * played["B9"], abs=1)
    assert "minutes are estimated" in detail(intake)


def test_shots_alone_give_no_minutes(table):
    intake = table([row("shot", f"R{n}", f"{n}:00") for n in range(1, 13)])
    assert intake.lineups.is_empty() and "minutes played are unknown" in detail(intake)


def test_a_fixed_pitch_is_turned_in_both_halves(table):
    def fixed(cells):
        if (cells["team"] == "Reds") == (cells["period"] == 1):
            return cells
        return cells | {
            name: (105 if "x" in name else 68) - cells[name] for name in ("x", "y", "end_x", "end_y") if name in cells
        }

    turned = table(list(map(fixed, play())))
    assert_frame_equal(turned.events, table(play()).events)
    assert "turned round in periods 1, 2" in detail(turned)


def test_shots_far_apart_are_separate_attacks_and_a_rebound_is_not(table):
    actions = mark_possessions(table([row("shot", "R9", time) for time in ("10:00", "10:02", "30:00")]).events)
    assert actions.filter(type="shot")["attack_id"].rle_id().to_list() == [0, 0, 1]


def test_a_goal_tagged_after_its_shot_is_one_shot(table):
    intake = table([row("shot", "R9", "10:00"), row("goal", "R9", "10:01"), row("goal", "R9", "50:00", 2)])
    assert intake.events.filter(type="shot")["goal"].to_list() == [True, True]


def test_a_pass_without_outcome_or_end_takes_them_from_the_next_touch(table):
    intake = table(
        [row("pass", "R6", "10:00", x=50), row("pass", "R8", "10:03", x=70), row("clearance", "B4", "10:05", x=9)]
    )
    assert intake.events.filter(type="pass").select("success", "end_x").rows() == [(True, 70), (False, None)]
    assert "no pass has an outcome" in detail(intake)


def test_names_in_any_case_are_one_and_shirt_numbers_stay_within_their_team(table):
    rows = [row("shot", "R9", "10:00"), row("shot", "B9", "20:00"), row("shot", "R9", "30:00", team="REDS ")]
    intake = table([cells | {"player": 9} for cells in rows])
    assert intake.events.filter(type="shot")["player_id"].to_list() == ["reds.9", "blues.9", "reds.9"]
    assert intake.fixtures["home_team"].item() == "Reds"


def test_matches_without_ids_are_told_apart_by_date_and_teams(table):
    later = row("shot", "R9", "10:00", date="2025-08-23", away_team="Greens")
    intake = table(without([row("shot", "B9", "10:00"), row("shot", "R9", "20:00"), later], "match_id"))
    assert intake.fixtures["match_id"].to_list() == ["2025-08-16_blues_reds", "2025-08-23_greens_reds"]


def test_parts_of_a_match_join_and_a_second_copy_replaces_the_first(tmp_path):
    first, second = row("shot", "R9", "10:00"), row("goal", "B9", "60:00", 2)
    for name, rows in {"a": [first, first], "b": [first], "c": [second]}.items():
        write(tmp_path / "in" / f"{name}.csv", rows)
    intake = read(tmp_path / "in")
    assert intake.events.filter(type="shot")["period"].to_list() == [1, 2]
    assert intake.imports.filter(status="skipped").select("file", "detail").rows() == [
        ("a.csv", "b.csv also holds match m1, so 2 rows are not stored (lines 2 to 3)")
    ]


def test_shots_alone_give_xg_and_explanations(tmp_path):
    text = """Team,Minute,X,Y,Situation,Result
Reds,5,100,34,open play,Goal
Reds,25,80,30,open play,Saved
Blues,45+2,97,36,corner,Wide
Blues,70,94,34,penalty,Goal
Reds,88,92,40,free kick,Blocked
"""
    import_files([write(tmp_path / "shots.csv", text)], "club", lambda _: None)
    shots = open_dataset("club").table("shots")
    assert shots["situation"].to_list() == ["open_play", "open_play", "corner", "penalty", "free_kick"]
    assert shots["xg"][0] > 5 * shots["xg"][1] > 0
    parts = (
        open_dataset("club").table("explanations").filter(model="xg").group_by("event_id").agg(pl.sum("contribution"))
    )
    assert parts.sort("event_id")["contribution"].to_list() == pytest.approx(shots["xg"].to_list(), abs=1e-4)
