"""The analyst's task from the first page, and the paths from the analyst's pages. Links then reopen on a new server."""

import re

import polars as pl
from playwright.sync_api import expect

from analytics.metrics.labels import LABELS

SEASON = "2024/25"


def test_who_plays_alike_why_and_how_firmly(address, serve, visitor, demo):
    teams = demo.table("styles")
    team = teams.filter(season=SEASON).sort("long_balls").row(-1, named=True)
    gap = pl.sum_horizontal((pl.col(name) - team[name]) ** 2 for name in ("pc1", "pc2", "pc3"))
    nearest = teams.sort(gap).row(1, named=True)

    user = visitor().open(address).type("search", team["team"].upper()).click("Who plays alike")
    cluster = user.page.locator(".st-key-cluster")
    expect(cluster).to_contain_text(f"{team['team']}: {team['style'].lower()}")
    expect(cluster).to_contain_text(f"a {team['firmness']:.0%} chance of being in this cluster")
    expect(user.cells("nearest-teams", 0).first).to_contain_text(nearest["team"])
    names = user.page.locator(".st-key-chart_styles .annotation-text")
    for name in user.cells("nearest-teams", 0).all_inner_texts():
        expect(names.get_by_text(name, exact=True)).to_have_count(1)
    expect(user.page.locator(".st-key-why")).to_contain_text(
        f"{team['long_balls']:.0%} and {nearest['long_balls']:.0%}"
    )

    user.click("How many clusters?").click_row("clusters", 1).click("Typical moves")
    assert user.query["clusters"] == "3"
    heading, link = cluster.locator("h2").inner_text(), user.page.url
    stranger = visitor().open(link.replace(address, serve(demo.folder.parent)))
    expect(stranger.page.locator(".st-key-cluster h2")).to_have_text(heading)
    expect(stranger.page.locator(".st-key-chart_styles .legend .traces")).to_have_count(3)
    expect(stranger.click_row("moves", 0).page.locator(".st-key-chart_move")).to_contain_text("This pass")


def test_a_zone_of_a_map_opens_its_shots_and_then_one_of_them(address, visitor, demo):
    user = visitor().open(f"{address}/maps?part=shots&team=all").click_point("map-xg", trace=0, point=70)
    x, y = map(float, user.query["spot"].split("_"))
    there = pl.col("x").is_between(x - 2.5, x + 2.5, "left") & pl.col("y").is_between(y - 2, y + 2, "left")
    shots = (
        demo.table("shots")
        .join(demo.table("matches"), on="match_id")
        .filter(there, season=SEASON, situation="open_play")
    )
    expect(user.page.locator(".st-key-behind")).to_contain_text(f"Shots from this zone: {shots.height:,},")
    assert user.download("map-xg.png").path().read_bytes().startswith(b"\x89PNG")
    best = shots.sort("xg").row(-1, named=True)
    assert user.click_row("shots", 0).query["shot"] == f"{best['match_id']}~{best['event_id']}"


def test_a_maps_best_pass_opens_its_move(address, visitor):
    user = visitor().open(f"{address}/maps").click_point("map-destination", trace=0, point=73).click_row("passes", 0)
    expect(user.page.locator(".st-key-chart_move")).to_contain_text("This pass")
    assert "spot" not in user.click("Whole pitch").query


def test_a_team_leads_to_its_matches_and_on_to_one(address, visitor, demo):
    best = demo.table("teams").filter(season=SEASON).sort("expected_points").row(-1, named=True)
    user = visitor().open(f"{address}/teams").click_row("teams", 0)
    worth = LABELS["expected_points"].text(best["expected_points"])
    expect(user.page.locator(".st-key-verdict")).to_contain_text(f"{best['points']} points from chances worth {worth}")
    theirs = demo.table("matches").filter(pl.any_horizontal(pl.col("^.*_team_id$") == best["team_id"]))
    assert user.click_row("matches", 0).query["match"] == theirs.sort("date")["match_id"][-1]


def test_a_missed_penalty_reads_as_one_and_headed_is_no_penalty(address, visitor, demo):
    missed = demo.table("shots").filter(situation="penalty", goal=False).row(0, named=True)
    user = visitor().open(f"{address}/shots?shot={missed['match_id']}~{missed['event_id']}&part=if")
    expect(user.page.locator(".st-key-explanation h2")).to_contain_text("missed penalty")
    user.choose("if_body_part", "Head or body").sees("A penalty cannot be headed")


def test_a_shot_that_was_moved_and_is_made_a_penalty_goes_to_the_spot(address, visitor):
    user = visitor().open(f"{address}/shots?part=if&if_place=80_20").choose("if_context", "Penalty")
    expect(user.page.locator(".st-key-chart_imagined")).to_contain_text("Penalty")
    expect(user.page.locator(".st-key-what_if [data-testid=stMetricValue]").first).to_have_text(re.compile(r"^[78]\d"))


def test_a_position_leads_to_its_ranking_and_a_finished_season_to_its_outlook(address, visitor):
    user = visitor().open(f"{address}/squad?part=outlook")
    user.page.get_by_role("button", name="As of").click()
    expect(user.settled().page.locator(".st-key-summary")).to_contain_text("heading for")
    expect(user.page.locator(".st-key-chart_final-place .bars .point")).to_have_count(12)
    user.click_row("positions", 0).page.wait_for_url("**/rankings?*")
    assert user.settled().query["position"] == "GK"
