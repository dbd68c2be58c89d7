"""What each word in one table means: by the user's answer, by Touchline's lists, or by its parts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

import polars as pl

from analytics.files.cells import read_ids
from analytics.files.spreadsheet import Sheet, header_key
from analytics.readers.table.answers import IGNORE
from analytics.readers.table.words import OUTCOMES, VOCABULARIES, meanings_of

DETAILS = ("outcome", "situation", "body_part")  # What the other part of a word such as "Goal (pen)" may tell.
MOST_PARTS = 6
SIGNS = {"✓": "yes", "✔": "yes", "✅": "yes", "+": "yes", "✗": "no", "✘": "no", "❌": "no"}


@dataclass(frozen=True)
class Word:
    column: str
    text: str  # As it was first typed.
    rows: int
    meaning: str | None  # None if it is unknown.
    details: Mapping[str, str] = field(default_factory=dict)  # What it says of other columns.

    @property
    def key(self) -> str:
        """Its key among the answers."""
        return f"{self.column}:{word_key(self.text)}"


def word_key(text: str) -> str:
    """One spelling for "Off target" and "OFF-TARGET". A sign without letters stays as it is."""
    return header_key(text) or SIGNS.get(text, text)


def glossary(sheet: Sheet, answered: Mapping[str, str]) -> list[Word]:
    """Every word in the sheet's columns of set words."""
    found = []
    for column in VOCABULARIES:
        if column in sheet.headers:
            counts = read_ids(sheet, column).drop_nulls().to_frame("text").group_by("text", maintain_order=True).len()
            found += [Word(column, text, rows, *_meaning(column, text, answered)) for text, rows in counts.iter_rows()]
    return found


def _meaning(column: str, text: str, answered: Mapping[str, str]) -> tuple[str | None, dict[str, str]]:
    def known(word: str, among: str) -> str | None:
        key = word_key(word)
        for answer in (answered.get(f"{among}:{key}"), answered.get(key)):
            if answer == IGNORE or (answer and header_key(answer) in VOCABULARIES[among]):
                return answer if answer in meanings_of(among) else VOCABULARIES[among][header_key(answer)]
        return VOCABULARIES[among].get(key)

    if meaning := known(text, column):
        return meaning, {}
    parts = re.findall(r"[^\W_]+", text)
    if column not in ("type", "outcome", "goal") or len(parts) > MOST_PARTS:
        return None, {}
    halves = [("".join(parts[:cut]), "".join(parts[cut:])) for cut in range(1, len(parts))]
    for (main, rest), other in product([*halves, *(pair[::-1] for pair in halves)], DETAILS):
        meaning, detail = known(main, column), known(rest, other)
        if not meaning or not detail or len(rest) == 1 or rest.isdigit() or IGNORE in (meaning, detail):
            continue
        if other == "outcome" and detail in ("success", "fail") and meaning in ("goal", "penalty"):
            continue  # "Goal won" and "Penalty lost" may be anything.
        if other == "outcome" and column != "type":
            if detail == "own_goal":
                return ("own_goal" if column == "outcome" else None), {}
            continue
        return meaning, {other: detail}
    if column == "type" and (outcome := OUTCOMES.get(word_key(text))) in ("no_goal", "on_target"):
        return ("missed_shot", {"outcome": outcome}) if word_key(text) not in ("high", "over") else (None, {})
    return None, {}


def translated(sheet: Sheet, words: list[Word]) -> pl.DataFrame:
    """Each row's meanings, a column for each of `VOCABULARIES`, and its words as typed, under `typed_` and the name."""
    typed = {column: read_ids(sheet, column) for column in VOCABULARIES}

    def looked_up(column: str, meanings: Mapping[str, str | None]) -> pl.Series:
        return typed[column].replace_strict(dict(meanings), default=None, return_dtype=pl.String)

    meant = {
        column: looked_up(column, {word.text: word.meaning for word in words if word.column == column})
        for column in VOCABULARIES
    }
    for source, detail in product(("type", "outcome", "goal"), DETAILS):
        told = {word.text: word.details[detail] for word in words if word.column == source and detail in word.details}
        if told:
            meant[detail] = meant[detail].fill_null(looked_up(source, told))
    return pl.DataFrame(meant | {f"typed_{column}": cells for column, cells in typed.items()})
