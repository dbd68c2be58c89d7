import pytest

from analytics import TouchlineError, open_dataset
from analytics.build.importing import import_files
from analytics.build.linking import correct_links, link_files
from analytics.build.runner import build
from tests.wyscout_files import write_matches

RATINGS = """sofifa_id;short_name;dob;overall;shooting;finishing
1;Amber Nine;31.01.2000;90;90;90
2;Birch Eleven;31.01.2000;60;60;60
3;Somebody Else;02.03.1990;70;70;70
"""


def quiet(_):
    pass


@pytest.fixture
def ratings(tmp_path):
    import_files([write_matches(tmp_path / "in", 1, 2, names={109: "Amber Nine", 211: "Birch Eleven"})], "club", quiet)
    (tmp_path / "ratings.csv").write_text(RATINGS)
    return tmp_path / "ratings.csv"


def links():
    return dict(open_dataset("club").table("links").select("id", "outside_id").rows())


def test_link_reports_what_it_linked_and_rebuilds_only_what_depends_on_it(ratings, touchline):
    before = open_dataset("club").manifest.tables
    done = touchline("link", ratings)
    assert "FIFA ratings: 2 of 22 players linked." in done.stdout
    assert links() == {"109": "1", "211": "2"}
    assert "Rating shooters" in done.stderr and "Expected goals" not in done.stderr
    assert open_dataset("club").manifest.tables["shot_xg"] == before["shot_xg"]


def test_corrections_win_and_survive_rebuilds_and_imports(ratings, tmp_path):
    link_files([ratings], "club", quiet)
    correct_links(["ratings:110=3", "ratings:109="], "club", quiet)
    build("club", quiet, full=True)
    import_files([write_matches(tmp_path / "more", 3, names={109: "Amber Nine", 211: "Birch Eleven"})], "club", quiet)
    assert links() == {"110": "3", "211": "2"}
    correct_links(["ratings:109=auto", "ratings:108=3"], "club", quiet)
    assert links() == {"108": "3", "109": "1", "211": "2"}


def test_a_correction_to_a_file_without_ids_survives_the_arrival_of_a_namesake(ratings):
    for born, rating in (("1990-03-02", 70), ("1985-07-09", 50)):
        ratings.write_text(
            f"short_name,dob,overall,shooting,finishing\nSomebody Else,{born},{rating},{rating},{rating}"
        )
        link_files([ratings], "club", quiet)
        if rating == 70:
            correct_links(["ratings:110=Somebody Else"], "club", quiet)
            assert links() == {"110": "Somebody Else"}
    assert links() == {"110": "Somebody Else (1990-03-02)"}
    assert open_dataset("club").table("player_ratings").select("player_id", "finishing").rows() == [("110", 70)]


@pytest.mark.parametrize("text", ["ratings:109", "fifa:109=1", "ratings:999=1", "ratings:109=77"])
def test_a_wrong_correction_is_refused_and_changes_nothing(ratings, text):
    link_files([ratings], "club", quiet)
    before = open_dataset("club").manifest
    with pytest.raises(TouchlineError, match=text):
        correct_links(["ratings:110=3", text], "club", quiet)
    assert build("club", quiet) == [] and open_dataset("club").manifest == before
