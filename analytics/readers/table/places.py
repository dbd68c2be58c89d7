"""A table's coordinates in metres. Their scale is stated, or is metres, or is the only one that the shots fit."""

import re
from dataclasses import dataclass

import polars as pl

from analytics.errors import TouchlineError
from analytics.football import pitch
from analytics.readers.markings import YARDS, in_metres
from analytics.sheets.cells import Quantity, read_numbers, read_texts
from analytics.sheets.sheet import Sheet


def _spellings(axis: str, *patterns: str) -> tuple[str, ...]:
    return tuple(pattern.format(axis) + unit for pattern in patterns for unit in ("", "m", "metres", "meters", "pct"))


_START = ("{}", "start{}", "{}start", "{}1", "location{}", "pos{}", "{}pos", "position{}", "shot{}", "{}coordinate")
_END = ("end{}", "{}end", "{}2", "to{}", "endlocation{}", "passend{}")
COORDINATES = {
    point + axis: _spellings(axis, *forms) for point, forms in (("", _START), ("end_", _END)) for axis in "xy"
}
PITCH = ("pitch", "pitchsize", "scale")

OVER_THE_LINE = 0.04  # Of the pitch's size: a ball that goes out may be tagged this far off it.
SHOT_SPREAD = 0.14  # Of the width: the standard deviation of shots' y.
SHOT_LEAN = 0.04  # Of the width: the most that their mean lies off the middle.
ADVICE = 'State the scale in a column "pitch", such as 105x68 for metres or 100x100 for percentages'


@dataclass(frozen=True)
class Scale:
    name: str
    length: float
    width: float
    centred: bool = False  # 0, 0 is the centre spot.

    def share(self, name: str) -> pl.Expr:
        return pl.col(name) / (self.length if name.endswith("x") else self.width) + self.centred / 2

    @property
    def misfit(self) -> pl.Expr:
        """True on the rows that lie off this pitch. A pass may end anywhere."""
        return pl.any_horizontal((self.share(name) - 0.5).abs() > 0.5 + OVER_THE_LINE for name in "xy").fill_null(False)


METRES = Scale("metres on a 105 × 68 pitch", pitch.LENGTH, pitch.WIDTH)
PERCENTAGES = Scale("percentages of the pitch", 100, 100)
STATSBOMB = Scale("StatsBomb's 120 × 80, with y = 0 on the attackers' left", 120, 80)
SHARES = Scale("shares of the pitch, from 0 to 1", 1, 1)
CENTRED = Scale("metres from the centre spot", pitch.LENGTH, pitch.WIDTH, centred=True)


def read_places(sheet: Sheet, is_shot: pl.Series, known: Scale | None) -> tuple[pl.DataFrame, str | None]:
    """x, y, end_x and end_y in metres, and what had to be assumed."""
    coordinate = Quantity("a coordinate", -999, 999, "%" if _says_percent(sheet) else "m")
    places = pl.DataFrame({name: read_numbers(sheet, keys, coordinate) for name, keys in COORDINATES.items()})
    stated = read_texts(sheet, PITCH).forward_fill().backward_fill()
    places = places.with_columns(line=pl.Series(sheet.lines, dtype=pl.Int64), stated=stated, shot=is_shot)
    if not stated.is_null().any() and places.height:
        parts = places.partition_by("stated")
        converted = pl.concat(_converted(part, _stated(sheet, part["stated"][0])) for part in parts)
        return converted.sort("line").select(*COORDINATES), None
    unit = sheet.column(COORDINATES["x"]).name
    known = known or (PERCENTAGES if _says_percent(sheet) else METRES if unit.endswith(("m", "ers", "res")) else None)
    scale, doubt = (known, None) if known else _inferred(places.drop_nulls(["x", "y"]))
    return _converted(places, scale).select(*COORDINATES), doubt


def _says_percent(sheet: Sheet) -> bool:
    x = sheet.column(COORDINATES["x"])
    return "%" in sheet.headers.get(x.name, "") or x.name.endswith("pct") or x.str.ends_with("%").any()


def _stated(sheet: Sheet, text: str) -> Scale:
    size = re.fullmatch(r"([1-9]\d{0,2}(?:[.,]\d+)?) ?m? ?(?:[x×*]|by) ?([1-9]\d{0,2}(?:[.,]\d+)?) ?m?", text.lower())
    if not size:
        raise sheet.fault(sheet.column(PITCH), text, "is not a pitch's length and width, such as 105x68 or 100x100")
    length, width = (float(number.replace(",", ".")) for number in size.groups())
    return STATSBOMB if (length, width) == (STATSBOMB.length, STATSBOMB.width) else Scale(text, length, width)


def _inferred(places: pl.DataFrame) -> tuple[Scale, str | None]:
    """Shots gather around the middle of the pitch's width, which tells scales apart where their ranges do not."""
    fitting = [scale for scale in (SHARES, METRES, PERCENTAGES, STATSBOMB, CENTRED) if _fits(places, scale)]
    shots = places.filter("shot")
    leeway = SHOT_LEAN + 3 * SHOT_SPREAD / max(shots.height, 1) ** 0.5
    likely = [s for s in fitting if shots.select((s.share("y").mean() - 0.5).abs().fill_null(0) < leeway).item()]
    if places.is_empty() or (METRES in fitting and PERCENTAGES not in fitting):
        return METRES, None
    if SHARES not in fitting and METRES in likely:
        too_few = f"too few shots to be sure of the scale, so x and y are read as {METRES.name}"
        return METRES, too_few if PERCENTAGES in likely else None
    if SHARES in fitting or (len(likely) == 1 and METRES not in fitting):
        scale = SHARES if SHARES in fitting else likely[0]
        return scale, f"x and y are not in metres from a corner, and are read as {scale.name}"
    if METRES in fitting:
        raise TouchlineError(f"its shots lie too far to one side for x and y to be {METRES.name}. {ADVICE}")
    raise _off_the_pitch(places, METRES)


def _fits(places: pl.DataFrame, scale: Scale) -> bool:
    """A scale is not taken for one stray value, nor the largest for values that a smaller one holds."""
    if scale == STATSBOMB and places.filter(pitch.X > pitch.LENGTH).height < places["shot"].sum() / 10:
        return False
    return places.filter(scale.misfit).is_empty()


def _off_the_pitch(places: pl.DataFrame, scale: Scale) -> TouchlineError:
    x, y, line = places.filter(scale.misfit).select("x", "y", "line").row(0)
    place = ", ".join(f"{axis} = {value:g}" for axis, value in (("x", x), ("y", y)) if value is not None)
    return TouchlineError(f"line {line}: {place} is off the pitch if these are {scale.name}. {ADVICE}")


def _converted(places: pl.DataFrame, scale: Scale) -> pl.DataFrame:
    if places.filter(scale.misfit).height:
        raise _off_the_pitch(places, scale)
    if scale == STATSBOMB:
        return in_metres(places, YARDS)
    return places.with_columns(
        (scale.share(name).clip(0, 1) * (pitch.LENGTH if name.endswith("x") else pitch.WIDTH)).round(2)
        for name in COORDINATES
    )
