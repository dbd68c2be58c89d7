"""A shortlist, with each player's numbers as they stand today."""

from collections.abc import Callable, Sequence
from datetime import date

import polars as pl

from analytics.models.passing.methods import METHODS
from analytics.queries.scope import Scope
from analytics.store.shortlists import Pick

NUMBERS = (
    *("position", "age", "foot", "market_value", "minutes", "ecom", "ecom_low", "ecom_high", "percentile", "peers"),
    *("passes_90", "completion", "progressive_passes_90", "key_passes", "xa", "assists", "goals", "xg"),
)


def with_numbers(
    picks: dict[str, Pick], scopes: Sequence[Scope], passers: Callable[[Scope], pl.DataFrame], method: str
) -> pl.DataFrame:
    """The picks in the order of adding, each with their numbers in the first of `scopes` that they played in.

    `passers` gives a scope's ranking by `method`. A player whom none has keeps a name and note.
    """
    rows = [(player_id, pick.player, pick.team, pick.note, pick.added) for player_id, pick in picks.items()]
    table = pl.DataFrame(rows, {"player_id": str, "player": str, "team": str, "note": str, "added": date}, orient="row")
    found, missing = [], set(picks)
    for scope in scopes:
        here = passers(scope).filter(pl.col("player_id").is_in(list(missing)))
        found.append(here.select("player_id", "player", "team", *NUMBERS, competition=pl.lit(scope.label)))
        missing -= set(here["player_id"])
        if not missing:
            break
    joined = table.join(pl.concat(found), on="player_id", how="left", maintain_order="left", suffix="_now")
    today = (pl.coalesce(f"{name}_now", name).alias(name) for name in ("player", "team"))
    return joined.select(
        "player_id", *today, "note", "added", "competition", *NUMBERS, method=pl.lit(METHODS[method].label)
    )
