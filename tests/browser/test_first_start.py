import os
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from analytics import dataset_names

ROOT = Path(__file__).parents[2]
THEME_BLUE = "rgb(11, 106, 143)"


def test_an_empty_workspace_fills_itself_and_one_click_brings_the_open_data(serve, visitor, home, mirror):
    streamlit = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port")
    url = serve(home, streamlit, cwd=ROOT, TOUCHLINE_OPEN_DATA_URL=os.environ["TOUCHLINE_OPEN_DATA_URL"])
    user = visitor()
    user.page.goto(url)
    expect(user.page.get_by_role("heading", name="Best passers")).to_be_visible(timeout=300_000)
    assert dataset_names() == ["demo"]

    user.page.get_by_role("button", name="Download the open data").click()
    expect(user.page.get_by_text("2 matches in dataset “open”")).to_be_visible(timeout=300_000)
    assert user.query["dataset"] == "open"
    expect(user.page.get_by_text("Simulated league: no real")).to_have_count(0)
    user.click("Data").sees("Or a path on this computer")


def test_the_wheel_serves_the_same_pages_with_the_same_theme(serve, visitor, demo, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    assert {path.name for path in (tmp_path / "site").glob("*[!o]")} == {"analytics", "touchline_dashboard"}
    assert (tmp_path / "site/analytics/models/xg/shipped.parquet").is_file()
    page = tmp_path / "site/touchline_dashboard/pages/shots.py"
    page.write_text(page.read_text() + "st.write('From the wheel')")

    user = visitor().open(serve(demo.folder.parent, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")) + "/shots")
    user.sees("xG, average player")
    user.sees("From the wheel")
    expect(user.page.get_by_text("TOUCHLINE", exact=True)).to_have_css("color", THEME_BLUE)
    user.click("Data").sees("Or a path on this computer")
    user.sees("2GB per file")
    with user.page.expect_download() as started:
        user.page.get_by_role("button", name="Download the template").click()
    assert started.value.path().read_bytes() == (ROOT / "data" / "events-template.csv").read_bytes()
