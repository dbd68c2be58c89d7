import polars as pl
import pytest

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.charts.matches import match_shot_map, timeline
from analytics.football.results import replayed_chances
from analytics.narrative import verdicts
from analytics.queries import networks, story
from analytics.queries.actions import move
from tests.derby import PLAYERS, derby_fixture  # noqa: F401


@pytest.fixture(scope="module")
def told(derby):
    return story.story(derby, "derby", "pva")


def test_incidents_stand_in_order_on_a_clock_that_runs_through_stoppage_time(told):
    assert told.incidents.select("incident", "player_id", "home", "minute").rows() == [
        ("Goal", "a4", True, "11′"),
        ("Red card", "a5", True, "45+1′"),  # Once, though both the events and the line-up have it.
        ("Goal", "b1", False, "45+3′"),
        ("Own goal", "b3", True, "46′"),  # For the side that gained by it.
        ("Red card", "b4", False, "71′"),
    ]
    assert told.incidents["played"][2:4].to_list() == [47, 47.5]
    assert story.scorers(told, home=False) == ["손흥민 45+3′ (pen)", "J. Smith 71′ (red card)"]


def test_a_shot_and_its_rebound_cannot_both_go_in(derby, told):
    xg = dict(told.shots.select("event_id", "xg").rows())
    home = 1 - (1 - xg["z-saved"]) * (1 - xg["rebound"])
    away_none, away_two = (1 - xg["penalty"]) * (1 - xg["long"]), xg["penalty"] * xg["long"]
    replayed = replayed_chances(derby.table("matches").filter(match_id="derby"), derby.table("shots")).row(
        0, named=True
    )
    assert replayed["home_win"] == pytest.approx(home * away_none)
    assert replayed["draw"] == pytest.approx((1 - home) * away_none + home * (1 - away_none - away_two))
    assert told.match["home_win"] + told.match["draw"] + told.match["away_win"] == pytest.approx(1)


def test_the_evidence_has_both_xgs_and_the_own_goal(told):
    said = verdicts.evidence(told)
    assert f"xG {told.match['home_xg']:.2f} to {told.match['away_xg']:.2f}, from 2 shots to 2." in said
    assert "The provider's own xG is 0.75 to 0.77." in said
    assert "1 own goal counts in the score, but not in xG." in said
    assert "no shot for" not in said


def test_the_timeline_ends_at_the_totals_and_a_goal_opens_its_own_shot(told):
    traces = timeline(told).data
    lines = [trace for trace in traces if trace["mode"] == "lines" and trace["showlegend"]]
    assert [line["y"][-1] for line in lines] == pytest.approx([told.match["home_xg"], told.match["away_xg"]])
    goals = [t for t in traces if t.marker.symbol == "circle" and t.customdata is not None]
    assert [goal.customdata.tolist() for goal in goals] == [[["derby~rebound"]], [["derby~penalty"]]]
    assert goals[0]["y"] == pytest.approx([told.match["home_xg"]])  # Above the saved shot of the same second.


def test_the_sides_shoot_at_opposite_ends(told):
    dots = [trace for trace in match_shot_map(told).data if trace.customdata is not None]
    places = {key: (x, y) for t in dots for (key,), x, y in zip(t["customdata"], t["x"], t["y"], strict=True)}
    assert (places["derby~z-saved"], places["derby~long"]) == ((92, 40), (30, 38))


def test_a_match_without_shots_is_not_judged(derby):
    told = story.story(derby, "other", "pva")
    assert verdicts.verdict(told) == "No shot was recorded, so the result cannot be judged."
    assert "of the time" not in verdicts.evidence(told)


def test_a_table_of_one_teams_shots_is_not_judged(tmp_path):
    (tmp_path / "ours.csv").write_text("x,y,pitch\n95,30,105x68\n88,40,105x68\n")
    import_files([tmp_path / "ours.csv"], "ours", lambda _: None)
    ours = open_dataset("ours")
    told = story.story(ours, ours.table("matches")["match_id"].item(), "pva")
    assert verdicts.verdict(told).startswith("The data has only one side's play")


@pytest.mark.parametrize(
    ("goals", "wins", "said"),
    [
        ((2, 0), (0.7, 0.1), "H made the better chances, and deserved to win."),
        ((1, 0), (0.1, 0.7), "V made the better chances, and were unlucky to lose."),
        ((1, 1), (0.7, 0.1), "H made the better chances, and were unlucky to draw."),
        ((0, 0), (0.45, 0.2), "H edged the chances, but a draw was fair."),
        ((0, 1), (0.38, 0.32), "The chances were even, and V took theirs."),
        ((None, None), (0.7, 0.1), "H made the better chances."),
    ],
)
def test_the_verdict_holds_the_result_against_the_chances(goals, wins, said):
    columns = {"team": ("H", "V"), "goals": goals, "win": wins, "xg": (1, 1)}
    match = {f"{side}_{name}": pair[n] for name, pair in columns.items() for n, side in enumerate(story.SIDES)}
    assert verdicts.result_against_chances(match | {"extra_time": False, "shoot_out": False}) == said


def test_a_pass_is_received_by_whoever_next_touches_it_or_duels_for_it(derby):
    passes = networks.valued_passes(derby, ("derby",), "pva").sort("period", "seconds")
    assert passes.select("player_id", "receiver_id").rows() == [
        *[("a1", "a2"), ("a2", "a3"), ("b1", "b2"), ("b2", None), ("a2", "a1")],
        *[("a2", None), ("b1", "b2"), ("a1", None)],
    ]


def test_a_network_joins_both_directions_and_leaves_out_set_pieces(derby):
    passes = networks.valued_passes(derby, ("derby",), "pva").filter(team_id="A").with_columns(pass_value=pl.lit(0.1))
    network = networks.network(derby, passes)
    link = network.links.filter(player_id="a1").row(0, named=True)
    assert (link["other_id"], link["passes"], link["total_value"]) == ("a2", 2, pytest.approx(0.2))
    passer = network.players.filter(player_id="a2").row(0, named=True)
    assert (passer["passes"], passer["x"]) == (2, pytest.approx((60 + 35 + 60) / 3))  # Two passes, and one received.


def test_a_move_runs_from_the_start_of_the_attack_to_the_shot(derby):
    touches = move(derby, "derby~rebound", "pva")
    assert touches.select("player", "clock", "action").rows() == [
        (PLAYERS["a1"], "9:50", "Pass"),
        (PLAYERS["a2"], "9:52", "Pass"),
        (PLAYERS["a3"], "10:00", "Shot"),
        (PLAYERS["a4"], "10:00", "Goal"),
    ]
    assert (touches["pass_value"].count(), touches["chance"].count()) == (2, 2)
    assert move(derby, "derby~z-saved", "pva").height == 3
