import csv
import io
import random
import subprocess
import sys
import zipfile
from datetime import date

import polars as pl
import pytest
from defusedxml.ElementTree import fromstring
from polars.testing import assert_frame_equal

from analytics import Dataset, TouchlineError
from analytics.queries import export
from analytics.queries.export import as_file, export_table
from analytics.store.manifest import Manifest

NAMES = [
    "=1+1",
    "+1",
    "-1",
    "@A1",
    "<b>",
    "$x$",
    "*a*",
    "{=1+1}",
    "a & b",
    "https://example.org",
    "007",
    "_x0041_",
    "北",
]
REAL = Dataset("club", None, Manifest(provider="table", credit="Tagged by the club"))


def test_names_stay_text_in_a_csv_also_as_headers():
    rows = list(
        csv.reader(io.StringIO(as_file(pl.DataFrame({"=A1": NAMES, "n": -1}), ".csv", REAL).decode("utf-8-sig")))
    )
    assert [name for name, _ in rows] == ["'=A1", "'=1+1", "'+1", "'-1", "'@A1", *NAMES[4:]]
    assert {number for _, number in rows[1:]} == {"-1"}


def test_names_stay_text_in_a_workbook_also_as_headers():
    frame = pl.DataFrame({"=A1": NAMES, "*": NAMES})
    content = as_file(frame, ".xlsx", REAL)
    assert_frame_equal(pl.read_excel(content), frame)
    parts = zipfile.ZipFile(io.BytesIO(content))
    tags = {element.tag.partition("}")[2] for element in fromstring(parts.read("xl/worksheets/sheet1.xml")).iter()}
    assert not tags & {"f", "hyperlink"}
    assert b"Tagged by the club" in parts.read("docProps/core.xml")


@pytest.mark.parametrize("height", [0, 1, 50])
def test_a_workbook_gives_back_every_type_and_gap(height):
    chance = random.Random(height)
    kinds = {
        "text": (pl.String, [" two\nlines ", "Özil"]),
        "whole": (pl.Int64, [-3, 2**40]),
        "decimal": (pl.Float64, [1e-9, -0.1, 1 / 3]),
        "flag": (pl.Boolean, [True, False]),
        "day": (pl.Date, [date(1987, 6, 24), date(2025, 8, 16)]),
    }
    columns = [pl.Series(n, chance.choices([*values, None], k=height), kind) for n, (kind, values) in kinds.items()]
    frame = pl.DataFrame(columns).with_columns(row=pl.int_range(pl.len()))
    options = {"raise_if_empty": False, "drop_empty_cols": False}
    assert_frame_equal(pl.read_excel(as_file(frame, ".xlsx", REAL), **options).cast(frame.schema), frame)


def test_text_that_looks_like_a_workbooks_own_xml_stays_text():
    frame = pl.DataFrame({"name": ["<r><t>a</t></r>"]})
    assert pl.read_excel(as_file(frame, ".xlsx", REAL)).item().strip() == frame.item()


def test_what_is_no_number_is_left_out_of_a_workbook():
    frame = pl.DataFrame({"name": ["a", "b", "c"], "value": [float("nan"), float("inf"), 1.5]})
    assert pl.read_excel(as_file(frame, ".xlsx", REAL))["value"].to_list() == [None, None, 1.5]


def test_too_many_rows_for_a_worksheet_are_refused_and_the_old_file_stays(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "XLSX_ROWS", 10)
    (old := tmp_path / "passes.xlsx").write_text("Last week's")
    with pytest.raises(TouchlineError, match=r"a worksheet holds 10\. Use \.csv or \.parquet"):
        export_table(demo, "passes", old)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "Last week's"


def test_a_reader_that_stops_early_is_no_error(demo, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_HOME", str(demo.folder.parent))
    command = [sys.executable, "-m", "analytics", "export", "passes"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"match_id,")
        process.stdout.close()
        assert process.stderr.read() == b""
