import io
import re
import shutil
import zipfile

import pytest
from kloppy import sportscode
from playwright.sync_api import expect

from analytics.build.importing import import_files
from analytics.store import videos
from tests.browser.conftest import serving
from tests.browser.film import WATCH_FRAMES, go_to, write_film

SHOTS = """match_id,team,player,period,seconds,type,outcome,x,y,pitch
ID,Reds,Nine,1,70,shot,goal,100,34,105x68
ID,Blues,Ten,2,40,shot,saved,85,30,105x68
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A server, its dataset's folder, and a folder for videos."""
    workspace, files = tmp_path_factory.mktemp("club"), tmp_path_factory.mktemp("films")
    for name in ("whole", "halves", "broken"):
        (files / f"{name}.csv").write_text(SHOTS.replace("ID", name).replace("Blues", name))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(workspace))
        import_files([files], "club", lambda _: None)
    with serving(workspace, TOUCHLINE_TOKEN="sesame") as address:
        yield address, workspace / "club", files
    shutil.rmtree(files)


def attach(user, place):
    user.page.locator(".st-key-video_place input").fill(str(place))
    return user.click("Attach")


def mark(user, half, second):
    go_to(user.page.locator(".st-key-player video"), second)
    user.page.get_by_role("button", name=f"Mark kick-off: {half}").click()
    user.settled()


def first_second_played(user, button):
    video = user.page.locator(".st-key-player video")
    video.evaluate("async (v) => { v.pause(); await new Promise(r => setTimeout(r, 100)); delete v.dataset.played }")
    user.page.get_by_role("dialog").get_by_role("button", name=button, exact=True).click()
    expect(video).to_have_attribute("data-played", re.compile(r"\d+"))
    return int(video.get_attribute("data-played"))


def test_a_clip_of_a_huge_file_starts_at_the_right_moment_in_each_half(club, visitor):
    address, folder, files = club
    film = write_film(files / "my match.webm", 240, hole=5 * 10**9)
    user = visitor().open(f"{address}/match?match=whole&part=chances")
    user.page.locator(".st-key-watch_chances button").click()
    attach(user, files / "nothing.mp4").sees("There is no file")
    attach(user, f'"{film}"').sees("First half: pause the video on its kick-off")
    user.page.locator(".st-key-player video").evaluate(WATCH_FRAMES)
    mark(user, "First half", 12)
    mark(user, "Second half", 150)
    assert videos.of_match(folder, "whole").kick_offs == {1: 12, 2: 150}
    assert abs(first_second_played(user, "Next") - (150 + 40 - 10)) <= 1
    assert abs(first_second_played(user, "Previous") - (12 + 70 - 10)) <= 1
    user.page.locator(".st-key-player video").evaluate("video => { video.currentTime = 86.5 }")
    expect(user.page.locator(".st-key-player select")).to_have_value(re.compile("2 of 2: 45:40 · Ten"))

    user.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    user.settled().click("Clip list")
    codes = sportscode.load(io.BytesIO(user.download("chances-clips.xml").path().read_bytes())).records
    assert [(code.code, code.timestamp.total_seconds()) for code in codes] == [("Nine", 72), ("Ten", 180)]

    source = f"{address}/api/video?dataset=club&match=whole&period=1"
    part = user.page.request.get(source, headers={"Range": "bytes=4000000000-4000000009"})
    assert (part.status, part.body()) == (206, bytes(10))
    assert user.page.request.get(source, headers={"X-Forwarded-For": "192.0.2.1", "Range": "bytes=0-9"}).status == 401
    assert user.page.request.get(source.replace("period=1", "period=2")).status == 404


def test_each_half_may_have_its_own_file_and_one_may_stay_on_the_device(club, visitor):
    address, folder, files = club
    first, second = write_film(files / "first.webm", 100), write_film(files / "second.webm", 60)
    videos.attach(folder, "halves", 1, videos.located(str(first), paths_allowed=True))
    videos.attach(folder, "halves", 2, videos.Video("device", second.name))
    videos.mark(folder, "halves", 1, 20)
    videos.mark(folder, "halves", 2, 5)
    user = visitor().open(f"{address}/match?match=halves&part=chances")
    user.page.locator(".st-key-watch_chances button").click()
    user.page.locator(".st-key-player video").evaluate(WATCH_FRAMES)
    assert abs(first_second_played(user, "Again") - 80) <= 1
    user.click("Next").sees("Choose “second.webm” again")
    user.page.locator(".st-key-player input[type=file]").set_input_files(second)
    assert abs(first_second_played(user, "Again") - 35) <= 1

    user.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    user.settled().click("Clip list")
    with zipfile.ZipFile(user.download("chances-clips.zip").path()) as archive:
        timelines = [sportscode.load(io.BytesIO(archive.read(name))).records for name in archive.namelist()]
    assert [[code.timestamp.total_seconds() for code in codes] for codes in timelines] == [[80], [35]]


def test_a_visitor_is_told_of_a_bad_or_missing_file_and_cannot_attach_a_path(club, visitor):
    address, folder, files = club
    (broken := files / "broken.mp4").write_text("No video.")
    videos.attach(folder, "broken", 1, videos.located(str(broken), paths_allowed=True))
    user = visitor(extra_http_headers={"X-Forwarded-For": "192.0.2.1"})
    user.page.goto(f"{address}/shots?match=broken")
    user.page.locator("#key").fill("sesame")
    user.click("Open")
    user.page.locator(".st-key-watch_shot button").click()
    user.sees("This browser cannot play “broken.mp4”")
    broken.rename(files / "moved.mp4")
    user.click("Again").sees("“broken.mp4” cannot be opened")
    attach(user.click("Videos and clip length"), files / "moved.mp4").sees("A path can be given only on the server")
    assert videos.of_match(folder, "broken").videos[1].name == "broken.mp4"
