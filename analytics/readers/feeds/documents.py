"""XML and JSON feeds, parsed here so that kloppy only ever sees bytes of our own writing."""

import io
import json
from collections.abc import Container, Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from analytics.errors import TouchlineError
from analytics.files.nesting import MAX_NESTING, TOO_DEEP, refuse_deep_json
from analytics.files.text import as_utf8

Record = dict[str, Any]


def first_of[Theirs, Ours](names: Mapping[Theirs, Ours], given: Container[Theirs]) -> Ours | None:
    """What the first of these names that is given stands for."""
    return next((ours for theirs, ours in names.items() if theirs in given), None)


def parse_xml(content: bytes) -> Element:
    unicode = as_utf8(content)
    # A byte-order mark is surer than the declaration, which stays as it was when a file is saved again.
    stream = io.BytesIO(content) if unicode is content else io.StringIO(unicode.decode())
    depth = 0
    try:
        for edge, element in iterparse(stream, ("start", "end")):  # noqa: B007 (the root is the last to end)
            depth += 1 if edge == "start" else -1
            if depth > MAX_NESTING:
                raise TouchlineError(TOO_DEEP)
        return element
    except DefusedXmlException as error:
        raise TouchlineError("it declares XML entities, which are never expanded") from error
    except ParseError as error:
        raise TouchlineError(f"it is not whole, valid XML ({error})") from error


def parse_json(content: bytes) -> Any:
    refuse_deep_json(as_utf8(content))
    try:
        return json.loads(content, parse_float=_number)
    except ValueError as error:
        raise TouchlineError(f"it is not whole, valid JSON ({error})") from error


def _number(text: str) -> float:
    """A table library that meets one missing id writes all the others as 12.0."""
    return int(text[:-2]) if text.endswith(".0") else float(text)


def as_stream(document: Any) -> io.BytesIO:
    return io.BytesIO(tostring(document) if isinstance(document, Element) else json.dumps(document).encode())


def records(document: Any, name: str) -> Iterator[Record]:
    """The XML elements' attributes, or the JSON objects, of that name at any depth. Changing one changes the feed."""
    if isinstance(document, Element):
        yield from (element.attrib for element in document.iter(name))
    elif isinstance(document, list):
        for item in document:
            yield from records(item, name)
    elif isinstance(document, dict):
        for key, value in document.items():
            if key == name:
                yield from value if isinstance(value, list) else [value]
            elif isinstance(value, dict | list):
                yield from records(value, name)
