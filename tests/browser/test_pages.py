import polars as pl
import pytest
from playwright.sync_api import expect

from analytics.importing import import_files
from analytics.tables.metrics import METRICS
from app import PAGES
from tests.wyscout_files import write_matches

PATHS = ["" if path == "overview" else path for path in PAGES]


@pytest.mark.parametrize("path", PATHS)
def test_every_page_opens_labelled_as_simulated_and_offline(address, visitor, path):
    user = visitor().open(f"{address}/{path}")
    user.sees("Simulated league: no real matches")
    drawn = "input" if path == "shortlist" else "canvas, img, .js-plotly-plot"
    expect(user.page.locator(".st-key-page").locator(drawn).first).to_be_visible()
    assert user.hosts - {None} == {"localhost"}


def test_a_coach_clicks_a_shot_and_reads_its_waterfall(address, visitor, demo):
    user = visitor().open(address).click("Explain a shot →").click_point("shots", trace=1, point=-1)
    match_id, event_id = user.query["shot"].split("~")
    shot = demo.table("shots").filter(match_id=match_id, event_id=event_id).row(0, named=True)
    waterfall = user.page.locator(".st-key-chart_waterfall")
    expect(waterfall).to_contain_text(METRICS["chance"].text(shot["xg"]))
    expect(waterfall).to_contain_text(f"{((105 - shot['x']) ** 2 + (34 - shot['y']) ** 2) ** 0.5:.0f} m from goal")
    heading = user.page.locator(".st-key-explanation h2").inner_text()
    expect(visitor().open(user.page.url).page.locator(".st-key-explanation h2")).to_have_text(heading)


def test_a_ranking_leads_to_the_player_and_back_returns(address, visitor, demo):
    user = visitor().open(f"{address}/rankings").click_row("passers", 0)
    best = demo.table("players").filter(pl.col("minutes") >= 450, season="2024/25").sort("ecom")["player_id"][-1]
    assert user.query["player"] == best
    user.page.go_back()
    user.settled().sees("Who are the best passers")


def test_choices_follow_one_user_and_back_undoes_them(address, visitor):
    user, other = (
        visitor().open(f"{address}/shots?team=all").choose("team", "Amber"),
        visitor().open(f"{address}/styles?clusters=3"),
    )
    others = other.page.locator(".st-key-cluster h2").inner_text()
    team = user.query["team"]
    user.choose("competition", "2023/24").page.go_back()
    expect(user.settled().page.locator(".st-key-view_competition input")).to_have_value("Simulated League 2024/25")
    user.click("Styles")
    assert user.query["team"] == team
    expect(user.page.locator(".st-key-cluster h2")).to_contain_text("Amber")
    expect(other.click("Styles").page.locator(".st-key-cluster h2")).to_contain_text(others.split(":")[0])
    assert "team" not in other.query


def test_an_analyst_clicks_a_team_among_the_styles(address, visitor, demo):
    user = visitor().open(f"{address}/styles").click_point("styles", trace=5)
    assert demo.table("styles").filter(team_id=user.query["team"], season="2024/25")["cluster"].item() == 6


def test_an_empty_result_says_what_to_loosen(address, visitor):
    user = visitor().open(f"{address}/rankings?minutes=9999")
    user.sees("Lower the minutes")
    user.open(f"{address}/shots?context=penalty&body=head").sees("No shot fits these filters")


@pytest.mark.parametrize("path", PATHS)
def test_a_stale_link_falls_back(address, visitor, path):
    stale = "dataset=gone&competition=x&team=x&player=x&shot=x&pass=x&minutes=x&age=-5&clusters=99&part=x&map=x&dates=x"
    visitor().open(f"{address}/{path}?{stale}").sees("cannot be opened here")


def test_one_match_with_awkward_names_works_on_every_page(serve, visitor, home, tmp_path):
    awkward = "<b>*a*</b> $x$ :red[b]"
    names = dict.fromkeys([1, 2, *range(101, 112), *range(201, 212)], awkward)
    import_files([write_matches(tmp_path / "in", 1, names=names)], "one", lambda _: None)
    url, user = serve(home), visitor()
    for path in ("styles", *PATHS, "maps?team=1&player=109&difference=1"):  # The first is a link to a fresh server.
        user.open(f"{url}/{path}")
    user.open(f"{url}/shots")
    for place in (".st-key-explanation h2", ".st-key-chart_waterfall"):
        assert awkward in user.page.locator(place).text_content().replace("\u2060", "")
