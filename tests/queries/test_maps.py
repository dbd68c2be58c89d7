import io

import numpy as np
import polars as pl
import pytest
from PIL import Image

from analytics.charts import heatmaps, theme
from analytics.charts.printed.heatmaps import png
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.models.passing.zpv import COARSE
from analytics.queries import maps, surfaces
from analytics.queries.maps import ZONE, Grid, Whose, zone_at
from analytics.queries.scope import top_attack, within

ENDS = ("origin", "destination")


@pytest.fixture(scope="module")
def team(demo, scope):
    return demo.table("teams").filter(scope.holds, team_id=top_attack(demo, scope)).row(0, named=True)


def whole(grid):
    return grid.values.sum() / np.prod(grid.zone)


def test_a_teams_map_adds_up_to_its_total_per_match(demo, scope, team):
    whose = Whose(scope, team["team_id"], set_pieces=True)
    xg = maps.grids(demo, whose, ("xg",), False, False)["xg"]
    assert whole(xg) == pytest.approx(team["xg"] / team["matches"])
    assert xg.finding.startswith("most in the centre")
    assert whole(maps.grids(demo, whose, ENDS, False, False)["origin"]) == pytest.approx(team["pass_value_per_match"])


def test_a_players_map_adds_up_to_his_ecom(demo, scope):
    back = demo.table("players").filter(scope.holds, position="LB").sort("minutes").row(-1, named=True)
    grid = maps.grids(demo, Whose(scope, player_id=back["player_id"], set_pieces=True), ENDS, False, False)["origin"]
    assert whole(grid) == pytest.approx(back["ecom"], abs=1e-6)
    assert (
        "left" in maps.grids(demo, Whose(scope, player_id=back["player_id"]), ("from",), False, False)["from"].finding
    )


def test_the_teams_differences_from_the_league_cancel(demo, scope):
    teams = demo.table("teams").filter(scope.holds)["team_id"]
    apart = [maps.grids(demo, Whose(scope, key), ("shots",), False, True)["shots"].values for key in teams]
    fewest = teams[int(np.argmin(np.sum(apart, axis=(1, 2))))]
    assert "below average" in maps.grids(demo, Whose(scope, fewest), ("shots",), False, True)["shots"].finding
    assert np.abs(sum(apart)).max() < 1e-9 < np.abs(apart[0]).max()


def test_an_average_is_blank_where_nobody_shoots(demo, scope):
    values = maps.grids(demo, Whose(scope), ("xg",), True, False)["xg"].values
    assert np.isnan(values[:, :30]).all() and 1 > values[34, 100] > values[34, 85] > 0


@pytest.mark.parametrize("zone", ZONE.values())
def test_every_place_is_in_exactly_the_zone_that_a_click_on_it_opens(zone):
    random = np.random.default_rng(0)
    places = pl.DataFrame(
        {"x": [0, 105, 70, *random.uniform(0, 105, 60)], "y": [0, 68, 34, *random.uniform(0, 68, 60)]}, strict=False
    )
    for x, y in places.rows():
        own = zone_at(x, y, zone)
        inside = places.filter(own.holds(("x", "y"))).rows()
        assert (x, y) in inside and {zone_at(*place, zone) for place in inside} == {own}


@pytest.mark.parametrize("for_team", [True, False])
def test_a_zone_opens_its_own_passes_and_players(demo, scope, team, for_team):
    whose, area = Whose(scope, team["team_id"] if for_team else None), zone_at(90, 30, ZONE["passes"])
    there = pl.col("end_x").is_between(84, 91, "left") & pl.col("end_y").is_between(27.2, 34, "left")
    plain = within(demo, "passes", scope, team_id=whose.team_id).filter(there, ~pl.col("set_piece")).collect()
    players = maps.by_player(demo, whose, "destination", area)
    assert players["passes"].sum() == plain.height
    assert players["summed_value"].sum() == pytest.approx(plain[DEFAULT_METHOD].sum())
    best, worst = (maps.passes_behind(demo, whose, "destination", area, last) for last in (False, True))
    assert best["pass_value"].to_list() == plain[DEFAULT_METHOD].sort(descending=True).head(50).to_list()
    assert worst["cost"][0] == plain["cost"].max() > 0


def test_only_goals_lie_behind_a_map_of_goals(demo, scope, team):
    whose = Whose(scope, team["team_id"])
    goals = maps.shots_behind(demo, whose, "goals", None)
    assert goals["goal"].all() and goals.height == maps.by_player(demo, whose, "goals", None)["goals"].sum()


def test_the_best_shooter_is_a_planted_one_and_beats_the_average_surface(demo, scope, league):
    best = surfaces.best_shooter(demo, scope, None)
    grids = surfaces.xg_surfaces(demo, best)
    assert best in league[1].good_finishers and np.nanmin(grids["difference"].values) > 0
    towards_goal = grids["average"].values[17, -20:]
    assert (np.diff(towards_goal) > 0).all() and towards_goal[0] < 0.03 < 0.5 < towards_goal[-1]


def test_zone_values_lie_where_zpv_reads_them(demo):
    drawn = surfaces.zone_values(demo, fine=False)["zpv_15s"].values
    stored = np.mean(demo.table("zones")["zpv_15s"].to_list(), axis=0)
    for x, y in ((102, 34), (92, 10), (20, 60)):
        assert drawn[y // 4, x // 5] == stored[COARSE.zone(np.array([x]), np.array([y]))[0]]
    assert surfaces.zone_values(demo, fine=True)["zpv_xg_fine"].values.shape == (68, 105)


@pytest.mark.parametrize(("low", "high"), [(0, 2), (-0.1, 2), (-2, 0.1), (-1, 0)])
def test_zero_keeps_the_colour_of_the_pitch_whatever_the_signs(low, high):
    figure = heatmaps.heatmap(Grid(np.array([[low, high]], float), "", "", ZONE["passes"]), None).to_dict()
    (trace,) = (trace for trace in figure["data"] if trace["type"] == "heatmap")
    stops = {round(trace["zmin"] + at * (trace["zmax"] - trace["zmin"]), 6): c for at, c in trace["colorscale"]}
    assert stops[0].upper() == theme.GRASS and (min(stops), max(stops)) == (low, high)


@pytest.mark.parametrize("upright", [False, True])
def test_a_png_shows_the_left_wing_on_the_left(upright):
    values = np.zeros(maps.SHAPE)
    values[55:, 80:] = 1
    grid = Grid(values, "$x$ <b> \\frac", "東京", ZONE["shots"], upright, levels=(0.5,) * upright)
    pixels = np.array(Image.open(io.BytesIO(png(grid, "$", "Data"))).convert("RGB"))[150:, :1350]
    rows, columns = np.nonzero((pixels == (0x08, 0x33, 0x4A)).all(axis=2))
    assert rows.mean() < 400 and (columns.mean() < 400 if upright else columns.mean() > 900)
