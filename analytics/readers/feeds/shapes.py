"""The table of shapes: those that a feed gives, and a new one after each substitution."""

from itertools import groupby
from operator import itemgetter

import polars as pl

from analytics.football.positions import POSITION_OF_SLOT
from analytics.football.schema import SHAPES, SHOOT_OUT, conform
from analytics.readers.feeds.documents import Record

MOMENT = ("period", "seconds")


def shape_table(rows: pl.DataFrame) -> pl.DataFrame:
    """From a feed's rows of type `shape`, `off` and `on`."""
    told = (
        rows.filter(pl.col("type").is_in(["shape", "off", "on"]), pl.col("period") < SHOOT_OUT)
        .drop_nulls(["team_id", "player_id"])
        .with_columns(pl.col("seconds").clip(0).round(3), pl.col("formation").str.extract(r"^(\d(?:-\d)+)"))
        .select("match_id", "team_id", *MOMENT, "type", "source", "formation", "player_id", "slot")
        .sort("team_id", *MOMENT, maintain_order=True)
    )
    shapes = [row for team in told.partition_by("team_id") for row in _of_team(team.to_dicts())]
    table = pl.DataFrame(shapes, schema=told.schema)
    return conform(table.with_columns(position=pl.col("slot").replace_strict(POSITION_OF_SLOT)), SHAPES)


def _of_team(rows: list[Record]) -> list[Record]:
    """A substitute takes the slot that was left last. Of two shapes given at one moment, the later stands."""
    shapes: list[Record] = []
    playing: dict[str, Record] = {}
    vacant: list[Record] = []
    for moment, together in groupby(rows, itemgetter(*MOMENT)):
        changes = list(together)
        given = [row for row in changes if row["type"] == "shape"]
        vacant += [
            playing.pop(row["player_id"]) for row in changes if row["type"] == "off" and row["player_id"] in playing
        ]
        coming = [row["player_id"] for row in changes if row["type"] == "on" and row["player_id"] not in playing]
        filled = min(len(coming), len(vacant))
        for player_id, place in zip(coming, vacant[len(vacant) - filled :], strict=False):
            playing[player_id] = place | {"player_id": player_id}
            vacant.remove(place)
        if given:
            playing = {row["player_id"]: row for row in given if row["source"] == given[-1]["source"]}
            vacant = []
        if given or filled:
            shapes += (row | dict(zip(MOMENT, moment, strict=True)) for row in playing.values())
    return shapes
