import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics.football.alike import made_alike
from analytics.football.inference import as_recorded, with_inferred
from analytics.football.possessions import actions_and_game
from tests.incidents import event, events, pass_, shot


def completed(*rows, recorded="shots passes"):
    return with_inferred(events(*rows), pl.DataFrame({"match_id": ["m"], "recorded": [recorded]}))


def carries(*rows):
    return completed(*rows).filter(inferred=True).select("player_id", "x", "end_x").rows()


@pytest.mark.parametrize(
    ("after", "recipient"),
    [
        ([pass_()], "p1"),
        ([event("duel", team="B"), event("duel")], "p2"),
        ([event("pressure"), shot()], "p2"),
        ([event("foul", team="B"), pass_(restart="free_kick")], None),
        ([pass_(team="B"), pass_()], None),
        ([pass_(player_id="p0")], None),
        ([pass_(seconds=60)], None),
        ([pass_(period=2, seconds=3)], None),
        ([], None),
    ],
)
def test_the_recipient_is_the_next_team_mate_to_act_while_play_goes_on(after, recipient):
    first = completed(pass_(), *after).row(0, named=True)
    assert (first["recipient_id"], first["recipient_inferred"]) == (recipient, recipient is not None)


def test_a_failed_pass_has_no_recipient_and_a_recorded_one_stands():
    assert completed(pass_(success=False), pass_())["recipient_id"][0] is None
    recorded = completed(pass_(recipient_id="x"), pass_())
    assert recorded.select("recipient_id", "recipient_inferred").row(0) == (
        "x",
        False,
    )


def test_a_source_that_records_both_is_left_alone():
    rows = pass_(), pass_((70, 34))
    assert_frame_equal(completed(*rows, recorded="passes recipients carries"), events(*rows))


def test_a_carry_joins_where_a_player_got_the_ball_to_where_it_was_used():
    assert carries(pass_(), shot((70, 34))) == [("p1", 60, 70)]
    won = event("duel", (30, 34), kind="tackle", success=True, player_id="six")
    lost = event("duel", (75, 34), team="B", kind="take_on", success=False)
    assert carries(won, lost, pass_((40, 34), player_id="six")) == [("six", 30, 40)]


@pytest.mark.parametrize(
    "after",
    [
        [pass_((61, 34))],
        [shot((90, 34))],
        [shot((70, 34), body_part="head")],
        [pass_((70, 34), restart="free_kick")],
        [event("touch", team="B"), pass_((70, 34))],
    ],
    ids=["a step", "faster than a sprint", "a header", "a restart", "a deflection"],
)
def test_no_carry_is_made_up(after):
    assert carries(pass_(), *after) == []


def test_a_recovery_and_its_carry_open_the_sequence_that_follows():
    rows = events(
        pass_(team="B", success=False),
        event("touch", kind="recovery", minor=True),
        event("carry", to=(55, 34), minor=True),
        event("pressure", team="B"),
        pass_(),
        shot(goal_y=36.0, goal_z=2.0, shot_outcome="saved"),
    )
    actions, game = actions_and_game(rows, pl.DataFrame({"number": [0]}))
    assert game["sequence_id"].to_list() == [1, 2, 2, 2, 2, 2]
    assert actions["sequence_id"].to_list() == [1, 2, 2]
    assert not {"goal_y", "goal_z", "shot_outcome"} & set(actions.columns)


@pytest.mark.parametrize("seed", range(3))
def test_inference_keeps_the_order_and_can_be_taken_back(seed):
    chance = random.Random(seed)
    rows = [
        event(
            chance.choice(["pass", "pass", "pass", "touch", "duel", "carry", "shot", "out"]),
            (chance.uniform(40, 60), 34.0),
            (chance.uniform(40, 60), 34.0),
            team,
            player_id=team + chance.choice("123"),
            success=chance.random() < 0.8,
        )
        for team in chance.choices("AB", [5, 1], k=300)
    ]
    whole = completed(*rows)
    assert whole["inferred"].sum() > 10 and whole["seconds"].is_sorted() and whole["event_id"].is_unique().all()
    assert_frame_equal(as_recorded(whole.lazy()).collect(), events(*rows))
    assert_frame_equal(made_alike(whole), made_alike(events(*rows)))
