"""The dashboard in Chromium, beside a bare Streamlit page."""

from contextlib import closing
from itertools import cycle
from math import ceil
from pathlib import Path
from statistics import median
from uuid import uuid4

from playwright.sync_api import Browser, Page

from analytics.cli.server import APP
from benchmarks.bench import Bench
from benchmarks.browser import Server, chromium, drawn, new_tab, serving, streamlit_run
from benchmarks.timing import ratio, row

BARE = Path(__file__).with_name("bare_page.py")
PAGES = ("", *sorted({file.stem for file in APP.with_name("pages").glob("*.py")} - {"__init__", "overview"}))
FIRST, CROWD = "first", 10
_TABS = ".st-key-page [data-testid=stButtonGroup]"
_LISTS = ".st-key-page [data-testid=stSelectbox] input:visible:enabled"


def _clicks(tab: Page, address: str) -> list[float]:
    """The second option of the page's first two lists, and then each of its first row of tabs. None is cached yet."""
    tab.goto(address)
    drawn(tab)
    times = []
    for number in range(min(tab.locator(_LISTS).count(), 2)):
        tab.locator(_LISTS).nth(number).click()
        others = tab.get_by_role("option", selected=False)
        drawn(tab)
        if others.count():
            others.first.click()
            times.append(drawn(tab))
        tab.keyboard.press("Escape")
    for number in range(1, tab.locator(_TABS).first.locator("button").count()):
        tab.locator(_TABS).first.locator("button").nth(number).click()
        times.append(drawn(tab))
    return times


def _taps(tab: Page, address: str) -> list[float]:
    """Tag has no lists or tabs. A match is started, and two shots are tagged, each with its outcome."""
    tab.goto(address)
    drawn(tab)
    for label, name in (("Home team", "Reds"), ("Away team", f"Blues {uuid4().hex[:6]}")):
        tab.get_by_label(label).fill(name)
    tab.get_by_role("button", name="Start tagging").click()
    times = [drawn(tab)]
    pitch = tab.get_by_role("img", name="Pitch")
    for share, outcome in ((0.85, "Goal"), (0.8, "Saved")):
        box = pitch.bounding_box()
        assert box
        pitch.click(position={"x": share * box["width"], "y": box["height"] / 2})
        times.append(drawn(tab))
        tab.get_by_role("button", name=outcome, exact=True).first.click()
        times.append(drawn(tab))
    return times


def _visit(browser: Browser, script: Path, workspace: Path) -> dict[str, list[float]]:
    """On a fresh server: the time from starting it to the first page, and then every page's clicks."""
    with serving(streamlit_run(script), workspace) as server, closing(new_tab(browser)) as tab:
        tab.goto(server.address)
        times = {FIRST: [server.started_in + drawn(tab)]}
        for page in PAGES if script == APP else [""]:
            times[page] = (_taps if page == "tag" else _clicks)(tab, f"{server.address}/{page}")
        return times


def _compare(bench: Bench, workspace: Path, title: str, other: tuple[Path, Path], called: str) -> None:
    """`other` is the script and the workspace to compare with. The bare page stands for every page."""
    with chromium() as browser:
        rounds = [(_visit(browser, APP, workspace), _visit(browser, *other)) for _ in range(bench.rounds)]
    for page in (FIRST, *PAGES):
        if all(times := [ours[page] for ours, _ in rounds]):
            usual, slowest = [median(each) for each in times], [max(each) for each in times]
            against = [median(theirs.get(page, theirs[""])) for _, theirs in rounds]
            work, took, times_as_long = "First page", f"{median(usual):.2f} s", ratio(usual, against)
            if page != FIRST:
                work = f"Clicks on /{page}"
                took += f", slowest {median(slowest):.2f} s"
                times_as_long += f", slowest {ratio(slowest, against)}"
            row(work + title, took, f"{called} {median(against):.2f} s", times_as_long)


def pages(bench: Bench) -> None:
    _compare(bench, bench.workspace, "", (BARE, bench.workspace), "bare page")


def pages_at_scale(bench: Bench) -> None:
    assert bench.tenfold
    _compare(bench, bench.scratch / "ten", ", ten times the data", (APP, bench.workspace), "a tenth of it")


def _memory(browser: Browser, server: Server, visitors: int) -> float:
    """After they have all asked at once for a page, each for a different one, until every page has been seen twice."""
    tabs, pages = [new_tab(browser) for _ in range(visitors)], cycle(PAGES)
    for _ in range(ceil(2 * len(PAGES) / visitors)):
        for tab in tabs:
            tab.goto(f"{server.address}/{next(pages)}", wait_until="commit")
        for tab in tabs:
            drawn(tab)
    return server.memory


def crowd(bench: Bench) -> None:
    memory = {}
    for visitors in (1, CROWD):
        with chromium() as browser, serving(streamlit_run(APP), bench.workspace) as server:
            memory[visitors] = _memory(browser, server, visitors)
    one, many = memory.values()
    row(f"{CROWD} browsers at once", f"no error, {many:.2f} GB", f"one browser {one:.2f} GB", ratio([many], [one]))
