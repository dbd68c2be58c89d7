"""What a row is: read right where the table says so, and asked where it does not."""

import polars as pl
import pytest

from analytics import TouchlineError
from analytics.football.appearances import minutes_played
from tests.readers.table_files import CASES, play, read, row, starters, write


@pytest.fixture
def table(tmp_path):
    return lambda rows, **options: read(write(tmp_path / "events.csv", rows), **options)


def score(intake):
    return intake.fixtures.select("home_goals", "away_goals").row(0)


def shots(intake):
    return intake.events.filter(type="shot")


def detail(intake):
    return intake.imports["detail"].item()


def minutes(intake):
    return dict(minutes_played(intake.events, intake.lineups).select("player_id", "minutes").rows())


def test_typed_words():
    intake = read(CASES / "typed-words.csv")
    assert (shots(intake).height, score(intake)) == (9, (2, 2))
    assert shots(intake)["restart"].drop_nulls().to_list() == ["penalty", "free_kick"]
    assert "3 rows are shots (lines 4, 8, 10)" in detail(intake)


@pytest.mark.parametrize(
    ("kind", "outcome", "goal", "restart", "body_part"),
    [
        ("Shot", "GOAL!", True, None, None),
        ("Shot", "Goal - header", True, None, "head"),
        ("Shot", "Penalty goal", True, "penalty", None),
        ("Goal (pen)", "", True, "penalty", None),
        ("Shot (saved)", "", False, None, None),
        ("Free kick goal", "", True, "free_kick", None),
        ("Header - wide", "", False, None, "head"),
        ("Saved", "", False, None, None),
        ("Chip", "Goal", True, None, None),
        ("", "Goal", True, None, None),
        ("Goal", "On target", True, None, None),
        ("Shot on target", "Successful", False, None, None),
    ],
)
def test_a_shot_however_it_is_worded(table, kind, outcome, goal, restart, body_part):
    intake = table([row(kind, "R9", "10:00", outcome=outcome)])
    assert shots(intake).select("goal", "restart", "body_part").rows() == [(goal, restart, body_part)]


@pytest.mark.parametrize("other", [("cross", "R7", "9:58"), ("header", "R7", "9:59"), ("save", "B1", "10:01")])
def test_a_row_that_carries_the_outcome_of_a_shot_beside_it_is_no_second_goal(table, other):
    intake = table([row(*other, outcome="goal"), row("shot", "R9", "10:00", outcome="goal")])
    assert (shots(intake).height, score(intake)) == (1, (1, 0))


def test_a_blocked_header_or_free_kick_far_from_goal_is_a_failed_pass(table):
    rows = [row(kind, "R6", f"{n}:00", x=50, outcome="blocked") for n, kind in enumerate(("header", "free kick"))]
    assert table(rows).events.filter(type="pass")["success"].to_list() == [False, False]


@pytest.mark.parametrize(
    ("rows", "message", "words", "goals"),
    [
        ([("Tor", "")], 'line 2: "Tor" under "type" .* --word Tor=MEANING', ["Tor=goal"], 1),
        ([("shot", "screamer")], '"screamer" under "outcome"', ["screamer=goal"], 1),
        ([("cross", "Tor")], '"Tor" under "outcome"', ["Tor=goal"], 1),
        ([("shot", "Successful"), ("pass", "Successful")], "a goal, or not", ["Successful=goal"], 1),
        ([("shot", "Successful"), ("pass", "Successful")], "a goal, or not", ["Successful=no goal"], 0),
        ([("shot", "goal"), ("Parade", "goal")], '"Parade" under "type"', ["Parade=save"], 1),
    ],
)
def test_a_word_that_decides_a_row_is_asked_about(table, rows, message, words, goals):
    rows = [row(kind, "R9", f"10:0{n}", outcome=outcome) for n, (kind, outcome) in enumerate(rows)]
    with pytest.raises(TouchlineError, match=message):
        table(rows)
    intake = table(rows, words=words)
    assert score(intake) == (goals, 0)
    assert intake.events.filter(type="pass")["success"].all()


@pytest.mark.parametrize(
    ("kind", "outcome", "message"),
    [("clearance", "goal", "ends in a goal, but is no shot"), ("goal", "saved", "both that it is a goal")],
)
def test_a_goal_that_cannot_be_stored_refuses_its_file(table, kind, outcome, message):
    with pytest.raises(TouchlineError, match=f"line 3 .*{message}"):
        table([row("shot", "R9", "1:00"), row(kind, "R9", "10:00", outcome=outcome)])


def test_unknown_words_that_decide_nothing_are_named_and_stop_nothing(table):
    intake = table([row("shot", "R9", "10:00", body_part="knee"), row("nutmeg", "B7", "11:00", x=50)])
    assert '"knee" under "body_part"' in detail(intake) and 'type "nutmeg" (line 3)' in detail(intake)


def test_shirt_numbers_and_a_team_called_total_are_no_notes(table):
    intake = read(CASES / "shirt-numbers.csv")
    assert (shots(intake).height, score(intake)) == (3, (1, 0))
    intake = table("team,x,y,result\nTotal,95,34,goal\nReds,90,30,wide\nTotal,92,30,saved\nTotal,277,94,\n")
    assert (shots(intake).height, score(intake)) == (3, (1, 0))
    assert "a total (line 5)" in detail(intake)


def test_optas_words():
    intake = read(CASES / "opta-words.csv")
    assert (shots(intake).height, score(intake)) == (4, (1, 0))
    assert intake.events.filter(type="foul")["team_id"].to_list() == ["Blues"]
    assert intake.imports.select("rows_offered", "rows_stored").row(0) == (9, 7)


def test_an_unknown_header_over_the_types_is_asked_about():
    path = CASES / "unknown-type-header.csv"
    with pytest.raises(TouchlineError, match=r'Is it "what/name"\? Answer with --column what/name=type'):
        read(path)
    assert shots(read(path, columns=["what/name=type"])).height == 1


@pytest.mark.parametrize(("header", "cells"), [("Ergebnis", ("Tor", "vorbei")), ("Goal scored?", ("1", "0"))])
def test_an_unknown_header_over_the_goals_is_asked_about(table, header, cells):
    text = f"x,y,{header}\n95,34,{cells[0]}\n90,30,{cells[1]}\n"
    with pytest.raises(TouchlineError, match="which shots are goals"):
        table(text)
    assert score(table(text, columns=[f"{header}=outcome"], words=["Tor=goal", "vorbei=wide"])) == (1, 0)
    assert score(table(text, columns=[f"{header}=ignore"])) == (0, 0)


def test_goals_in_a_second_column_of_outcomes_are_asked_about(table):
    with pytest.raises(TouchlineError, match="--column result=outcome"):
        table("outcome,result,x,y\non target,goal,95,34\noff target,miss,90,30\n")


def test_rebounds_within_one_minute_are_all_shots(table):
    rows = [row(kind, f"R{n}", "5", outcome="saved") for n, kind in enumerate(("shot", "header", "free kick", "shot"))]
    assert shots(table(rows)).height == 4


def test_mplsoccers_frame_of_statsbomb_events(table):
    header = "period,timestamp,minute,second,match_id,type_name,possession_team_name,play_pattern_name,team_name,"
    text = f"""{header}player_name,sub_type_name,x,y,outcome_name
1,00:00:00,0,0,7,Starting XI,Reds,Regular Play,Reds,,,,,
1,00:09:03,9,3,7,Pressure,Reds,From Corner,Blues,Four,,10,30,
1,00:10:00.5,10,0,7,Pass,Reds,From Corner,Reds,Seven,Corner,120,0.1,Incomplete
2,00:05:00,50,0,7,Shot,Blues,Regular Play,Blues,Nine,Penalty,108,40,Goal
2,00:05:01,50,1,7,Goal Keeper,Blues,Regular Play,Reds,One,Penalty Conceded,1,40,No Touch
2,00:20:00,65,0,7,Own Goal For,Blues,Regular Play,Blues,,,115,40,
2,00:20:00,65,0,7,Own Goal Against,Blues,Regular Play,Reds,Five,,5,40,
"""
    intake = table(text)
    assert score(intake) == (0, 2)
    assert shots(intake).select("x", "y", "restart", "seconds").rows() == [(94, 34, "penalty", 300)]
    assert intake.events.filter(type="pass").select("restart", "success").rows() == [("corner", False)]


def test_understats_scale_follows_optas_markings(table):
    text = "minute,result,X,Y,xG,h_a,situation,shotType,h_team,a_team,lastAction\n"
    text += "9,Goal,0.885,0.5,0.76,a,Penalty,RightFoot,Reds,Blues,Standard\n"
    text += "30,MissedShots,0.83,0.789,0.03,h,OpenPlay,LeftFoot,Reds,Blues,Pass\n"
    intake = table(text)
    assert shots(intake).select("x", "y").rows() == [(94, 34), (88.5, 54.16)]
    assert score(intake) == (0, 1)


@pytest.mark.parametrize(
    ("more", "options"), [({"pitch": "100x100 y-down"}, {}), ({"pitch": "100x100"}, {"axes": "y-down"})]
)
def test_y_may_run_down_the_screen(table, more, options):
    intake = table([row("shot", "R9", "10:00", x=90, y=25, **more)], **options)
    assert shots(intake).select("x", "y").rows() == [(94.5, 51)]


@pytest.mark.parametrize("places", ["88,50\n90,48\n94,55", "108,40\n102,35"])
def test_a_few_shots_that_are_unlike_metres_are_asked_about(table, places):
    with pytest.raises(TouchlineError, match=r"What is their scale\? Answer with --axes"):
        table(f"x,y\n{places}\n")


def test_times_that_lost_their_format(table):
    intake = read(CASES / "day-fractions.csv")
    assert shots(intake).select("period", "seconds").rows() == [(1, 721), (1, 1390), (2, 1350)]
    assert "shares of a day" in detail(intake)
    typed_as_hours = "time,x,y\n0.965277778,95,34\n2.8125,90,30\n"
    with pytest.raises(TouchlineError, match="--clock"):
        table(typed_as_hours)
    assert shots(table(typed_as_hours, clock="hours"))["seconds"].to_list() == [1390, 1350]


def test_short_halves():
    assert set(minutes(read(CASES / "short-halves.csv")).values()) == {60}


@pytest.mark.parametrize(
    "times",
    [
        ((1, "30:00"), (2, "40:00"), (2, "60:00")),
        ((1, "30:00"), (2, "10:00"), (2, "30:00")),
        ((1, "30:00"), (2, "55:00"), (2, "75:00")),
        (("", "30:00"), ("", "40:00"), ("", "60:00")),
    ],
)
def test_short_halves_on_any_clock(table, times):
    kinds = ("period end", "shot", "period end")
    rows = [row(kind, "R9", time, period) for kind, (period, time) in zip(kinds, times, strict=True)]
    intake = table([*(cells | {"period": times[0][0]} for cells in starters()), *rows])
    assert set(minutes(intake).values()) == {60}
    assert shots(intake).select("period", "seconds").rows() == [(2, 600)]


def test_short_halves_without_whistles_show_in_a_busy_match_and_are_asked_about_in_a_thin_one(table):
    def shortened(cells):
        minute, second = map(int, cells["time"].split(":"))
        minute -= 45 * (cells["period"] - 1)
        return [cells | {"time": f"{minute + 35 * (cells['period'] - 1)}:{second:02}"}] if minute < 35 else []

    busy = table([*starters(), *(short for cells in play() for short in shortened(cells))])
    assert minutes(busy)["reds.r1"] == pytest.approx(70, abs=1)
    thin = [*starters(), row("shot", "R9", "12:00"), row("shot", "R9", "33:00", 2), row("shot", "R9", "58:00", 2)]
    with pytest.raises(TouchlineError, match="--half 30"):
        table(thin)
    assert set(minutes(table(thin, half=30)).values()) == {60}


def test_a_player_who_returns_has_both_spells():
    assert minutes(read(CASES / "return-substitute.csv"))["reds.player-9"] == 50


def test_without_line_ups_a_starter_who_goes_off_and_returns_is_no_substitute(table):
    played = minutes(table([*play(), row("sub off", "R4", "30:00"), row("sub on", "R4", "32:00")]))
    assert played["reds.r5"] - played["reds.r4"] == pytest.approx(2)


def test_home_is_at_home(table):
    result = pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team")
    assert read(CASES / "home-away-swapped.csv").fixtures.select(result).item() == "Home 1–0 Away"
    with_venues = table("team,venue,x,y,result\nBlues,away,90,30,saved\nReds,home,95,34,goal\n")
    assert with_venues.fixtures.select(result, "known_venue").row(0) == ("Reds 1–0 Blues", True)


def test_three_hundred_shots_are_no_match_but_may_be_a_season(table):
    with pytest.raises(TouchlineError, match="300 shots"):
        table([row("shot", "R9", f"{n // 10}:0{n % 10}") for n in range(300)])
    assert shots(table("x,y\n" + "95,34\n" * 300)).height == 300
