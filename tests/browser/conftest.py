import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import browser
from tests.conftest import NOWHERE

PATIENCE = 60_000  # Milliseconds. Tests wait for things to happen, and never time them.
PLACE_OF_POINT = """(trace, number) => {
    const point = trace.__data__.at(number), {xaxis, yaxis} = trace.closest(".js-plotly-plot")._fullLayout;
    return [xaxis._offset + xaxis.c2p(point.x), yaxis._offset + yaxis.c2p(point.y)];
}"""
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(workspace, command=(sys.executable, "-m", "analytics", "--port"), cwd=None, **environment):
    """A freshly started dashboard, and its address. `command` ends with the option that takes the port."""
    with browser.serving(command, workspace, cwd, **{"TOUCHLINE_OPEN_DATA_URL": NOWHERE} | environment) as server:
        yield server.address


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture(scope="session")
def address(demo):
    with serving(demo.folder.parent) as url:
        yield url


@pytest.fixture(scope="session")
def chromium():
    with browser.chromium() as launched:
        yield launched


class Visitor:
    """One person's browser tab."""

    def __init__(self, page):
        self.page, self.hosts = page, set()
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: self.hosts.add(urlsplit(request.url).hostname))

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def open(self, url):
        self.page.goto(url)
        return self.settled()

    def settled(self):
        """Wait until the page is drawn, and check that nothing went wrong."""
        self.page.locator("h1, [data-testid=stAlertContentError]").first.wait_for()
        for _ in range(2):  # A click takes a moment to start the next run.
            self.page.wait_for_timeout(250)
            self.page.locator("[data-test-script-state=notRunning]").wait_for()
        expect(self.page.locator("[data-testid=stException], [data-testid=stAlertContentError]")).to_have_count(
            0, timeout=1
        )
        return self

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def click(self, text):
        self.page.get_by_text(text, exact=True).first.click()
        return self.settled()

    def choose(self, control, option):
        box = self.page.locator(f".st-key-view_{control} input")
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settled()

    def type(self, key, text):
        box = self.page.locator(f".st-key-{key}").locator("input, textarea").first
        box.fill(text)
        box.press("Enter")
        return self.settled()

    def cells(self, table, column):
        return self.page.locator(f".st-key-table_{table} td:nth-child({column + 1})")

    def click_row(self, table, row, button=False):
        """On the row's name, or on its button."""
        line = self.page.locator(f".st-key-table_{table} tbody tr").nth(row)
        line.locator("button" if button else "td:not(.button)").first.click()
        return self.settled()

    def click_point(self, chart, trace, point=0):
        """The centre of a marker, counting only traces that have markers."""
        plot = self.page.locator(f".st-key-chart_{chart} .js-plotly-plot")
        place = plot.locator(".scatterlayer .trace:has(.point)").nth(trace).evaluate(PLACE_OF_POINT, point)
        self._click_at(plot, *place)
        return self.settled()

    def _click_at(self, element, x, y):
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        self.page.mouse.move(box["x"] + x, box["y"] + y)
        self.page.wait_for_timeout(200)
        self.page.mouse.down()
        self.page.wait_for_timeout(50)
        self.page.mouse.up()

    def download(self, file):
        with self.page.expect_download() as started:
            self.page.locator(f".st-key-download_{file.replace('.', '-')} button").first.click()
        return started.value


@pytest.fixture
def visitor(chromium):
    """Makes browsers that share nothing."""
    with ExitStack() as stack:

        def new(width=1440, height=1200, **options):
            context = chromium.new_context(viewport={"width": width, "height": height}, **options)
            return Visitor(stack.enter_context(context).new_page())

        yield new
