from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from analytics.charts.scatters import LINE_HEIGHT, PLOT, named_scatter
from analytics.passing.methods import DEFAULT_METHOD
from analytics.tables import growth, standings
from analytics.tables.scope import matches_in


@pytest.fixture(scope="module")
def teams(demo, scope):
    return standings.standings(demo, scope, DEFAULT_METHOD)


def test_the_page_has_the_numbers_of_the_export(demo, scope, teams):
    same = ["team_id", "competition", "points", "expected_points", "goals", "xg", "xg_against"]
    stored = demo.table("teams").filter(scope.holds).select(*same, team_ecom="ecom")
    assert teams.select(stored.columns).sort("team_id").equals(stored.sort("team_id"))
    assert teams["expected_points_per_match"].is_sorted(descending=True)


def test_luck_holds_nine_replayed_seasons_in_ten(demo, scope, teams):
    team, random = teams.row(5, named=True), np.random.default_rng(0)
    points = np.zeros(4000)
    for match in matches_in(demo, scope).iter_rows(named=True):
        for side in ("home", "away"):
            if match[f"{side}_team_id"] == team["team_id"]:
                luck = random.random(len(points))
                points += 2 * (luck < match[f"{side}_win"]) + (luck < match[f"{side}_win"] + match["draw"])
    assert (abs(points - team["expected_points"]) <= team["points_noise"]).mean() == pytest.approx(0.9, abs=0.04)


def test_the_verdict_tells_luck_from_more_than_luck():
    team = {"points": 50, "expected_points": 42.0, "above_points": 8.0, "points_noise": 10.0}
    assert "+8.0 is within" in standings.luck_in_words(team)
    assert "is more than luck" in standings.luck_in_words(team | {"above_points": -10.5})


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
        assert (changes["verdict"] == "Within noise").equals(changes["change"].abs() <= changes["change_noise"])


def test_dates_narrow_the_standings(demo, scope):
    day = matches_in(demo, scope)["date"].min()
    assert standings.standings(demo, replace(scope, dates=(day, day)), DEFAULT_METHOD)["matches"].max() == 1


@pytest.mark.parametrize("downwards", [False, True])
def test_names_on_a_crowded_scatter_keep_apart_and_the_chosen_one_is_there(downwards):
    x, y = np.random.default_rng(1).normal(size=(2, 80))
    names = [f"<b>{number:02}" for number in range(80)]
    points = pl.DataFrame({"team_id": names, "team": names, "xg": x, "goals": y})
    figure = named_scatter(points, "xg", "goals", "team", names[7], downwards=downwards).to_dict()
    spans = [np.ptp(figure["layout"][axis]["range"]) for axis in ("xaxis", "yaxis")]
    written = [trace for trace in figure["data"] if trace["mode"] == "text"]
    assert "&lt;b&gt;07" in [text for trace in written for text in trace["text"]]
    assert sum(len(trace["text"]) for trace in written) > 12
    for trace in written:
        pixels = np.column_stack([trace["x"], trace["y"]]) / spans * PLOT
        touching = (np.abs(pixels[:, None] - pixels) < (25, LINE_HEIGHT)).all(axis=2)
        assert touching.sum() == len(pixels)
