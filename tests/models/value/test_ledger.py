from random import Random

import polars as pl
import pytest

from analytics.football.schema import FIXTURES, PEOPLE, conform
from analytics.models.value import sharing, worth
from analytics.models.value.ledger import credits
from analytics.models.value.parts import CHANCE_CATEGORIES
from analytics.models.value.touches import touches
from analytics.models.xg.chances import FULLY_TAGGED
from tests.incidents import event, events, pass_, shot

FIXTURE = conform(pl.DataFrame([{"match_id": "m", "home_team_id": "A", "away_team_id": "B"}]), FIXTURES)
NO_ONE = PEOPLE.to_frame()
MODELS = pl.read_parquet(worth.SHIPPED)


def ledger(*rows, xg=0.3, whole=True):
    """The credits and pass values of these events, which in a `whole` match follow a first half of idle passes."""
    idle = [pass_((50, 34), (50, 34), event_id=f"idle{n}") for n in range(FULLY_TAGGED * whole)]
    game = events(*idle, *({"period": 2, "event_id": str(n)} | row for n, row in enumerate(rows)))
    shots = game.filter(type="shot").with_columns(
        xg=pl.when(pl.col("restart") == "penalty").then(0.76).otherwise(xg),
        post_shot_xg=pl.when(pl.col("goal") | (pl.col("shot_outcome") == "saved")).then(0.5).otherwise(None),
        keeper_id=pl.lit("keeper"),
        situation=pl.lit("open_play"),
    )
    return credits(touches(game.lazy(), shots, NO_ONE), MODELS, shots, FIXTURE)


def shares(*rows, of="0", **more):
    """By player and part, the shares of one action."""
    table = ledger(*rows, **more)[0].filter(event_id=of).drop_nulls("player_id")
    return {(player, part): value for player, part, value in table.select("player_id", "part", "value").rows()}


def margin(table):
    return table.select((pl.col("value") * pl.when(team_id="A").then(1).otherwise(-1)).sum()).item()


def test_passer_and_receiver_share_what_a_pass_gains():
    found = shares(pass_((70, 20), (95, 34), player_id="ana"), shot((95, 34), player_id="bea"))
    assert found.keys() == {("ana", "passes"), ("bea", "receptions")}
    assert sum(found.values()) > 0.05
    assert found["bea", "receptions"] == pytest.approx(sharing.RECEIVER * sum(found.values()), abs=1e-5)


def test_a_lost_pass_costs_the_passer_and_pays_who_wins_it():
    won = pass_((80, 34), (85, 34), team="B", player_id="zoe")
    found = shares(pass_((15, 30), (25, 34), success=False, player_id="ana"), won)
    assert found.keys() == {("ana", "lost_passes"), ("zoe", "balls_won")}
    assert found["ana", "lost_passes"] < -0.004 < 0.004 < found["zoe", "balls_won"]


def test_pouncing_on_a_block_is_not_defending():
    block = event("touch", (8, 34), team="B", kind="block", player_id="zoe")
    assert shares(block, shot(player_id="ana")).keys() == {("zoe", "clearances"), ("ana", "loose_balls")}


def test_no_one_wins_a_ball_that_runs_out():
    throw = pass_((40, 0), (50, 5), team="B", restart="throw_in")
    assert shares(pass_((60, 60), (65, 68), success=False, player_id="ana"), throw).keys() == {("ana", "lost_passes")}


def test_a_receiver_who_is_robbed_at_once_bears_the_loss_and_the_passer_does_not():
    rows = pass_((70, 34), (90, 34), player_id="ana", recipient_id="bea"), event("clearance", (15, 34), team="B")
    found = shares(*rows)
    assert found["ana", "passes"] > 0 > found["bea", "lost_balls"]


@pytest.mark.parametrize("defender_first", [False, True])
def test_a_dribble_is_shared_with_the_beaten_defender_whichever_is_listed_first(defender_first):
    dribble = event("duel", (85, 25), kind="dribble", success=True, player_id="ana", event_id="run")
    beaten = event("duel", (20, 43), team="B", kind="tackle", success=False, player_id="zoe")
    duel = (beaten, dribble) if defender_first else (dribble, beaten)
    found = shares(pass_((80, 20), (85, 25)), *duel, shot((95, 31), player_id="ana"), of="run")
    assert found["ana", "carries"] == pytest.approx(-found["zoe", "challenges"], abs=1e-5)
    assert found["ana", "carries"] > 0


def test_a_penalty_is_credited_to_the_foul_and_not_to_its_taker():
    rows = (
        event("carry", (92, 25), (93, 25), player_id="ana"),
        event("foul", (12, 43), team="B", player_id="zoe"),
        shot(restart="penalty", goal=True, player_id="bea"),
    )
    assert shares(*rows)["ana", "fouls_won"] > 0.3 > -0.3 > shares(*rows)["zoe", "faults"]
    assert ("bea", "shots") not in shares(*rows, of="2")


def test_the_finish_and_the_save_take_xg_to_goals():
    saved = shares(shot(shot_outcome="saved", player_id="ana"))
    assert (saved["ana", "finishes"], saved["keeper", "saves"]) == pytest.approx((0.2, 0.5))
    wide = shares(shot(shot_outcome="off_target", player_id="ana"))
    assert wide["ana", "finishes"] == pytest.approx(-0.3)
    assert ("keeper", "saves") not in wide


def test_an_own_goal_earns_its_scorer_nothing():
    assert not shares(event("touch", (3, 34), own_goal=True), pass_())


def test_shots_recorded_alone_make_no_one_a_ball_winner():
    table, _ = ledger(shot(), shot(team="B"), shot(), whole=False)
    assert set(table.drop_nulls("player_id")["category"]) == {"shooting", "finishing"}


def test_pva_is_what_a_pass_creates_and_a_lost_one_is_costed_apart():
    def worth_of(one):
        return ledger(pass_((one["x"] - 8, one["y"]), (one["x"], one["y"])), one)[1].row(-1, named=True)

    forward, back = worth_of(pass_((80, 20), (97, 34))), worth_of(pass_((92, 25), (72, 20)))
    lost = worth_of(pass_((90, 30), (97, 34), success=False))
    assert forward["pva"] > 0.05
    assert (forward["cost"], back["pva"], back["cost"], lost["pva"]) == (0, 0, 0, 0)
    assert lost["cost"] > 0.02


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_events_adds_up(seed):
    rng = Random(seed)

    def anything():
        place = rng.choice([(None, None), *[(rng.uniform(0, 105), rng.uniform(0, 68))] * 9])
        kind = rng.choice(["pass"] * 5 + ["shot", "carry", "duel", "foul", "clearance", "touch", "out", "pressure"])
        return event(
            kind,
            (90, 30) if kind == "shot" else place,
            (rng.uniform(0, 105), rng.uniform(0, 68)),
            team=rng.choice("AAB"),
            player_id=rng.choice([None, *"abcd"]),
            success=rng.choice([True, True, False, None]),
            kind=rng.choice(["dribble", "tackle", "aerial"]) if kind == "duel" else None,
            restart=rng.choice([None] * 8 + ["corner", "free_kick"]),
            goal=kind == "shot" and rng.random() < 0.3,
            error=rng.random() < 0.05,
        )

    rows = [anything() for _ in range(150)]
    table, _ = ledger(*rows, whole=seed % 2)
    shots = [(1 if row["team_id"] == "A" else -1, row["goal"]) for row in rows if row["type"] == "shot"]
    chances = table.filter(pl.col("category").is_in(CHANCE_CATEGORIES))
    assert margin(chances) == pytest.approx(sum(0.3 * side for side, _ in shots), abs=1e-4)
    assert margin(table) == pytest.approx(sum(side * goal for side, goal in shots), abs=1e-4)


def test_a_folds_outcomes_do_not_reach_its_own_model(demo):
    table = demo.scan("touches").head(30_000).collect()
    own = table["fold"] == table["fold"][0]
    told = table.with_columns(outcome=pl.when(own).then(1).otherwise("outcome"))
    before, after = (worth.worth(table, worth.learn(rows.lazy())) for rows in (table, told))
    assert before.filter(own).equals(after.filter(own))
    assert not before.filter(~own).equals(after.filter(~own))


def test_a_touchs_outcome_is_the_xg_to_come_in_its_period_and_the_sooner_the_more():
    game = events(pass_(seconds=0), shot(seconds=3), pass_(team="B", seconds=60), shot(period=2, seconds=1))
    chain = touches(game.lazy(), game.filter(type="shot").with_columns(xg=0.5), NO_ONE)
    outcomes = chain.filter(pl.col("type") != "receipt")
    assert outcomes["outcome"].to_list() == pytest.approx([0.5 * 0.9355, 0.5, 0, 0.5], abs=1e-3)
