"""The reader of CSV, xlsx and Parquet tables of events: it finds each file's tables, and their answers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from analytics.errors import TouchlineError, advice
from analytics.files.inputs import InputFile, Skipped
from analytics.files.spreadsheet import Sheet, read_sheets, starts_a_table
from analytics.football.schema import Intake
from analytics.progress import Progress
from analytics.readers.table import intake
from analytics.readers.table.answers import Answers
from analytics.readers.table.columns import find_columns, holds_events, is_list
from analytics.readers.table.glossary import word_key
from analytics.readers.table.layouts import has_a_layout, rewritten
from analytics.readers.table.memory import Memory, ascii_signature, recall, signature, update
from analytics.readers.table.reading import Reading, own_date_order

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".parquet")
FEWEST_HEADERS = 3  # For a row to pass as a header when none of its cells is known.


@dataclass(eq=False)
class TableReader:
    """Reads with the user's `answers`, and with those that `workspace` remembers. `dataset` is the one asked for.

    The preview's `corrections` and `encodings` stand in for what is remembered, and are keyed as in `Memory`.
    """

    answers: Answers = field(default_factory=Answers)
    dataset: str | None = None
    workspace: Path | None = None
    corrections: Mapping[str, Answers] = field(default_factory=dict)
    encodings: Mapping[str, str] = field(default_factory=dict)
    readings: list[Reading] = field(default_factory=list, init=False)  # Those of the last `read`.
    unopened: list[Skipped] = field(default_factory=list, init=False)  # Its files in which no table was found.
    PROVIDER = intake.PROVIDER
    KEPT = frozenset[str]()

    def file_kind(self, name: str, head: bytes) -> str | None:
        if name.lower().endswith(SUFFIXES):
            return "table"
        return (
            "table"
            if starts_a_table(head, lambda keys: holds_events(find_columns(keys, self.answers.columns)))
            else None
        )

    def read(self, files: list[tuple[str, InputFile]], progress: Progress) -> Intake:
        self.readings, self.unopened = [], []
        try:
            memory = recall(self.workspace)
        except TouchlineError as error:
            self.unopened = [Skipped(file.name, str(error)) for _, file in files]
            return intake.deliver([], self.unopened)
        memory.answers |= self.corrections
        memory.encodings |= self.encodings
        for _, file in files:
            progress(f"Reading {file.name}")
            try:
                self.readings += self._open(file, memory)
            except TouchlineError as error:
                self.unopened.append(Skipped(file.name, str(error)))
        self._check_answered_headers()
        shown = {(signature(r.sheet.headers), order) for r in self.readings if (order := own_date_order(r.named))}
        for reading in self.readings:
            reading.read(self._date_order(reading, shown, memory))
        refused = {reading.file: self._refusal(reading) for reading in reversed(self.readings) if reading.error}
        whole = [reading for reading in self.readings if reading.file not in refused]
        return intake.deliver(whole, self.unopened + [Skipped(*refusal) for refusal in refused.items()])

    def remember(self, dataset: str | None) -> None:
        """Keep the answers for the next file with the same header, and the order of the dates for `dataset`."""
        good = [reading for reading in self.readings if reading.rows is not None]
        orders = {own_date_order(reading.named) or reading.date_order for reading in good} - {None}
        answered = self.answers != Answers() or self.corrections or self.encodings
        if self.workspace is None or not good or not (answered or (dataset and orders)):
            return

        def change(memory: Memory) -> None:
            for reading in good:
                header, answers = signature(reading.sheet.headers), _bearing_on(reading)
                if answers != Answers():
                    memory.answers[header] = answers
                else:
                    memory.answers.pop(header, None)
                if (chosen := reading.sheet.character_set) and not chosen.assumed:
                    memory.encodings[ascii_signature(reading.sheet.headers)] = chosen.name
            if dataset and len(orders) == 1:
                memory.date_orders[dataset] = str(orders.pop())

        update(self.workspace, change)

    def _open(self, file: InputFile, memory: Memory) -> list[Reading]:
        sheets = self._sheets(file, memory, self.answers.encoding)
        assumed = sheets and (found := sheets[0].character_set) and found.assumed
        if assumed and (remembered := memory.encodings.get(ascii_signature(sheets[0].headers))):
            sheets = self._sheets(file, memory, remembered)
        if not sheets:
            raise TouchlineError(_no_table())
        if len(sheets) > 1:  # A workbook may keep an empty template among its matches.
            sheets = [sheet for sheet in sheets if sheet.lines] or sheets[:1]
        stem = PurePosixPath(file.name).stem
        return [
            Reading(
                file.name,
                f"{stem} {sheet.name}" if len(sheets) > 1 else stem,
                sheet,
                self._answers(sheet.headers, memory),
            )
            for sheet in sheets
        ]

    def _answers(self, keys: Collection[str], memory: Memory) -> Answers:
        here = {key: name for key, name in self.answers.columns.items() if key in keys}
        return replace(self.answers, columns=here).over(memory.answers.get(signature(keys), Answers()))

    def _sheets(self, file: InputFile, memory: Memory, encoding: str | None) -> list[Sheet]:
        def is_known(keys: Collection[str]) -> bool:
            found = find_columns(keys, self._answers(keys, memory).columns)
            return (
                holds_events(found) or is_list(keys, found) or has_a_layout(keys) or signature(keys) in memory.answers
            )

        def could_be_header(keys: Collection[str]) -> bool:
            return len(set(keys) - {""}) >= FEWEST_HEADERS and not any(key[:1].isdigit() for key in keys)

        known = [rewritten(sheet) for sheet in read_sheets(file, is_known, encoding)]
        return known or [sheet for sheet in read_sheets(file, could_be_header, encoding) if sheet.lines]

    def _check_answered_headers(self) -> None:
        headers = {key for reading in self.readings for key in reading.sheet.headers}
        for key in self.answers.columns:
            if self.readings and key not in headers:
                typed = ", ".join(self.readings[0].sheet.headers.values())
                raise TouchlineError(f'--column: no table has the header "{key}". {self.readings[0].file} has {typed}.')

    def _date_order(self, reading: Reading, shown: set[tuple[str, str]], memory: Memory) -> str | None:
        """The first source that has a word on it settles the order, unless it is of two minds."""
        header = signature(reading.sheet.headers)
        by_dataset = memory.date_orders
        sources: Sequence[set[str | None]] = (
            {self.answers.dates},
            {order for other, order in shown if other == header},
            {reading.answers.dates},
            {order for _, order in shown},
            {by_dataset.get(self.dataset)} if self.dataset else set(by_dataset.values()),
        )
        orders = next((known for source in sources if (known := source - {None})), set())
        return orders.pop() if len(orders) == 1 else reading.answers.dates

    def _refusal(self, reading: Reading) -> str:
        if not holds_events(reading.columns) and not reading.is_list:
            which = advice(command="with --column HEADER=x --column HEADER=y", page="in its preview")
            return f"{_no_table()}. If it holds events, name those columns {which}"
        several = sum(other.file == reading.file for other in self.readings) > 1
        return f'in sheet "{reading.sheet.name}", {reading.error}' if several else str(reading.error)


def _no_table() -> str:
    where = advice(command="to `touchline link`", page="on the Links tab")
    return f"it has no table with the columns x and y. Ratings, market values, Elo and odds go {where}"


def _bearing_on(reading: Reading) -> Answers:
    """The answers for a table, less the character set. A word for any column is pinned to those that it is in."""
    words = {key: meaning for key, meaning in reading.answers.words.items() if ":" in key}
    for word in reading.words:
        if word.meaning and word_key(word.text) in reading.answers.words:
            words[word.key] = word.meaning
    general = {key: meaning for key, meaning in reading.answers.words.items() if ":" not in key}
    unmet = general.keys() - {word_key(word.text) for word in reading.words}
    return replace(reading.answers, words=words | {key: general[key] for key in unmet}, encoding=None)
