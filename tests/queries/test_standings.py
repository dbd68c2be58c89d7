from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from analytics.charts.scatters import LINE_HEIGHT, PLOT, named_scatter
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.queries import growth, standings
from analytics.queries.scope import matches_in
from analytics.queries.usual_gaps import with_usual_gap


@pytest.fixture(scope="module")
def teams(demo, scope):
    return standings.standings(demo, scope, DEFAULT_METHOD)


def test_the_page_has_the_numbers_of_the_export(demo, scope, teams):
    same = ["team_id", "competition", "points", "expected_points", "goals", "xg", "xg_against"]
    stored = demo.table("teams").filter(scope.holds).select(*same, team_ecom="ecom")
    assert teams.select(stored.columns).sort("team_id").equals(stored.sort("team_id"))
    assert teams["expected_points_per_match"].is_sorted(descending=True)


@pytest.mark.parametrize("quality", [0.0, 0.137, 0.3])
def test_the_usual_gap_holds_nine_teams_in_ten_whatever_part_is_quality(quality):
    random = np.random.default_rng(0)
    size = random.integers(5, 39, 3000)
    gap = random.normal(0, np.sqrt(1.3 * size)) + size * random.normal(0, quality, len(size))
    teams = pl.DataFrame({"gap": gap, "variance": 1.3 * size, "size": size}).with_row_index("team_id")
    usual = with_usual_gap(teams, teams, *standings.POINTS_QUALITY)["usual_gap"]
    assert (teams["gap"].abs() <= usual).mean() == pytest.approx(0.9, abs=0.02)


def test_a_teams_own_results_do_not_widen_its_usual_gap():
    teams = pl.DataFrame({"team_id": ["a", "b"], "gap": [0.0, 5.0], "variance": 50.0, "size": 38})
    wild = teams.with_columns(gap=pl.Series([40.0, 5.0]))
    before, after = (with_usual_gap(table, table, 0.1, 38)["usual_gap"] for table in (teams, wild))
    assert after[0] == pytest.approx(before[0]) and after[1] > before[1]


def test_the_verdict_tells_an_unusual_gap_and_never_calls_it_luck():
    team = {"points": 1, "expected_points": 9.0, "above_points": -8.0, "points_noise": 10.0}
    assert standings.gap_in_words(team).startswith("1 point from chances worth 9.0. A gap of −8.0 is not unusual")
    assert "is unusual" in standings.gap_in_words(team | {"above_points": 10.5})


def test_real_risers_are_found_and_few_others():
    random, players = np.random.default_rng(0), np.arange(1000).repeat(15)

    def played(level):
        minutes = random.choice([10.0, 60.0, 95.0], len(players))
        rows = {"player_id": players, "minutes": minutes, "value": random.gamma(level * minutes / 30, 0.02)}
        return pl.LazyFrame(rows).with_row_index("match_id")

    unchanged = growth.changes(played(1), played(1), "player_id", "value")
    assert (unchanged["verdict"] != growth.UNCLEAR).mean() < 0.01
    assert (unchanged["change"].abs() <= unchanged["change_noise"]).mean() == pytest.approx(0.9, abs=0.03)
    found = growth.changes(played(1), played(1 + 2 * (players < 100)), "player_id", "value")
    risers = found.filter(verdict=growth.RISE)["player_id"]
    assert (risers < 100).sum() > 90 and (risers >= 100).mean() < 0.15


def test_what_one_team_scores_another_concedes(demo, scope, teams):
    table = standings.finishing(demo, scope, open_play=False)
    for made, allowed in (("shots", "shots_against"), ("goals", "conceded"), ("above_xg", "above_xg_against")):
        assert table[made].sum() == pytest.approx(table[allowed].sum())
    both = table.join(teams, on="team_id")
    assert both["xg_against"].to_list() == pytest.approx(both["xg_against_right"].to_list())
    assert standings.finishing(demo, scope, open_play=True)["shots"].sum() < table["shots"].sum()


def test_a_teams_matches_end_at_its_gap(demo, scope, teams):
    team = teams.row(-1, named=True)
    matches = standings.match_by_match(demo, scope, team["team_id"], DEFAULT_METHOD)
    assert matches["date"].is_sorted() and matches["points"].sum() == team["points"]
    assert matches["points_so_far"][-1] == pytest.approx(team["above_points"])


def test_growth_is_between_the_two_periods_own_standings(demo, scope):
    for compared in growth.periods(demo, scope).values():
        changes = growth.growth(demo, compared, "team_id", f"value_{DEFAULT_METHOD}").sort("team_id")
        for period, column in zip(compared, ("before", "after"), strict=True):
            assert changes[column].equals(
                standings.standings(demo, period, DEFAULT_METHOD).sort("team_id")["team_ecom"]
            )
        clear = changes.filter(pl.col("verdict") != growth.UNCLEAR)
        assert (clear["change"].abs() > clear["change_noise"]).all()


def test_dates_narrow_the_standings(demo, scope):
    day = matches_in(demo, scope)["date"].min()
    assert standings.standings(demo, replace(scope, dates=(day, day)), DEFAULT_METHOD)["matches"].max() == 1


@pytest.mark.parametrize("downwards", [False, True])
def test_names_on_a_crowded_scatter_keep_apart_and_the_chosen_one_is_there(downwards):
    x, y = np.random.default_rng(1).normal(size=(2, 80))
    names = [f"<b>{number:02}" for number in range(80)]
    points = pl.DataFrame({"team_id": names, "team": names, "xg": x, "goals": y})
    figure = named_scatter(points, "xg", "goals", "team", names[7], downwards=downwards)
    spans = [np.ptp(figure["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")]
    written = [trace for trace in figure["data"] if trace["mode"] == "text"]
    assert "&lt;b&gt;07" in [text for trace in written for text in trace["text"]]
    assert sum(len(trace["text"]) for trace in written) > 12
    for trace in written:
        pixels = np.column_stack([trace["x"], trace["y"]]) / spans * PLOT
        touching = (np.abs(pixels[:, None] - pixels) < (25, LINE_HEIGHT)).all(axis=2)
        assert touching.sum() == len(pixels)
