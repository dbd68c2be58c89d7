"""A club's seasons, a few matches at a time."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError, dataset_names, open_dataset
from analytics.build.importing import import_files, remove_matches
from tests.readers.table_files import play, row, starters, write
from tests.wyscout_files import write_matches

SIGNING = "Sam Signing"


def quiet(_):
    pass


def match(match_id, day, home, away, competition="League", season="2024/25", signing_at=None, more=()):
    """A whole match. The home team wins 1–0 through its number 9, who is the signing if he is at that club."""
    facts = {"match_id": match_id, "date": day, "competition": competition, "season": season}
    rows = []
    for cells in [*starters(), *play(seed=match_id), row("goal", "R9", "30:10"), *more]:
        team, shirt = home if cells["team"] == "Reds" else away, cells["player"][1:]
        player = SIGNING if (team, shirt) == (signing_at, "9") else f"{team} {shirt}"
        rows.append(cells | facts | {"home_team": home, "away_team": away, "team": team})
        rows[-1] |= {"player": player, "player_id": player}
    return rows


@pytest.fixture
def add(tmp_path):
    def imported(rows, name=None, file="week.csv"):
        (done,) = import_files([write(tmp_path / file, rows)], name, quiet)
        return done

    return imported


def test_a_week_of_the_same_a_corrected_and_a_removed_match(add):
    first, second = match("1", "2024-08-17", "Reds", "Blues"), match("2", "2024-08-24", "Blues", "Reds")
    assert add(first, "club").new == ["1"]
    alone = open_dataset("club")
    alone = {name: alone.table(name) for name in ("matches", "players", "teams", "shots", "passes", "imports")}
    assert add(second).lines() == ["Imported 1 match into dataset 'club': 1 new."]

    manifest = open_dataset("club").manifest
    assert add(second + first, file="renamed.csv").unchanged == ["1", "2"]
    assert open_dataset("club").manifest == manifest

    corrected = add(first + match("2", "2024-08-24", "Blues", "Reds", more=[row("goal", "B7", "80:10", 2)]))
    assert (list(corrected.replaced), corrected.unchanged) == (["2"], ["1"])
    assert open_dataset("club").table("matches").select("home_goals", "away_goals").rows() == [(1, 0), (1, 1)]

    with pytest.raises(TouchlineError, match="has no match '9'"):
        remove_matches(["2", "9"], "club", quiet)
    assert remove_matches(["2"], "club", quiet) == ["Blues v Reds"]
    for name, table in alone.items():
        assert_frame_equal(open_dataset("club").table(name), table)
    with pytest.raises(TouchlineError, match="Remove the dataset instead"):
        remove_matches(["1"], "club", quiet)


def test_seasons_and_competitions_with_a_transfer_a_promoted_club_and_a_cup_tie(add):
    add(
        match("1", "2024-08-17", "Reds", "Blues", signing_at="Reds")
        + match("2", "2024-08-17", "Greens", "Golds", "Second Division")
        + match("3", "2024-11-05", "Reds", "Greens", "Cup", signing_at="Reds")
        + match("4", "2025-02-01", "Blues", "Reds", signing_at="Blues")
    )
    add(match("5", "2025-08-16", "Greens", "Blues", season="2025/26", signing_at="Blues"))
    players, spells, teams = map(open_dataset().table, ("players", "player_teams", "teams"))

    seasons = players.filter(player=SIGNING).sort("season", "competition")
    assert seasons.select("season", "competition", "team", "goals", pl.col("minutes").round()).rows() == [
        ("2024/25", "Cup", "Reds", 1, 94),
        ("2024/25", "League", "Blues", 2, 188),
        ("2025/26", "League", "Blues", 0, 94),
    ]
    league = spells.filter(player_id=SIGNING, competition="League", season="2024/25").sort("team_id")
    assert league.select("team_id", "goals").rows() == [("blues", 1), ("reds", 1)]
    assert teams.filter(team="Greens").sort("season", "competition").select("competition", "goals").rows() == [
        ("Cup", 0),
        ("Second Division", 1),
        ("League", 1),
    ]


def test_another_providers_files_go_to_another_dataset_with_a_message(add, tmp_path):
    add(match("1", "2024-08-17", "Reds", "Blues"), "club")
    manifest = open_dataset("club").manifest
    (done,) = import_files([write_matches(tmp_path / "wyscout", 1)], "club", quiet)
    assert "Dataset 'club' is for table matches, so these wyscout ones went to 'club-wyscout'." in done.lines()
    assert open_dataset("club").manifest == manifest

    both = import_files([tmp_path / "wyscout", tmp_path / "week.csv"], None, quiet)
    assert {done.name: done.unchanged for done in both} == {"club": ["1"], "club-wyscout": ["1"]}


def test_a_dataset_is_deleted_only_on_a_yes_and_nothing_else_in_its_folder_with_it(add, touchline, home):
    add(match("1", "2024-08-17", "Reds", "Blues"), "club")
    (home / "club" / "notes.txt").write_text("Mine")
    refused = touchline("remove", "--dataset", "club")
    assert refused.returncode == 1 and "with its 1 match?" in refused.stderr and dataset_names() == ["club"]
    assert touchline("remove", "--dataset", "club", "--yes").returncode == 0
    assert [path.name for path in (home / "club").iterdir()] == ["notes.txt"] and not dataset_names()
