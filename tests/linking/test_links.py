from datetime import date

import polars as pl
import pytest

from analytics.linking.links import LINKS
from analytics.linking.names import club_similarity

BORN = date(1990, 3, 24)
NINE = ("A. Nine", "Amber Nine", BORN)
UNDATED = ("Amber Nine", "Amber Teal Nine Rust")


def ratings(*rows):
    """A file from rows of name, full name, birth date, club and position. Ids are r0, r1 and so on."""
    lines = [f"r{number},80,{row}" for number, row in enumerate(rows)]
    return "\n".join(["id,overall,name,full name,dob,club,position", *lines])


def elo(**countries):
    rows = [f"{club},{country},1,1500,2017-08-01" for country, clubs in countries.items() for club in clubs]
    return "\n".join(["club,country,level,elo,date", *rows])


def odds(fixtures, names):
    renamed = fixtures.select("date", pl.col("home_team", "away_team").replace(names), "home_goals", "away_goals")
    return renamed.with_columns(home_odds=2, draw_odds=3, away_odds=4).write_csv()


def pairs(links, source):
    return dict(links.filter(source=source).select("id", "outside_id").iter_rows())


@pytest.mark.parametrize(
    ("ours", "theirs", "method"),
    [
        (NINE, "Amber Niñe,,1990-03-24", "birth date and name"),
        (NINE, "Ambo,Amber Teal Nine Rust,1990-03-24", "birth date and name"),
        (NINE, "Amber Nine,,1990-08-24", "mistyped date"),
        (NINE, "Amber Nine,,1990-11-02", "name and a near date"),
        (NINE, "Amber Nine,,1983-11-02,Amber Town", None),
        (NINE, "Cobalt Ten,,1990-03-24,Amber Town", None),
        (("A. Rust", "Amber Teal Nine Rust", BORN), "Amb Nine,,1990-03-24", None),
        (UNDATED, "A. Nine,,1990-03-24,Amber Town FC", "name and club"),
        (UNDATED, "Amber Nine,,1990-03-24,Elsewhere", "name alone"),
        (UNDATED, "Amber Nine,Amber Plum Nine Sage,1990-03-24,Elsewhere", None),
        (UNDATED, "Amber Nine,,2008-03-24", None),
        ((*UNDATED, None, "forward"), "Amber Nine,,1990-03-24,Elsewhere,GK", None),
        (("Ambinho",), "Ambinho,,1990-03-24,Amber Town", "name and club"),
        (("Ambinho",), "Ambinho,,1990-03-24,Elsewhere", None),
    ],
)
def test_the_evidence_that_links_a_player(read, linked, ours, theirs, method):
    links, doubts = linked(read(ratings(theirs)), [ours])
    assert links["method"].to_list() == ([method] if method else [])
    assert doubts.height == 1 - links.height


def test_twins_are_told_apart_and_neither_stands_in_for_the_other(read, linked):
    twins = [("J. Murphy", f"{name} Murphy", BORN) for name in ("Jacob", "Josh")]
    josh, jacob = (f"J. Murphy,{name} Murphy,1990-03-24" for name in ("Joshua", "Jacob Kai"))
    assert pairs(linked(read(ratings(josh, jacob)), twins)[0], "ratings") == {"0": "r1", "1": "r0"}
    assert linked(read(ratings(josh)), twins[:1])[0].is_empty()


def test_namesakes_stay_in_doubt_unless_the_club_settles_it(read, linked):
    namesakes = ["Amber Nine,,1990-03-24,Elsewhere", "Amber Nine,,1993-01-01,Yonder"]
    links, doubts = linked(read(ratings(*namesakes)), [UNDATED])
    assert links.is_empty()
    assert doubts.select("id", "name", "outside_id").rows() == [("0", "Amber Nine", "r0")]
    links, _ = linked(read(ratings(*namesakes, "Amber Nine,,1995-01-01,Amber Town")), [UNDATED])
    assert pairs(links, "ratings") == {"0": "r2"}


def test_team_mates_show_that_two_names_mean_one_club(read, linked):
    names = ["Amber Nine", "Teal Four", "Rust Seven", "Ambinho"]
    links, _ = linked(read(ratings(*(f"{name},,,The Wasps" for name in names))), [(name,) for name in names])
    assert links["method"].to_list() == ["name and club"] * 4


def test_corrections_win(read, linked):
    outside, players = read(ratings("Amber Nine,,1990-03-24")), [NINE, ("Cobalt Ten",)]
    links, doubts = linked(outside, players, corrections=[("ratings", "1", "r0"), ("values", "0", "r0")])
    assert links.rows() == [("ratings", "1", "Cobalt Ten", "r0", "Amber Nine", 1, "corrected")]
    assert doubts["id"].to_list() == ["0"]
    assert linked(outside, players, corrections=[("ratings", "0", None)])[0].is_empty()


def test_every_input_may_be_empty(read, linked, season):
    full = read(ratings("Amber Nine"), elo(ENG=["Amber"]), odds(season(("A", "B", 1, 0)), {}))
    for links, doubts in (linked(read(), [NINE]), linked(full, fixtures=season())):
        assert links.schema == doubts.schema == LINKS
        assert links.is_empty() and doubts.is_empty()


@pytest.mark.parametrize(
    ("ours", "right", "wrong"),
    [
        ("Paris Saint-Germain", "Paris SG", "Paris FC"),
        ("PSG", "Paris SG", "PSV"),
        ("Manchester United", "Man Utd", "Man City"),
        ("1. FC Köln", "Koeln", "Kiel"),
        ("Borussia Mönchengladbach", "Gladbach", "Borussia Dortmund"),
        ("FC Barcelona", "Barcelona", "Barcelona B"),
        ("Athletic Bilbao", "Bilbao", "Atletico"),
        ("Queens Park Rangers", "QPR", "Reading"),
    ],
)
def test_club_names(ours, right, wrong):
    assert club_similarity(ours, right) >= max(0.8, club_similarity(ours, wrong) + 0.05)


def test_results_link_clubs_to_odds_whatever_their_names_and_those_names_lead_to_elo(read, linked, season):
    fixtures = season(*(("Amber Town", "Cobalt City", goals, 1) for goals in range(6)))
    links, _ = linked(read(odds(fixtures, {"Amber Town": "Wasps"}), elo(ENG=["Wasps", "Cobalt"])), fixtures=fixtures)
    assert pairs(links, "odds") == {"Amber Town": "Wasps", "Cobalt City": "Cobalt City"}
    assert pairs(links, "elo") == {"Amber Town": "Wasps", "Cobalt City": "Cobalt"}


def test_one_result_needs_the_names_too(read, linked, season):
    same, other = (odds(season((*teams, 1, 0)), {}) for teams in (("Amber", "Cobalt"), ("Plum", "Sage")))
    assert pairs(linked(read(same, other))[0], "odds") == {"Amber Town": "Amber", "Cobalt City": "Cobalt"}
    assert linked(read(other))[0].is_empty()


def test_the_league_settles_the_country_and_the_last_club(read, linked, season):
    fixtures = season(("Amber Town", "Cobalt City", 1, 0), ("Teal Rovers", "Rust United", 0, 0))
    links, _ = linked(read(elo(ENG=["Amber", "Cobalt", "Teal", "Wasps"], SCO=["Amber Town"])), fixtures=fixtures)
    assert list(pairs(links, "elo").values()) == ["Amber", "Cobalt", "Wasps", "Teal"]


def test_national_teams_do_not_link_to_clubs(read, linked, season):
    fixtures = season(("Andorra", "Peru", 0, 1), ("Austria", "Wales", 2, 2))
    links, doubts = linked(read(elo(ESP=["FC Andorra"], ITA=["Perugia"], GER=["Aue"])), fixtures=fixtures)
    assert links.is_empty()
    assert doubts.height == 4
