"""The answers about a table, as the command line gives them."""

import codecs
from collections.abc import Collection, Sequence

from analytics.errors import TouchlineError
from analytics.files.cells import DATE_ORDERS
from analytics.files.spreadsheet import header_key
from analytics.readers.table.answers import CLOCKS, IGNORE, LONGEST_HALF, SHORTEST_HALF, Answers
from analytics.readers.table.columns import COLUMNS
from analytics.readers.table.glossary import word_key
from analytics.readers.table.places import parse_axes
from analytics.readers.table.words import VOCABULARIES, meanings_of

WORD_MEANINGS = list(dict.fromkeys(meaning for column in VOCABULARIES for meaning in meanings_of(column)))


def from_options(
    columns: Sequence[str] = (),
    words: Sequence[str] = (),
    axes: str | None = None,
    dates: str | None = None,
    encoding: str | None = None,
    clock: str | None = None,
    half: int | None = None,
) -> Answers:
    """Each of `columns` and `words` is such as "Aktion=type". A value that means nothing is an error."""
    try:
        scale, y_down = parse_axes(axes) if axes is not None else (None, None)
    except TouchlineError as error:
        raise TouchlineError(f'--axes: "{axes}" {error}. Add ",y-down" if y runs down the screen.') from error
    answers = Answers(
        columns=dict(_column(*_pair("--column", text)) for text in columns),
        words={word_key(word): header_key(meaning) for word, meaning in (_pair("--word", text) for text in words)},
        scale=scale.key if scale else None,
        y_down=scale.y_down if scale and y_down is None else y_down,
        dates=dates,
        encoding=encoding,
        clock=clock,
        half=half,
    )
    return checked(answers)


def checked(answers: Answers) -> Answers:
    """The same answers, or an error that names the option whose value means nothing."""
    for meaning in answers.columns.values():
        _check("--column", meaning, [*COLUMNS, IGNORE])
    for meaning in answers.words.values():
        if not any(header_key(meaning) in vocabulary for vocabulary in VOCABULARIES.values()):
            _check("--word", meaning, WORD_MEANINGS)
    if answers.scale is not None:
        parse_axes(answers.scale)
    _check("--dates", answers.dates, DATE_ORDERS)
    _check("--clock", answers.clock, CLOCKS)
    if answers.half is not None and not SHORTEST_HALF <= answers.half <= LONGEST_HALF:
        raise TouchlineError(f"--half: a half lasts from {SHORTEST_HALF} to {LONGEST_HALF} minutes.")
    if answers.encoding is not None:
        try:
            codecs.lookup(answers.encoding)
            "x".encode(answers.encoding)  # Some codecs are not for text.
        except (LookupError, ValueError) as error:
            raise TouchlineError(f'--encoding: "{answers.encoding}" is not a character set, as cp1250 is.') from error
    return answers


def _pair(option: str, text: str) -> tuple[str, str]:
    said, _, meaning = (part.strip() for part in text.rpartition("="))
    if not said or not meaning:
        example = "Aktion=type" if option == "--column" else "Tor=goal"
        raise TouchlineError(f'{option}: "{text}" must be what the table says, "=", and its meaning, as in {example}.')
    return said, meaning


def _column(header: str, meaning: str) -> tuple[str, str]:
    """The meaning may be any of a column's usual headers."""
    key = header_key(meaning)
    names = [name for name in COLUMNS if header_key(name) == key] or [n for n in COLUMNS if key in COLUMNS[n]]
    return header_key(header), names[0] if names else meaning.lower()


def _check(option: str, value: str | None, allowed: Collection[str]) -> None:
    if value is not None and value not in allowed:
        raise TouchlineError(f'{option}: "{value}" is none of {", ".join(allowed)}.')
