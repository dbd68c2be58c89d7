"""The preview's controls: how each column and word of a table is understood, and its axes, clock, dates and text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from analytics import TouchlineError
from analytics.readers.table.answers import CLOCKS, IGNORE, LONGEST_HALF, SHORTEST_HALF, Answers, Question
from analytics.readers.table.columns import COLUMNS
from analytics.readers.table.glossary import Word
from analytics.readers.table.memory import ascii_signature, signature
from analytics.readers.table.places import SCALES, parse_axes
from analytics.readers.table.reading import Reading, own_date_order
from analytics.readers.table.words import meanings_of
from analytics.wording import counted
from pages.shell.text import plain

CHARACTER_SETS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac_roman": "Western European, from a Mac",
}
WAYS = {False: "The attackers' right: y runs up", True: "The attackers' left: y runs down the screen"}
DATES = {"day-first": "Day first", "month-first": "Month first"}
LABELS = {IGNORE: "Ignore", "x": "x", "y": "y", "xg": "xG", "end_x": "End x", "end_y": "End y"}
NARROW, WIDE = 148, 350  # Pixels.
MOST_WORDS, LONGEST_SAMPLE, TALLEST = 90, 14, 470


@dataclass
class Corrections:
    """Keyed as the workspace remembers them."""

    answers: dict[str, Answers] = field(default_factory=dict)
    encodings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Form:
    """Each control shows how the table is read now, and a change to it becomes an answer for its header."""

    reading: Reading
    corrections: Corrections

    def questions(self) -> None:
        for number, question in enumerate(self.reading.questions[:MOST_WORDS]):
            st.warning(plain(question.text[:1].upper() + question.text[1:]), icon=":material/help:")
            self._ask(question, f"question_{number}")

    def show(self) -> None:
        if self.reading.layout:
            st.caption(f"Recognised as {self.reading.layout.name}.")
        parts = {"Columns": self._columns, "Words": self._words, "Pitch, time and text": self._settings}
        part = st.segmented_control(
            "How it is understood", list(parts), default="Columns", required=True, key="preview_part"
        )
        parts[part]()

    def _ask(self, question: Question, key: str) -> None:
        match question.about:
            case "need":
                need = str(question.key)
                headers = self.reading.sheet.headers
                _select(f"The column for {need}", key, headers, None, lambda it: self._answer(columns={it: need}))
            case "column":
                self._column(str(question.key), key, asked=True)
            case "word":
                self._word(next(word for word in self.reading.words if word.key == question.key), key, asked=True)
            case "axes":
                self._scale(key)
            case "dates":
                self._dates(key)
            case "clock":
                self._clock(key)
            case "half":
                self._half(key)

    def _answer(self, **answer: Any) -> None:
        header = signature(self.reading.sheet.headers)
        earlier = self.corrections.answers.get(header, self.reading.answers)
        self.corrections.answers[header] = Answers(**answer).over(earlier)

    def _columns(self) -> None:
        headers = self.reading.sheet.headers
        with _grid(len(headers)):
            for header in headers:
                self._column(header, f"column_{header}")

    def _column(self, header: str, key: str, asked: bool = False) -> None:
        sheet = self.reading.sheet
        sample = next(iter(sheet.cells[header].drop_nulls().head(1)), "empty")
        sample = sample[:LONGEST_SAMPLE] + ("…" if len(sample) > LONGEST_SAMPLE else "")
        meaning = next((name for name, found in self.reading.columns.items() if found == header), IGNORE)
        _select(
            f"**{plain(sheet.headers[header])}** :gray[{plain(sample)}]",
            key,
            {name: _label(name) for name in (IGNORE, *COLUMNS)},
            None if asked else meaning,
            lambda name: self._answer(columns={header: name}),
            width=WIDE if asked else NARROW,
        )

    def _words(self) -> None:
        words = sorted(self.reading.words, key=lambda word: word.meaning is not None)
        words = list({word.key: word for word in words}.values())
        if not words:
            st.caption("No column holds types, outcomes or other set words.")
        with _grid(len(words)):
            for word in words[:MOST_WORDS]:
                self._word(word, f"word_{word.key}")
        if len(words) > MOST_WORDS:
            st.caption(f"There are {counted(len(words) - MOST_WORDS, 'more word')}.")

    def _word(self, word: Word, key: str, asked: bool = False) -> None:
        header = self.reading.sheet.headers[self.reading.columns[word.column]]
        details = "".join(f", {_label(detail).lower()}" for detail in word.details.values())
        _select(
            f"**{plain(word.text)}** :gray[{plain(header)}{details}]",
            key,
            {meaning: _label(meaning) for meaning in meanings_of(word.column)},
            None if asked else word.meaning,
            lambda meaning: self._answer(words={word.key: meaning}),
            width=WIDE if asked else NARROW,
            placeholder="Choose" if asked else "Unknown",
        )

    def _settings(self) -> None:
        reading = self.reading
        self._scale("scale")
        y_down = reading.scale.y_down if reading.scale else reading.answers.y_down
        _select("Where y = 0 is", "way", WAYS, y_down, lambda way: self._answer(y_down=way))
        if "date" in reading.columns or "birth_date" in reading.columns:
            self._dates("dates")
        if "time" in reading.columns or "minute" in reading.columns:
            self._clock("clock")
        self._half("half")
        self._character_set()

    def _scale(self, key: str) -> None:
        def answer(text: str) -> None:
            try:
                scale, y_down = parse_axes(by_name.get(text, text))
            except TouchlineError as error:
                st.toast(plain(f'"{text}" {error}.'))
                return
            if scale and scale.markings and y_down is None:  # A provider's scale has its own way up.
                y_down = scale.y_down
            self._answer(scale=scale.key if scale else None, y_down=y_down)

        current = self.reading.scale
        scales = [*SCALES.values(), *filter(None, [current])]
        by_name = {scale.name[0].upper() + scale.name[1:]: scale.key for scale in scales}
        shown = next((name for name, scale_key in by_name.items() if current and scale_key == current.key), None)
        label = "The scale of x and y :gray[or type a size, such as 100x64]"
        _select(label, key, {name: name for name in by_name}, shown, answer, accept_new_options=True)

    def _dates(self, key: str) -> None:
        own = own_date_order(self.reading.named)
        order = own or self.reading.date_order or self.reading.answers.dates
        hint = "Choose" if self.reading.questions else "The dates leave no doubt"
        _select("Dates", key, DATES, order, lambda it: self._answer(dates=it), disabled=bool(own), placeholder=hint)

    def _clock(self, key: str) -> None:
        hint = "Choose" if self.reading.questions else "As the times show"
        label, current = "A time that is just a number counts", self.reading.answers.clock
        _select(label, key, CLOCKS, current, lambda unit: self._answer(clock=unit), placeholder=hint)

    def _half(self, key: str) -> None:
        lengths = {minutes: f"{minutes} minutes" for minutes in range(LONGEST_HALF, SHORTEST_HALF - 1, -1)}
        rows, current = self.reading.rows, self.reading.answers.half
        if rows is not None and "half" in rows.columns:
            current = round(rows["half"].drop_nulls()[0] / 60)
        _select("A half lasts", key, lengths, current, lambda minutes: self._answer(half=minutes))

    def _character_set(self) -> None:
        sheet = self.reading.sheet
        if not (current := sheet.character_set):
            return

        def answer(name: str) -> None:
            self.corrections.encodings[ascii_signature(sheet.headers)] = name

        names = {name: f"{region} ({name})" for name, region in CHARACTER_SETS.items()}
        label = f"Character set :gray[check “{plain(current.sample)}”]"
        _select(label, "encoding", {current.name: current.name} | names, current.name, answer)


def _label(name: str) -> str:
    return LABELS.get(name) or name.replace("_", " ").capitalize()


def _grid(count: int) -> Any:
    return st.container(horizontal=True, height=TALLEST if count > 24 else "content", border=False)


def _select[T](
    label: str, key: str, options: Mapping[T, str], current: T | None, answer: Callable[[T], None], **more: Any
) -> None:
    key = f"preview_{key}"
    st.session_state[key] = current

    def changed() -> None:
        if (choice := st.session_state[key]) is not None:
            answer(choice)

    more.setdefault("width", WIDE)
    more.setdefault("placeholder", "Choose")
    st.selectbox(
        label, list(options), format_func=lambda it: options.get(it, str(it)), key=key, on_change=changed, **more
    )
