"""Each metric of how a team plays, on a few events built by hand."""

import pytest

from analytics.football import coverage
from analytics.metrics.catalogue import TEAM_METRICS
from analytics.metrics.sums import team_sums
from analytics.metrics.teams import sources
from analytics.metrics.totals import totals
from tests.incidents import event, pass_, shot
from tests.metrics.by_hand import of_team, tables


def theirs(at, to, **more):
    return pass_(at, to, team="B", **more)


PLAYS = {
    "building": [
        pass_((5, 34), (20, 34), restart="goal_kick"),
        pass_((20, 34), (60, 64)),
        pass_((60, 64), (72, 64)),
        pass_((72, 64), (72, 4)),
        pass_((72, 4), (95, 34), kind="cross"),
        pass_((95, 34), (105, 34), success=False),
        event("out", (105, 34)),
        theirs((5, 34), (60, 34), restart="goal_kick", seconds=30),
        theirs((80, 34), (90, 34)),
    ],
    "patience": [*[pass_()] * 10, theirs((30, 34), (40, 34)), pass_(), pass_()],
    "pressing": [
        theirs((20, 34), (25, 34)),
        theirs((25, 34), (30, 34)),
        event("duel", (75, 34), kind="tackle", success=False),
        event("pressure", (75, 34)),
        theirs((30, 34), (25, 34), success=False),
        event("touch", (80, 34), interception=True),  # A high turnover,
        pass_((80, 34), (85, 34)),
        pass_((85, 34), (90, 34), success=False),  # lost,
        theirs((15, 34), (20, 34)),
        theirs((20, 34), (30, 34), success=False),
        pass_((75, 34), (90, 34)),  # and won back after four seconds.
        shot((90, 34), xg=0.3),
        event("out", (105, 34)),
        theirs((5, 34), (70, 34), restart="goal_kick", seconds=60),
        theirs((70, 34), (80, 34)),
        event("foul", (25, 34)),
    ],
    "breaking": [
        theirs((60, 34), (70, 34)),
        pass_((30, 34), (50, 34)),
        pass_((50, 34), (90, 10)),
        shot((90, 34), xg=0.2),
        shot((90, 34), xg=0.4, seconds=40),
    ],
    "corners": [
        pass_((105, 68), (100, 40), restart="corner"),
        shot((100, 40), xg=0.2, situation="corner"),
        pass_((105, 0), (100, 3), restart="corner", seconds=60),
        pass_((105, 0), (98, 34), restart="corner", success=False, seconds=120),
        pass_((80, 60), (95, 30), restart="free_kick", success=False, seconds=180),
        pass_((40, 60), (50, 30), restart="free_kick", seconds=240),
        shot(restart="penalty", xg=0.76, seconds=300),
    ],
}
# By play: each metric for team A. The name after a slash is the metric that then has that value for team B.
EXPECTED = {
    "building": {
        "possession": 6 / 8,
        "field_tilt": 3 / 4,
        "team_completion": 5 / 6,
        "box_entries/box_entries_against": 1,
        "short_goal_kicks": 1,
        "build_up_success": 1,
        "directness": 85 / (50 + 12 + 60 + (23**2 + 30**2) ** 0.5 + 10),
        "long_balls": 3 / 5,
        "attacking_width": 90 / 4,
        "left_entries": 1,
        "right_entries": 0,
        "team_crosses/crosses_allowed": 1,
        "team_switches": 1,
    },
    "patience": {"passes_per_attack": 6, "long_attacks": 1},
    "pressing": {
        "ppda": 6 / 2,
        "defensive_height": 60,
        "high_turnovers/own_third_losses": 2,
        "high_turnover_shots": 1,
        "counter_press": 1,
        "build_up_allowed": 4 / 6,
        "high_pressures": 1,
    },
    "breaking": {
        "fast_breaks/fast_breaks_against": 1,
        "transition_xg/transition_xg_against": 0.2,
        "transition_shots/transition_shots_against": 1,
        "direct_speed": 60 / 36,
        "shots/shots_against": 2,
        "xg_in_play/xg_in_play_against": 0.6,
        "chance_quality/chance_quality_against": 0.3,
    },
    "corners": {
        "set_piece_xg/set_piece_xg_against": 0.2,
        "set_piece_shots/set_piece_shots_against": 1,
        "corners/corners_against": 3,
        "short_corners": 1 / 3,
        "corner_threat/corner_threat_against": 1 / 3,
        "first_contact/first_contact_against": 1 / 3,
    },
}


@pytest.fixture
def any_match_is_whole(monkeypatch):
    monkeypatch.setattr(sources, "FEWEST_PASSES", 1)


def measured(rows, **more):
    metrics = [metric for metric in TEAM_METRICS.values() if all(term.source for term in metric.sums)]
    states = team_sums(tables(*rows, **more), [term for metric in metrics for term in metric.sums])
    return totals(states.lazy(), ["team_id"], metrics).to_dicts()


@pytest.mark.parametrize("play", PLAYS)
def test_each_metric_by_hand(play, any_match_is_whole):
    ours, opponents = measured(PLAYS[play])
    for names, value in EXPECTED[play].items():
        name, _, mirror = names.partition("/")
        assert ours[name] == pytest.approx(value), name
        assert not mirror or opponents[mirror] == pytest.approx(value), mirror


def test_no_metric_of_play_goes_untested():
    tested = {name for play in EXPECTED.values() for names in play for name in names.split("/")}
    assert tested == {name for name, metric in TEAM_METRICS.items() if metric.group not in ("Results", "Pass value")}


def test_a_state_counts_the_passes_played_at_that_score(any_match_is_whole):
    rows = [pass_(), pass_(), pass_(), theirs((50, 34), (40, 34)), shot(goal=True), pass_(), theirs((50, 34), (40, 34))]
    assert [of_team("possession", *rows, state=state) for state in ("level", "winning")] == [0.75, 0.5]


def test_highlights_alone_say_nothing_of_possession():
    ours, _ = measured(PLAYS["pressing"])
    assert (ours["possession"], ours["ppda"], ours["high_turnovers"], ours["shots"]) == (None, None, None, 1)


def test_what_the_provider_lacks_is_null(any_match_is_whole):
    ours, _ = measured(PLAYS["pressing"], recorded=set(coverage.RECORDABLE) - {"pressures", "tackles"})
    assert (ours["high_pressures"], ours["ppda"], ours["high_turnovers"]) == (None, None, 2)


def test_a_corner_lands_in_a_zone_seen_from_its_own_side():
    ends = [(100, 66), (100, 40), (99, 34), (100, 27), (88, 34)]
    corners = [pass_((105, 68), end, restart="corner") for end in ends]
    corners += [pass_((105, 0), (x, 68 - y), restart="corner") for x, y in ends]
    found = tables(*corners).rows(sources.DELIVERIES).collect()
    assert found["zone"].to_list() == [*sources.ZONES] * 2
    assert found["side"].to_list() == ["left"] * 5 + ["right"] * 5
