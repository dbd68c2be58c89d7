"""What a table would bring, shown before it is stored: the score, the shots, and what is still to be asked."""

from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl
import streamlit as st

from analytics.build.preview import Sample, try_reading
from analytics.charts.preview import preview_map
from analytics.football.schema import Intake
from analytics.readers.report import BY_DESIGN, LONG_LIST, TITLE
from analytics.readers.table.reader import TableReader
from analytics.readers.table.reading import Reading
from analytics.store.workspace import workspace
from analytics.wording import counted
from pages.shell import layout
from pages.shell.text import plain
from pages.widgets import display
from pages.widgets.preview_answers import Corrections, Form


@dataclass
class Trial:
    """One browser's tables, with its corrections and what they give."""

    sample: Sample
    corrections: Corrections = field(default_factory=Corrections)
    reader: TableReader = field(init=False)
    intake: Intake = field(init=False)
    _read_with: object = None

    def refresh(self, dataset: str | None) -> None:
        """Read again, if an answer or the dataset has changed."""
        answers, encodings = dict(self.corrections.answers), dict(self.corrections.encodings)
        if self._read_with != (dataset, answers, encodings):
            self.reader = TableReader(dataset=dataset, workspace=workspace(), corrections=answers, encodings=encodings)
            self.intake = try_reading(self.sample, self.reader)
            self._read_with = dataset, answers, encodings

    @property
    def fruitless(self) -> bool:
        """Whether an import would bring nothing."""
        return self.sample.alone and self.intake.fixtures.is_empty()


def show(trial: Trial, import_button: Callable[[], None]) -> None:
    with st.container(border=True, key="preview"):
        st.header("Check the table before it is stored", anchor=False)
        if trial.sample.partial:
            st.caption("This shows the first rows of a large import. Your answers apply to all of it.")
        for file in trial.reader.unopened:
            st.warning(plain(f"{file.file}: {file.cause}."))
        if not trial.reader.readings:
            return
        reading = _chosen_table(trial.reader.readings)
        form = Form(reading, trial.corrections)
        outcome, understanding = layout.columns()
        with outcome:
            if reading.questions:
                form.questions()
            elif reading.error:
                st.warning(_sentence(reading.error))
            elif reading.is_list:
                st.info("This is a list of matches, teams or players. It adds to the tables of events beside it.")
            else:
                _result(reading, trial.intake)
        with understanding:
            form.show()
        with st.container(horizontal=True, vertical_alignment="center"):
            import_button()
            unread = {other.file for other in trial.reader.readings if other.error}
            if unread and not trial.fruitless:
                st.caption(f"{counted(len(unread), 'file')} would be skipped, until answered or mended.")
            else:
                st.caption("Your answers are remembered for the next file with this header.")


def _sentence(text: object) -> str:
    words = str(text)
    return plain(f"{words[:1].upper()}{words[1:]}.")


def _chosen_table(readings: list[Reading]) -> Reading:
    if len(readings) == 1:
        return readings[0]
    names = [f"{reading.file}, {reading.sheet.name}" if reading.sheet.name else reading.file for reading in readings]
    waiting = [name for name, reading in zip(names, readings, strict=True) if reading.error]
    if st.session_state.get("preview_table") not in names:
        st.session_state["preview_table"] = (waiting or names)[0]
    chosen = st.selectbox("Table", names, key="preview_table", width=420)
    if others := [name for name in waiting if name != chosen]:
        st.warning(plain(f"Also waiting for an answer or a correction: {', '.join(others)}."))
    return readings[names.index(chosen)]


def _result(reading: Reading, intake: Intake) -> None:
    assert reading.rows is not None
    its_matches = pl.col("match_id").is_in(reading.rows["match_id"].unique().implode())
    report = intake.imports.filter(its_matches | (pl.col("match_id").is_null() & (pl.col("file") == reading.file)))
    for cause in report.filter(status="skipped")["detail"].unique(maintain_order=True):
        st.warning(plain(f"Not to be stored: {cause}."))
    fixtures = intake.fixtures.filter(its_matches)
    if fixtures.is_empty():
        return
    title = pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team")
    day = pl.col("date").dt.strftime("%-d %B %Y")
    titles = dict(fixtures.select("match_id", pl.concat_str(title, day, separator=", ", ignore_nulls=True)).rows())
    match_id = next(iter(titles))
    if len(titles) > 1:
        match_id = st.selectbox(counted(len(titles), "match"), titles, format_func=titles.__getitem__)
    st.subheader(plain(titles[match_id]), anchor=False)
    row = report.filter(match_id=match_id).row(0, named=True)
    shots = _shots(intake, match_id)
    stored = f"{row['rows_stored']:,} of {counted(row['rows_offered'], 'row')} will be stored"
    st.caption(f"{counted(shots.height, 'shot')}. {stored}.")
    display.plot(preview_map(shots), "preview")
    _notes(row["detail"], doubtful=row["status"] == "warning")


def _shots(intake: Intake, match_id: str) -> pl.DataFrame:
    fixture = intake.fixtures.filter(match_id=match_id).row(0, named=True)
    teams = {fixture[f"{venue}_team_id"]: fixture[f"{venue}_team"] for venue in ("home", "away")}
    shots = intake.events.filter(match_id=match_id, type="shot").join(intake.people, on="player_id", how="left")
    label = pl.concat_str("player", pl.col("team_id").replace(teams), separator=", ", ignore_nulls=True)
    return shots.select("x", "y", "goal", label=label)


def _notes(detail: str, doubtful: bool) -> None:
    """The match's row of the import report, a line for each part."""
    doubts, _, by_design = pl.Series([detail]).str.replace_all(LONG_LIST, "${1}…)").item().partition(BY_DESIGN)
    if doubtful:
        notes = pl.Series([doubts]).str.replace(TITLE, "").item().split("; ")
        st.markdown("\n".join(f"- {_sentence(note)}" for note in notes))
    if by_design:
        with st.expander("Rows that are left out by design"):
            st.caption(plain(by_design))
