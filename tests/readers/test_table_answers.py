"""Character sets, the order of dates, and answers that are remembered."""

import pytest
from xlsxwriter import Workbook

from analytics import TouchlineError
from analytics.readers.providers import read_providers
from analytics.readers.table.memory import FILE
from analytics.readers.table.options import from_options
from analytics.readers.table.reader import TableReader
from tests.readers.table_files import CASES, read, write

GERMAN = "Mannschaft;Minute;Aktion;Länge;Breite\nRot;12;Tor;90;25\nBlau;50;Schuss;85;50\n"
ANSWERS = {
    "columns": ["Mannschaft=team", "Aktion=type", "Länge=x", "Breite=y"],
    "words": ["Tor=goal", "Schuss=shot"],
    "axes": "100x100,y-down",
}


@pytest.fixture
def imported(tmp_path):
    """Reads a file as an import does, and remembers."""

    def run(content, dataset="club", **options):
        path = tmp_path / "match.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        reader = TableReader(from_options(**options), dataset, tmp_path / "workspace")
        (intake,) = read_providers([path], lambda _: None, tables=reader)
        reader.remember(dataset)
        return intake

    return run


def dated(day):
    return f"date,x,y\n{day},95,34\n"


def test_answers_serve_the_next_file_with_that_header_and_no_other(imported):
    with pytest.raises(TouchlineError, match="--column HEADER=x"):
        imported(GERMAN)
    imported(GERMAN, **ANSWERS)
    shots = imported(GERMAN.replace("12", "14")).events.filter(type="shot")
    assert shots.select("x", "y", "goal").rows() == [(94.5, 51, True), (89.25, 34, False)]
    with pytest.raises(TouchlineError, match='"Tor" under "type"'):
        imported("type,x,y\nTor,95,34\n")


def test_a_new_answer_overrules_a_remembered_one(imported):
    imported(GERMAN, **ANSWERS)
    imported(GERMAN, words=["Tor=shot"], axes="y-up")
    assert imported(GERMAN).events.filter(type="shot").select("y", "goal").row(0) == (17, False)


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "ans', b'{"version": 99}', b'{"version": 1, "answers": 3}'])
def test_damaged_answers_are_named_and_left_as_they_are(imported, tmp_path, damage):
    imported(GERMAN, **ANSWERS)
    (tmp_path / "workspace" / FILE).write_bytes(damage)
    with pytest.raises(TouchlineError, match=f"{FILE} cannot be read"):
        imported(GERMAN, **ANSWERS)
    assert (tmp_path / "workspace" / FILE).read_bytes() == damage


@pytest.mark.parametrize(
    "options",
    [
        {"columns": ["Aktion"]},
        {"columns": ["x=nonsense"]},
        {"columns": ["Absent=type"]},
        {"words": ["Tor=nonsense"]},
        {"axes": "big"},
        {"dates": "first"},
        {"encoding": "rot13"},
        {"clock": "weeks"},
        {"half": 0},
    ],
)
def test_an_answer_that_means_nothing_names_its_option(imported, options):
    with pytest.raises(TouchlineError, match=f"^--{next(iter(options))[:4]}"):
        imported("x,y\n95,34\n", **options)


def test_a_code_page_is_detected_and_shown_with_a_sample():
    intake = read(CASES / "code-page.csv")
    assert intake.fixtures["home_team"].item() == "Łódź"
    assert 'read as cp1250: check the spelling of "Łódź, Środkowy' in intake.imports["detail"].item()


@pytest.mark.parametrize(("name", "encoding"), [("Спартак", "cp1251"), ("Beşiktaş", "cp1254"), ("浦和", "cp932")])
def test_a_given_character_set_is_remembered_and_leaves_unicode_alone(imported, name, encoding):
    text = f"team,x,y\n{name},95,34\n"
    imported(text.encode(encoding), encoding=encoding)
    for content in (text.encode(encoding), text.encode()):
        assert imported(content).fixtures["home_team"].item() == name


def test_another_file_settles_the_order_of_a_date(tmp_path):
    intake = read(write(tmp_path / "a.csv", dated("11/10/2025")), write(tmp_path / "b.csv", dated("20/09/2025")))
    assert [str(day) for day in intake.fixtures["date"]] == ["2025-09-20", "2025-10-11"]
    assert '"11/10/2025" is read with the day first' in intake.imports["detail"][0]


def test_the_datasets_earlier_files_or_an_answer_settle_it_too(imported):
    imported(dated("09/20/2025"))
    assert str(imported(dated("11/10/2025")).fixtures["date"].item()) == "2025-11-10"
    with pytest.raises(TouchlineError, match="--dates day-first"):
        imported(dated("11/10/2025"), "other")
    imported(dated("11/10/2025"), "other", dates="day-first")
    assert str(imported(dated("01/11/2025"), "third").fixtures["date"].item()) == "2025-11-01"


def test_a_first_header_of_pk_is_no_workbook(imported):
    assert imported("PK,x,y\n1,95,34\n").events.filter(type="shot").height == 1


def test_an_old_workbook_gets_a_hint(tmp_path):
    (tmp_path / "shots.xls").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))
    with pytest.raises(TouchlineError, match=r"save it as \.xlsx"):
        read(tmp_path / "shots.xls")


def test_a_stray_cell_and_an_unread_sheet_are_named(tmp_path):
    with Workbook(tmp_path / "shots.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        sheet.write_row(1, 0, [95, 34])
        sheet.write("CM1048576", "oops")
        book.add_worksheet("Week 2").write_row(0, 0, ["across", "along"])
    report = read(tmp_path / "shots.xlsx").imports.row(0, named=True)
    assert (report["rows_offered"], report["rows_stored"]) == (1, 1)
    assert "CM1048576" in report["detail"] and 'sheet "Week 2"' in report["detail"]
