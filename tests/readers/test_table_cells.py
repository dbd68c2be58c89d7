"""Clocks, scales and spellings: the same events however they were saved, or a message that names the cause."""

import csv
import random

import pytest
from polars.testing import assert_frame_equal
from xlsxwriter import Workbook

from analytics import TouchlineError
from analytics.football.schema import EVENTS
from tests.readers.table_files import LOG, TEMPLATE, as_text, read, row, without, write
from tests.readers.test_table_spadl import actions


@pytest.fixture
def table(tmp_path):
    return lambda rows: read(write(tmp_path / "events.csv", rows))


def template():
    return list(csv.DictReader(TEMPLATE.read_text().splitlines()))


@pytest.mark.parametrize(
    ("header", "cells", "moments"),
    [
        ("period,time", "1,46:10 2,45:05 2,91:00", [(1, 2770), (2, 5), (2, 2760)]),
        ("half,time", "1st,46:10 2nd,0:05 ,46:00", [(1, 2770), (2, 5), (2, 2760)]),
        ("time", "46:10 45:05 91:00", [(1, 2770), (2, 5), (2, 2760)]),
        ("time", "00:23:10 01:07:30.5", [(1, 1390), (2, 1350.5)]),
        ("time", "23:10:00 67:30:00", [(1, 1390), (2, 1350)]),
        ("minute", "1 45 45+2' 46 90+3", [(1, 30), (1, 2670), (1, 2790), (2, 30), (2, 2850)]),
        ("minute", "90+2 95 118", [(2, 2790), (3, 270), (4, 750)]),
        ("minute", "80 46 20", [(1, 1170), (2, 30), (2, 2070)]),
        ("minute", "12.5 50.25", [(1, 750), (2, 315)]),
        ("minute,second", "12,5 50,0", [(1, 725), (2, 300)]),
        ("period,seconds", "1,100 2,2750", [(1, 100), (2, 2750)]),
        ("period,seconds", "1,100 2,2750 2,5000", [(1, 100), (2, 50), (2, 2300)]),
        ("period,seconds", '1,"1,234" 1,"1,300.5"', [(1, 1234), (1, 1300.5)]),
    ],
)
def test_clocks(table, header, cells, moments):
    text = f"team,x,y,{header}\n" + "".join(f"Reds,95,34,{time}\n" for time in cells.split())
    assert table(text).events.filter(type="shot").select("period", "seconds").rows() == moments


SPOTS = [(94 + n % 7, 24 + n) for n in range(21)]


@pytest.mark.parametrize(
    ("scaled", "names", "more", "note"),
    [
        (lambda x, y: (x, y), "xy", {}, None),
        (lambda x, y: (x / 1.05, y / 0.68), "xy", {}, "read as percentages"),
        (lambda x, y: (x / 1.05, y / 0.68), ("X (%)", "Y (%)"), {}, None),
        (lambda x, y: (x / 105, y / 68), "xy", {}, "from 0 to 1"),
        (lambda x, y: (x - 52.5, y - 34), "xy", {}, "from the centre spot"),
        (lambda x, y: (x / 1.05, y / 68 * 64), "xy", {"Pitch": "100 x 64"}, None),
    ],
)
def test_scales(table, scaled, names, more, note):
    places = [dict(zip(names, scaled(*spot), strict=True)) for spot in (*SPOTS, (95, 50))]
    intake = table([{"team": "Reds", "minute": n + 1} | place | more for n, place in enumerate(places)])
    assert intake.events.filter(type="shot").select("x", "y").rows()[:-1] == SPOTS
    assert note in intake.imports["detail"].item() if note else "read as" not in intake.imports["detail"].item()


def test_statsbombs_scale_has_y_downwards(table):
    rows = [row("shot", "R9", "10:00", x=108, y=40), row("shot", "R9", "20:00", x=114, y=30)]
    assert table(rows).events.filter(type="shot").select("x", "y").rows() == [(94, 34), (99.5, 43.16)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": 50}, 'too far to one side .* column "pitch"'),
        ({"x": 300}, "line 2: x = 300, y = 34 is off the pitch"),
        ({"pitch": "big"}, 'line 2: "big" under "pitch"'),
        ({"date": "03/04/2025"}, "may have the day or the month first"),
        ({"time": "1500"}, "--clock minutes, seconds"),
        ({"time": "75:00"}, "75 minutes into period 1"),
        ({"time": "", "type": "pass"}, "line 2 has no time"),
        ({"period": 7}, "is not a period"),
        ({"team": "Redz"}, "is a third team"),
        ({"match_id": "2.49972E+06"}, "a spreadsheet has rounded"),
        ({"type": "yellow card"}, "it has no pass or shot"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(table, change, message):
    with pytest.raises(TouchlineError, match=message):
        table([row("shot", "R9", "10:00") | change] * 20)


@pytest.mark.parametrize("minutes", [("0", "23"), ("23", "0")])
def test_a_whole_minute_is_read_as_its_middle_and_minute_0_as_the_kick_off(table, minutes):
    shots = table([row("shot", "R9", minute) for minute in minutes]).events.filter(type="shot")
    assert shots["seconds"].to_list() == [0, 22.5 * 60]


def test_a_missing_column_is_named(table):
    with pytest.raises(TouchlineError, match='no column "y"'):
        table(without([row("shot", "R9", "10:00")], "y"))


@pytest.mark.parametrize("units", [",-,-,-", ",min,m,m", "(name),[min],(0-105),(0-68)"])
def test_a_row_of_units_is_no_shot(table, units):
    assert table(f"team,minute,x,y\n{units}\nReds,5,95,34\n").events.filter(type="shot")["x"].to_list() == [95]


def test_the_template_as_a_continental_spreadsheet_saves_it(tmp_path):
    rows = [
        {name.replace("_", " ").upper(): cell.replace(".", ",") for name, cell in cells.items()}
        | {"DATE": "16.08.2025"}
        for cells in template()
    ]
    text = "Our season;;\r\n\r\n" + as_text(rows, delimiter=";") + ";;;\r\n"
    (tmp_path / "saved.txt").write_text(text, encoding="utf-8-sig", newline="")
    for name in ("fixtures", "events", "lineups"):
        assert_frame_equal(getattr(read(tmp_path / "saved.txt"), name), getattr(read(TEMPLATE), name))


def test_the_template_as_a_workbook_that_took_the_clock_for_hours(tmp_path):
    with Workbook(tmp_path / "saved.xlsx", {"strings_to_numbers": True}) as book:
        book.add_worksheet("Notes").write(0, 0, "Tagged on Sunday")
        sheet = book.add_worksheet("Match")
        sheet.write_row(2, 0, template()[0])
        for line, cells in enumerate(template(), 3):
            sheet.write_row(line, 0, cells.values())
            minutes, seconds = map(int, cells["time"].split(":"))
            sheet.write(line, 7, (minutes + seconds / 60) / 24, book.add_format({"num_format": "[h]:mm"}))
    assert_frame_equal(read(tmp_path / "saved.xlsx").events, read(TEMPLATE).events)


ODD = [
    "",
    "-1",
    "0",
    "1e99",
    "inf",
    "NaN",
    "999",
    "3",
    "1,5",
    "45+",
    "yes",
    "goal",
    "start",
    "sub on",
    '"',
    "٣",
    "=1+1",
]


def shot_log():
    return list(csv.DictReader(LOG.splitlines()))


def mangled(seed):
    """A table with columns dropped or emptied, cells retyped, rows lost or shuffled, and perhaps its end cut off."""
    chance = random.Random(seed)
    rows = chance.choice([template, actions, shot_log])()
    rows = without(rows, *chance.sample(list(rows[0]), chance.randint(0, 3)))
    for column in chance.sample(list(rows[0]), chance.randint(0, 2)):
        odd, share = chance.choice(ODD), chance.choice([0.05, 0.5, 1])
        rows = [cells | {column: odd} if chance.random() < share else cells for cells in rows]
    if chance.random() < 0.4:
        rows = chance.sample(rows, chance.randint(1, len(rows)))
    text = as_text(rows)
    return text[: chance.randrange(len(text))] if chance.random() < 0.2 else text


@pytest.mark.parametrize("seed", range(80))
def test_a_mangled_table_gives_sound_events_or_a_clear_error(table, seed):
    try:
        intake = table(mangled(seed))
    except TouchlineError as error:
        assert "\nSkipped " in str(error)
        return
    events, (home, away) = intake.events, (intake.fixtures[f"{venue}_team_id"] for venue in ("home", "away"))
    assert events.schema == EVENTS and (home != away).all()
    assert (
        not events.select("match_id", "event_id", "period", "seconds", "team_id", "type")
        .null_count()
        .sum_horizontal()
        .item()
    )
    assert not events.select("match_id", "event_id").is_duplicated().any()
    assert events["x"].is_between(0, 105).all() and events["y"].is_between(0, 68).all()
    assert set(events["team_id"]) <= {*home, *away}
    assert events.equals(events.sort("match_id", "period", "seconds", maintain_order=True))
