import pytest

from analytics.football.ball import ball_before
from analytics.football.possessions import IS_SHOT
from tests.incidents import actions, event, pass_, shot


def ids(column, *rows):
    return actions(*rows)[column].to_list()


def test_a_duel_does_not_end_a_sequence():
    assert ids("sequence_id", pass_(), event("duel", team="B"), event("duel"), pass_()) == [1, 1, 1, 1]


def test_one_opposing_touch_ends_a_sequence_but_not_the_attack():
    rows = pass_(), event("clearance", team="B"), pass_()
    assert ids("sequence_id", *rows) == [1, 2, 3]
    assert ids("attack_id", *rows) == [1, 1, 1]


def test_an_attack_ends_when_the_opponent_has_control_and_the_next_starts_at_the_recovery():
    assert ids("attack_id", pass_(success=False), event("touch", team="B"), pass_(team="B")) == [1, 2, 2]
    held = event("save", team="B"), pass_(team="B", success=False, seconds=12)
    assert ids("attack_id", shot(), *held, pass_()) == [1, 2, 2, 3]


def test_a_shot_ends_the_sequence_and_a_rebound_stays_in_the_attack():
    rows = pass_(), shot(), shot()
    assert ids("sequence_id", *rows) == [1, 1, 2]
    assert ids("attack_id", *rows) == [1, 1, 1]


@pytest.mark.parametrize(
    "between",
    [event("foul", team="B"), event("out"), event("offside"), shot(goal=True), event("touch", own_goal=True)],
)
def test_stoppages_and_goals_end_both(between):
    for column in ("sequence_id", "attack_id"):
        assert ids(column, pass_(), between, pass_()) == [1, 1, 2]


def test_neither_crosses_a_period_and_the_whistle_cuts_the_last_sequence():
    marked = actions(pass_(), pass_(period=2), shot(period=2), shot(period=5))
    assert marked.select("sequence_id", "attack_id", "cut").rows() == [(1, 1, True), (2, 2, False), (2, 2, False)]


def test_the_ball_before_is_seen_from_the_acting_team_and_stops_at_kick_off():
    played = actions(
        pass_((50, 30), period=1), pass_((25, 8), team="B", period=2, seconds=0), shot((90, 40), period=2, seconds=10)
    )
    assert ball_before(played, IS_SHOT, [5, 15]).row(0) == (85, 50, 80, 60)
