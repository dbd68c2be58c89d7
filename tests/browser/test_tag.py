import re
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from polars.testing import assert_frame_equal

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.store import tags
from tests.browser.conftest import serving
from tests.browser.film import WATCH_FRAMES, go_to, write_film
from tests.derby import derby_fixture  # noqa: F401

SPOT = """(svg, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.querySelector(".lines").getScreenCTM());
    return [point.x, point.y];
}"""


@pytest.fixture
def workspace(derby, home):
    shutil.copytree(derby.folder, home / "derby")
    return home


def start(user, address):
    user.open(f"{address}/tag")
    for label, text in (("Home team", "Reds"), ("Away team", "Blues"), ("Into dataset", "club")):
        user.page.get_by_label(label).fill(text)
    user.page.get_by_label("Home squad").fill("9 Smith\n<b>Lee</b>")
    user.click("Start tagging").sees("Tap the pitch where a shot was taken")
    return user.query["tagged"]


def spot(user, x, y):
    """On the screen, of metres from the drawing's top left corner."""
    pitch = user.page.get_by_role("img", name="Pitch")
    pitch.scroll_into_view_if_needed()
    return pitch.evaluate(SPOT, [x, y])


def press(user, *names):
    for name in names:
        user.page.get_by_role("button", name=name, exact=True).first.click()


def stored(user, match_id):
    expect(user.page.locator(".tagger .status")).to_have_text("All saved.")
    made = [tag for _, tag in sorted(tags.read(match_id).tags.items())]
    return [(tag.side, tag.period, round(tag.x), round(tag.y), tag.player, tag.outcome) for tag in made]


def test_no_tag_is_lost_over_a_reload_a_closed_tab_or_a_restart(workspace, visitor):
    user = visitor(1024, 768, has_touch=True)
    with ExitStack() as server:
        address = server.enter_context(serving(workspace))
        match_id = start(user, address)
        press(user, "Start clock")
        user.page.touchscreen.tap(*spot(user, 95, 30))
        press(user, "<b>Lee</b>", "Goal")
        user.page.reload()
        user.sees("Reds 1–0 Blues")
        first = (0, 1, 95, 38, "<b>Lee</b>", "goal")
        assert stored(user, match_id) == [first]
        forged = {"data": {"match": match_id, "tags": {}}, "headers": {"Sec-Fetch-Site": "cross-site"}}
        assert user.page.request.post(f"{address}/api/tags", **forged).status == 403
        assert user.page.request.post(f"{address}/api/tags", form={"match": match_id}).status == 415

    user.page.get_by_label("Half", exact=True).select_option("2nd half")
    user.page.wait_for_timeout(8000)  # Streamlit has by then given up on its socket, and would say so over the pitch.
    user.page.touchscreen.tap(*spot(user, 90, 34))
    user.sees(re.compile(r"xG about \d+%"))
    press(user, "7", "Saved")
    user.sees("Kept on this device")
    link, context = user.page.url, user.page.context
    user.page.close()

    with serving(workspace, port=urlsplit(address).port):
        user.page = context.new_page()
        user.open(link)
        assert stored(user, match_id) == [first, (1, 2, 90, 34, "7", "saved")]


def test_a_match_is_tagged_from_its_video_and_equals_its_download(workspace, serve, visitor, tmp_path):
    user = visitor()
    match_id = start(user, serve(workspace))
    user.click("Attach a video")
    user.page.locator(".st-key-video_place input").fill(str(write_film(tmp_path / "match.webm", 200)))
    user.click("Attach").sees("First pause the video on the kick-off")
    video = user.page.locator(".st-key-player video")
    for half, second in (("First half", 15), ("Second half", 100)):
        go_to(video, second)
        press(user, f"Mark kick-off: {half}")
        user.settled()
    for second, place, keys in ((40, (95, 30), "a1"), (150, (10, 40), "b2"), (170, (80, 20), "c3")):
        go_to(video, second)
        user.page.mouse.click(*spot(user, *place))
        user.page.keyboard.type(keys)
    user.sees(re.compile(r"xG \d+%"))
    user.sees("Against it:")
    user.page.mouse.move(*spot(user, 80, 20))
    user.page.mouse.down()
    user.page.mouse.move(*spot(user, 88, 24), steps=2)
    user.page.mouse.up()
    press(user, "Delete", "Undo")
    assert stored(user, match_id) == [
        (0, 1, 95, 38, "9 Smith", "goal"),
        (0, 2, 95, 40, "<b>Lee</b>", "saved"),
        (1, 2, 88, 44, "3", "off target"),
    ]
    go_to(video, 10)
    press(user, "Mark kick-off: First half")  # The goal stays on its frame, so it comes five seconds later.
    expect(user.page.locator(".list button").last).to_contain_text("0:30")

    with user.page.expect_download() as download:
        press(user, "Download CSV")
    download.value.save_as(tmp_path / "tags.csv")
    press(user, "Finish")
    import_files([tmp_path / "tags.csv"], "copy", lambda _: None)
    user.sees("It is in dataset “club”")
    club, copy = open_dataset("club"), open_dataset("copy")
    for table in set(club.table_names) - {"imports"}:
        assert_frame_equal(club.table(table), copy.table(table))
    assert club.table("shots")["period", "seconds"].rows() == [(1, 30), (2, 50), (2, 70)]

    user.click("Open the match →").sees("Reds 1–0 Blues")
    user.open(f"{user.page.url}&part=chances")
    user.page.locator(".st-key-watch_chances button").click()
    video.evaluate(WATCH_FRAMES)
    expect(video).to_have_attribute("data-second", re.compile(r"^(3\d|14\d)$"))
