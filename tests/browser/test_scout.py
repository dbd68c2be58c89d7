"""The scout's tasks, each from the first page in at most six steps. Its link then reopens it on a new server."""

import shutil

import polars as pl
from playwright.sync_api import expect

from analytics import open_dataset
from analytics.build import build
from analytics.passing.methods import DEFAULT_METHOD
from tests.browser.conftest import serving

SEASON = "2024/25"


def test_a_brief_and_a_best_pass_reopen_on_a_new_server(address, serve, visitor, demo):
    players, views = demo.table("players").filter(season=SEASON).sort("ecom", descending=True), {}
    user = visitor().open(address).click("Rank the passers →").choose("position", "Midfielders")
    user.type("view_age", "24").type("view_minutes", "900")
    download = user.download("passers.csv")
    wanted = players.filter(pl.col("minutes") >= 900, pl.col("age") < 24, role="midfielder")
    assert download.suggested_filename == "simulated-passers.csv"
    assert pl.read_csv(download.path()).select("player", "ecom").rows() == wanted.select("player", "ecom").rows()
    views[user.page.url] = ".st-key-table_passers [data-testid=glide-cell-1-0]", wanted["player"][0]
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
        user.click_row("similar", 0, x=45).click_row("similar", 1, x=45)
        alike = pl.read_csv(user.download("similar.csv").path(), infer_schema=False)
        assert user.query["player"] == subject["player_id"] and alike["age"].cast(int).max() < subject["age"]
        link = user.page.url.removeprefix(url)
        user.click("Cheaper").sees("No player here has a market value")

    open_dataset("demo").paths("players")[0].unlink()
    assert build("demo", lambda _: None)
    url, user = serve(home), visitor()
    expect(user.open(url + link).cells("similar", 1).first).to_have_text(alike["player"][0])
    user.click("Shortlist").sees(alike["player"][1])
    notes = user.page.locator(".st-key-page textarea")
    expect(notes).to_have_count(2)
    expect(notes.first).to_have_value(note)

    notes.last.fill("Seen twice")
    notes.last.blur()
    user.settled().click("Remove").click(f"Put {alike['player'][0]} back")
    exported = pl.read_csv(user.download("shortlist.csv").path(), infer_schema=False)
    assert exported.select("player_id", "note").rows() == [
        (alike["player_id"][1], "Seen twice"),
        (alike["player_id"][0], f"'{note}"),
    ]
