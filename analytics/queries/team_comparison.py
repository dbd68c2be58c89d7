"""Teams side by side on any two metrics, over whole matches or at one state of the game."""

import polars as pl

from analytics.metrics.catalogue import TEAM_COLUMNS, TEAM_METRICS
from analytics.metrics.sources import STATE
from analytics.metrics.totals import totals
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset

CHOICES = {metric.per_match.name: f"{metric.per_match.label} · {metric.group}" for metric in TEAM_METRICS.values()}
STATES = {state: state.capitalize() for state in STATE.categories}
FEWEST_MINUTES = 45  # At one score.
FEWEST_TO_CORRELATE = 8  # Teams.


def compared(dataset: Dataset, scope: Scope, names: tuple[str, ...], state: str | None = None) -> pl.DataFrame:
    """Each team's `matches`, `minutes` and those metrics, the best at the last of them first."""
    rows = within(dataset, "team_states" if state else "team_matches", scope, state=state)
    metrics = [TEAM_COLUMNS[name] for name in names]
    about = {"team": pl.col("team").last(), "matches": pl.len(), "minutes": pl.sum("minutes")}
    teams = totals(rows, ["team_id"], metrics, False, **about)
    teams = teams.filter(pl.col("minutes") >= FEWEST_MINUTES) if state else teams
    return teams.sort(names[-1], descending=metrics[-1].good != "low", nulls_last=True, maintain_order=True)


def opening_pair(dataset: Dataset, scope: Scope) -> tuple[str, str]:
    """With the ball and without it, or the chances at both ends where only shots are recorded."""
    has_play = dataset.table("teams").filter(scope.whole.holds)["ppda"].count()
    return ("possession", "ppda") if has_play else ("xg_per_match", "xg_against_per_match")


def why_empty(name: str, state: str | None) -> str:
    metric = TEAM_COLUMNS[name]
    if state and metric.part.source is None:
        return f"{metric.label} belongs to a whole match. Set Score back to All."
    return f"{metric.label} is unknown here: it needs both sides' events throughout a match, and some that count."


def in_words(teams: pl.DataFrame, across: str, up: str) -> str:
    """Who is at each end of the upright axis, and how closely the two metrics go together."""
    known = teams.drop_nulls([across, up]).sort(up, "team_id")
    if known.height < 2:
        return ""
    lowest, highest = (f"{known['team'][end]} ({TEAM_COLUMNS[up].text(known[up][end])})" for end in (0, -1))
    said = f"From {lowest} to {highest}."
    together = known.select(pl.corr(across, up).fill_nan(None)).item()
    if known.height >= FEWEST_TO_CORRELATE and together is not None and across != up:
        said += f" Correlation of the two: {together:.2f}, where 0 is none.".replace("-", "−")
    return said
