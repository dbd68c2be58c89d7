"""What a small table leaves open is read in the likeliest way, and said."""

import pytest

from analytics.build.importing import import_files
from analytics.files.csv_rows import decode
from analytics.queries.story import story
from analytics.store.dataset import open_dataset
from tests.readers.table_files import read, write


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((name, "cp1252") for name in ("Peña", "Muñoz", "João", "Ødegaard", "Kanté", "Müller")),
        ("Łukasz Błaszczyk", "cp1250"),
        ("Dvořák Šťastný", "cp1250"),
        ("Beşiktaş Çağlar", "cp1254"),
        ("Спартак", "cp1251"),
    ],
)
@pytest.mark.parametrize("header", ["player,x,y", "Spieler;X;Y", "name,minute,x,y,outcome"])
def test_a_name_or_two_find_their_code_page(names, encoding, header):
    text = f"{header}\r\n{names},95,34\r\n"
    assert decode(text.encode(encoding))[0] == text


def shots(tmp_path, *rows):
    text = "team,minute,x,y,outcome\n" + "".join(
        f"{team},{minute}:00,95,34,{result}\n" for team, minute, result in rows
    )
    intake = read(write(tmp_path / "shots.csv", text))
    return intake.events.filter(type="shot"), intake.imports["detail"].item()


def test_a_clock_that_restarts_without_a_period_begins_the_second_half(tmp_path):
    minutes = [("Reds", 5), ("Blues", 46), ("Blues", 3), ("Reds", 47)]
    found, detail = shots(tmp_path, *((*row, "saved") for row in minutes))
    assert found.select("period", "seconds").rows() == [(1, 300), (1, 2760), (2, 180), (2, 2820)]
    assert "second half is taken to start at line 4" in detail


def test_one_teams_shots_after_the_others_are_no_restart(tmp_path):
    minutes = [("Reds", 5), ("Reds", 40), ("Blues", 3), ("Blues", 30)]
    found, detail = shots(tmp_path, *((*row, "saved") for row in minutes))
    assert set(found["period"]) == {1}
    assert 'add a column "period"' in detail


def test_the_report_says_that_a_one_is_read_as_a_goal(tmp_path):
    found, detail = shots(tmp_path, ("Reds", 5, 1), ("Blues", 60, 0))
    assert found["goal"].to_list() == [True, False]
    assert 'the outcome "1" is read as a goal' in detail


def test_a_shot_without_a_place_is_noted_once(tmp_path):
    intake = read(write(tmp_path / "shots.csv", "team,x,y,outcome\nReds,95,34,goal\nBlues,,,saved\n"))
    assert intake.imports["detail"].item().count("no xG") == 1


def test_the_second_of_two_short_halves_is_shown_from_the_end_of_the_first(tmp_path):
    text = "match_id,team,period,time,x,y,outcome\nm,Reds,1,30+0:30,95,34,goal\nm,Blues,2,34:30,95,34,goal\n"
    import_files([write(tmp_path / "shots.csv", text)], None, lambda _: None)
    told = story(open_dataset(), "m", "pva")
    assert told.incidents["minute"].to_list() == ["30+1′", "35′"]
    assert told.periods["first_minute"].to_list() == [0, 30]
