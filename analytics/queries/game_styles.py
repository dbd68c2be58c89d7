"""Teams by their style with and without the ball: who is nearest, and what stands out."""

from typing import Any

import polars as pl

from analytics.metrics.labels import LABELS
from analytics.models.styles.whole_game import FACETS, NOTABLE, gaps, style_words
from analytics.queries.styles import labelled
from analytics.store.dataset import Dataset
from analytics.wording import counted

NAMED = 2
VERY = 1.5  # Standard deviations.


def styled(dataset: Dataset) -> pl.DataFrame:
    return labelled(dataset.table("game_styles"))


def alike(teams: pl.DataFrame, team: dict[str, Any], count: int) -> pl.DataFrame:
    """The nearest teams among those with enough matches, each with its `gap` and what the two have `shared`."""
    others = teams.filter("fitted", pl.col("row") != team["row"])
    nearest = others.with_columns(gap=gaps(teams.filter(row=team["row"]), others)[0]).sort("gap", "row").head(count)
    shared = ([word for word in style_words(team) if word in style_words(other)] for other in nearest.to_dicts())
    said = [", ".join(words[:NAMED]).capitalize() or "Nothing unusual" for words in shared]
    return nearest.with_columns(shared=pl.Series(said, dtype=pl.String))


def in_words(teams: pl.DataFrame, team: dict[str, Any]) -> str:
    """A list in Markdown: a line for each facet, with the metric that shows it best."""
    lines = [f"- **{FACETS[name].label}:** {_facet(teams, team, name)}." for name in FACETS if team[name] is not None]
    if not team["fitted"]:
        lines.append(
            f"- With only {counted(team['matches'], 'match')}, it is placed among the others but shapes no cluster."
        )
    return "\n".join(lines)


def clusters(teams: pl.DataFrame) -> pl.DataFrame:
    """Each `cluster` with its `style` and `description`."""
    centres = teams.filter("fitted").group_by("cluster", "style").agg(pl.col(pl.Float64).mean()).sort("cluster")
    described = [
        "; ".join(_facet(teams, centre, name) for name in FACETS if abs(centre[name] or 0) >= NOTABLE)
        for centre in centres.iter_rows(named=True)
    ]
    said = [f"{text[:1].upper()}{text[1:]}." if text else "Near the average in every facet." for text in described]
    return centres.select("cluster", "style", description=pl.Series(said, dtype=pl.String))


def _facet(teams: pl.DataFrame, team: dict[str, Any], name: str) -> str:
    facet, score = FACETS[name], team[name]
    if abs(score) < NOTABLE:
        return "near the average"
    known = [metric for metric in facet.metrics if team[f"z_{metric}"] is not None]
    metric = max(known, key=lambda metric: team[f"z_{metric}"] * facet.metrics[metric] * score)
    usual, written = teams.filter("fitted").select(pl.mean(metric)).item(), LABELS[metric]
    word = facet.high if score > 0 else facet.low
    marked = ", markedly" if abs(score) >= VERY else ""
    return f"{word}{marked} ({written.label} {written.text(team[metric])}, against {written.text(usual)} for all teams)"
