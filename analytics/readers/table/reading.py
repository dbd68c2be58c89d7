"""One sheet as typed rows, with how it was understood and what is still to be asked."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from analytics.errors import TouchlineError
from analytics.files import cells
from analytics.files.cells import Quantity, read_dates, read_ids, read_numbers, two_way_date
from analytics.files.spreadsheet import Sheet
from analytics.football.schema import SHOOT_OUT
from analytics.readers.table import actions, words
from analytics.readers.table.actions import ACTION, UNKNOWN
from analytics.readers.table.answers import IGNORE, LONGEST_HALF, SHORTEST_HALF, Answers, Question, Unanswered
from analytics.readers.table.clock import read_clock
from analytics.readers.table.columns import NEEDS, USUAL_COLUMNS, find_columns, has, is_list, with_named_columns
from analytics.readers.table.glossary import Word, glossary, translated
from analytics.readers.table.identities import MATCH_FACTS, check_matches, read_identities
from analytics.readers.table.layouts import SPADL, Layout, find_layout
from analytics.readers.table.periods import FULL_HALF, in_periods
from analytics.readers.table.places import Scale, read_places
from analytics.readers.table.shapes import read_shapes

OUTSIDE_PLAY, UNTYPED, NOBODY = "before or after the match", "without a type", "a line-up row without a player"
LONGEST_EVENT = 120  # Seconds.
MOST_NAMED = 8  # Words, columns or lines in one note.


@dataclass
class Reading:
    """A sheet of events, or a list of matches, teams or players. `read` fills in as much as it can."""

    file: str
    stem: str  # It stands in for a date in the id of a match that has neither.
    sheet: Sheet
    answers: Answers  # The user's.
    layout: Layout | None = field(init=False)
    columns: dict[str, str] = field(init=False)  # Touchline's name for each known column, and its header's key.
    words: list[Word] = field(default_factory=list)
    scale: Scale | None = None
    date_order: str | None = None  # If its dates needed one from outside.
    notes: list[str] = field(default_factory=list)  # What had to be assumed.
    rows: pl.DataFrame | None = None  # Those with a `fate` will not be stored.
    error: TouchlineError | None = None

    def __post_init__(self) -> None:
        self.layout = find_layout(self.sheet)
        self.columns = find_columns(self.sheet.headers, self._with_layout().columns)

    def _with_layout(self) -> Answers:
        return self.answers.over(self.layout.answers) if self.layout else self.answers

    @property
    def named(self) -> Sheet:
        return with_named_columns(self.sheet, self.columns)

    @property
    def is_list(self) -> bool:
        return is_list(self.sheet.headers, self.columns)

    @property
    def questions(self) -> tuple[Question, ...]:
        return self.error.questions if isinstance(self.error, Unanswered) else ()

    def read(self, date_order: str | None) -> None:
        """`date_order` is for dates that can be read in two ways."""
        self.notes = self.sheet.notes
        if self.layout and self.layout.note and not self.answers.scale:
            self.notes.append(self.layout.note)
        try:
            rows = self._about(self.named, date_order) if self.is_list else self._events(self.named, date_order)
            self.rows = rows.with_columns(file=pl.lit(self.file), worksheet=pl.lit(self.sheet.name))
        except TouchlineError as error:
            self.error = error

    def _about(self, sheet: Sheet, date_order: str | None, shots_alone: bool = False) -> pl.DataFrame:
        """What any row may say of its match, team and player."""
        _ask(self._open_dates(sheet, date_order))
        if text := _two_way_date(sheet):
            self.date_order = date_order
            self.notes.append(f'"{text}" is read with the {str(date_order).replace("-", " ")}')
        return read_identities(sheet, self.stem, date_order, shots_alone).with_columns(
            line=pl.Series(sheet.lines, dtype=pl.Int64),
            role=words.read_words(sheet, "position", words.ROLES),
            birth_date=read_dates(sheet, "birth_date", like="date", order=date_order),
            started=words.read_words(sheet, "started", words.FLAGS) == "yes",
            half_minutes=read_numbers(sheet, "half_minutes", Quantity("a half's minutes", SHORTEST_HALF, LONGEST_HALF)),
            minutes=read_numbers(sheet, "minutes_played", Quantity("a number of minutes", 0, 150)),
        )

    def _open_dates(self, sheet: Sheet, date_order: str | None) -> Iterable[Question]:
        if not date_order and (text := _two_way_date(sheet)):
            column = next(sheet.column(name) for name in ("date", "birth_date") if text in sheet.column(name))
            cause = f"{sheet.cell(column, text)} may have the day or the month first. Which?"
            yield Question("dates", cause, "--dates day-first or --dates month-first")

    def _events(self, sheet: Sheet, date_order: str | None) -> pl.DataFrame:
        """The rows with their `action` and `outcome` in our words, their time, and their place in metres."""
        if "dx" in self.sheet.headers and "end_x" not in sheet.headers:
            raise TouchlineError(
                'it is Atomic-SPADL, in which passes have no result. Export SPADL\'s "actions" instead'
            )
        self.words = glossary(sheet, self._with_layout().words)
        _ask(_missing(sheet, ("x", "y")))
        if not sheet.lines:
            raise TouchlineError("it has a header but no events")
        spadl = self.layout is not None and self.layout.name == SPADL
        rows = actions.with_actions(sheet, translated(sheet, self.words))
        rows = self._placed(sheet, rows.with_columns(line=pl.Series(sheet.lines, dtype=pl.Int64)), date_order, spadl)
        struck = ACTION.is_in([*words.SHOTS, *words.DETAILS, "own_goal", IGNORE, UNKNOWN]) | (
            ACTION.is_in(words.PASSES) & actions.OUTCOME.is_in([*words.AT_GOAL, "blocked"]).fill_null(False)
        )
        shots_alone = rows.select(struck.all()).item()
        _ask(() if shots_alone else _missing(sheet, NEEDS))
        clock, doubt = read_clock(sheet, self.answers)
        self.notes += filter(None, [doubt])
        about = self._about(sheet, date_order, shots_alone).drop("line")
        rows = pl.concat([about, clock, rows], how="horizontal").with_columns(
            event_id=read_ids(sheet, "event_id"),
            provider_xg=read_numbers(sheet, "xg", Quantity("an xG", 0, 1)),
            goal_z=read_numbers(sheet, "goal_z", Quantity("a height in metres", 0, 20, "m")),
            duration=_durations(sheet),
            **read_shapes(sheet, self.notes),
            spadl=pl.lit(spadl),
            every_carry=pl.lit(self.layout is not None and self.layout.every_carry),
            tells_goals=actions.TELLS_GOALS,
        )
        # Most columns are empty in any one table. As literals they cost nothing to filter and to sort.
        empty = (pl.lit(None, column.dtype).alias(column.name) for column in rows if column.null_count() == rows.height)
        rows = rows.with_columns(*empty, fate=_fate())
        events = self._timed(rows.filter(pl.col("fate").is_null()), shots_alone)
        events = actions.with_shots_found(events)
        _ask(actions.doubled_shots(sheet, events))
        events = actions.with_goals(events, spadl)
        left_out = rows.drop_nulls("fate").select("match_id", "line", "fate", "team_id", *MATCH_FACTS)
        return pl.concat([events, left_out], how="diagonal")

    def _placed(self, sheet: Sheet, rows: pl.DataFrame, date_order: str | None, spadl: bool) -> pl.DataFrame:
        """The rows with their places. Everything that can be asked so far is asked at once."""
        questions: list[Question] = []
        known_headers = {*self.columns.values(), *self._with_layout().columns}
        spare = {key: typed for key, typed in self.sheet.headers.items() if key not in known_headers}
        try:
            is_shot = rows["action"].is_in(words.SHOTS).fill_null(False)
            places = read_places(sheet, is_shot, self.answers, self.layout.answers.scale if self.layout else None)
            rows, self.scale = rows.hstack(places.metres), places.scale
            self.notes += filter(None, [places.doubt])
        except Unanswered as unanswered:
            questions += unanswered.questions
        # Which words matter depends on the columns, so those come first.
        about_columns = list(actions.open_columns(sheet, replace(self.sheet, headers=spare), rows))
        _ask(() if self.layout else about_columns)
        _ask([*actions.open_words(sheet, rows, self.words, spadl), *questions, *self._open_dates(sheet, date_order)])
        filled = [typed for key, typed in spare.items() if self.sheet.cells[key].is_not_null().any()]
        if filled and not self.layout and not all(has(sheet.headers, names) for names in USUAL_COLUMNS):
            self.notes.append(f"unknown columns were passed over: {some(filled)}")
        return rows

    def _timed(self, rows: pl.DataFrame, shots_alone: bool) -> pl.DataFrame:
        if rows.is_empty():
            raise TouchlineError("it has a header but no events")
        adrift = ACTION.is_in(words.DETAILS) & (pl.col("at").is_null() | pl.col("team_id").is_null())
        rows = rows.with_columns(action=pl.when(adrift).then(pl.lit(IGNORE)).otherwise(ACTION))
        rows = rows.with_columns(clockless=pl.col("at").is_null().all().over("match_id") & shots_alone)
        untimed = pl.col("at").is_null() & ~pl.col("clockless") & ~ACTION.is_in(["start", IGNORE, UNKNOWN])
        untimed &= pl.col("period").ne_missing(SHOOT_OUT)
        teamless = pl.col("team_id").is_null() & ~ACTION.is_in(["period_end", "out", IGNORE, UNKNOWN])
        for lacking, name in ((untimed, "time"), (teamless, "team"), (pl.col("outside_play"), "period of play")):
            if len(lines := rows.filter(lacking)["line"]):
                raise TouchlineError(f"line {lines[0]} has no {name}")
        check_matches(rows)
        rows = in_periods(rows, self.answers.half)
        if len(short := rows.filter(pl.col("half_minutes").is_null(), pl.col("half") < FULL_HALF)["half"]):
            self.notes.append(f"its clock shows halves of {short[0] / 60:.0f} minutes")
        return rows


def _durations(sheet: Sheet) -> pl.Series:
    """Seconds. A video tool's column of that name may hold a clip's length as a clock, which is passed over."""
    seconds = sheet.column("duration").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return seconds.set(~seconds.is_between(0, LONGEST_EVENT).fill_null(True), None)


def _two_way_date(sheet: Sheet) -> str | None:
    return None if own_date_order(sheet) else two_way_date(sheet, "date") or two_way_date(sheet, "birth_date")


def own_date_order(sheet: Sheet) -> str | None:
    """The order that a sheet's own dates show, if they do. Its columns have Touchline's names."""
    return cells.date_order(sheet, "date") or cells.date_order(sheet, "birth_date")


def _fate() -> pl.Expr:
    """Why a row is no event, whatever its time and team. Null if it is one."""
    counts = ACTION.is_in([*words.SHOTS, "own_goal"]).fill_null(False)
    nobody = ACTION.is_in(["start", "formation"]) & pl.col("player_id").is_null()
    whistle_or_tactics = pl.col("typed_type").str.contains(r"(?i)^start(ing xi)?$")  # Opta's, and StatsBomb's.
    return (
        pl.when(pl.col("outside_play") & ~counts)
        .then(pl.lit(OUTSIDE_PLAY))
        .when(ACTION.is_null())
        .then(pl.lit(UNTYPED))
        .when(nobody)
        .then(pl.when(whistle_or_tactics & pl.col("at").is_not_null()).then("typed_type").otherwise(pl.lit(NOBODY)))
    )


def some(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:MOST_NAMED])) + (" and more" if len(items) > MOST_NAMED else "")


def _missing(sheet: Sheet, needs: Iterable[str]) -> Iterable[Question]:
    for need in needs:
        if not has(sheet.headers, NEEDS[need]):
            option = f"--column {shlex.quote(f'HEADER={need}')}"
            yield Question("need", f'it has no column "{need}". Which one holds that?', option, need)


def _ask(questions: Iterable[Question]) -> None:
    if asked := list(questions):
        raise Unanswered(*asked)
