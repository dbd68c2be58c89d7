"""What defines a metric: sums over the actions of each match, and a ratio of them.

>>> from analytics.metrics.sources import SHOTS
>>> shots, xg = Sum("shots", SHOTS), Sum("xg", SHOTS, of=pl.col("xg"))
>>> Metric("xg_per_shot", "xG/shot", "How good the average chance was.", xg, over=shots, digits=2).text(0.126)
'0.13'
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from analytics.metrics.label import Label
from analytics.metrics.sources import Source

OPEN_PLAY = "open_play_"  # Before the name of a sum without set pieces.
AGAINST = "_against"  # After the name of a sum of the opponent's actions.
REPEATS = {0.7: "repeats well", 0.4: "repeats in part", -1: "hardly repeats"}  # From each reliability up.


@dataclass(frozen=True, eq=False)
class Sum:
    """What a player or team did in a match. It is stored as a column of `player_matches` or `team_matches`."""

    name: str
    source: Source | None  # None for a column that those tables have anyway, such as `minutes`.
    where: pl.Expr | None = None  # The rows of the source that count. None is all of them.
    of: pl.Expr | None = None  # What is added up. None counts the rows.
    needs: tuple[str, ...] = ()  # Of `coverage.RECORDABLE`, beside the source's. A match without them has null.
    evidence: pl.Expr | None = None  # A match also has null if this is true of no row of the source.
    against: bool = False

    @property
    def required(self) -> tuple[str, ...]:
        return (*self.source.needs, *self.needs) if self.source else self.needs

    def column(self, open_play: bool = False) -> str:
        """Its stored column. A source with set pieces in it has a second one, without them."""
        prefix = OPEN_PLAY if open_play and self.source and self.source.has_set_pieces else ""
        return f"{prefix}{self.name}{AGAINST if self.against else ''}"


def against(own: Sum) -> Sum:
    """The same sum, of what the opponent did. For teams only."""
    return replace(own, against=True)


MINUTES = Sum("minutes", None)
MATCHES = Sum("matches", None)  # For a team at one state of the game, the share of the match spent in it.

# From the rows of `player_matches`, the keys to group them by, and whether to leave out set pieces: a row for each key,
# with a column for each metric that names this function, and perhaps `<name>_low` and `<name>_high`.
type Estimate = Callable[[pl.LazyFrame, list[str], bool], pl.DataFrame]


@dataclass(frozen=True, eq=False)
class Metric:
    """`part`, added up over matches, divided by `over` and times `scale`. Without `over` it is a total."""

    name: str
    label: str
    help: str
    part: Sum  # Its rows are the actions behind the number.
    over: Sum | tuple[Sum, ...] = ()  # Several are added together.
    scale: float = 1
    good: Literal["high", "low"] | None = "high"  # None for a matter of style.
    unit: str = ""  # Counts and shares need none.
    digits: int = 0
    rate_digits: int = 2  # For a total per 90 minutes or per match.
    percent: bool = False
    signed: bool = False
    estimate: Estimate | None = None  # Gives the value in place of the plain ratio, as for a rating that is shrunk.
    group: str = ""
    reliability: float | None = None  # The correlation between the halves of a season, where it has been measured.

    @property
    def whole(self) -> tuple[Sum, ...]:
        return self.over if isinstance(self.over, tuple) else (self.over,)

    @property
    def sums(self) -> tuple[Sum, ...]:
        return (self.part, *self.whole)

    @property
    def is_total(self) -> bool:
        return not self.whole and not self.estimate

    @property
    def needs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for term in self.sums for name in term.required))

    @property
    def measured_in(self) -> str:
        return self.unit or ("share" if self.percent else "count" if self.is_total else "ratio")

    @property
    def about(self) -> str:
        """The help, and how far a scout can rely on it."""
        if self.reliability is None:
            return self.help
        how = next(words for least, words in REPEATS.items() if self.reliability >= least)
        return f"{self.help} A player's figure {how} between half-seasons (r = {self.reliability:z.2f})."

    @property
    def written(self) -> Label:
        return Label(self.label, self.about, self.digits, self.percent, self.signed)

    def text(self, value: float | None) -> str:
        return self.written.text(value)

    @property
    def per_90(self) -> Metric:
        """A player's total for each 90 minutes, as `<name>_90`. Any other metric is a rate already."""
        return self._rate("_90", "/90", "Per 90 minutes.", MINUTES, 90)

    @property
    def per_match(self) -> Metric:
        """A team's total for each match, as `<name>_per_match`. Any other metric is a rate already."""
        return self._rate("_per_match", "/match", "Per match.", MATCHES, 1)

    def _rate(self, suffix: str, label: str, sentence: str, over: Sum, scale: int) -> Metric:
        if not self.is_total:
            return self
        return replace(
            self,
            name=self.name + suffix,
            label=self.label + label,
            help=f"{self.help} {sentence}",
            over=over,
            scale=self.scale * scale,
            digits=self.rate_digits,
        )


def total_of(part: Sum, label: str, help: str, **more: object) -> Metric:
    """A total, named as its sum is."""
    return replace(Metric(part.column(), label, help, part), **more)  # type: ignore[arg-type]


def in_goals(part: Sum, label: str, help: str, **more: object) -> Metric:
    """A total of xG, or of any other value in goals."""
    return total_of(part, label, help, unit="goals", digits=1, **more)


def share(name: str, label: str, help: str, part: Sum, over: Sum | tuple[Sum, ...], **more: object) -> Metric:
    """A ratio that is written as a percentage."""
    return replace(Metric(name, label, help, part, over, percent=True), **more)  # type: ignore[arg-type]


def group(name: str, *metrics: Metric) -> list[Metric]:
    return [replace(metric, group=name) for metric in metrics]
