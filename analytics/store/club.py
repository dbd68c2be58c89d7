"""The user's own club, whose name, colour and crest head every report of the workspace."""

import io
import re
from pathlib import Path

lazy from PIL import Image, ImageOps

from analytics.errors import TouchlineError
from analytics.store import user_files
from analytics.store.workspace import workspace

FILE = ".club.json"  # In the workspace. No dataset can have this name.
LONGEST_NAME = 60
CREST_PIXELS = 256  # Across, as it is stored. That prints at over 300 to the inch.
LARGEST_CREST = 40_000_000  # Pixels in all, as it is given.


class Club(user_files.Versioned):
    """What is not given is empty."""

    name: str = ""
    colour: str = ""  # As #1A2B3C.
    crest: bytes = b""  # A PNG.


def _none() -> Club:
    return Club(user_files.VERSION)


def _path() -> Path:
    return workspace() / FILE


def read() -> Club:
    return user_files.read(_path(), Club, _none)


def change(name: str | None = None, colour: str | None = None, crest: bytes | None = None) -> Club:
    """None leaves a thing as it is, and an empty one takes it off. If any is refused, nothing changes."""
    with user_files.changing(_path(), Club, _none) as club:
        if name is not None:
            club.name = " ".join(name.split())
        if len(club.name) > LONGEST_NAME:
            raise TouchlineError(f"Give the club a name of at most {LONGEST_NAME} characters.")
        if colour is not None:
            club.colour = colour and _colour(colour)
        if crest is not None:
            club.crest = crest and _small_png(crest)
    return club


def _colour(text: str) -> str:
    if not (found := re.fullmatch(r"#?([0-9A-F]{6})", text.strip().upper())):
        raise TouchlineError(f"“{text}” is not a colour. Write it as six hex digits, such as C8102E.")
    return f"#{found[1]}"


def _small_png(picture: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(picture), formats=["PNG", "JPEG", "WEBP", "GIF"]) as given:
            if given.width * given.height > LARGEST_CREST:
                raise TouchlineError(f"The crest is {given.width:,} × {given.height:,} pixels. Make it smaller.")
            crest = ImageOps.exif_transpose(given).convert("RGBA")
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise TouchlineError("The crest cannot be read. Give a PNG, JPEG, WebP or GIF picture.") from error
    crest.thumbnail((CREST_PIXELS, CREST_PIXELS))
    file = io.BytesIO()
    crest.save(file, "PNG")
    return file.getvalue()
