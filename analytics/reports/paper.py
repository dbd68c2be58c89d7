"""A report's A4 pages, filled from the top down. Lengths are points."""

import io
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Concatenate

import matplotlib
import polars as pl
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from analytics.charts import theme
from analytics.charts.printed.canvas import place, write
from analytics.charts.printed.fonts import is_printable, width_of
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS
from analytics.queries.methods import about
from analytics.queries.scope import written_day
from analytics.store import club
from analytics.store.dataset import Dataset

WIDTH, HEIGHT, MARGIN, GUTTER = 595.28, 841.89, 36.0, 18.0
BODY, CELL, SMALL, ROW = 9.0, 8.0, 7.0, 13.0
LEAD_IN = 66.0
CREST, BAND = 46.0, 10.0  # The club's crest, and its colour along the top edge.
NO_FONT = "A box stands for a letter that no font on this computer has. Install one, such as Noto Sans CJK."


class Column:
    """A strip of a page, and how far down it is filled."""

    def __init__(self, paper: Figure, left: float, width: float, top: float) -> None:
        self.paper, self.left, self.width, self.top = paper, left, width, top

    @contextmanager
    def halves(self, left_share: float = 0.5) -> Iterator[tuple[Column, Column]]:
        width = (self.width - GUTTER) * left_share
        left = Column(self.paper, self.left, width, self.top)
        right = Column(self.paper, self.left + width + GUTTER, self.width - width - GUTTER, self.top)
        yield left, right
        self.top = max(left.top, right.top)

    @property
    def room(self) -> float:
        return HEIGHT - MARGIN - self.top

    def line(self, text: str, size: float, colour: str = theme.INK, bold: bool = False) -> None:
        self.top += size * 1.32
        write(self.paper, self.left, self.top - size * 0.3, text, size, self.width, colour, bold)

    def heading(self, text: str, colour: str = theme.INK) -> None:
        self.top += 11
        self.line(text, 11, colour, bold=True)
        self.top += 2

    def paragraph(self, text: str, size: float = BODY, colour: str = theme.INK) -> None:
        lines: list[str] = []
        for word in text.split():
            if lines and width_of(f"{lines[-1]} {word}", size) <= self.width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for each in lines:
            self.line(each, size, colour)
        self.top += 2

    def lead_in(self, heading: str, text: str, margin: float = LEAD_IN) -> None:
        """A paragraph with a few bold words in its margin."""
        beside = Column(self.paper, self.left + margin, self.width - margin, self.top)
        self.line(heading, BODY, bold=True)
        beside.paragraph(text)
        self.top = beside.top

    def note(self, text: str) -> None:
        self.paragraph(text, SMALL, theme.MUTED)

    def method(self, dataset: Dataset, method: str) -> None:
        self.note(f"Pass value is by {METHODS[method].label}. {about(dataset, method)}")

    def rule(self, colour: str = theme.FAINT) -> None:
        across, up = [self.left / WIDTH, (self.left + self.width) / WIDTH], [1 - self.top / HEIGHT] * 2
        self.paper.add_artist(Line2D(across, up, color=colour, lw=0.6))

    def chart[**Data](
        self, height: float, draw: Callable[Concatenate[Axes, Data], None], *data: Data.args, **more: Data.kwargs
    ) -> None:
        """`draw` is a function of `charts.printed`, and `data` what it takes after its axes."""
        place(self.paper, (self.left, self.top, self.width, height), lambda axes: draw(axes, *data, **more))
        self.top += height + 2

    def table(self, frame: pl.DataFrame, columns: Sequence[str]) -> None:
        """With the labels and formats that the pages use. A wide table is set smaller, and never cut."""
        cells = [[LABELS[name].label, *(_cell(name, value) for value in frame[name])] for name in columns]
        widths = [max(width_of(text, CELL) for text in column) + 11 for column in cells]
        size, spare = CELL * min(1, self.width / sum(widths)), max(0, self.width - sum(widths)) / len(widths)
        widths = [width * size / CELL + spare for width in widths]
        numeric = [frame[name].dtype.is_numeric() for name in columns]
        for row in range(frame.height + 1):
            self.top, left = self.top + ROW, self.left
            for column, width, number in zip(cells, widths, numeric, strict=True):
                x, align = (left + width - 9 - spare / 2, "right") if number else (left, "left")
                colour = theme.INK if row else theme.MUTED
                write(self.paper, x, self.top - 3.8, column[row], size, width, colour, align=align)
                left += width
            self.rule(theme.FAINT if row else theme.LINE)
        self.top += 4


def _cell(name: str, value: object) -> str:
    if isinstance(value, date):
        return written_day(value)
    return LABELS[name].text(value) if value is None or isinstance(value, int | float) else str(value)


def _draw_crest(axes: Axes, png: bytes) -> None:
    axes.imshow(imread(io.BytesIO(png)), interpolation="none")
    axes.set_axis_off()


class Report:
    """Make one inside `canvas.drawing`. Its pages carry the name, colour and crest of the workspace's club."""

    def __init__(self, dataset: Dataset, kind: str, title: str, details: str) -> None:
        self.manifest, self.kind, self.title, self.details = dataset.manifest, kind, title, details
        self.club = club.read()
        self.papers: list[Figure] = []

    def page(self) -> Column:
        self.papers.append(Figure((WIDTH / 72, HEIGHT / 72), facecolor=theme.PAPER))
        page = Column(self.papers[-1], MARGIN, WIDTH - 2 * MARGIN, MARGIN - 8)
        colour, first = self.club.colour or theme.BLUE, len(self.papers) == 1
        crest = (CREST if first else 0.8 * CREST) if self.club.crest else 0
        if crest:
            box = (MARGIN, page.top + 2, crest, crest)
            place(page.paper, box, lambda axes: _draw_crest(axes, self.club.crest))
        if self.club.colour:
            page.paper.add_artist(Rectangle((0, 1 - BAND / HEIGHT), 1, 1, color=colour))
        indent = crest + 10 if crest else 0
        head = Column(page.paper, MARGIN + indent, page.width - indent, page.top)
        legible = colour if theme.ink_on(colour) == theme.PAPER else theme.INK  # Yellow cannot be read on white.
        head.line(f"{self.club.name or 'Touchline'} · {self.kind}".upper(), 8, legible, bold=True)
        if self.manifest.simulated:
            write(page.paper, WIDTH - MARGIN, page.top - 4, "SIMULATED DATA", 8, 200, theme.ORANGE, True, "right")
        head.line(self.title, 21 if first else 13, bold=True)
        head.line(self.details, BODY, theme.MUTED)
        page.top = head.top + 5
        page.rule(legible)
        return page

    def pdf(self) -> bytes:
        for number, paper in enumerate(self.papers, 1):
            write(paper, MARGIN, HEIGHT - 22, self.manifest.source, SMALL, WIDTH - 2 * MARGIN - 40, theme.MUTED)
            folio = f"{number} of {len(self.papers)}"
            write(paper, WIDTH - MARGIN, HEIGHT - 22, folio, SMALL, 40, theme.MUTED, align="right")
        letters = {letter for paper in self.papers for text in paper.findobj(Text) for letter in text.get_text()}
        if not is_printable("".join(letters)):
            write(self.papers[0], MARGIN, HEIGHT - 13, NO_FONT, SMALL, WIDTH - 2 * MARGIN, theme.ORANGE)
        # TrueType is crisper on screen, but Matplotlib can embed many East Asian fonts only as Type 3.
        eastern = any(unicodedata.east_asian_width(letter) in "WFH" for letter in letters)
        file = io.BytesIO()
        described = {"Title": f"{self.kind}: {self.title}", "Creator": "Touchline", "CreationDate": None}
        with matplotlib.rc_context({"pdf.fonttype": 3 if eastern else 42}), PdfPages(file, metadata=described) as pages:
            for paper in self.papers:
                pages.savefig(paper)
        return file.getvalue()
