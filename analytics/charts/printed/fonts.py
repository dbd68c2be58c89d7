"""Typefaces for print: a plain one for most text, and whichever of the system's has a letter that it lacks."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from matplotlib.font_manager import FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.textpath import text_to_path

# Windows and macOS have the first, and most of Linux its twin. The last comes with Matplotlib, and adds Arabic,
# Hebrew, Georgian and Armenian.
PREFERRED = ("Arial", "Liberation Sans", "DejaVu Sans")


@cache
def usual_families() -> tuple[str, ...]:
    return tuple(family for family in PREFERRED if family in fontManager.get_font_names())


@cache
def family_with(letter: str) -> str | None:
    """The first family that has the letter, if this computer has one."""
    for family in usual_families():
        if get_font(findfont(FontProperties(family=[family]))).get_char_index(ord(letter)):
            return family
    for path in sorted(findSystemFonts(), key=_plainest_first):
        with suppress(RuntimeError, OSError):  # Matplotlib cannot read every font.
            if get_font(path).get_char_index(ord(letter)):
                fontManager.addfont(path)  # It may be newer than Matplotlib's own list.
                return get_font(path).family_name
    return None


def _plainest_first(path: str) -> tuple[bool, bool, str]:
    name = Path(path).name
    return "Sans" not in name, "Regular" not in name, name


def families_for(text: str) -> list[str]:
    needed = filter(None, map(family_with, _unusual_letters(text)))
    return list(dict.fromkeys([*usual_families(), *needed]))


def is_printable(text: str) -> bool:
    return all(map(family_with, _unusual_letters(text)))


def _unusual_letters(text: str) -> list[str]:
    return [letter for letter in text if not letter.isascii()]


def width_of(text: str, size: float, bold: bool = False) -> float:
    """In points."""
    return size * _width(text, bold)


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    font = FontProperties(family=families_for(text), size=1, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
