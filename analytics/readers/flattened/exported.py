"""Touchline's own tables, as `touchline export` writes them. They are the common tables already."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from analytics.files.cells import BLANKS, Quantity, read_dates, read_numbers
from analytics.files.frames import frame_file
from analytics.files.spreadsheet import Sheet, header_key
from analytics.football.schema import SCHEMAS, conform
from analytics.readers import common
from analytics.readers.flattened.restored import Flattened, Restored, Table, converted, truth

ANY_NUMBER = Quantity("a number", -9999, 99999)
KEPT_AS_TEXT = r"^'([=+\-@])"  # The apostrophe by which an export stops a spreadsheet from running a cell.


def _typed(sheet: Sheet, name: str, dtype: pl.DataType) -> pl.Series:
    key = header_key(name)
    cells = sheet.cells[key]
    if dtype == pl.String:
        return cells.str.replace(KEPT_AS_TEXT, "$1")
    if dtype == pl.Date:
        return read_dates(sheet, key)
    if dtype.is_numeric():
        # An export never groups thousands, so 1.500 is one and a half.
        plain = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        numbers = (
            plain.fill_nan(None) if plain.null_count() == cells.null_count() else read_numbers(sheet, key, ANY_NUMBER)
        )
        for text in cells.filter(
            ~numbers.is_finite() | numbers.cast(dtype, strict=False).is_null() & numbers.is_not_null()
        ):
            raise sheet.fault(cells, text, "is out of range")
        return numbers
    words = {word.lower(): word for word in dtype.categories} if isinstance(dtype, pl.Enum) else None
    firsts = (
        pl.DataFrame({"text": cells, "line": sheet.lines})
        .drop_nulls()
        .unique("text", keep="first", maintain_order=True)
    )
    meanings = {
        text: converted(sheet, line, key, text, truth if words is None else lambda word: words[word.lower()])
        for text, line in firsts.iter_rows()
        if text.casefold() not in BLANKS
    }
    return cells.replace_strict(meanings, default=None, return_dtype=pl.Boolean if words is None else pl.String)


def _restore(parts: Mapping[str, list[Table]]) -> Restored:
    done = Restored()
    for part in common.KINDS:
        for table in parts[part]:
            with done.trying(table):
                held = {name: dtype for name, dtype in SCHEMAS[part].items() if header_key(name) in table.sheet.headers}
                rows = pl.DataFrame({name: _typed(table.sheet, name, dtype) for name, dtype in held.items()})
                done.files.append((part, replace(frame_file(conform(rows, SCHEMAS[part])), name=table.file)))
    return done


EXPORTED = Flattened(
    common,
    [
        ("events", "matchid eventid period seconds teamid type kind restart x y endx success owngoal sentoff"),
        ("fixtures", "matchid competition season date hometeamid awayteamid hometeam awayteam homegoals awaygoals"),
        ("lineups", "matchid teamid playerid started onperiod onseconds offperiod offseconds"),
        ("shapes", "matchid teamid period seconds formation playerid position slot"),
        ("people", "playerid player fullname birthdate role"),
    ],
    _restore,
)
