from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics.models.passing import boosted, pva
from analytics.models.passing.borrowing import shipped
from analytics.models.passing.neighbour_values import estimate, search
from analytics.models.passing.plays import plays
from tests.incidents import actions, event, pass_, shot

EVEN = pl.DataFrame(schema={"match_id": pl.String, "team_id": pl.String, "opposition": pl.Float64})


def plays_of(*rows, xg=()):
    played = actions(*rows)
    return plays(played, played.filter(type="shot").with_columns(xg=pl.Series(xg, dtype=pl.Float64)))


def value(last, opposition=EVEN):
    """The shipped models' value of a pass that follows another."""
    table = plays_of(pass_((last["x"] - 8, last["y"]), (last["x"], last["y"])), last, event("out"))
    return pva.pva(table, pl.concat(shipped(name) for name in pva.TARGETS), opposition)[-1]


def test_threat_and_danger_are_the_chances_of_scoring_soon():
    rows = [pass_(seconds=1), shot(team="B", seconds=9), shot(seconds=30), shot(seconds=60), shot(seconds=62)]
    table = plays_of(*rows, xg=[0.1, 0.5, 0.2, 0.9])
    assert table.select("threat", "danger").row(0) == pytest.approx((1 - 0.5 * 0.8, 0.1))


def test_the_gain_earns_and_the_position_handed_over_does_not():
    assert value(pass_((80, 20), (97, 34))) > 10 * value(pass_((85, 20), (72, 20))) >= 0


def test_a_lost_pass_costs_and_most_near_ones_own_goal():
    at_the_back, up_front = (value(pass_((x, 30), (x + 8, 34), success=False)) for x in (15, 80))
    assert at_the_back < 3 * up_front < 0


def test_a_gain_counts_for_more_against_a_strong_opponent_and_a_loss_does_not():
    strong = pl.DataFrame({"match_id": "m", "team_id": "A", "opposition": 1.2})
    arrives, lost = pass_((80, 20), (97, 34)), pass_(success=False)
    assert value(arrives, strong) == pytest.approx(1.2 * value(arrives))
    assert value(lost, strong) == value(lost)


def test_an_opponents_strength_comes_from_its_other_matches():
    sides = {"home_team_id": ["A", "B", "A"], "away_team_id": ["C", "C", "B"], "home_team": "", "away_team": ""}
    about = {"competition": "c", "season": "s", "date": date(2024, 1, 1), "minutes": 90.0}
    calendar = pl.DataFrame({"match_id": ["1", "2", "3"], **sides, **about})

    def faced_by_a(a_on_c, b_on_c):
        xg = pl.DataFrame({"match_id": ["1", "2"], "team_id": ["A", "B"], "xg": [a_on_c, b_on_c]})
        return pva.opposition(calendar, xg).filter(match_id="1", team_id="A")["opposition"].item()

    assert faced_by_a(3.0, 0.0) > 1 > faced_by_a(0.0, 3.0)


def test_a_folds_outcomes_do_not_reach_its_own_models(demo, monkeypatch):
    monkeypatch.setattr(boosted, "ROUNDS", 5)
    table = demo.scan("plays").head(20_000).collect()
    told = table.with_columns(threat=pl.when(fold=2).then(1 - pl.col("threat")).otherwise("threat"))
    before, after = (pva.pva(table, boosted.fit(t.lazy(), pva.TARGETS), EVEN) for t in (table, told))
    own = table["fold"] == 2
    assert before.filter(own).equals(after.filter(own))
    assert not before.filter(~own).equals(after.filter(~own))


def test_spv_shares_a_moves_worth_among_its_passes():
    """Moves that stop after one pass come to nothing, and those that go on come to 0.4, so the second pass earns it."""
    first, second = pass_((20, 34), (40, 34)), pass_((40, 34), (90, 34))
    rows = [row for _ in range(110) for row in (first, second, shot(), first, event("out"))]
    rows = [row | {"match_id": match} for match in "ad" for row in rows]
    table = plays_of(*rows, xg=[0.4] * 220)
    assert table["fold"].n_unique() == 2
    values = search(table.lazy(), pl.lit(True))
    for method in ("spv_dtw", "spv_frechet"):
        assert values[method][:2].to_list() == pytest.approx([0, 0.2], abs=1e-6)


def test_added_matches_get_the_values_that_a_whole_search_gives_them(demo):
    table, last = demo.scan("plays").head(15_000), pl.col("match_id") == demo.table("plays")["match_id"][9_000]
    assert_frame_equal(search(table, last), search(table, pl.lit(True)).filter(last), check_exact=True)


def test_estimates_follow_the_search(demo):
    table = demo.scan("plays").head(20_000)
    estimated, found = estimate(table, pl.lit(True)), demo.scan("neighbour_values").head(20_000).collect()
    assert pl.select(pl.corr(estimated["ppv"], found["ppv"])).item() > 0.8
    assert set(estimated["ppv"].filter(~table.collect()["completed"])) == {0}
