import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics.football.schema import EVENTS, conform
from analytics.readers.direction import face_forward


def table(*rows):
    """Each row is a period, a team, a type and x."""
    events = pl.DataFrame(rows, schema=["period", "team_id", "type", "x"], orient="row")
    return conform(events.with_columns(match_id=pl.lit("1"), y=20, end_x=60, end_y=30, keeper_x=3, keeper_y=33), EVENTS)


def backwards(*rows):
    turned = face_forward(table(*rows))[0].filter(pl.col("y") != 20)
    return sorted(set(turned.select("period", "team_id").rows()))


def shots(period, team, x, count=3):
    return [(period, team, "shot", x)] * count


NORMAL = [*shots(1, "a", 95), *shots(1, "b", 90), *shots(2, "a", 88)]


@pytest.mark.parametrize("x", [50, 30, 5])
def test_one_freak_shot_turns_nothing(x):
    assert backwards(*NORMAL, (2, "b", "shot", x)) == []
    assert backwards(*shots(1, "a", 95), (1, "b", "shot", x)) == []
    assert backwards(*NORMAL, *shots(2, "b", 95), (3, "a", "shot", x)) == []


def test_a_fixed_pitch_is_recognised_from_one_shot_a_period():
    rows = (1, "a", "shot", 95), (1, "b", "shot", 12), (2, "a", "shot", 9), (2, "b", "shot", 90)
    assert backwards(*rows) == [(1, "b"), (2, "a")]


def test_a_period_without_evidence_follows_the_rest_of_the_match():
    first_half, silent = [*shots(1, "a", 95), *shots(1, "b", 10)], (2, "b", "pass", 50)
    assert backwards(*first_half, *shots(2, "a", 10), silent) == [(1, "b"), (2, "a")]
    assert backwards(*first_half, *shots(2, "a", 95), silent) == [(1, "b"), (2, "b")]


def test_extra_time_may_start_at_either_end():
    halves = [*shots(1, "a", 95), *shots(1, "b", 10), *shots(2, "a", 10), *shots(2, "b", 95)]
    assert backwards(*halves, (3, "a", "shot", 10), (4, "b", "pass", 50))[2:] == [(3, "a"), (4, "b")]


def test_one_team_is_turned_for_one_period_with_every_position():
    events = table(*NORMAL, (2, "b", "save", 100), (2, "b", "clearance", 95))
    turned, notes = face_forward(events)
    assert_frame_equal(turned[:-2], events[:-2])
    assert turned.select("x", "y", "end_x", "end_y", "keeper_x", "keeper_y").row(-1) == (10, 48, 45, 38, 102, 35)
    assert notes == {"1": "play towards the wrong goal was turned round in period 2"}


def test_a_direction_that_changes_within_a_period_is_named_and_not_turned():
    events = table(*NORMAL, *shots(2, "b", 10, count=7), *shots(2, "b", 95, count=4))
    turned, notes = face_forward(events)
    assert_frame_equal(turned, events)
    assert notes == {"1": "a team plays towards the wrong goal for part of period 2"}


def test_a_shoot_out_at_one_goal_is_no_cause_for_doubt():
    assert face_forward(table(*NORMAL, *shots(5, "a", 94), *shots(5, "b", 11)))[1] == {}


def test_a_table_without_events_or_positions_is_left_alone():
    for events in (EVENTS.to_frame(), table((1, "a", "shot", None), (1, None, "shot", 3))):
        turned, notes = face_forward(events)
        assert_frame_equal(turned, events)
        assert notes == {}
