"""Positions and formations, from a table's `start` and `formation` rows."""

import re

import polars as pl

from analytics.files.cells import read_ids
from analytics.files.spreadsheet import Sheet, header_key
from analytics.football.positions import POSITION_OF_SLOT, POSITIONS, SLOTS
from analytics.football.schema import SHAPES, conform
from analytics.readers.table.words import read_words

OUTFIELD = 10
SLOT_WORDS = {header_key(word): code for code, slot in SLOTS.items() for word in (code, slot.name)} | {"cf": "ST"}
POSITION_WORDS = {word: POSITION_OF_SLOT[code] for word, code in SLOT_WORDS.items()}
POSITION_WORDS |= {header_key(word): code for code, name in POSITIONS.items() for word in (code, name)}
SHAPE = ("match_id", "team_id", "period", "seconds")


def read_shapes(sheet: Sheet, notes: list[str]) -> dict[str, pl.Series]:
    """Each row's `position`, `slot` and `formation`. A formation that is none is named in `notes`."""
    typed = read_ids(sheet, "formation")
    formations = {text: _formation(text) for text in typed.drop_nulls().unique(maintain_order=True)}
    if odd := [text for text, formation in formations.items() if formation is None]:
        notes.append(f'"{odd[0]}" is no formation: write it like 4231, which a spreadsheet does not take for a date')
    return {
        "position": read_words(sheet, "position", POSITION_WORDS),
        "slot": read_words(sheet, "position", SLOT_WORDS),
        "formation": typed.replace_strict(formations, default=None, return_dtype=pl.String),
    }


def _formation(text: str) -> str | None:
    """It may be written with its goalkeeper, as in 1-4-4-2."""
    lines = [int(digit) for digit in re.findall(r"\d", text)]
    if sum(lines) == OUTFIELD + 1 and lines[0] == 1:
        lines = lines[1:]
    return "-".join(map(str, lines)) if sum(lines) == OUTFIELD and all(lines) and len(lines) > 1 else None


def shapes_of(rows: pl.DataFrame) -> pl.DataFrame:
    """A formation may stand on just one of its players' rows. Slots count only if no two players share one."""
    starts = pl.col("action") == "start"
    listed = rows.filter(starts | (pl.col("action") == "formation")).with_columns(
        period=pl.when(starts).then(1).otherwise("period"), seconds=pl.when(starts).then(0).otherwise("seconds")
    )
    slot = pl.col("slot")
    shapes = listed.unique([*SHAPE, "player_id"], keep="last", maintain_order=True).with_columns(
        pl.col("formation").drop_nulls().first().over(SHAPE),
        slot=pl.when((slot.is_not_null() & slot.is_unique()).all().over(SHAPE)).then(slot),
    )
    says_something = (pl.col("formation").is_not_null() | pl.col("position").is_not_null()).any().over(SHAPE)
    return conform(shapes.filter(says_something), SHAPES)
