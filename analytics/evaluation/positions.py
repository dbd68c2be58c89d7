"""How well positions and formations are inferred, where the provider's own can be hidden and then compared."""

import polars as pl

from analytics.evaluation.study import Findings, Lacking
from analytics.football.appearances import PLAYER_MATCH
from analytics.models.positions.habits import SIDE
from analytics.models.positions.placing import AT_KICK_OFF, placed
from analytics.store.dataset import Dataset

MIDFIELD = {"DM": "CM", "AM": "CM"}


def hidden(dataset: Dataset) -> Findings:
    """Roles are hidden too, since a provider's roles may be made from its positions."""
    shapes = dataset.table("shapes")
    given = shapes.filter(AT_KICK_OFF).drop_nulls("position")
    appearances, formations = placed(
        dataset.table("appearances").drop("position", "slot"),
        dataset.table("people").with_columns(role=None),
        shapes.clear(),
        dataset.table("player_habits"),
        dataset.table("calendar"),
        dataset.table("position_corrections").clear(),
    )
    starters = appearances.filter("started").join(given, on=PLAYER_MATCH, suffix="_given")
    if starters.is_empty() or formations.is_empty():
        raise Lacking("It needs whole matches from a provider that gives positions, such as StatsBomb.")
    sides = given.drop_nulls("formation").unique(SIDE).join(formations, on=SIDE, how="left", suffix="_found")
    ours, theirs = starters["position"], starters["position_given"].cast(pl.String)
    shape, found = sides["formation"], sides["formation_found"]
    agreements = {
        "Position, with DM, CM and AM as one": ours.replace(MIDFIELD).eq_missing(theirs.replace(MIDFIELD)),
        "Position, of the ten": ours.eq_missing(theirs),
        "A back four or not": shape.str.starts_with("4").eq_missing(found.str.starts_with("4")),
        "Formation, by its exact name": shape.eq_missing(found),
    }
    return {
        "positions": [
            {"inferred_what": what, "cases": len(same), "inferred_right": same.mean()}
            for what, same in agreements.items()
            if len(same)
        ]
    }
