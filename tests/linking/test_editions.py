from datetime import date

import polars as pl
import pytest

from analytics import TouchlineError
from analytics.linking.facts import edition_notes, player_ratings, with_ratings
from analytics.linking.sources import merge_outside, read_outside

EDITIONS = """player_id,fifa_version,short_name,long_name,overall,dob
1,24.0,Amber Nine,Amber Nine,91,1998-03-20
1,18.0,Amber Nine,Amber Nine,83,1998-03-20
1,17.0,Amber Nine,Amber Nine,71,1998-03-20
"""


@pytest.fixture
def rated(linked, season):
    """The ratings of a player with a match on each of these days. Each is of a season of its own."""

    def rated(outside, *days):
        fixtures = season(*[("Amber Town", "Cobalt City", 1, 0)] * len(days)).with_columns(
            date=pl.Series(days, dtype=pl.Date), season=None, season_id="match_id"
        )
        links, _ = linked(outside, [("Amber Nine", "Amber Nine", date(1998, 3, 20))], fixtures)
        played = fixtures.select("match_id", player_id=pl.lit("0"))
        ratings = player_ratings(links, outside["outside_ratings"], played, fixtures)
        return ratings, with_ratings(played, ratings)["overall"].to_list()

    return rated


@pytest.mark.parametrize(
    ("day", "overall"),
    [(date(2017, 8, 19), 83), (date(2018, 6, 14), 83), (date(2017, 5, 1), 71), (date(2025, 8, 16), 91)],
)
def test_the_edition_is_that_of_the_season_or_the_nearest(read, rated, day, overall):
    assert rated(read(EDITIONS), day)[0]["overall"].to_list() == [overall]


def test_each_season_of_a_dataset_has_its_own_edition(read, rated):
    ratings, by_match = rated(read(EDITIONS), date(2016, 9, 1), date(2017, 9, 1), date(2023, 9, 1))
    assert (ratings.height, by_match) == (1, [71, 83, 91])
    assert "editions 17, 18 and 24" in edition_notes(ratings)[0]


def test_undated_matches_bring_a_question_and_no_guess(read, rated):
    ratings, by_match = rated(read(EDITIONS), None)
    assert by_match == [None]
    assert "Which is meant?" in edition_notes(ratings)[0]


def test_files_are_editions_by_their_names(read, rated, tmp_path):
    for edition, overall in ((18, 83), (19, 88)):
        (tmp_path / f"players_{edition}.csv").write_text(f"id,name,dob,overall\n1,Amber Nine,1998-03-20,{overall}\n")
    assert rated(read() | read_outside([tmp_path])[0], date(2017, 9, 1))[1] == [83]


def test_an_editions_first_update_counts(read):
    rows = "id,fifa_version,fifa_update,name,overall\n1,18,1,Amber Nine,80\n1,18,30,Amber Nine,86\n"
    assert read(rows)["outside_ratings"]["overall"].to_list() == [80]


def test_a_table_stored_without_editions_serves_until_the_file_is_linked_again(read, rated):
    stored = read("player_id,name,dob,overall\n1,Amber Nine,1998-03-20,71\n")["outside_ratings"].drop("edition")
    assert rated(read() | {"outside_ratings": stored}, date(2017, 9, 1))[1] == [71]
    merged = merge_outside("outside_ratings", stored, read(EDITIONS)["outside_ratings"])
    assert rated(read() | {"outside_ratings": merged}, date(2017, 9, 1))[1] == [83]


def test_rival_rows_without_an_edition_bring_a_question(read):
    with pytest.raises(TouchlineError, match=r"several overall ratings \(lines 2, 3\). Which is meant\?"):
        read("id,name,overall\n1,Amber Nine,91\n1,Amber Nine,71\n")


def test_fc_24s_short_headers_are_read_and_what_is_lacking_is_said(tmp_path):
    (tmp_path / "all.csv").write_text("Name,Overall,Shot,Long,Free\nAmber Nine,80,81,82,83\nCobalt Ten,,1,1,1\n")
    notes = []
    ratings = read_outside([tmp_path], notes.append)[0]["outside_ratings"]
    assert ratings["shot_power", "long_shots", "free_kicks"].rows() == [(81, 82, 83)]
    assert "1 row without a name or an overall rating went unused (line 3)" in notes[0]
    assert "no ratings were found for shooting, finishing, heading," in notes[1]
