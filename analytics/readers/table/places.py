"""A table's coordinates in metres. Their scale is stated, or is metres, or is the only one that the shots fit."""

import math
import re
from dataclasses import dataclass, replace

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.cells import Quantity, read_numbers, read_texts
from analytics.files.spreadsheet import Sheet, header_key
from analytics.football import pitch
from analytics.readers.feeds.opta import GRID
from analytics.readers.markings import YARDS, Markings, in_metres
from analytics.readers.table.answers import Answers, Question, Unanswered
from analytics.readers.table.columns import UNITS_OF_LENGTH
from analytics.readers.wyscout.events import MARKINGS as WYSCOUT_MARKINGS

ENDS = ("x", "y", "end_x", "end_y")
COORDINATES = (*ENDS, "goal_x", "goal_y")  # `goal_x` only lets a shot's aim be converted as a place.
OVER_THE_LINE = 0.04  # Of the pitch's size: a ball that goes out may be tagged this far off it.
SHOT_SPREAD = 0.14  # Of the width: the standard deviation of shots' y.
SHOT_LEAN = 0.04  # Of the width: the most that their mean lies off the middle.
TELLING_ODDS = 7.0  # Shots that are this many times likelier as percentages are not taken for metres.
OPTION = "--axes 105x68 for metres, 100x100 for percentages, or 100x100,y-down if y runs down the screen"


@dataclass(frozen=True)
class Scale:
    key: str  # As a user gives it.
    name: str
    length: float
    width: float
    centred: bool = False  # 0, 0 is the centre spot.
    y_down: bool = False  # y = 0 is the attackers' left.
    markings: Markings | None = None  # If it follows the pitch's lines, and is not even.

    def share(self, name: str) -> pl.Expr:
        return pl.col(name) / (self.length if name.endswith("x") else self.width) + self.centred / 2

    @property
    def misfit(self) -> pl.Expr:
        """True on the rows that lie off this pitch. A pass may end anywhere."""
        return pl.any_horizontal((self.share(name) - 0.5).abs() > 0.5 + OVER_THE_LINE for name in "xy").fill_null(False)


METRES = Scale("105x68", "metres on a 105 × 68 pitch", pitch.LENGTH, pitch.WIDTH)
PERCENTAGES = Scale("100x100", "percentages of the pitch", 100, 100)
SHARES = Scale("1x1", "shares of the pitch, from 0 to 1", 1, 1)
CENTRED = Scale("centred", "metres from the centre spot", pitch.LENGTH, pitch.WIDTH, centred=True)
STATSBOMB = Scale("statsbomb", "StatsBomb's 120 × 80", 120, 80, y_down=True, markings=YARDS)
OPTA = Scale("opta", "Opta's and Understat's scale", 100, 100, markings=GRID.markings)
WYSCOUT = Scale("wyscout", "Wyscout's scale", 100, 100, y_down=True, markings=WYSCOUT_MARKINGS)
SCALES = {scale.key: scale for scale in (METRES, PERCENTAGES, SHARES, CENTRED, STATSBOMB, OPTA, WYSCOUT)}
OTHER_NAMES = {"120x80": STATSBOMB, "understat": OPTA, "metres": METRES, "meters": METRES, "percent": PERCENTAGES}


@dataclass(frozen=True)
class Places:
    metres: pl.DataFrame  # With the columns `COORDINATES`.
    scale: Scale  # That of the first row.
    doubt: str | None = None  # What had to be assumed.


def parse_axes(text: str) -> tuple[Scale | None, bool | None]:
    """The scale and the way of y, from such as "100x64", "opta", "y-down" or "100x100,y-down"."""
    way = re.search(r"[\s,;]*\by[ -]?(down|up)$", text := text.strip().lower())
    size, y_down = (text[: way.start()], way[1] == "down") if way else (text, None)
    if way and not size:
        return None, y_down
    number = r"([1-9]\d{0,3}(?:[.,]\d+)?)"
    if sides := re.fullmatch(rf"{number} ?m? ?(?:[x×*]|by) ?{number} ?m?", size):
        length, width = (float(side.replace(",", ".")) for side in sides.groups())
        size = f"{length:g}x{width:g}"
        return (SCALES | OTHER_NAMES).get(size) or Scale(
            size, f"a pitch of {length:g} × {width:g}", length, width
        ), y_down
    if size not in SCALES | OTHER_NAMES:
        raise TouchlineError("is not a pitch's length and width, such as 105x68 or 100x100, nor a scale such as opta")
    return (SCALES | OTHER_NAMES)[size], y_down


def read_places(sheet: Sheet, is_shot: pl.Series, answers: Answers, usual: str | None) -> Places:
    """The user's answer comes first, then the column `pitch`, the headers' units, and the layout's `usual` scale."""
    coordinate = Quantity("a coordinate", -9999, 9999, "%" if _says_percent(sheet) else "m")
    places = pl.DataFrame({name: _read_coordinates(sheet, name, coordinate) for name in ENDS})
    aim = _read_coordinates(sheet, "goal_y", coordinate)
    places = places.with_columns(goal_x=pl.when(aim.is_not_null()).then("x"), goal_y=aim)
    stated = read_texts(sheet, "pitch").forward_fill().backward_fill()
    places = places.with_columns(line=pl.Series(sheet.lines, dtype=pl.Int64), stated=stated, shot=is_shot)
    doubt = None
    if answers.scale:
        parts = [(places, named_scale(answers.scale))]
    elif not stated.is_null().any():
        parts = [(part, _stated(sheet, part["stated"][0])) for part in places.partition_by("stated")]
    elif scale := _by_units(sheet) or _if_it_fits(places, usual):
        parts = [(places, scale)]
    else:
        scale, doubt = _inferred(places.drop_nulls(["x", "y"]))
        parts = [(places, scale)]
    if answers.y_down is not None:
        parts = [(part, _with_way(scale, answers.y_down)) for part, scale in parts]
    elif doubt and parts[0][1] != METRES:
        doubt += f", with y = 0 on the attackers' {'left' if parts[0][1].y_down else 'right'}"
    metres = pl.concat(converted(part, scale) for part, scale in parts).sort("line")
    return Places(metres.select(COORDINATES), parts[0][1], doubt)


def _read_coordinates(sheet: Sheet, name: str, coordinate: Quantity) -> pl.Series:
    """94.125 is a decimal and never thousands, so only a column without such a value may run past 999."""
    has_thousands = sheet.column(name).str.contains(r"^\d{4}").any()
    return read_numbers(sheet, name, coordinate if has_thousands else replace(coordinate, lowest=-999, highest=999))


def _says_percent(sheet: Sheet) -> bool:
    header = sheet.headers["x"]
    return "%" in header or header_key(header).endswith("pct") or sheet.column("x").str.ends_with("%").any()


def _by_units(sheet: Sheet) -> Scale | None:
    if _says_percent(sheet):
        return PERCENTAGES
    units = "|".join(UNITS_OF_LENGTH)
    return METRES if re.search(rf"(?i)(^x|[\W_])({units})\W*$", sheet.headers["x"]) else None


def named_scale(text: str) -> Scale:
    scale, y_down = parse_axes(text)
    return _with_way(scale or METRES, y_down)


def _with_way(scale: Scale, y_down: bool | None) -> Scale:
    if y_down is None or y_down == scale.y_down:
        return scale
    lines = scale.markings and Markings(scale.markings.along, scale.markings.across[::-1])
    return replace(scale, y_down=y_down, markings=lines)


def _stated(sheet: Sheet, text: str) -> Scale:
    try:
        return named_scale(text)
    except TouchlineError as error:
        raise sheet.fault(sheet.column("pitch"), text, str(error)) from error


def _if_it_fits(places: pl.DataFrame, usual: str | None) -> Scale | None:
    """A layout's table may have been converted since."""
    if usual is None:
        return None
    scale = named_scale(usual)
    in_hundredths = scale == OPTA or scale.key == PERCENTAGES.key
    if in_hundredths and (shots := places.filter("shot").drop_nulls("y")).height > 1:
        converted = places.filter(METRES.misfit).is_empty() and _odds_of_percentages(shots) < 1 / TELLING_ODDS
        if converted and not _are_shares(places):
            return None
    return scale if not in_hundredths or places.filter(scale.misfit).is_empty() else None


def _are_shares(places: pl.DataFrame) -> bool:
    return places.filter(SHARES.misfit).is_empty()


def _odds_of_percentages(shots: pl.DataFrame) -> float:
    """How much likelier the shots' y are as percentages than as metres."""

    def log_likelihood(scale: Scale) -> float:
        deviations = (scale.share("y") - 0.5) / SHOT_SPREAD
        return float(shots.select((-(deviations**2) / 2 - math.log(scale.width)).sum()).item())

    return math.exp(max(-50, min(50, log_likelihood(PERCENTAGES) - log_likelihood(METRES))))


def _inferred(places: pl.DataFrame) -> tuple[Scale, str | None]:
    """Shots gather around the middle of the pitch's width, which tells scales apart where their ranges do not."""
    if places.is_empty():
        return METRES, None
    fitting = [scale for scale in (SHARES, METRES, PERCENTAGES, STATSBOMB, CENTRED) if _fits(places, scale)]
    shots = places.filter("shot")
    leeway = SHOT_LEAN + 3 * SHOT_SPREAD / max(shots.height, 1) ** 0.5
    likely = [s for s in fitting if shots.select((s.share("y").mean() - 0.5).abs().fill_null(0) < leeway).item()]
    if SHARES in fitting or (len(likely) == 1 and METRES not in fitting):
        scale = SHARES if SHARES in fitting else likely[0]
        return scale, f"x and y are not in metres from a corner, and are read as {scale.name}"
    if METRES not in fitting:
        raise _off_the_pitch(places, METRES)
    if STATSBOMB in fitting and shots.filter(pitch.X > pitch.LENGTH + 1).height:
        raise _which_scale(f"some shots lie behind the goal line if x and y are {METRES.name}")
    if PERCENTAGES not in fitting:
        return METRES, None
    if METRES not in likely or _odds_of_percentages(shots) > TELLING_ODDS:
        raise _which_scale(f"its shots lie too far to one side for x and y to be {METRES.name}")
    too_few = f"too few shots to be sure of the scale, so x and y are read as {METRES.name}"
    return METRES, too_few if PERCENTAGES in likely else None


def _fits(places: pl.DataFrame, scale: Scale) -> bool:
    """A scale is not taken for one stray value, nor the largest for values that a smaller one holds."""
    if scale == STATSBOMB and places.filter(pitch.X > pitch.LENGTH).height < places["shot"].sum() / 10:
        return False
    return places.filter(scale.misfit).is_empty()


def _which_scale(cause: str) -> Unanswered:
    return Unanswered(Question("axes", f"{cause}. What is their scale?", f'{OPTION}; or in a column "pitch"'))


def _off_the_pitch(places: pl.DataFrame, scale: Scale) -> Unanswered:
    x, y, line = places.filter(scale.misfit).select("x", "y", "line").row(0)
    place = ", ".join(f"{axis} = {value:g}" for axis, value in (("x", x), ("y", y)) if value is not None)
    return _which_scale(f"line {line}: {place} is off the pitch if these are {scale.name}")


def converted(places: pl.DataFrame, scale: Scale) -> pl.DataFrame:
    if scale.key == OPTA.key and _are_shares(places):  # Understat divides Opta's values by 100.
        places = places.with_columns(pl.col(COORDINATES) * 100)
    if places.filter(scale.misfit).height:
        raise _off_the_pitch(places, scale)
    if scale.markings:
        return in_metres(places, scale.markings, ("", "end_", "goal_"))

    def metres(name: str) -> pl.Expr:
        share = scale.share(name).clip(0, 1)
        if name.endswith("x"):
            return share * pitch.LENGTH
        return (1 - share if scale.y_down else share) * pitch.WIDTH

    return places.with_columns(metres(name).round(2).alias(name) for name in COORDINATES)
