"""A JSON file that is one list of a provider's records."""

import codecs
from typing import TypeVar

import msgspec

from analytics.errors import TouchlineError
from analytics.readers.files import InputFile

T = TypeVar("T")


def decode_records(file: InputFile, record: type[T], layout: str) -> list[T]:
    """`layout` names the format for a message, as in "Wyscout's v2 layout"."""
    try:
        return msgspec.json.decode(file.read().removeprefix(codecs.BOM_UTF8), type=list[record], strict=False)  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise TouchlineError(f"it is not in {layout} ({error})") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise TouchlineError(f"it is not whole, valid JSON ({error})") from error
