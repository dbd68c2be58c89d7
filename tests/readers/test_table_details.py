"""The finer things that a table may record: recipients, pressures, cards, placement, positions and formations."""

import polars as pl
import pytest

from analytics.football.alike import made_alike
from tests.readers.table_files import read, row, starters, write


@pytest.fixture
def table(tmp_path):
    return lambda rows: read(write(tmp_path / "events.csv", rows))


MOVE = [
    row("corner", "R7", "10:00", x=105, y=0, outcome="complete", recipient="R9", swing="Inswinger", height="high"),
    row("pressure", "B4", "10:01", x=10, y=34),
    row("shot", "R9", "10:02", outcome="Saved", technique="half volley", goal_y=36.5, goal_z=2.1, pressed="yes"),
    row("foul", "B4", "20:00", x=50, card="yellow"),
    row("yellow card", "R7", "21:00", x="", y=""),
    row("second yellow", "B4", "30:00", x="", y=""),
    row("claim", "B1", "31:00", x=4, outcome="won"),
]


def test_the_details_are_stored_and_declared(table):
    intake = table(MOVE)
    events = intake.events
    assert events.filter(type="pass").select("recipient_id", "swing", "height").row(0) == ("reds.r9", "in", "high")
    shot = events.filter(type="shot").select("shot_outcome", "technique", "goal_y", "goal_z", "pressed")
    assert shot.row(0) == ("saved", "half_volley", 36.5, 2.1, True)
    cards = events.drop_nulls("card").select("type", "card", "sent_off")
    assert cards.rows() == [("foul", "yellow", False), ("card", "yellow", False), ("card", "second_yellow", True)]
    recorded = set(intake.fixtures["recorded"].item().split())
    assert {"recipients", "pressures", "cards", "placement", "swing", "claims", "shot_outcomes"} <= recorded
    assert not recorded & {"tackles", "formations", "carries"}


def test_pressures_and_bookings_change_nothing_that_xg_reads(table):
    plain = [cells for cells in MOVE if cells["type"] not in ("pressure", "yellow card")]
    assert made_alike(table(MOVE).events).drop("event_id").equals(made_alike(table(plain).events).drop("event_id"))


def test_a_booking_without_a_time_stops_nothing(table):
    assert "Yellow card" in table([*MOVE, row("Yellow card", "R2", "")]).imports["detail"].item()


def test_positions_and_formations_are_shapes(table):
    positions = ["GK", "RB", "RCB", "LCB", "LB", "RM", "RCM", "LCM", "LM", "RCF", "LCF"]
    eleven = [cells | {"position": at} for cells, at in zip(starters(), positions, strict=False)]
    eleven[0]["formation"] = "442"
    change = [row("formation", "R6", "60:00", 2, formation="1-4-3-3", position="Right winger")]
    shapes = table([*eleven, *MOVE, *change]).shapes
    assert shapes.filter(player_id="reds.r6").select("period", "seconds", "formation", "position", "slot").rows() == [
        (1, 0, "4-4-2", "RW", "RM"),
        (2, 900, "4-3-3", "RW", None),
    ]


def test_a_formation_that_a_spreadsheet_made_a_date_is_named(table):
    intake = table([starters()[0] | {"formation": "2002-04-04"}, *MOVE])
    assert '"2002-04-04" is no formation' in intake.imports["detail"].item()
    assert intake.shapes.is_empty()


def test_a_column_gives_the_length_of_a_half(table):
    intake = table([row("shot", "R9", "5:00", half_minutes=25), row("shot", "B9", "27:00", 2)])
    assert intake.fixtures["half_minutes"].item() == 25
    assert intake.events.filter(pl.col("type") == "shot")["seconds"].to_list() == [300, 120]


def test_a_shots_aim_turns_round_with_its_team(table):
    shots = [row("shot", "R9", f"{minute}:00", x=10, goal_y=31, outcome="saved") for minute in range(3)]
    assert set(table(shots).events.filter(type="shot")["goal_y"]) == {37}


def test_a_home_team_may_be_called_a(table):
    intake = table(
        [row("shot", "R9", "5:00", outcome="goal") | {"team": team, "home_team": "A"} for team in ("A", "home")]
    )
    assert intake.fixtures.select("home_team", "home_goals").row(0) == ("A", 2)
