"""Each player metric, on a few events built by hand. The player is `me`, of team A."""

from pathlib import Path

import pytest

from analytics.metrics.catalogue import PLAYER_METRICS
from analytics.models.passing.methods import METHODS
from tests.incidents import event, pass_, shot
from tests.metrics.by_hand import all_of_player, of_player

ME = {"player_id": "me"}
THEIR_PASS = pass_(team="B")


def mine(kind_of_event, at=(50, 34), to=(None, None), **more):
    return event(kind_of_event, at, to, **ME | more)


def duel(kind, won, at=(50, 34)):
    return mine("duel", at, kind=kind, success=won)


SHOOTING = (
    shot((94, 34), xg=0.3, goal=True, shot_outcome="goal", **ME),
    shot((99, 34), xg=0.2, shot_outcome="saved", body_part="head", situation="corner", **ME),
    shot((80, 34), xg=0.04, shot_outcome="blocked", restart="free_kick", **ME),
    shot((75, 34), xg=0.02, shot_outcome="post", **ME),
    shot((94, 34), xg=0.76, goal=True, shot_outcome="goal", restart="penalty", **ME),
    shot((94, 34), xg=0.76, shot_outcome="saved", restart="penalty", **ME),
    mine("touch", own_goal=True),
    shot(xg=0.5, goal=True),
)
CREATING = (
    *(pass_(**ME), pass_(), pass_(), pass_(through=True, assist=True, **ME), shot(xg=0.4, goal=True)),
    *(THEIR_PASS, pass_(**ME), pass_(), pass_(), shot(xg=0.2)),  # Three actions from the shot.
    *(THEIR_PASS, pass_(), duel("dribble", True), shot(xg=0.1, **ME), pass_(**ME)),  # The last comes too late.
    *(pass_(restart="corner", **ME), shot(xg=0.05, situation="corner")),
    *(THEIR_PASS, pass_(through=True, success=False, **ME), THEIR_PASS),
)
PASSING = (
    pass_((45, 34), (75, 34), value=0.03, pressed=True, **ME),  # Long, progressive, and into the final third.
    pass_((85, 34), (95, 34), **ME),
    pass_((50, 10), (50, 58), **ME),  # A switch, and a little further from goal.
    pass_((20, 34), (60, 34), success=False, pressed=True, **ME),
    pass_((100, 4), (100, 33), kind="cross", success=False, **ME),
    pass_((105, 0), (99, 34), restart="corner", **ME),
    pass_((95, 0), (95, 20), restart="throw_in", success=False, **ME),
    pass_((60, 64), (50, 64), kind="cross", **ME),
)
RECEIVING = (
    pass_((50, 34), (95, 34), recipient_id="me"),
    mine("receipt", (95, 34)),
    mine("touch", (95, 34)),
    pass_((95, 34), (80, 34), **ME),
    pass_((80, 34), (75, 34), recipient_id="me"),
    pass_(recipient_id="me", success=False),
    pass_(recipient_id="me", restart="throw_in"),
    mine("clearance", (10, 34)),
    shot(restart="penalty", **ME),
)
CARRYING = (
    *(mine("carry", (x, 34), (end, 34)) for x, end in ((60, 75), (85, 91), (10, 30), (50, 40), (50, 53))),
    *(duel("dribble", True), duel("dribble", False), duel("take_on", True), mine("foul_won")),
)
LOSING = (
    *(pass_(), pass_((20, 34), success=False, error=True, **ME), THEIR_PASS),
    *(pass_(), duel("take_on", False), THEIR_PASS),
    *(pass_(), mine("touch", kind="miscontrol"), THEIR_PASS),
    *(pass_(), pass_(success=False, **ME), event("clearance", team="B"), pass_()),  # The team kept it.
    *(shot(**ME), THEIR_PASS),
    *(pass_(), pass_(success=False, **ME), pass_(team="B", restart="throw_in")),
)
DEFENDING = (  # B has 6 of the 8 passes, so an action counts for 0.5 / 0.75.
    *(THEIR_PASS, duel("tackle", False, (20, 34)), THEIR_PASS, duel("tackle", True, (60, 34))),
    *(pass_((80, 34), interception=True, **ME), pass_(success=False)),
    *(THEIR_PASS, mine("touch", kind="block", interception=True), THEIR_PASS, mine("clearance")),
    *(THEIR_PASS, mine("touch", kind="recovery", success=False), mine("foul", (70, 34), card="yellow")),
    *(pass_(team="B", restart="free_kick"), mine("touch", kind="recovery")),
    mine("card", card="second_yellow", sent_off=True),
)
PRESSING = (  # B has half of the passes.
    *(THEIR_PASS, mine("pressure", (80, 34), seconds=10), pass_(seconds=14), pass_()),
    *(THEIR_PASS, mine("pressure", (40, 34), seconds=30), THEIR_PASS, pass_(seconds=36)),
)
IN_THE_AIR = (duel("aerial", True, (8, 34)), duel("aerial", True, (97, 34)), duel("aerial", False, (8, 34)))
KEEPING = (
    *(mine("save", success=True), mine("save", success=False), mine("touch", kind="claim", success=True)),
    *(mine("touch", kind="claim", success=False), mine("clearance", kind="punch"), mine("keeper_rush", kind="sweep")),
    *(pass_((5, 34), (end, 34), restart="goal_kick", success=end < 60, **ME) for end in (15, 20, 50, 70)),
    *(shot(team="B", shot_outcome=outcome, goal=outcome == "goal") for outcome in ("saved", "saved", "goal", "post")),
    shot(team="B", goal=True, restart="penalty"),
)
ANSWERS = {
    "shooting": (
        SHOOTING,
        {"goals": 2, "non_penalty_goals": 1, "shots": 6, "xg": 2.08, "xg_player": 2.08, "non_penalty_xg": 0.56}
        | {"goals_above_xg": 0.44, "shot_quality": 0.14, "shots_on_target": 2, "shot_accuracy": 0.5}
        | {"shots_in_box": 2, "shot_distance": 18, "headed_shots": 1, "set_piece_threat": 0.2}
        | {"direct_free_kicks": 1, "penalties_taken": 2, "penalties_scored": 1},
    ),
    "creating": (
        CREATING,
        {"assists": 1, "key_passes": 2, "xa": 0.45, "xg_and_xa": 0.55, "xg_chain": 0.75, "xg_buildup": 0.6}
        | {"shot_creating_actions": 3, "goal_creating_actions": 1, "through_balls": 1, "set_piece_xa": 0.05},
    ),
    "passing": (
        PASSING,
        {"passes": 8, "completed_passes": 5, "completion": 5 / 8, "expected_completion": 0.8}
        | {"completion_above_expected": 5 / 8 - 0.8, "pressed_completion": 0.5, "progressive_passes": 2}
        | {"passing_gain": 40, "passes_into_final_third": 1, "passes_into_box": 1, "switches": 1, "long_passes": 3}
        | {"long_completion": 2 / 3, "crosses": 2, "completed_crosses": 1, "cross_completion": 0.5}
        | {"pass_depth": 60, "pass_width": 14, "pass_side": -4, "corners_taken": 1, "long_throws": 1}
        | {"ecom": 0.07, "summed_value": 0.07, "value_100": 0.875, "excellent": 1, "excellent_share": 1 / 8}
        | {f"ecom_{method}": 0.07 for method in METHODS},
    ),
    "receiving": (
        RECEIVING,
        {"touches": 4, "touches_in_box": 2, "passes_received": 2, "progressive_received": 1}
        | {"received_in_box": 1, "long_received": 1},
    ),
    "carrying": (
        CARRYING,
        {"carries": 4, "progressive_carries": 1, "carrying_gain": 41, "carries_into_final_third": 1}
        | {"carries_into_box": 1, "dribbles": 2, "dribbles_won": 1, "dribble_success": 0.5, "take_ons": 3}
        | {"fouls_won": 1},
    ),
    "losing": (
        LOSING,
        {"losses": 3, "loss_rate": 60, "losses_in_own_third": 1, "dispossessed": 1, "miscontrols": 1, "errors": 1},
    ),
    "defending": (
        DEFENDING,
        {"tackles": 2, "tackles_won": 1, "tackle_success": 0.5, "interceptions": 1, "challenges": 3, "blocks": 1}
        | {"clearances": 1, "recoveries": 1, "regains": 1, "final_third_regains": 1, "defending_depth": 160 / 3}
        | {f"adjusted_{name}": 2 / 3 for name in ("tackles_won", "interceptions", "clearances", "regains")}
        | {"high_challenges": 3, "adjusted_high_challenges": 2, "fouls": 1, "yellow_cards": 2, "red_cards": 1},
    ),
    "pressing": (
        PRESSING,
        {"pressures": 2, "adjusted_pressures": 2, "final_third_pressures": 1, "pressure_regains": 1}
        | {"pressure_success": 0.5},
    ),
    "in the air": (IN_THE_AIR, {"aerials": 3, "aerials_won": 2, "aerial_success": 2 / 3, "aerials_won_in_own_box": 1}),
    "keeping": (
        KEEPING,
        {"saves": 1, "claims": 1, "punches": 1, "sweeps": 1, "launch_share": 0.5, "launch_completion": 0.5}
        | {"save_share": 2 / 3},
    ),
}


@pytest.mark.parametrize("topic", ANSWERS)
def test_the_answers(topic):
    play, answers = ANSWERS[topic]
    assert all_of_player(answers, *play) == pytest.approx(answers)


def test_every_metric_has_an_answer():
    written = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    answered = {name for _, answers in ANSWERS.values() for name in answers}
    plain = {name for name, metric in PLAYER_METRICS.items() if not metric.estimate}
    assert [name for name in plain - answered if f'"{name}"' not in written] == []


@pytest.mark.parametrize(("name", "play"), [("pressures", PRESSING), ("recoveries", DEFENDING), ("claims", KEEPING)])
def test_a_provider_without_such_events_gives_null(name, play):
    assert of_player(name, *play, recorded=["shots", "passes"]) is None
