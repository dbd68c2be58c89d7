"""The Data page, used as a club's analyst would."""

import json
import os
import shutil
from pathlib import Path

import polars as pl
import pytest
from playwright.sync_api import expect

from analytics import dataset_names, open_dataset
from analytics.build.importing import import_files, remove_matches
from analytics.files.inputs import MAX_FILE_BYTES
from tests.browser.conftest import serving
from tests.readers.table_files import TEMPLATE
from tests.wyscout_files import numbered, play, sheet, write, write_matches

NAMES = {1: "<b>Reds", 2: "$x$ *a*", 109: "=1+1", 110: "Amber Nine"}
RATINGS = "Name;Born;Overall\nAmber Nine;31.01.2000;90\n<b>Nick $x$ *a*;31.01.2000;60\n"


def quiet(_):
    pass


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(folder / "workspace"))
        import_files([write_matches(folder / "in", 1, 2, 3, names=NAMES)], "club", quiet)
    return folder / "workspace"


@pytest.fixture(scope="module")
def server(built):
    live = shutil.copytree(built, built.with_name("live"))
    with serving(live) as url:
        yield url, live


@pytest.fixture
def url(server, built, monkeypatch):
    """The dashboard, with nothing but the dataset `club` in its workspace."""
    address, live = server
    shutil.rmtree(live)
    shutil.copytree(built, live)
    monkeypatch.setenv("TOUCHLINE_HOME", str(live))
    return address


def upload(user, kind, *files):
    user.page.locator(f".st-key-upload_{kind} input[type=file]").set_input_files(files)
    user.page.locator(f".st-key-send_{kind} button:enabled").click()


def press(user, name):
    user.page.get_by_role("button", name=name).first.click()


def test_an_upload_goes_to_its_providers_dataset_and_opens_its_report(url, visitor, tmp_path):
    (tmp_path / "*a* <b>.txt").write_text("Team talk")
    user = visitor().open(f"{url}/data")
    user.sees(f"{MAX_FILE_BYTES // 2**30}GB per file")
    upload(user, "matches", tmp_path / "*a* <b>.txt")
    user.sees("No match could be imported from the upload.")
    upload(user, "matches", TEMPLATE, tmp_path / "*a* <b>.txt")
    expect(user.page.get_by_role("progressbar").first).to_be_visible()
    user.sees("Imported 1 match into dataset 'table'")
    expect(user.page.locator(".st-key-problems")).to_contain_text("Skipped *a* <b>.txt")
    assert user.settled().query == {"dataset": "table", "part": "report"}
    user.click_row("imports", 1).sees("Example Reds")
    assert user.query["match"] == "example-1"


def test_a_path_is_imported_under_a_new_name_and_a_bad_name_is_refused(url, visitor):
    user = visitor().open(f"{url}/data").type("path_matches", f'"{TEMPLATE}"')
    for name in ("../out", "Under 18"):
        user.page.locator(".st-key-destination input").fill(name)
        user.page.get_by_role("option", name=name).click()
        if "/" in name:
            user.sees("cannot name a dataset")
            expect(user.page.locator(".st-key-send_matches button")).to_be_disabled()
    user.page.locator(".st-key-send_matches button:enabled").click()
    user.sees("Imported 1 match into dataset 'Under 18'")
    assert dataset_names() == ["Under 18", "club"]


def test_the_page_says_what_is_recorded_and_what_is_inferred(url, visitor):
    user = visitor().open(f"{url}/data?part=recorded")
    for name, source in (("Passes", "Recorded"), ("Every carry", "Inferred"), ("Pressures", "Not recorded")):
        row = user.page.locator(".st-key-table_recorded tr", has=user.page.get_by_text(name, exact=True))
        expect(row.locator("td").last).to_have_text(source)


def test_a_position_is_corrected_on_the_player_page(url, visitor):
    user = visitor().open(f"{url}/player?player=110").click("Correct the position")
    user.page.locator("[data-testid=stPopoverBody] input").click()
    user.page.get_by_role("option", name="Right-back").click()
    press(user, "Save")
    user.sees("Amber Nine now counts as RB in every match.")
    user.sees("Position set by you")
    assert open_dataset("club").table("players").filter(player_id="110")["position"].to_list() == ["RB"]


def test_links_are_uploaded_reviewed_and_corrected(url, visitor, tmp_path):
    (tmp_path / "ratings.csv").write_text(RATINGS)
    user = visitor().open(f"{url}/data?part=links")
    upload(user, "tables", tmp_path / "ratings.csv")
    user.sees("1 of 22 players linked")
    user.settled().type("find_link", "1+1")
    row = user.cells("links", 0).all_text_contents().index("=1+1")
    user.click_row("links", row).sees("Who is =1+1 in the linked file?")
    press(user, "<b>Nick $x$ *a*")
    user.sees("=1+1 is <b>Nick $x$ *a*")
    press(user, "Save 1 correction")
    user.sees("2 of 22 players linked")
    assert open_dataset("club").table("links").filter(id="109")["outside_name"].item() == "<b>Nick $x$ *a*"


def test_downloads_keep_names_as_text_even_after_two_rebuilds_under_the_open_page(url, visitor):
    user = visitor().open(f"{url}/data?part=export")
    assert "'=1+1" in pl.read_csv(Path(user.download("players.csv").path()).read_bytes())["player"]
    user.choose("table", "matches")
    for match_id in "12":
        remove_matches([match_id], "club", quiet)
    matches = pl.read_excel(Path(user.download("matches.xlsx").path()).read_bytes())
    assert matches.select("match_id", "home_team", "away_team").rows() == [("3", "<b>Reds", "$x$ *a*")]


def test_a_page_left_open_through_one_rebuild_or_two_goes_on_with_the_newest(url, visitor, tmp_path):
    user = visitor().open(url)
    remove_matches(["1"], "club", quiet)
    user.click_row("passers", 0).click("Overview").sees("2 matches in dataset “club”")
    for match_id in (4, 5):
        import_files([write_matches(tmp_path / str(match_id), match_id)], "club", quiet)
    user.click("Review a match →").click("Overview").sees("4 matches in dataset “club”")


def test_a_match_and_a_dataset_are_removed_only_once_confirmed(url, visitor):
    shutil.copytree(open_dataset("club").folder, open_dataset("club").folder.with_name("spare"))
    user = visitor().open(f"{url}/data?dataset=club&part=manage").type("find_match", "reds")
    user.page.locator(".st-key-remove_club_2 button").first.click()
    user.sees("Remove <b>Reds")
    assert open_dataset("club").manifest.matches == 3
    press(user, "Remove the match")
    user.sees("Removed from dataset 'club': <b>Reds v $x$ *a*.")
    assert open_dataset("club").table("matches")["match_id"].to_list() == ["1", "3"]

    press(user.settled(), "Delete “club”")
    user.sees("with its 2 matches")
    press(user, "Delete for good")
    user.sees("Removed dataset 'club'.")
    assert dataset_names() == ["spare"] and "dataset" not in user.settled().query


def test_another_match_under_a_stored_id_is_refused_then_forced_then_undone(url, visitor, tmp_path):
    postponed = write(tmp_path / "in", numbered(play(1)), [sheet(1, dateutc="2024-05-01 15:00:00")])

    def day_of_match():
        return open_dataset("club").table("matches").filter(match_id="1")["date"].item().isoformat()

    user = visitor().open(f"{url}/data")
    upload(user, "matches", *postponed.iterdir())
    user.sees("its id is that of the stored")
    assert day_of_match() == "2024-03-02"
    press(user, "Replace anyway")
    user.sees("Replaced match 1")
    assert day_of_match() == "2024-05-01"
    press(user.settled(), "Undo the import of 1 match")
    press(user, "Undo it")
    user.sees("Undid the import of 1 match")
    assert day_of_match() == "2024-03-02"


def test_a_page_mends_a_damaged_result_and_asks_for_damaged_matches(url, visitor, built):
    os.truncate(open_dataset("club").paths("shots")[0], 100)
    user = visitor().open(url)
    user.sees("is being brought up to date")
    user.sees("3 matches in dataset “club”")

    os.truncate(open_dataset("club").paths("events")[0], 100)
    user.open(f"{url}/data").sees("It has lost 3 matches: import events.json again")
    upload(user, "matches", *built.with_name("in").iterdir())
    user.sees("Imported 3 matches into dataset 'club'")
    expect(user.page.get_by_text("has damaged files")).to_have_count(0)


def test_added_matches_are_said_until_a_full_build_and_a_newer_format_is_named(url, visitor):
    path = open_dataset("club").folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"added": 1}))
    newer = shutil.copytree(path.parent, path.parent.with_name("newer"))
    (newer / path.name).write_text('{"format_version": 99}')
    user = visitor().open(f"{url}/data")
    user.sees("Upgrade Touchline to open it")
    user.sees("yet to learn from 1 of the 3 matches")
    press(user, "Build in full")
    user.sees("Built dataset 'club'.")
    expect(user.page.get_by_text("yet to learn")).to_have_count(0)


def test_the_studies_run_from_the_page(url, visitor):
    user = visitor().open(f"{url}/data?part=manage")
    press(user, "Run the studies")
    user.sees("The studies are done")
    user.sees("They are up to date")


def test_a_server_for_a_team_reads_no_folders_and_deletes_nothing(built, serve, visitor):
    through_a_proxy = visitor(extra_http_headers={"X-Forwarded-For": "192.0.2.1"})
    user = through_a_proxy.open(f"{serve(built, TOUCHLINE_TOKEN='off')}/data")
    user.sees("Match files or zips")
    expect(user.page.get_by_text("on this computer").or_(user.page.get_by_text(built.name))).to_have_count(0)
    user.click("Manage").sees("can be removed only on the server itself")
    expect(user.page.get_by_text("Delete").or_(user.page.get_by_text("Remove a match"))).to_have_count(0)
