import shutil

import polars as pl
from playwright.sync_api import expect

from analytics.metrics.labels import LABELS
from app import PAGES
from tests.derby import derby_fixture  # noqa: F401


def test_every_page_opens_labelled_as_simulated_and_offline(address, visitor):
    user = visitor().open(address)
    for title in PAGES.values():
        user.page.locator(".st-key-links").get_by_text(title, exact=True).click()
        expect(user.page).to_have_title(f"{title} · Touchline")
        user.settled().sees("Tag your own match" if title == "Tag" else "Simulated league: no real matches")
        drawn = "button" if title in ("Tag", "Shortlist", "Models", "Data") else "table, img, .js-plotly-plot"
        expect(user.page.locator(".st-key-page").locator(drawn).locator("visible=true").first).to_be_visible()
    assert user.hosts - {None} == {"localhost"}


def test_a_coach_clicks_a_shot_and_reads_its_waterfall(address, visitor, demo):
    user = visitor().open(address).click("Explain a shot →").click_point("shots", trace=1, point=-1)
    match_id, event_id = user.query["shot"].split("~")
    shot = demo.table("shots").filter(match_id=match_id, event_id=event_id).row(0, named=True)
    waterfall = user.page.locator(".st-key-chart_waterfall")
    expect(waterfall).to_contain_text(LABELS["chance"].text(shot["xg"]))
    expect(waterfall).to_contain_text(f"{((105 - shot['x']) ** 2 + (34 - shot['y']) ** 2) ** 0.5:.0f} m from goal")
    heading = user.page.locator(".st-key-explanation h2").inner_text()
    expect(visitor().open(user.page.url).page.locator(".st-key-explanation h2")).to_have_text(heading)


def test_a_ranking_leads_to_the_player_and_back_returns(address, visitor, demo):
    user = visitor().open(f"{address}/rankings").click_row("passers", 0)
    best = demo.table("players").filter(pl.col("minutes") >= 450, season="2024/25").sort("ecom")["player_id"][-1]
    assert user.query["player"] == best
    user.page.go_back()
    user.settled().sees("Who fits my brief?")
    expect(user.cells("passers", 1).first).to_be_visible()


def test_choices_follow_one_user_and_back_undoes_them(address, visitor):
    user, other = visitor().open(f"{address}/shots?team=all"), visitor().open(f"{address}/match")
    others = other.page.locator(".st-key-scoreboard h2").inner_text()
    user.choose("team", "Amber").choose("competition", "2023/24").page.go_back()
    expect(user.settled().page.locator(".st-key-view_competition input")).to_have_value("Simulated League 2024/25")
    user.page.go_forward()
    expect(user.settled().click("Opponent").page.locator(".st-key-summary h2")).to_contain_text("Amber")
    expect(user.click("Match").page.locator(".st-key-scoreboard")).to_contain_text("2023/24")
    expect(user.page.locator(".st-key-scoreboard h2")).to_contain_text("Amber")
    expect(other.click("Shots").click("Match").page.locator(".st-key-scoreboard h2")).to_have_text(others)
    assert set(other.query) == {"dataset"}


def test_the_dataset_follows_the_user(serve, visitor, demo, derby, home):
    for dataset in (demo, derby):
        shutil.copytree(dataset.folder, home / dataset.name)
    url = serve(home)
    user = visitor().open(url).choose("dataset", "demo").click("Match")
    user.sees("Simulated league: no real matches")
    expect(visitor().open(f"{url}/match").page.locator(".st-key-view_dataset input")).to_have_value("derby")
