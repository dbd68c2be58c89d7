from dataclasses import replace

from analytics.evaluation.reliability import split_halves
from analytics.metrics.catalogue import PLAYER_METRICS
from analytics.metrics.reliability import RELIABILITY


def test_a_planted_habit_repeats_and_a_rare_event_does_not(demo):
    found = split_halves(demo)
    assert found["passes"][0] > 0.5 > abs(found["yellow_cards"][0])
    assert "punches" not in found  # The simulated league records none.


def test_the_help_says_how_well_a_metric_repeats():
    assert set(RELIABILITY) <= set(PLAYER_METRICS)
    said = [replace(PLAYER_METRICS["xa"], reliability=r).per_90.written.about for r in (0.81, 0.12)]
    assert "repeats well" in said[0] and "0.81" in said[0] and "hardly repeats" in said[1]
