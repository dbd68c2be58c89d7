"""A JSON file that is one list of a provider's records."""

import re
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile
from analytics.files.nesting import TOO_DEEP, refuse_deep_json
from analytics.files.text import as_utf8

BATCH, BLOCK = 1000, 2**18  # Records, and about as many in bytes.


def list_kind(head: bytes, signatures: Mapping[str, Sequence[bytes]]) -> str | None:
    """The first kind of list whose keys are all among a file's first bytes."""
    head = as_utf8(head).lstrip()
    kinds = (kind for kind, keys in signatures.items() if all(key in head for key in keys))
    return next(kinds, None) if head.startswith(b"[") else None


def decode_records[T](file: InputFile, record: type[T], layout: str) -> list[T]:
    """`layout` names the format for a message, as in "Wyscout's v2 layout"."""
    return _decode(as_utf8(file.read()), record, layout)


def decode_batches[T](file: InputFile, record: type[T], layout: str) -> Iterator[list[T]]:
    """The same for a very long list. A few records at a time stay in the processor's cache, and take little memory.

    msgspec cannot stream a list. Having it find the records first, as a list of `Raw`, means holding the whole file
    and parsing it twice, which makes reading a season a fifth slower. So that serves only where `_pieces` fails.
    """
    done = 0
    try:
        for piece in _pieces(file):
            yield (records := _decode(piece, record, layout))
            done += len(records)
    except TouchlineError:  # A wrong cut, or a true fault, which is placed in the whole file this way.
        unparsed = decode_records(file, msgspec.Raw, layout)
        for start in range(done, len(unparsed), BATCH):
            yield _decode(b"[%b]" % b",".join(unparsed[start : start + BATCH]), record, layout, start)


def _pieces(file: InputFile) -> Iterator[bytes]:
    """The list as shorter ones, cut where a record seems to begin. A cut anywhere else leaves JSON that is invalid."""
    rest, opening = b"", None
    for block in file.blocks(BLOCK):
        rest += block
        opening = opening or re.search(rb'\{\s*"\w*"|$', block)[0]  # type: ignore[index]
        if (cut := rest.rfind(b",", 0, rest.rfind(opening) + 1)) > 0:
            yield rest[:cut] + b"]"
            rest = b"[" + rest[cut + 1 :]
        elif len(rest) > 2 * BLOCK:
            break
    yield rest


def _decode[T](content: bytes, record: type[T], layout: str, first: int = 0) -> list[T]:
    refuse_deep_json(content)
    try:
        return msgspec.json.decode(content, type=list[record], strict=False)  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        cause = re.sub(r"(?<=`\$\[)\d+", lambda place: str(first + int(place[0])), str(error))
        raise TouchlineError(f"it is not in {layout} ({cause})") from error
    except RecursionError as error:
        raise TouchlineError(TOO_DEEP) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise TouchlineError(f"it is not whole, valid JSON ({error})") from error
