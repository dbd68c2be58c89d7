"""A side's starters in their shape."""

import polars as pl

from analytics.football import pitch
from analytics.football.positions import SLOTS
from analytics.store.dataset import Dataset

DEPTHS = (10, 28, 46, 63, 80, 96)  # Metres up the pitch at which each line is drawn.
LANES = {0: 0.0, 1: 9.5, 2: 26.5}  # Metres from the middle.
BESIDE_A_THIRD = 17.0  # For the outer two of a central three.
MIDFIELD = SLOTS["CM"].line
LINE, LANE = pl.col("line"), pl.col("lane")


def starting_lineup(dataset: Dataset, match_id: str, team_id: str) -> pl.DataFrame:
    """The starters who have a slot, with `player`, and the `x` and `y` at which to draw them. Empty without a shape."""
    starters = dataset.scan("appearances").filter(match_id=match_id, team_id=team_id, started=True).collect()
    names = dataset.table("people").select("player_id", "player")
    named = starters.join(names, on="player_id", how="left").with_columns(
        pl.col("player").fill_null(pl.format("Player {}", "player_id")).fill_null("Unnamed")
    )
    return in_shape(named)


def in_shape(eleven: pl.DataFrame) -> pl.DataFrame:
    """Give one side's rows, each with a `slot`, their `x` and `y`: from the goal forward, and from left to right."""
    slots = pl.DataFrame(
        [(code, slot.line, slot.lane) for code, slot in SLOTS.items()], ["slot", "line", "lane"], orient="row"
    )
    placed = eleven.join(slots, on="slot")
    if placed.height < eleven.height:
        placed = placed.clear()
    # Wide midfielders with no one between them make a bank of four with the two behind.
    flat = (LINE == MIDFIELD).any() & ~((LINE == MIDFIELD) & (LANE.abs() < 2)).any() & ~(pl.col("slot") == "CDM").any()
    placed = placed.with_columns(
        line=pl.when(flat, LINE == MIDFIELD - 1, LANE.abs() < 2).then(MIDFIELD).otherwise(LINE)
    )
    has_middle = (LANE == 0).any().over("line")
    off_centre = (
        pl.when(has_middle & (LANE.abs() == 1))
        .then(BESIDE_A_THIRD)
        .otherwise(LANE.abs().replace_strict(LANES, return_dtype=pl.Float64))
    )
    return (
        placed.with_columns(
            x=pl.lit(pl.Series(DEPTHS, dtype=pl.Float64)).gather(LINE), y=pitch.MIDDLE + LANE.sign() * off_centre
        )
        .sort(LINE, -LANE)
        .drop("line", "lane")
    )
