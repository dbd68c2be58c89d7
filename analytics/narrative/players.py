"""A player's strengths and weaknesses, in plain text."""

from typing import Any

import polars as pl

from analytics.metrics.labels import LABELS
from analytics.queries.player import ordinal
from analytics.queries.rankings import REGULAR_MINUTES, peer_group
from analytics.wording import counted, listed

STRONG, WEAK = 80, 20  # Percentiles.
MOST_STRENGTHS, MOST_WEAKNESSES = 3, 2
FEWEST_PEERS = 10  # Among fewer, a percentile is too coarse to call.


def strengths(player: dict[str, Any], numbers: pl.DataFrame) -> str:
    """`player` is a row of `queries.player.profiles`, and `numbers` are those of `queries.profile.profile`."""
    name, placed = player["player"], numbers.drop_nulls("trait_percentile")
    if player["minutes"] is None:
        return f"{name}'s minutes are unknown, so there are no rates to set against other players'."
    peers, minutes = peer_group(player["position"], player["peers"]), counted(player["minutes"], "minute")
    if player["peers"] < FEWEST_PEERS or placed.is_empty():
        return f"{name} played {minutes}. Too few regulars play in this position to name strengths or weaknesses."
    if not player["regular"]:
        return f"{name} played {minutes}, too few to name strengths or weaknesses against {peers}."

    percentile = pl.col("trait_percentile")
    best = placed.filter(percentile >= STRONG).sort(-percentile, maintain_order=True).head(MOST_STRENGTHS)
    worst = placed.filter(percentile <= WEAK).sort(percentile, maintain_order=True).head(MOST_WEAKNESSES)
    good = f"stands out for {_skills(best, first=True)}" if best.height else "is not in the top fifth for anything here"
    bad = f"is weakest at {_skills(worst, first=best.is_empty())}" if worst.height else "has no clear weakness here"
    early = f" That rests on only {minutes}." if player["minutes"] < REGULAR_MINUTES else ""
    return f"Among {peers}, {name} {good}, and {bad}.{early}"


def _skills(numbers: pl.DataFrame, first: bool) -> str:
    """The sentence's `first` figure says that it is a percentile."""
    return listed(
        [
            f"{skill} ({ordinal(percentile)}{' percentile' if first and not place else ''})"
            for place, (skill, percentile) in enumerate(numbers.select("skill", "trait_percentile").rows())
        ]
    )


def value_added(values: pl.DataFrame) -> str:
    """From the value added of `queries.profile.profile`. Empty if it is unknown."""
    overall = values.filter(metric="value_added")
    if overall.is_empty():
        return ""
    row, text = overall.row(0, named=True), LABELS["value_added"].text
    how = "clearly above" if row["low"] > 0 else "clearly below" if row["high"] < 0 else "not clearly different from"
    said = f"Value added is {text(row['value'])} goals per 90 minutes, {how} the position's average"
    largest = values.filter(pl.col("metric") != "value_added").sort(pl.col("value") * row["value"])
    if row["low"] <= 0 <= row["high"] or largest.is_empty():
        return f"{said}."
    return f"{said}, and {largest['category'][-1].lower()} accounts for the largest part."
