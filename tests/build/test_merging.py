"""An import only ever adds or improves."""

import json
import random
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element

import polars as pl
import pytest

from analytics import TouchlineError
from analytics.build import importing
from analytics.build.importing import import_files
from analytics.store.dataset import open_dataset
from analytics.store.supplied import MATCH_TABLES
from tests import wyscout_files
from tests.readers import feed_files, statsbomb_files, table_files
from tests.readers.damage import write_damaged

HERE = Path(__file__).parent
SHOTS = "player,outcome,x,y,pitch\nNine,goal,99,36,105x68\nSeven,saved,88,20,\nNine,wide,90,30,\nTen,goal,97,33,\n"


@pytest.fixture(autouse=True)
def no_build(monkeypatch):
    """These tests are about what is stored, and not what is built on it."""
    monkeypatch.setattr(importing, "run_steps", lambda *_, **__: [])


@pytest.fixture
def add(tmp_path):
    """Imports files, given by name as documents or text, or a path."""

    def imported(files, **options):
        if isinstance(files, dict):
            folder = tmp_path / f"import {len(list(tmp_path.iterdir()))}"
            feed_files.write(folder, {name: file for name, file in files.items() if not isinstance(file, str)})
            for name in (name for name, file in files.items() if isinstance(file, str)):
                (folder / name).write_text(files[name])
        (done,) = import_files([folder if isinstance(files, dict) else files], "club", lambda _: None, **options)
        return done

    return imported


def stored(table):
    return open_dataset("club").table(table)


def everything():
    return {table: stored(table).rows() for table in (*MATCH_TABLES, "people")}


def only(files, *names):
    return {name: files[name] for name in names}


@pytest.mark.parametrize("lists_are_kept", [True, False])
@pytest.mark.parametrize("broken_list", [{}, {"matches.json": json.dumps([statsbomb_files.listing()])[:150]}])
def test_events_again_without_their_lists_change_nothing(add, monkeypatch, broken_list, lists_are_kept):
    if not lists_are_kept:  # As in a dataset of format 1.
        monkeypatch.setattr(importing.kept_lists, "MOST_BYTES", 0)
    files = feed_files.statsbomb(7001)
    add(files)
    before = everything()
    assert add(only(files, "7001.json") | broken_list).unchanged == ["7001"]
    assert everything() == before
    assert stored("imports").filter(match_id="7001")["status"].to_list() == ["ok"]


def test_the_first_nineteen_minutes_do_not_replace_a_whole_match_unless_forced(add):
    files = feed_files.statsbomb(7001)
    add(files)
    before = everything()
    start = [event for event in files["7001.json"] if event["period"] == 1 and event["timestamp"] < "00:19"]
    done = add({"7001.json": start})
    assert (done.refused, done.taken) == (["7001"], 0)
    assert "it lacks period 2" in stored("imports").filter(status="skipped")["detail"].item()
    assert done.lines()[-1] == "To replace what is stored all the same, import again with --replace."
    assert everything() == before

    assert list(add({"7001.json": start}, forced=True).replaced) == ["7001"]
    assert stored("events")["period"].max() == 1


@pytest.mark.parametrize("case", ["table-reused-id", "table-reused-name"])
def test_another_match_under_a_stored_id_is_refused(add, case):
    add(HERE / case / "first")
    before = everything()
    assert add(HERE / case / "second").refused
    assert everything() == before


def test_the_command_fails_when_its_only_match_is_refused(touchline):
    touchline("import", HERE / "table-reused-id" / "first")
    done = touchline("import", HERE / "table-reused-id" / "second")
    assert done.returncode == 1
    assert "Reds 1–0 Blues on 2025-10-04" in done.stderr and "--replace" in done.stderr


def test_a_corrected_undated_list_replaces_itself_and_the_summary_says_what_changed(add):
    add({"shots.csv": SHOTS})
    done = add({"shots.csv": SHOTS.replace("Ten,goal", "Ten,saved")})
    assert done.lines()[1].endswith("now Our team 1–0 Opponent: score 2–0 → 1–0, goals 2 → 1.")


@pytest.mark.parametrize(
    "poorer",
    [
        SHOTS.removesuffix("Ten,goal,97,33,\n"),
        SHOTS.replace("player,", "notes,"),
        SHOTS.replace("outcome,", "notes,"),
    ],
)
def test_a_file_that_lacks_a_goal_or_a_column_is_refused(add, poorer):
    add({"shots.csv": SHOTS})
    before = everything()
    with suppress(TouchlineError):  # The reader may ask about the column first.
        assert add({"shots.csv": poorer}).refused
    assert everything() == before


def test_a_renamed_file_is_the_same_match_and_does_not_double_its_goals(add):
    (match_id,) = add({"shots.csv": SHOTS}).new
    assert add({"shots (1).csv": SHOTS}).unchanged == [match_id]
    assert stored("events")["goal"].sum() == 2


def test_a_list_given_once_dates_later_weeks(add):
    season = [
        statsbomb_files.listing(7001, (2, 2)),
        statsbomb_files.listing(7002, (2, 2)) | {"match_date": "2024-03-09"},
    ]
    add(feed_files.statsbomb(7001) | {"matches.json": season})
    add(only(feed_files.statsbomb(7002), "7002.json"))
    assert stored("fixtures").select(pl.col("date").dt.day(), "competition").rows() == [(2, "League"), (9, "League")]
    assert set(stored("imports")["status"]) == {"ok"}


def test_a_wyscout_season_list_gives_later_weeks_their_line_ups(add):
    weeks = [wyscout_files.numbered(wyscout_files.play(match_id), match_id) for match_id in (1, 2)]
    add(wyscout_files.lists(weeks[0], [wyscout_files.sheet(1), wyscout_files.sheet(2)]))
    assert add({"week2.json": weeks[1]}).new == ["2"]
    assert stored("lineups").filter(match_id="2").height == 22


def test_lists_that_come_late_and_alone_improve_the_stored_match(add):
    files = feed_files.statsbomb(7001)
    add(only(files, "7001.json"))
    done = add({"matches.json": [statsbomb_files.listing(7001, (2, 2), teams=(2, 1))]})
    assert "date unknown → 2024-03-02" in done.replaced["7001"]
    assert stored("fixtures").select("competition", "home_team_id").rows() == [("League", "2")]
    assert stored("imports")["status"].to_list() == ["ok"]
    add(only(files, "lineups.json"))
    assert stored("people").filter(player_id="110")["player"].item() == "No. 110"


def test_only_the_latest_imports_skips_are_reported(add):
    add({"shots.csv": SHOTS, "notes.txt": "Team talk"})
    add(table_files.TEMPLATE)
    assert "skipped" not in stored("imports")["status"]


def test_every_file_is_named_when_none_can_be_read(add):
    with pytest.raises(TouchlineError) as refusal:
        add({f"notes {number}.txt": "Team talk" for number in range(11)})
    assert all(f"notes {number}.txt" in str(refusal.value) for number in range(11))


def test_the_report_that_opens_names_the_files_skipped_from_every_provider(add, tmp_path):
    add({"shots.csv": SHOTS})
    folder = feed_files.write(tmp_path / "mixed", feed_files.statsbomb(7001))
    (folder / "7002.json").write_bytes((folder / "7001.json").read_bytes()[:5000])
    (folder / "notes.txt").write_text("Team talk")
    first, _ = import_files([folder, table_files.TEMPLATE], "club", lambda _: None)
    assert first.name == "club"
    assert sorted(stored("imports").filter(status="skipped")["file"]) == ["7002.json", "notes.txt"]


def cut_short(document, share):
    """Still a valid file, with only the start of its longest list."""

    def lists(value):
        items = list(value.values() if isinstance(value, dict) else value)
        return [value, *(found for item in items if isinstance(item, dict | list | Element) for found in lists(item))]

    longest = max(lists(document), key=len)
    for key in list(longest if isinstance(longest, dict) else range(len(longest)))[int(share * len(longest)) :][::-1]:
        del longest[key]


def wealth():
    """What no import may lessen by more than a correction would."""
    events, fixtures, lineups, people = map(stored, ("events", "fixtures", "lineups", "people"))
    events = events.filter(inferred=False)
    exact = {
        "periods": events["period"].n_unique(),
        "dated": fixtures["date"].count(),
        "competitions": (fixtures["competition"] != "Unknown competition").sum(),
        "official scores": fixtures["official_score"].sum(),
        "starters": lineups["started"].sum(),
        "players": lineups["player_id"].n_unique(),
        "names": people["player"].count(),
        "short names": (people["player"] != people["full_name"]).sum(),
    }
    about = {"events": events.height, "shots": events.filter(type="shot").height, "places": events["x"].count()}
    return exact, about, (events["goal"] | events["own_goal"]).sum()


def assert_no_poorer(before, after):
    assert all(after[0][what] >= count for what, count in before[0].items()), (before, after)
    assert all(after[1][what] >= min(0.95 * count, count - 1) for what, count in before[1].items()), (before, after)
    assert after[2] >= before[2] - 1


@pytest.mark.parametrize("writer", feed_files.WRITERS)
def test_no_sequence_of_whole_partial_and_damaged_files_makes_a_match_poorer(add, tmp_path, writer):
    chance = random.Random(writer.__name__)
    add(writer(7001))
    for turn in range(10):
        before, files = wealth(), writer(7001)
        how = chance.choice(("whole", "some files", "cut short", "cut short", "damaged", "damaged"))
        if how == "some files":
            files = only(files, *chance.sample(list(files), chance.randint(1, len(files))))
        elif how == "cut short":
            cut_short(files[chance.choice(list(files))], chance.random())
        elif how == "damaged":
            files = write_damaged(tmp_path / f"damaged {turn}", files, chance)
        with suppress(TouchlineError):
            add(files)
        assert_no_poorer(before, wealth())


def test_no_sequence_of_tables_with_rows_or_columns_missing_makes_a_match_poorer(add):
    chance = random.Random(0)
    goals = [table_files.row("goal", "R9", f"{minute}:10", 1 + (minute > 45)) for minute in (30, 60, 88)]
    whole = [*table_files.starters(), *table_files.play(), *goals]
    add({"match.csv": table_files.as_text(whole)})
    for _ in range(15):
        before = wealth()
        start, end = sorted(chance.choice((edge, chance.randrange(len(whole)))) for edge in (0, len(whole)))
        missing = chance.sample(["date", "player", "end_x", "outcome", "period", "home_team"], chance.randint(0, 2))
        with suppress(TouchlineError):
            add({"match.csv": table_files.as_text(table_files.without(whole[start:end], *missing))})
        assert_no_poorer(before, wealth())
        assert stored("fixtures").height == 1
