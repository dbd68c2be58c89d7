import polars as pl
import pytest

from analytics.charts.goal_mouth import goal_mouth
from analytics.queries import keeping, maps
from analytics.queries.actions import KEY
from analytics.queries.credits import credited_move
from analytics.queries.scope import scopes, within
from tests.queries.views import shown


@pytest.fixture(scope="module")
def save(demo):
    saved = demo.table("shots").filter(shot_outcome="saved", situation="open_play", context="cross")
    return saved.with_columns(key=KEY).row(0, named=True)


def test_a_move_names_who_shared_each_touch(demo, save):
    touches, players = credited_move(demo, save["key"], "pva")
    cross, strike = touches.filter(pl.col("type").is_in(["pass", "shot"])).tail(2).to_dicts()
    assert cross["touch_value"] == pytest.approx(cross["pass_value"], abs=1e-5)
    assert cross["player"] in cross["credited"] and strike["player"] in cross["credited"]
    assert {"Received", "Shot"} <= set(players.filter(player_id=save["player_id"])["credit_for"].item().split(", "))


def test_a_save_is_told_with_its_keeper_and_the_corners_are_harder(demo, save):
    keeper = demo.table("people").filter(player_id=save["keeper_id"])["player"].item()
    assert f"{keeper} saved it, which counts as {save['post_shot_xg']:.2f}" in keeping.what_became_of(demo, save["key"])
    chances = keeping.if_placed(demo, save["key"]).filter(level=0)["post_shot_xg"]
    assert chances[0] > chances[1] < chances[2]


def test_the_shooters_left_is_drawn_on_the_left():
    top_left = pl.DataFrame({"on_target": True, "goal": True, "goal_y": 37.0, "goal_z": 2.0})
    counts = keeping.by_ninth(top_left)
    _, _, numbers, ball = goal_mouth(counts, counts["shots"], list(map(str, counts["goals"])), (37.0, 2.0)).data
    ninth = list(numbers.text).index("1")
    assert (numbers.x[ninth], numbers.y[ninth]) == pytest.approx((-2.44, 2.03), abs=0.01)
    assert ball.x[0] == -3


def test_a_map_of_turnovers_lists_the_teams_own_losses(demo, save):
    whose = maps.Whose(scopes(demo)[0], save["team_id"])
    lost = within(demo, "credits", whose.scope, team_id=whose.team_id).filter(set_piece=False)
    lost = lost.filter(pl.col("part").is_in(["lost_passes", "lost_balls"])).collect()["value"]
    assert maps.by_player(demo, whose, "lost", None)["move_credit"].sum() == pytest.approx(lost.sum())
    assert maps.credits_behind(demo, whose, "lost", None)["move_credit"].abs()[0] == lost.abs().max()
    grids = maps.grids(demo, whose, ("lost", "won"), False, False)
    assert grids["lost"].values.sum() < 0 < grids["won"].values.sum()


@pytest.mark.parametrize(
    ("page", "query", "said"),
    [
        ("shots", {"part": "keeper"}, "An average keeper lets in"),
        ("maps", {"part": "credits", "measure": "defending"}, "for a credit of"),
        ("rankings", {"part": "eleven"}, "main position"),
        ("overview", {}, "Goals prevented"),
    ],
)
def test_the_pages_show_the_ledger(demo, page, query, said):
    drawn = shown(demo, page, **query)
    assert any(said in text.value for text in (*drawn.markdown, *drawn.caption))
