import io
import os
import random
import zipfile
from datetime import date
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter
from polars.testing import assert_frame_equal

from analytics.errors import TouchlineError
from analytics.linking.sources import SCHEMAS, merge_outside, read_outside

RATINGS = """sofifa_id,short_name,long_name,dob,club_name,overall,preferred_foot,attacking_finishing,value_eur
1,A. Niné,Amber Niné,1990-03-24,Amber Town,80,Left,85,1000000
2,C. Ten,Cobalt Ten,1992-11-05,Cobalt City,70,Right,,500000
"""
PLAYERS = "player_id,name,date_of_birth,last_season,market_value_in_eur\n7,Amber Nine,1990-03-24,2023,50000\n"
VALUATIONS = "player_id,date,market_value_in_eur\n7,2018-01-15,1000000\n7,2018-06-20,2000000\n"
VALUES = "name,birth date,club,value,date\nAmber Nine,1990-03-24,Amber Town,1500000,2018-06-20\n"
ELO = "Rank,Club,Country,Level,Elo,From,To\nNone,Amber,ENG,1,1700.5,2017-07-28,2017-08-03\n"
ODDS = "Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H,B365D,B365A\n19/08/17,Amber,Cobalt,1,0,1.533,4.5,6.5\n"


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        (RATINGS, {"ratings"}),
        ("Name,Overall\nAmber Nine,80\n", {"ratings"}),
        (PLAYERS, {"players"}),
        (VALUATIONS, {"values"}),
        (VALUES, {"players", "values"}),
        (ELO, {"elo"}),
        (ODDS, {"odds"}),
    ],
)
def test_columns_tell_the_kind_of_file(read, text, tables):
    outside = read(text)
    assert {name.removeprefix("outside_") for name, table in outside.items() if table.height} == tables
    assert {name: table.schema for name, table in outside.items()} == SCHEMAS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_saved_table_reads_like_a_clean_one(read, encoding, separator):
    saved = """Squad ratings, summer

ID,Name,Full Name, BIRTH DATE ,Club,OVR,Foot,Finishing
1,A. Niné,Amber Niné,24/03/1990,Amber Town,80,left,85+2
,,,,,,,
2,C. Ten,Cobalt Ten,05/11/1992,Cobalt City,70.0,R,
Total,,,,,150,,
Source: our scouts
""".replace(",", separator).replace("\n", "\r\n")
    assert_frame_equal(read(saved, encoding=encoding)["outside_ratings"], read(RATINGS)["outside_ratings"])


def test_a_workbook_reads_like_a_csv(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "values.xlsx", {"default_date_format": "dd/mm/yyyy"}) as workbook:
        workbook.add_worksheet("Notes")
        sheet = workbook.add_worksheet()
        sheet.write("B2", "Market values")
        sheet.write_row("B4", ["Name", "Birth date", "Club", "Value", "Date"])
        sheet.write_row("B5", ["Amber Nine", date(1990, 3, 24), "Amber Town", 1_500_000, date(2018, 6, 20)])
    for name, table in read_outside([tmp_path / "values.xlsx"])[0].items():
        assert_frame_equal(table, read(VALUES)[name])


def workbook(path, *stray):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(RATINGS.splitlines()):
            sheet.write_row(line, 0, row.split(","))
        sheet.write_blank("XFD1048575", None, book.add_format({"bold": True}))
        for cell in stray:
            sheet.write(cell, "x")
    return path


def test_a_stray_cell_is_passed_over_or_if_too_far_away_named(tmp_path):
    assert read_outside([workbook(tmp_path / "near.xlsx", "BZZ9")])[0]["outside_ratings"].height == 2
    with pytest.raises(TouchlineError, match="reaches to XFD1048576"):
        read_outside([workbook(tmp_path / "far.xlsx", "XFD1048576")])


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_workbook_is_read_or_named(tmp_path, seed):
    chance, path = random.Random(seed), workbook(tmp_path / "ratings.xlsx")

    def damage(content):
        start = chance.randrange(len(content))
        return content[:start] + chance.choice([b"", b"9", b"<"]) + content[start + chance.choice([1, 9, 9999]) :]

    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as whole, zipfile.ZipFile(path, "w") as damaged:
        victim = chance.choice(["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/workbook.xml", None])
        for name in whole.namelist():
            damaged.writestr(name, damage(whole.read(name)) if name == victim else whole.read(name))
    if victim is None:
        path.write_bytes(damage(path.read_bytes()))
    try:
        assert set(read_outside([path])[0]["outside_ratings"]["overall"]) <= set(range(1, 101))
    except TouchlineError as error:
        assert str(error).startswith("ratings.xlsx: ")


def test_grouped_digits_and_curly_apostrophes_change_nothing(read):
    plain, typed = read("club;elo\nO'Town;1847.96435547\n"), read("club;elo\nO’Town;1.847,96435547\n")
    assert_frame_equal(typed["outside_elo"], plain["outside_elo"], check_exact=True)


@pytest.mark.parametrize(
    "money", ["€1.5m", "1.500.000", "1,500,000.00", "1 500 000 €", "1,50 Mio. €", "€1500K", "1.5E+06", "€1500000"]
)
def test_spellings_of_money(read, money):
    assert read(f"name;value\nAmber Nine;{money}\n")["outside_values"]["value"].to_list() == [1_500_000]


@pytest.mark.parametrize(
    "day",
    ["24/03/90", "3/24/1990", "24.3.1990", "24-Mar-90", "Mar 24, 1990 (27)", "19900324", "32956", "1990-03-24T00:00Z"],
)
def test_spellings_of_dates(read, day):
    assert read(f"name;dob;overall\nAmber Nine;{day};80\n")["outside_ratings"]["birth_date"][0] == date(1990, 3, 24)


def test_another_column_of_dates_shows_whether_days_come_first(read):
    for dates in ("28/07/2017,03/08/2017", "7/28/2017,8/3/2017"):
        assert_frame_equal(read(ELO.replace("2017-07-28,2017-08-03", dates))["outside_elo"], read(ELO)["outside_elo"])


def test_decimal_commas(read):
    assert_frame_equal(read(ODDS.replace(",", ";").replace(".", ","))["outside_odds"], read(ODDS)["outside_odds"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RATINGS.replace(",70,", ",good,"), '0.csv: line 3: "good" under "overall"'),
        (RATINGS.replace("Left", "Port"), 'line 2: "Port"'),
        (RATINGS.replace("1992-11-05", "1992-02-30"), 'line 3: "1992-02-30"'),
        (RATINGS.replace("1992-11-05", "05/11/1992"), 'line 3: "05/11/1992" .* YYYY-MM-DD'),
        ("name,dob,overall\nA,24/03/1990,80\nB,03/24/1990,80\n", "line 3: .* month first"),
        (VALUES.replace("1500000", "£1.5m"), "euros"),
        (VALUES.replace("1500000", "1.500k"), "two ways"),
        (ODDS.replace("4.5", "4,5"), "line 2 has more cells"),
        (RATINGS.replace("1,A.", '1,"A.'), "line 2 opens a quotation mark"),
        ("name,overall\n", "no row"),
        ("", "it is not a CSV or xlsx table"),
        ("PK\x03\x04, but no workbook", "xlsx workbook"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, message):
    with pytest.raises(TouchlineError, match=message):
        read(text)


def test_a_bad_file_in_a_zip_does_not_stop_the_rest(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("elo.csv", ELO)
        archive.writestr("notes.txt", "Nothing here")
    tables, skipped = read_outside([tmp_path])
    assert list(tables) == ["outside_elo"]
    assert [skip.file for skip in skipped] == ["all.zip/notes.txt"]


def test_odds_fall_back_on_the_average_and_then_the_first_bookmaker(read):
    odds = read(
        "Date,Home,Away,MaxH,MaxD,MaxA,WHH,WHD,WHA,AvgH,AvgD,AvgA,B365H,B365D,B365A\n"
        "2017-08-19,A,B,9,9,9,slip,4,4,3,3,3,2,2,2\n"
        "2017-08-20,A,B,9,9,9,4,4,4,3,3,3,2,,2\n"
        "2017-08-21,A,B,9,9,9,4,4,4,,,,,,\n"
    )["outside_odds"]
    assert odds["home"].to_list() == [2, 3, 4]


def test_merging_replaces_by_key_in_any_order(read):
    first, second, mended = (
        read(f"name,dob,overall\n{row}\n")["outside_ratings"]
        for row in ("Amber,1990-03-24,80", "Amber,1984-01-02,60", "Amber,1990-03-24,81")
    )
    both = merge_outside("outside_ratings", first, second)
    assert first["outside_id"].to_list() == ["Amber"]
    assert both["outside_id"].to_list() == ["Amber (1984-01-02)", "Amber (1990-03-24)"]
    assert_frame_equal(both, merge_outside("outside_ratings", second, first))
    assert_frame_equal(both, merge_outside("outside_ratings", both, first))
    assert merge_outside("outside_ratings", both, mended)["overall"].to_list() == [60, 81]


@pytest.mark.parametrize("seed", range(40))
def test_damaged_files_give_a_result_or_a_clear_error(read, linked, seed):
    chance = random.Random(seed)
    junk = [
        "",
        "-",
        "0",
        "-1",
        "1e99",
        "9" * 30,
        "x",
        '"',
        "\0",
        "²",
        "2018-13-45",
        "1/2/3",
        "00000",
        "..",
        "€",
        "=1+1",
    ]

    def damage(text):
        rows = [line.split(",") for line in text.splitlines()]
        for _ in range(chance.randint(1, 3)):
            row = chance.choice(rows)
            place = chance.randrange(len(row) + 1)
            row[place : place + 1] = chance.choice(
                [[], [chance.choice(junk)], [chance.choice(chance.choice(rows) or junk)]]
            )
        text = "\n".join(map(",".join, rows))
        return text[: chance.choice([len(text), len(text), chance.randrange(len(text))])]

    for text in (RATINGS, PLAYERS, VALUATIONS, VALUES, ELO, ODDS):
        try:
            outside = read(damage(text))
        except TouchlineError as error:
            assert str(error).startswith("0.csv: ")
            continue
        assert {name: table.schema for name, table in outside.items()} == SCHEMAS
        assert outside["outside_ratings"]["overall"].is_between(1, 100).all()
        assert (outside["outside_odds"]["home"] >= 1).all() and (outside["outside_values"]["value"] > 0).all()
        links, _ = linked(outside, [("A. Nine", "Amber Nine", date(1990, 3, 24)), ("Cobalt Ten",), (None,)])
        assert links["score"].is_between(0, 1).all()


@pytest.mark.skipif("TOUCHLINE_DATA" not in os.environ, reason="TOUCHLINE_DATA does not name the folder of real data")
def test_the_real_files_are_read_whole():
    folders = [Path(os.environ["TOUCHLINE_DATA"], name) for name in ("ratings", "market", "elo", "odds")]
    tables, skipped = read_outside(folders)
    assert not skipped
    assert set(tables) == set(SCHEMAS)
    assert (tables["outside_ratings"].height, tables["outside_odds"].height) == (17_954, 1_826)
    assert tables["outside_odds"].select(pl.col("date").is_between(date(2017, 8, 1), date(2018, 6, 1)).all()).item()
