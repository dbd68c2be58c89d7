import random
from datetime import date

import polars as pl
import pytest

from analytics import TouchlineError, open_dataset
from analytics.build.importing import import_files
from analytics.store import tags, videos
from analytics.store.tags import Assist, Details, Tag
from analytics.store.workspace import dataset_folder
from analytics.tagging import details as rules
from analytics.tagging.chances import explained_shots, read_back, rough_xg
from analytics.tagging.table import event_table


def details(home="Reds", away="Blues", squad="9 Smith\n10 Ödegaard, 12 Lee", dataset="club", **more):
    teams = rules.typed_team(home, squad, 11, dataset), rules.typed_team(away, "", 11, dataset)
    return Details(dataset, date(2026, 9, 5), teams, **more)


def tagged(*made, **more):
    match_id = tags.create(details(**more))
    tags.save(match_id, {f"t{number}": tag for number, tag in enumerate(made)})
    return tags.read(match_id)


def shot(side=0, **more):
    return Tag("shot", side, **{"x": 95, "y": 30, "outcome": "saved"} | more)


def imported(match, folder, forced=False):
    (folder / "match.csv").write_bytes(event_table(match))
    import_files([folder / "match.csv"], "club", lambda _: None, forced)
    return open_dataset("club")


def test_a_match_is_imported_as_tagged_with_the_xg_that_was_shown_and_can_be_corrected(tmp_path):
    match = tagged(
        shot(seconds=600, player="9 Smith", outcome="goal", body_part="head", assist=Assist(98, 60, "10 Ödegaard")),
        shot(1, period=2, seconds=60, x=94, y=34, situation="penalty", player="7"),
        shot(period=2, seconds=900, x=101, y=36, outcome="own goal", player="4"),
        *(Tag("start", 0, player=name) for name in ("9 Smith", "10 Ödegaard")),
        Tag("substitution", 0, 2, 600, "9 Smith", "12 Lee"),
        half_minutes=30,
    )
    shown, club = explained_shots(match), imported(match, tmp_path)
    assert {key: one["xg"] for key, one in shown.items()} == pytest.approx(
        dict(club.table("shots").select("event_id", "xg").iter_rows())
    )
    assert "header" in shown["t0"]["reason"].lower()
    assert rough_xg()["penalty"] == pytest.approx(shown["t1"]["xg"], abs=0.03)
    assert club.table("matches").select("match_id", "home_goals", "away_goals").row(0) == (match.id, 2, 0)
    played = {
        name: (minutes, assists)
        for name, minutes, assists in club.table("players")["player", "minutes", "assists"].rows()
    }
    assert [played[name] for name in ("9 Smith", "10 Ödegaard", "12 Lee")] == [(40, 0), (60, 1), (20, 0)]
    assert rules.typed_team("REDS", "12 Lee\nNew", 11, "club").squad == {"12 Lee": "reds.12-lee", "New": None}

    tags.save(match.id, {"t2": None, "t3": None, "t4": None, "t5": None})
    corrected = details(away="Blue Town", squad="9 Smyth\n10 Ödegaard, 12 Lee", half_minutes=30)
    corrected.date = date(2026, 9, 6)
    rules.update(match.id, corrected)
    club = imported(tags.read(match.id), tmp_path, forced=True)
    assert club.table("matches").select("date", "away_team", "home_goals").rows() == [(corrected.date, "Blue Town", 1)]
    assert club.table("players").filter(goals=1)["player"].to_list() == ["9 Smyth"]


@pytest.mark.parametrize("seed", range(8))
def test_every_tag_reads_back_at_its_time_and_place(seed):
    chance = random.Random(seed)
    half = chance.choice([12, 20, 35, 45])
    made = [
        shot(
            chance.randrange(2),
            period=chance.randint(1, 2 + 2 * (seed % 3 == 0)),
            seconds=round(chance.uniform(60 * half * (seed % 2), 60 * half + 400), 1),  # Half the time, all late.
            x=round(chance.uniform(60, 105), 1),
            y=round(chance.uniform(0, 68), 1),
            outcome=chance.choice([None, "goal", "saved", "post", "blocked", "off target"]),
        )
        for _ in range(chance.randint(1, 9))
    ]
    home, away = chance.choice([("A", "B"), ("Away", "Home"), ('Reds, "old"', "Total"), ("Спартак", "1860")])
    intake = read_back(tagged(*made, half_minutes=half, home=home, away=away))
    fixture = intake.fixtures.row(0, named=True)
    assert (fixture["home_team"], fixture["away_team"], fixture["half_minutes"]) == (home, away, half)
    shots = intake.events.filter(type="shot").sort("event_id")
    away_side = pl.col("team_id") == fixture["away_team_id"]
    assert shots.select(away_side, "period", "seconds", "x", "y", "goal").rows() == [
        (tag.side, tag.period, tag.seconds, tag.x, tag.y, tag.outcome == "goal") for tag in made
    ]


def test_the_download_holds_no_formula():
    table = pl.read_csv(event_table(tagged(shot(player="@x"), home="=1+1")))
    assert table.filter(type="shot").select("team", "player").row(0) == ("'=1+1", "'@x")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"away": " "}, "Name both"),
        ({"away": "REDS!"}, "two different names"),
        ({"squad": "Lee\nLee"}, "twice"),
        ({"squad": "Lee\nLEE"}, "cannot be told"),
        ({"squad": "x" * 81}, "too long"),
        ({"dataset": "../up"}, "cannot name a dataset"),
    ],
)
def test_what_the_import_would_misread_is_refused_before_the_match(given, cause):
    rules.check(details())
    with pytest.raises(TouchlineError, match=cause):
        rules.check(details(**given))


def test_shirt_numbers_can_be_named_later_and_the_video_follows_to_another_dataset():
    match = tagged(shot(player="9"), shot(player="1"), squad="")
    videos.mark(dataset_folder("club"), match.id, 1, 12)
    rules.update(match.id, details(squad="19 Lee\n9 Smith", dataset="youth"))
    assert [tag.player for tag in tags.read(match.id).tags.values()] == ["9 Smith", "1"]
    assert videos.of_match(dataset_folder("youth"), match.id).kick_offs == {1: 12}


def test_a_deleted_match_takes_no_more_tags():
    match = tagged()
    tags.delete(match.id)
    for match_id in (match.id, "../elsewhere"):
        with pytest.raises(TouchlineError, match="no tagged match"):
            tags.save(match_id, {"a": shot()})
    assert tags.ids() == []
