"""The coach's tasks, each from the first page in at most six steps. Their links then reopen them on a new server."""

import io
import shutil

import msgspec
import polars as pl
from kloppy import sportscode
from playwright.sync_api import expect
from pypdf import PdfReader

from analytics.store import videos
from analytics.store.workspace import MANIFEST
from tests.browser.wire import tab
from tests.derby import PLAYERS, TEAMS, derby_fixture  # noqa: F401


def text_of(download):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(download.path()).pages).split())


def test_from_a_match_to_its_best_chance_with_another_shooter(address, serve, visitor, demo):
    matches = demo.table("matches").filter(season="2023/24")  # Not the season that the first page opens on.
    match = matches.filter(pl.col("home_goals") > pl.col("away_goals")).sort("home_win").row(-1, named=True)
    title = f"{match['home_team']} {match['home_goals']}–{match['away_goals']} {match['away_team']}"
    best = demo.table("shots").filter(match_id=match["match_id"]).sort("xg", "event_id").row(-1, named=True)

    user = visitor().open(address).type("search", title)
    user.page.locator(f".st-key-found a[href*='match={match['match_id']}']").click()
    user.settled().sees(f"{match['home_team']} made the better chances, and deserved to win.")
    totals = f"xG {match['home_xg']:.2f} to {match['away_xg']:.2f}"
    user.sees(totals)
    views = {user.page.url: (".st-key-verdict", totals)}
    assert totals in text_of(user.download("report.pdf"))
    user.click("Best chances")
    assert pl.read_csv(user.download("chances.csv").path())["xG (%)"][0] == round(100 * best["xg"], 1)

    user.click_row("chances", 0)
    expect(user.page.locator("h1")).to_have_text(f"Why was this chance worth {best['xg']:.1%}?")
    user.sees("In its favour:")
    user.click("What if…")
    expect(user.page.locator(".st-key-what_if")).to_contain_text(f"{best['xg_player']:.1%}")
    others = demo.table("players").filter(pl.col("player_id") != best["player_id"], season="2023/24")
    other = others.sort(pl.col("xg_player") - pl.col("xg"))["player"][-1]
    user.choose("if_player_id", f"{other} ·")
    figures = user.page.locator(".st-key-what_if [data-testid=stMetricValue]")
    expect(user.page.locator(".st-key-what_if")).to_contain_text(other)
    expect(figures.last).not_to_have_text(f"{best['xg_player']:.1%}")
    views[user.page.url] = ".st-key-what_if", figures.last.inner_text()

    user.open(address).type("search", match["away_team"]).click("As an opponent")
    theirs = demo.table("matches").filter(pl.any_horizontal(pl.col("^(home|away)_team_id$") == match["away_team_id"]))
    first, *_, last = (f"{day.day} {day:%b %Y}" for day in theirs["date"].sort().tail(6))
    assert f"{match['away_team']} Last 6 matches, {first} to {last}" in text_of(user.download("report.pdf"))
    user.type("view_last", "3").click("Zones").sees("Where they allow it")
    views[user.page.url] = (
        ".st-key-record",
        user.page.locator(".st-key-record").get_by_text("They scored").inner_text(),
    )

    fresh, stranger = serve(demo.folder.parent), visitor()
    for link, (place, text) in reversed(views.items()):
        expect(stranger.open(link.replace(address, fresh)).page.locator(place)).to_contain_text(text)
    assert user.hosts - {None} == {"localhost"}


def test_the_match_box_finds_a_score_as_typed_in_another_season(address, visitor, demo):
    match = demo.table("matches").filter(season="2023/24").row(7, named=True)
    user = visitor().open(f"{address}/match")
    user.choose("match", f"{match['home_team']} {match['home_goals']}-{match['away_goals']} {match['away_team']}")
    assert user.query["match"] == match["match_id"]
    expect(user.page.locator(".st-key-view_competition input")).to_have_value("Simulated League 2023/24")
    assert match["home_team"].split()[0] in user.download("report.pdf").suggested_filename


def test_names_stay_text_and_clips_follow_the_video(serve, visitor, derby, home):
    def shown(place):
        return user.page.locator(place).text_content().replace("\u2060", "").replace("\u00a0", " ")

    shutil.copytree(derby.folder, home / "derby")
    url = serve(home)
    user = visitor().open(f"{url}/match?match=derby&part=networks")
    user.page.locator(".st-key-chart_network-away .textpoint").first.wait_for()
    assert f"{TEAMS['A']} 2–1 {TEAMS['B']}" in shown(".st-key-scoreboard h2")
    assert f"{PLAYERS['a4']} 11′" in shown(".st-key-scoreboard")
    for team in (TEAMS["A"], TEAMS["B"]):
        assert team in shown(".st-key-chart_xg-timeline") and team in shown(".st-key-chart_result")
    assert PLAYERS["a1"] in shown(".st-key-chart_network-home")

    user.click("Best chances").click("Clip list")
    for typed, message in (("soon", "“soon” is not a time"), ("1:02", "Second half cannot start at 0:01:02")):
        user.type("video_chances_2", typed)
        assert message in shown("[role=dialog]")
        expect(user.page.locator(".st-key-video_chances_2 input")).not_to_be_empty()
        expect(user.page.locator("header[data-testid=stHeader]")).to_have_css("display", "none")  # The page's styles.
    user.page.locator(".st-key-video_chances_2 input").fill("60")  # Minutes, and no Enter.
    codes = sportscode.load(io.BytesIO(user.download("chances-clips.xml").path().read_bytes())).records
    assert (codes[-1].code, codes[-1].timestamp.total_seconds()) == (PLAYERS["b2"], 3692)
    user.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(user.page.get_by_role("dialog")).to_have_count(0)

    user.settled().click_point("match-shots", trace=0)
    expect(user.page.locator(".st-key-chart_waterfall")).to_contain_text(f"xG, {PLAYERS['a3']}")
    expect(user.page.locator(".st-key-chart_waterfall")).to_contain_text("xG, provider")
    assert shown(".st-key-explanation h2").startswith(PLAYERS["a3"])
    assert videos.of_match(home / "derby", "derby").kick_offs == {2: 3600}
    assert user.download("shots.png").path().read_bytes().startswith(b"\x89PNG")
    user.page.go_back()
    user.settled().sees("What happened, and who made it happen?")


def test_the_frame_says_when_matches_were_valued_with_the_stored_models(serve, derby, home):
    shutil.copytree(derby.folder, home / "derby")
    with tab(serve(home)) as show:
        assert not any("stored models" in text.body for text in show("match").all("markdown"))
        (home / "derby" / MANIFEST).write_bytes(msgspec.json.encode(msgspec.structs.replace(derby.manifest, added=2)))
        assert any(
            "2 matches were valued with the stored models" in text.body for text in show("match").all("markdown")
        )
