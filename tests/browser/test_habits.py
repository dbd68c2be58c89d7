"""What people do on any page: type and click without Enter, press Back, tap and swipe."""

import codecs
import math
import re
import shutil
from dataclasses import replace
from datetime import date
from urllib.parse import urlsplit

import polars as pl
import pytest
from PIL import Image
from playwright.sync_api import expect

from analytics.store import shortlists
from analytics.store.shortlists import FIRST_LIST, Pick
from tests.browser.conftest import Visitor, serving

# The chart's markers or bars that have an id, as [id, x, y], those furthest from any other first.
TARGETS = """chart => {
    const {xaxis, yaxis} = chart._fullLayout;
    const all = chart.calcdata.flatMap(points => points.map((point, number) => {
        const trace = points[0].trace, id = trace.customdata?.[number]?.[0];
        const [x, y] = trace.type === "bar" ? [(point.s0 + point.s1) / 2, point.p] : [point.x, point.y];
        const place = trace.type === "bar" && trace.orientation === "v" ? [y, x] : [x, y];
        return [id, xaxis.c2p(place[0]), yaxis.c2p(place[1])];
    })).filter(([id, x, y]) => id && x > 0 && x < xaxis._length && y > 0 && y < yaxis._length);
    const room = ([id, x, y]) => Math.min(...all.map(([other, a, b]) => other == id ? 40 : Math.hypot(x - a, y - b)));
    return all.map(target => [room(target), target]).sort((a, b) => b[0] - a[0])
        .map(([, [id, x, y]]) => [id, x + xaxis._offset, y + yaxis._offset]);
}"""


@pytest.fixture(scope="module")
def phone(chromium):
    """One for all the tests, so that it loads Plotly once."""
    screen = {"width": 390, "height": 800}
    with chromium.new_context(viewport=screen, has_touch=True, is_mobile=True, user_agent="Mobile") as context:
        yield Visitor(context.new_page())


def steps(user):
    return user.page.evaluate("navigation.currentEntry.index")


def box(user, name):
    return user.page.locator(f".st-key-view_{name} input").first


def plot(user, name):
    found = user.page.locator(f".st-key-chart_{name} .js-plotly-plot")
    found.locator(".main-svg").first.wait_for()
    return found


def tap(user, chart, number=0):
    """Returns the id of what was under the finger."""
    before = user.page.url
    found = plot(user, chart)
    found.evaluate("chart => chart.scrollIntoView({block: 'center'})")
    key, x, y = found.evaluate(TARGETS)[number]
    corner = found.bounding_box()
    user.page.touchscreen.tap(corner["x"] + x, corner["y"] + y)
    expect(user.page).not_to_have_url(before)
    user.settled()
    return key


def test_a_csv_holds_what_was_typed_without_enter_in_the_order_and_words_of_the_screen(address, visitor):
    user = visitor().open(f"{address}/rankings")
    user.page.locator(".st-key-table_passers th").get_by_text("Minutes").click()
    expect(user.page.locator("th[aria-sort=descending]")).to_have_text("Minutes")
    box(user, "age").fill("21")
    download = user.download("passers.csv")
    assert download.suggested_filename.startswith("simulated-Simulated-League-2024-25")
    assert download.path().read_bytes().startswith(codecs.BOM_UTF8)
    file = pl.read_csv(download.path())
    assert file["Age"].max() == 20 and file["Minutes"].is_sorted(descending=True)

    headers = user.settled().page.locator(".st-key-table_passers th:not(.button)").all_inner_texts()
    assert [label.removesuffix(" (%)") for label in file.columns] == [*headers, "data"]
    assert file["Player"].to_list() == user.cells("passers", headers.index("Player")).all_inner_texts()
    on_screen = user.cells("passers", headers.index("ECOM")).all_inner_texts()
    assert file["ECOM"].to_list() == [float(text.replace("−", "-")) for text in on_screen]


def test_a_download_that_the_typing_took_away_says_so(address, visitor):
    user = visitor().open(f"{address}/rankings")
    box(user, "minutes").fill("9999")
    user.page.get_by_text("Download CSV").click()
    user.sees("Nothing was downloaded")


def test_a_chart_and_a_pdf_follow_what_was_typed(address, visitor):
    user = visitor().open(f"{address}/opponent")
    box(user, "last").fill("3")
    assert "last-3" in user.download("report.pdf").suggested_filename.lower()
    picture = Image.open(user.open(f"{address}/shots").download("waterfall.png").path())
    assert picture.width > 1500 and len(picture.getcolors(10**6)) > 100


def test_opponents_matches_follow_a_date_that_was_typed(address, visitor):
    user = visitor().open(f"{address}/opponent")
    user.page.locator(".st-key-view_before").get_by_role("spinbutton").first.click()
    user.page.keyboard.type("20241101")
    days = pl.read_csv(user.download("form.csv").path(), try_parse_dates=True)["Date"]
    assert date(2024, 10, 1) < days.max() < date(2024, 11, 1)


def test_clips_follow_a_kick_off_that_was_typed(address, visitor):
    user = visitor().open(f"{address}/shots?part=list").click("Clip list")
    second_half = user.page.locator(".st-key-video_shots_2 input")
    second_half.fill("2:00:00")
    clips = pl.read_csv(user.download("shots-clips.csv").path())
    assert clips.filter(period=2)["end"].min() > 7200
    second_half.fill("teatime")
    user.page.locator(".st-key-download_shots-clips-csv button").click()
    user.sees("was not downloaded")
    expect(user.page.get_by_test_id("stHeader")).to_be_hidden()  # The page keeps its styles.


def test_a_link_that_is_clicked_straight_after_typing_leaves_the_text_for_back(address, visitor):
    user = visitor().open(f"{address}/rankings")
    box(user, "age").press_sequentially("23")
    user.click("Teams")
    expect(user.page).to_have_url(f"{address}/teams?dataset=demo")
    user.settled().page.go_back()
    expect(box(user, "age")).to_have_value("23")


def test_captions_are_dark_enough_to_read(address, visitor):
    caption = visitor().open(f"{address}/rankings").page.get_by_test_id("stCaptionContainer").first
    expect(caption).to_have_css("opacity", "1")
    shares = [
        int(part) / 255 for part in re.findall(r"[\d.]+", caption.evaluate("text => getComputedStyle(text).color"))
    ]
    linear = [((share + 0.055) / 1.055) ** 2.4 for share in shares]
    assert 1.05 / (math.sumprod(linear, (0.2126, 0.7152, 0.0722)) + 0.05) >= 4.5  # WCAG's ratio, against white.


def test_typing_goes_on_in_the_next_box_while_the_page_answers_the_last(address, visitor):
    user = visitor().open(f"{address}/rankings")
    box(user, "minutes").fill("900")
    box(user, "age").click()
    user.page.keyboard.type("2")
    expect(user.page).to_have_url(f"{address}/rankings?dataset=demo&minutes=900")
    user.settled().page.keyboard.type("4")
    expect(box(user, "age")).to_have_value("24")


def test_a_long_table_fills_as_it_is_scrolled(address, visitor):
    user = visitor().open(f"{address}/rankings?minutes=0")
    user.cells("passers", 0).last.scroll_into_view_if_needed()
    expect(user.cells("passers", 0).nth(200)).to_have_text("201")


CLICKS = {
    "row": ("rankings?dataset=demo&part=finishing&age=27", lambda user: user.click_row("finishing", 1)),
    "marker": ("match?dataset=demo&part=numbers", lambda user: user.click_point("match-shots", 0)),
    "link": (
        "shots?dataset=demo&result=Goal&part=list",
        lambda user: user.page.locator(".st-key-onward a").first.click(),
    ),
    "navigation": ("rankings?dataset=demo&part=risers&age=27", lambda user: user.click("Teams")),
}


@pytest.mark.parametrize("kind", CLICKS)
def test_a_click_that_changes_page_is_one_step_and_back_restores_the_view(address, visitor, kind):
    link, click = CLICKS[kind]
    user = visitor().open(f"{address}/{link}")
    heading, start = user.page.locator("h1").inner_text(), steps(user)
    table = user.page.locator("table").first.inner_text()
    click(user)
    expect(user.page.locator("h1")).not_to_have_text(heading)
    assert steps(user.settled()) == start + 1
    assert urlsplit(user.page.url).path != f"/{urlsplit(link).path}"
    user.page.go_back()
    expect(user.page.locator("h1")).to_have_text(heading)
    assert user.settled().page.url == f"{address}/{link}"
    assert user.page.locator("table").first.inner_text() == table


def test_a_choice_ends_with_the_shot_or_zone_that_it_belongs_to(address, visitor):
    user = visitor().open(f"{address}/shots?part=if&if_body_part=head&if_place=90_30").choose("result", "No goal")
    assert set(user.query) == {"dataset", "part", "result"}
    user.click_point("shots", 0)
    box(user, "match").click()
    other = user.page.get_by_role("option").nth(3).inner_text()
    user.page.get_by_role("option").nth(3).click()
    expect(box(user.settled(), "match")).to_have_value(other)
    assert "shot" not in user.query
    assert "spot" not in user.open(f"{address}/maps?on=origin&spot=50_30").click("Shots and goals").query


@pytest.mark.parametrize(
    ("link", "charts"),
    [
        ("match?part=networks", ["xg-timeline", "match-shots", "network-home"]),
        ("shots?part=if", ["placing"]),
        ("opponent?part=chances", ["contexts-create"]),
        ("opponent?part=zones", ["zones-create"]),
        ("rankings?part=eleven", ["eleven"]),
        ("rankings?part=excellent", ["excellent"]),
        ("rankings?part=positions", ["spread"]),
        ("player?part=form", ["form"]),
        ("player?part=splits", ["splits"]),
        ("player?part=passes", ["passes"]),
        ("styles?part=k", ["elbow"]),
        ("teams?part=matches", ["xg"]),
    ],
)
def test_a_tap_opens_what_is_under_the_finger(address, phone, link, charts):
    user = phone.open(f"{address}/{link}")
    for chart in charts:
        start = steps(user)
        key = tap(user, chart)
        assert any(value in (key, f"create-{key}") for value in user.query.values()), chart
        assert steps(user) == start + 1
        user.page.go_back()
        user.settled()


@pytest.mark.parametrize(("page", "chart", "choice"), [("shots", "shots", "shot"), ("maps", "map-origin", "spot")])
def test_a_second_tap_opens_the_second_thing_and_a_swipe_scrolls(address, phone, page, chart, choice):
    user = phone.open(f"{address}/{page}")
    for number in (1, 2):
        assert tap(user, chart, number) == user.query[choice]
    before, link = plot(user, chart).bounding_box(), user.page.url
    fingers = user.page.context.new_cdp_session(user.page)
    places = [{"x": 200, "y": before["y"] + 200 - moved} for moved in range(0, 160, 20)]
    for number, place in enumerate(places):
        fingers.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": [place]}
        )
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert plot(user.settled(), chart).bounding_box()["y"] < before["y"] - 80
    assert user.page.url == link


def test_a_phone_has_a_menu_and_tables_with_a_name_a_figure_and_the_button_in_sight(address, phone):
    user = phone.open(address)
    user.page.locator(".st-key-navigation button").tap()
    user.page.locator(".st-key-menu").get_by_text("Rankings").tap()
    row = user.page.locator(".st-key-table_metrics tbody tr").first
    row.scroll_into_view_if_needed()
    for cell in (".name", ".bar", ".button"):
        expect(row.locator(cell)).to_be_in_viewport(ratio=0.95)
    expect(user.page.locator(".st-key-menu")).to_be_hidden()
    row.locator(".name").tap()
    expect(user.page).to_have_title("Player · Touchline")


class TestNotes:
    @pytest.fixture(scope="class")
    @classmethod
    def shared(cls, demo, tmp_path_factory):
        workspace = tmp_path_factory.mktemp("notes")
        shutil.copytree(demo.folder, workspace / "demo", ignore=shutil.ignore_patterns("user"))
        with serving(workspace) as address:
            yield address, replace(demo, folder=workspace / "demo")

    @pytest.fixture
    def dataset(self, shared):
        _, dataset = shared
        (dataset.folder / shortlists.FILE).unlink(missing_ok=True)
        shortlists.add(dataset, FIRST_LIST, {"gone": Pick("A -> B -- C", None)})
        return dataset

    @pytest.fixture
    def scout(self, shared, dataset, visitor):
        user = visitor().open(f"{shared[0]}/shortlist")
        user.page.locator("textarea").click()
        return user

    def test_typing_goes_on_while_others_write_and_rename(self, scout, dataset):
        scout.page.keyboard.type("Quick")
        scout.page.keyboard.press("Control+Enter")
        scout.settled()
        shortlists.write_note(dataset, FIRST_LIST, "gone", Pick("", None, "Too dear"), "")
        shortlists.rename(dataset, FIRST_LIST, "Summer")
        scout.page.keyboard.type(" and brave")
        download = scout.download("shortlist.csv")
        assert "Summer" in download.suggested_filename
        assert pl.read_csv(download.path())["Note"].to_list() == ["Too dear\nQuick and brave"]
        expect(scout.page.locator("textarea")).to_have_value("Too dear\nQuick and brave")
        assert list(shortlists.read(dataset)) == ["Summer"]

    def test_a_note_survives_leaving_the_page_and_a_removal(self, scout):
        assert "A -> B -- C" in scout.page.locator(".st-key-pick_gone a").inner_text().replace("\u2060", "")
        scout.page.keyboard.type("Left")
        scout.click("Teams").page.go_back()
        expect(scout.settled().page.locator("textarea")).to_have_value("Left")
        scout.page.locator("textarea").fill("Left foot")
        scout.click("Remove").page.get_by_role("button", name="back").click()
        expect(scout.settled().page.locator("textarea")).to_have_value("Left foot")
        scout.page.locator("textarea").fill("Left foot only")
        scout.page.reload()
        expect(scout.settled().page.locator("textarea")).to_have_value("Left foot only")
