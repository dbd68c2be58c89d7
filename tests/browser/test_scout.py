"""The scout's tasks, each from the first page in at most six steps. Its link then reopens it on a new server."""

import shutil

import polars as pl
import pytest
from playwright.sync_api import expect

from analytics import open_dataset
from analytics.build.runner import build
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.store import roles, shortlists
from tests.browser.conftest import serving

SEASON = "2024/25"


def test_a_brief_and_a_best_pass_reopen_on_a_new_server(address, serve, visitor, demo):
    players, views = demo.table("players").filter(season=SEASON).sort("ecom", descending=True), {}
    user = visitor().open(address).click("Rank the passers →").choose("position", "Midfielders")
    user.type("view_age", "24").type("view_minutes", "900")
    download = user.download("passers.csv")
    wanted = players.filter(pl.col("minutes") >= 900, pl.col("age") < 24, role="midfielder")
    assert download.suggested_filename == "simulated-Simulated-League-2024-25-PVA-passers.csv"
    assert pl.read_csv(download.path())["Player", "ECOM"].rows() == [
        (name, round(ecom, 3)) for name, ecom in wanted["player", "ecom"].rows()
    ]
    views[user.page.url] = ".st-key-table_passers tbody tr:first-child", wanted["player"][0]
    user.type("view_value", "15").sees("No player here has a market value")

    best = players.filter(pl.col("minutes") >= 450).row(0, named=True)
    other = visitor().open(address).click("Rank the passers →").click_row("passers", 0).click("Best passes")
    assert other.query["player"] == best["player_id"]  # The first browser's brief is not this one's.
    in_season = pl.col("match_id").is_in(demo.table("matches").filter(season=SEASON)["match_id"].implode())
    passes = demo.table("passes").filter(in_season, player_id=best["player_id"]).top_k(2, by=DEFAULT_METHOD)
    first, second = (f"{value:.3f}" for value in passes[DEFAULT_METHOD].sort(descending=True))
    expect(other.page.locator(".st-key-opened_pass h3")).to_contain_text(first)
    expect(other.page.locator(".st-key-chart_move")).to_contain_text("This pass")
    other.click_row("passes", 1).click("Passes like it").sees("most similar passes in other matches")
    views[other.page.url] = ".st-key-opened_pass h3", second

    fresh, stranger = serve(demo.folder.parent), visitor()
    for link, (place, text) in views.items():
        expect(stranger.open(link.replace(address, fresh)).page.locator(place)).to_contain_text(text)


def test_two_similar_players_stay_shortlisted_through_a_restart_and_a_rebuild(serve, visitor, demo, home):
    shutil.copytree(demo.folder, home / "demo", ignore=shutil.ignore_patterns("user"))
    subject = demo.table("players").filter(season=SEASON, position="CM").sort("age", "minutes").row(-1, named=True)
    note = "=1+1 <b>*quick*</b>"
    with serving(home) as url:
        user = visitor().open(url).type("search", subject["player"]).click("Similar players").click("Younger")
        user.page.get_by_label("With the note").fill(note)
        for row in (0, 1):
            user.page.locator(".st-key-table_similar tbody tr").nth(row).get_by_text("+ Add").click()
            user.settled()
        alike = pl.read_csv(user.download("similar.csv").path(), infer_schema=False)
        assert user.query["player"] == subject["player_id"] and alike["Age"].cast(int).max() < subject["age"]
        link = user.page.url.removeprefix(url)
        user.click("Cheaper").sees("No player here has a market value")

    open_dataset("demo").paths("players")[0].unlink()
    assert build("demo", lambda _: None)
    url, user = serve(home), visitor()
    expect(user.open(url + link).cells("similar", 0).first).to_have_text(alike["Player"][0])
    user.click("Shortlist").sees(alike["Player"][1])
    notes = user.page.locator(".st-key-page textarea")
    expect(notes).to_have_count(2)
    expect(notes.first).to_have_value(note)

    notes.last.fill("Seen twice")
    notes.last.blur()
    user.settled().click("Remove").click(f"Put {alike['Player'][0]} back")
    exported = pl.read_csv(user.download("shortlist.csv").path(), infer_schema=False)
    assert exported.select("Player", "Note").rows() == [
        (alike["Player"][1], "Seen twice"),
        (alike["Player"][0], f"'{note}"),
    ]


def test_on_a_laptop_the_filters_share_a_row_and_add_stands_beside_the_names(address, visitor):
    user = visitor(1280, 720)
    for part in ("passers", "risers"):
        user.open(f"{address}/rankings?part={part}")
        expect(user.cells(part, 1).first).to_be_visible()
        expect(user.page.get_by_test_id("stSkeleton")).to_have_count(0)  # Each control that loads moves the rest.
        tops = [user.page.locator(f".st-key-view_{name}").bounding_box()["y"] for name in ("competition", "foot")]
        assert tops[0] == pytest.approx(tops[1], abs=4)
        for cell in (user.cells(part, 1).first, user.page.get_by_text("+ Add").first):
            expect(cell).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize(
    ("page", "answer"),
    [
        ("match", ".st-key-verdict h2"),
        ("opponent", ".st-key-summary"),
        ("rankings", ".st-key-table_passers td.bar"),
        ("player", ".st-key-verdict"),
        ("maps", ".st-key-chart_map-origin"),
    ],
)
def test_on_a_phone_the_answer_is_on_the_first_screen(address, visitor, page, answer):
    user = visitor(390, 844).open(f"{address}/{page}")
    user.sees("Filters")
    expect(user.page.locator(answer).first).to_be_in_viewport(ratio=0.95)


def test_a_scout_makes_a_role_follows_a_score_to_its_actions_and_picks_a_list(serve, visitor, demo, home):
    shutil.copytree(demo.folder, home / "demo", ignore=shutil.ignore_patterns("user"))
    dataset = open_dataset("demo")
    shortlists.create(dataset, "Keepers")
    shortlists.create(dataset, "Midfield")
    user = visitor().open(serve(home)).click("Rank by role →").choose("role", "Ball-winner").click("Copy and edit")
    user.page.get_by_role("dialog").get_by_label("Name").fill("Destroyer")
    user.click("Save")
    expect(user.page.get_by_role("dialog")).to_have_count(0)
    assert roles.read(dataset)[user.settled().query["role"]].name == "Destroyer"

    best = user.cells("roles", 1).first.inner_text()
    user.choose("list", "Add to: Midfield").click_row("roles", 0, button=True)
    user.page.locator(".st-key-table_roles td.bar").first.click()
    user.settled().sees("as Destroyer")
    user.click_row("score", 0).sees(f"{best}: Adjusted tackles won/90")
    expect(user.cells("actions", 3).first).to_have_text("Tackle")
    user.page.go_back()
    user.settled().sees("as Destroyer")

    user.click("Player page →").page.locator(".st-key-pick_list button").first.click()
    user.click("Keepers")
    assert [[pick.player for pick in picks.values()] for picks in shortlists.read(dataset).values()] == [[best]] * 2
    user.open(user.page.url.replace("/player", "/shortlist")).sees("As Destroyer")


def test_a_slice_of_the_pizza_opens_its_actions(address, visitor):
    user = visitor().open(f"{address}/player")
    box = user.page.locator(".st-key-chart_pizza .barlayer .point path").first.bounding_box()
    user.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(user.page.locator(".st-key-chart_pizza .hovertext")).to_contain_text("percentile")
    user.page.mouse.down()
    user.page.mouse.up()
    expect(user.page.locator(".st-key-behind h3")).to_be_visible()
    assert user.query["of"] == user.query["player"]
