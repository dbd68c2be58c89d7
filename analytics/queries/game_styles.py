"""Teams by their style with and without the ball: who is nearest, and what stands out."""

from typing import Any

import polars as pl

from analytics.metrics.labels import LABELS
from analytics.models.styles.whole_game import BALANCED, FACETS, METRICS, NOTABLE, gaps, style_words
from analytics.queries.styles import labelled
from analytics.store.dataset import Dataset
from analytics.wording import counted

NAMED = 2  # Facets in a name.
SHARED = 4  # Metrics that explain a likeness.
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


def own_style(team: dict[str, Any]) -> str:
    """A team near a border may differ from its cluster's name."""
    return ", ".join(style_words(team)[:NAMED]) or BALANCED


def why_alike(teams: pl.DataFrame, team: dict[str, Any], other: dict[str, Any]) -> str:
    """A list in Markdown: the metrics in which both stand out most in the same way, and where they differ most."""
    usual = teams.filter("fitted").select(pl.mean(*METRICS)).row(0, named=True)
    scores = {name: (team[f"z_{name}"], other[f"z_{name}"]) for name in METRICS}
    scores = {name: pair for name, pair in scores.items() if None not in pair}
    together = {name: min(abs(ours), abs(theirs)) for name, (ours, theirs) in scores.items() if ours * theirs > 0}
    shared = sorted((name for name in together if together[name] >= NOTABLE), key=lambda name: -together[name])[:SHARED]
    apart = max(scores.keys() - shared, key=lambda name: (abs(scores[name][0] - scores[name][1]), name), default=None)

    def fact(name: str) -> str:
        ours, theirs, mean = (LABELS[name].text(row[name]) for row in (team, other, usual))
        return f"{ours} and {theirs} (all teams: {mean})."

    lines = [f"- **{LABELS[name].label}:** {fact(name)}" for name in shared] or [
        "- They stand out in nothing together."
    ]
    if apart:
        lines.append(f"- **Where they differ most:** {LABELS[apart].label}, {fact(apart)}")
    return "\n".join(lines)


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
