import random

import polars as pl
import pytest

from analytics.football.schema import PEOPLE, SHAPES, conform
from analytics.models.positions.habits import player_habits
from analytics.models.positions.placing import placed
from analytics.models.positions.profiles import FORMATIONS, PLACES
from analytics.queries.lineups import in_shape
from tests.incidents import events, pass_

# Where each player passes from, by the slot that is expected.
BACK_FOUR = {"GK": (8, 34), "LB": (48, 58), "LCB": (32, 45), "RCB": (32, 23), "RB": (48, 10)}
FOUR_THREE_THREE = BACK_FOUR | {"CDM": (46, 34), "LCM": (57, 43), "RCM": (57, 25)}
FOUR_THREE_THREE |= {"LW": (68, 50), "ST": (73, 34), "RW": (68, 18)}
FOUR_FOUR_TWO = BACK_FOUR | {"LM": (61, 52), "LDM": (50, 39), "RDM": (50, 29), "RM": (61, 16)}
FOUR_FOUR_TWO |= {"LCF": (73, 40), "RCF": (73, 28)}
THREE_FIVE_TWO = {"GK": (8, 34), "LCB": (36, 51), "CB": (32, 34), "RCB": (36, 17), "LWB": (54, 59), "RWB": (54, 9)}
THREE_FIVE_TWO |= {"CDM": (46, 34), "LCM": (57, 43), "RCM": (57, 25), "LCF": (73, 40), "RCF": (73, 28)}


def place(side, subs=None, roles=None, shapes=(), corrections=(), passes=12, seed=0):
    chance, everyone = random.Random(seed), side | (subs or {})
    acted = [
        pass_((x + chance.gauss(0, 1), min(67.0, max(1.0, y + turn * (14 if 20 < y < 48 else 4)))), player_id=name)
        for name, (x, y) in everyone.items()
        for turn in (1, -1) * (passes // 2)
    ]
    ours = {"match_id": "m", "team_id": "A"}
    appearances, formations = placed(
        pl.DataFrame([ours | {"player_id": name, "started": name in side} for name in everyone]),
        conform(pl.DataFrame(list((roles or {}).items()), {"player_id": str, "role": str}, orient="row"), PEOPLE),
        conform(pl.DataFrame([ours | {"period": 1, "seconds": 0} | row for row in shapes]), SHAPES),
        player_habits(events(*acted).lazy()),
        pl.DataFrame({"match_id": ["m"], "competition": "League", "season": "2024"}),
        pl.DataFrame(corrections, {"player_id": str, "position": str}, orient="row"),
    )
    return appearances, formations


def column(appearances, name):
    return dict(appearances.select("player_id", name).rows())


@pytest.mark.parametrize(
    ("side", "formation"), [(FOUR_THREE_THREE, "4-3-3"), (FOUR_FOUR_TWO, "4-4-2"), (THREE_FIVE_TWO, "3-5-2")]
)
def test_a_side_is_assigned_to_the_shape_that_it_stands_in(side, formation):
    appearances, formations = place(side)
    assert column(appearances, "slot") == {name: name for name in side}
    assert formations.select("formation", "formation_inferred").row(0) == (formation, True)


def test_a_midfielder_in_the_back_line_and_a_wing_back_are_full_backs():
    assert column(place(FOUR_THREE_THREE, roles={"LB": "midfielder"})[0], "position")["LB"] == "LB"
    assert column(place(THREE_FIVE_TWO, roles={"RWB": "midfielder"})[0], "position")["RWB"] == "RB"


def test_a_substitute_is_placed_alone_and_has_no_slot():
    appearances, _ = place(FOUR_THREE_THREE, subs={"sub": (32, 23)})
    assert appearances.filter(player_id="sub").select("position", "slot").row(0) == ("CB", None)


def test_the_provider_comes_before_inference_and_the_user_before_both():
    swapped = {"LB": "RB", "RB": "LB"}
    shapes = [{"player_id": name, "position": at, "formation": "4-1-4-1"} for name, at in swapped.items()]
    appearances, formations = place(FOUR_THREE_THREE, shapes=shapes, corrections=[("RB", "CB")])
    assert [column(appearances, "position")[name] for name in swapped] == ["RB", "CB"]
    assert column(appearances, "slot")["LB"] == "RB"
    assert formations.select("formation", "formation_inferred").row(0) == ("4-1-4-1", False)


def test_a_few_tagged_moments_show_no_shape():
    appearances, formations = place(FOUR_THREE_THREE, roles={"LB": "defender"}, passes=2)
    assert formations.is_empty() and in_shape(appearances).is_empty()
    assert {name: at for name, at in column(appearances, "position").items() if at} == {"GK": "GK", "LB": "CB"}


@pytest.mark.parametrize("seed", range(4))
def test_any_side_has_one_keeper_and_a_back_line_and_no_two_are_drawn_on_one_spot(seed):
    chance = random.Random(seed)
    side = {"keeper": (8, 34)} | {str(n): (chance.uniform(25, 80), chance.uniform(5, 63)) for n in range(10)}
    appearances, _ = place(side, seed=seed)
    positions = appearances["position"].to_list()
    assert [positions.count(name) for name in ("GK", "LB", "RB")] == [1, 1, 1] and positions.count("CB") in (2, 3)
    assert in_shape(appearances).select("x", "y").n_unique() == 11


def test_two_banks_of_four_are_drawn_as_such():
    drawn = in_shape(place(FOUR_FOUR_TWO)[0])
    assert drawn.group_by("x", maintain_order=True).len()["len"].to_list() == [1, 4, 4, 2]
    assert drawn["slot"][1:5].to_list() == ["LB", "LCB", "RCB", "RB"] and drawn["y"][1:5].is_sorted(descending=True)


def test_every_formation_has_ten_places():
    assert all(len(set(formation.places.split()) & set(PLACES)) == 10 for formation in FORMATIONS)
