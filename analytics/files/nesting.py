"""The limit on how deeply a file may nest. Python's own parsers go on for as long as the stack lasts."""

import re

import numpy as np

from analytics.errors import TouchlineError

MAX_NESTING = 100  # Feeds go ten deep.
TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"
CHUNK = 2**19  # Bytes that stay in the processor's cache.
TEXT = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def refuse_deep_json(content: bytes) -> None:
    """A quick bound clears real files. Only where it fails are the brackets inside texts set aside."""
    if _passes_limit(content, exact=False) and _passes_limit(TEXT.sub(b"", content), exact=True):
        raise TouchlineError(TOO_DEEP)


def _passes_limit(content: bytes, *, exact: bool) -> bool:
    """Unless exact, this takes 64 bytes at a step, as if all their brackets opened before any closed."""
    data = np.frombuffer(content, np.uint8)
    depth = 0
    for start in range(0, len(content), CHUNK):
        chunk = data[start : start + CHUNK] | 0x20  # Turns [ and ] into { and }.
        opened, closed = (found if exact else _per_64(found) for found in (chunk == ord("{"), chunk == ord("}")))
        depths = depth + np.cumsum(opened.astype(np.int32) - closed)
        if (depths + closed).max() > MAX_NESTING:
            return True
        depth = int(depths[-1])
    return False


def _per_64(found: np.ndarray) -> np.ndarray:
    bits = np.packbits(found).tobytes()
    return np.bitwise_count(np.frombuffer(bits + bytes(-len(bits) % 8), np.uint64))
