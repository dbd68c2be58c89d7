import pytest

from analytics.football.shot_context import CONTEXTS
from tests.incidents import chances_of, event, pass_, shot

CORNER = pass_((105, 0), (96, 34), restart="corner", high=True)
FREE_KICK = pass_((75, 10), (95, 34), restart="free_kick")
INCIDENTS = {
    "corner": ("corner", [CORNER, shot((96, 34))]),
    "direct_free_kick": ("direct_free_kick", [event("foul", team="B"), shot((82, 30), restart="free_kick")]),
    "indirect_free_kick": ("free_kick", [FREE_KICK, shot((95, 34))]),
    "penalty": ("penalty", [event("foul", team="B"), shot(restart="penalty")]),
    "outside_box": ("open_play", [pass_((70, 34), (82, 34), through=True), shot((82, 34))]),
    "no_previous_pass": (
        "open_play",
        [pass_(team="B", success=False), event("touch", (92, 34), player_id="s"), shot(player_id="s")],
    ),
    "rebound": ("open_play", [pass_(), shot((85, 34)), event("save", (None, None), team="B"), shot((100, 34))]),
    "second_play": (
        "open_play",
        [pass_((80, 5), (96, 34), kind="cross", success=False), event("clearance", (9, 34), team="B"), shot()],
    ),
    "cross": ("open_play", [pass_((90, 5), (97, 34), kind="cross"), shot((97, 34))]),
    "through_ball": ("open_play", [pass_((70, 34), (92, 34), through=True), shot()]),
    "back_pass": ("open_play", [pass_((103, 20), (94, 34)), shot()]),
    "pass_from_box": ("open_play", [pass_((92, 24), (94, 34)), shot()]),
    "pass_to_box": ("open_play", [pass_((80, 34), (94, 34)), shot()]),
    "drive_to_box": (
        "open_play",
        [pass_((60, 34), (78, 34)), event("carry", (78, 34), (94, 34), player_id="s"), shot(player_id="s")],
    ),
}


def last_shot(*rows):
    return chances_of(*rows).select("situation", "context").row(-1)


@pytest.mark.parametrize("context", CONTEXTS)
def test_each_context_is_recognised(context):
    situation, rows = INCIDENTS[context]
    assert last_shot(*rows) == (situation, context)


def test_a_cross_that_the_provider_missed_is_a_cross():
    assert last_shot(pass_((90, 5), (97, 34)), shot((97, 34))) == ("open_play", "cross")


def test_a_corner_survives_a_clearance():
    assert last_shot(CORNER | {"success": False}, event("clearance", team="B"), shot((84, 34))) == ("corner", "corner")


@pytest.mark.parametrize(
    "afterwards",
    [
        [pass_((80, 34), (94, 34), seconds=30)],
        [pass_((80, 34), (94, 34))] * 4,
        [pass_((60, 34), (94, 34))],
        [pass_(team="B"), pass_((80, 34), (94, 34))],
    ],
    ids=["time", "passes", "played back", "won back"],
)
def test_a_set_piece_turns_into_regular_play(afterwards):
    assert last_shot(CORNER, *afterwards, shot()) == ("open_play", "pass_to_box")


def test_a_throw_in_is_a_situation_with_a_regular_context():
    assert last_shot(pass_((85, 0), (90, 15), restart="throw_in"), shot((90, 15))) == ("throw_in", "pass_to_box")
