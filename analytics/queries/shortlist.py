"""A shortlist, with each player's numbers as they stand today."""

from collections.abc import Callable, Sequence
from datetime import date

import polars as pl

from analytics.metrics.roles import READY, Role
from analytics.models.passing.methods import METHODS
from analytics.queries import roles
from analytics.queries.scope import Scope
from analytics.store.dataset import Dataset
from analytics.store.shortlists import Pick

MOST_ROLES = 6  # Shown until the user chooses.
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


def suited_roles(table: pl.DataFrame, offered: dict[str, Role]) -> list[str]:
    """The ids of the roles that suit most of the rows of `with_numbers`. Among equals, the users' own come first."""
    suited = {key: table["position"].is_in(role.positions).sum() for key, role in offered.items()}
    ordered = sorted(filter(suited.get, offered), key=lambda key: (-suited[key], key in READY))
    # Each position gets a role before any gets a second.
    firsts = [
        next((key for key in ordered if position in offered[key].positions), None) for position in table["position"]
    ]
    needed = dict.fromkeys(filter(None, firsts))
    return list(needed | dict.fromkeys(ordered))[: max(MOST_ROLES, len(needed))]


def role_column(role: Role) -> str:
    return f"As {role.name}"


def with_role_scores(
    dataset: Dataset, table: pl.DataFrame, scopes: Sequence[Scope], chosen: dict[str, Role]
) -> pl.DataFrame:
    """Rows of `with_numbers` with a `role_column` for each role, from the same scope as their other numbers."""
    if not chosen:
        return table
    used = {scope.label: scope for scope in scopes if scope.label in table["competition"]}
    found = [
        roles.scores(dataset, scope, tuple(chosen.items())).with_columns(competition=pl.lit(label))
        for label, scope in used.items()
    ]
    keys = ["player_id", "competition"]
    for role_id, role in chosen.items() if found else ():
        scores = pl.concat(found).filter(role_id=role_id).select(*keys, pl.col("role_score").alias(role_column(role)))
        table = table.join(scores, on=keys, how="left", maintain_order="left")
    return table
