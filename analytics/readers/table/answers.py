"""How a table is to be understood where it does not say so itself, and the questions that ask for that."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, Self

from analytics.errors import TouchlineError, advice

IGNORE = "ignore"  # The answer for a column or a word that means nothing to Touchline.
CLOCKS = {
    "minutes": "Minutes",
    "seconds": "Seconds",
    "days": "Shares of a day, as a spreadsheet keeps 0:23:10",
    "hours": "Shares of a day, as a spreadsheet keeps 23:10",
}
SHORTEST_HALF, LONGEST_HALF = 5, 45  # Minutes.


@dataclass(frozen=True)
class Answers:
    """A user's answers, or a known layout's. What is empty or None is left to the table.

    `columns` gives a header's meaning, and `words` a word's. Both are keyed as `header_key` writes them, and a word
    may be limited to one column, as in `type:tor`.
    """

    columns: dict[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    scale: str | None = None  # A pitch's size, such as 100x64, or the name of a scale.
    y_down: bool | None = None  # Whether y = 0 is the attackers' left, as on a screen.
    dates: str | None = None
    encoding: str | None = None
    clock: str | None = None  # What a bare number under `time` counts.
    half: int | None = None  # Minutes.

    def over(self, weaker: Self) -> Self:
        """These answers, and the `weaker` ones where these are silent."""
        given: dict[str, Any] = {
            part.name: value for part in fields(self) if (value := getattr(self, part.name)) is not None
        }
        taken = set(self.columns.values()) - {IGNORE}
        columns = {header: name for header, name in weaker.columns.items() if name not in taken}
        # An answer for a word in any column also overrules an older one for that word in one column.
        words = {word: meaning for word, meaning in weaker.words.items() if word.partition(":")[2] not in self.words}
        given |= {"columns": columns | self.columns, "words": words | self.words}
        return replace(weaker, **given)


@dataclass(frozen=True)
class Question:
    """Something that decides what a row is, and that only the user knows."""

    about: Literal["need", "column", "word", "axes", "dates", "clock", "half"]
    text: str
    option: str  # How to answer on the command line.
    key: str | None = None  # The column that is needed, or the key of the header or the word in question.


class Unanswered(TouchlineError):
    """A table is not read until these questions have their answers."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions
        asked = [
            f"{question.text} " + advice(command=f"Answer with {question.option}", page="Answer in its preview")
            for question in questions
        ]
        super().__init__(". ".join(asked))
