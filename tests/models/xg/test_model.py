import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from analytics.evaluation.scores import losses
from analytics.models.xg import training
from analytics.models.xg.chances import chances
from analytics.models.xg.explanations import explained_xg, in_points, probability
from analytics.models.xg.inputs import FACTOR_OF, FACTORS, FROM_EVENTS, INPUTS, model_inputs
from analytics.models.xg.logistic import fit_logistic
from analytics.models.xg.model import SHIPPED, Model, from_row
from analytics.models.xg.scoring import expected_goals, shots
from analytics.models.xg.shooters import ABILITY
from analytics.narrative.shots import in_words, sentence
from analytics.queries.what_if import Change, Scorer
from tests.incidents import chances_of, event, pass_, shot


@pytest.fixture(scope="module")
def scorer(demo):
    return Scorer(demo)


@pytest.fixture(scope="module")
def shipped():
    return from_row(pl.read_parquet(SHIPPED).row(0, named=True))


def xg_of(model, table):
    return expit(model.logit(model_inputs(table).to_numpy()))


def test_the_shipped_model_knows_football(shipped):
    def last(*rows):
        return xg_of(shipped, chances_of(*rows))[-1]

    plain = last(pass_((80, 34), (94, 34)), shot((94, 34)))
    assert 0.15 < plain < 0.45
    assert last(pass_((90, 3), (94, 34), kind="cross", high=True), shot((94, 34), body_part="head")) < plain / 2
    assert last(pass_((60, 34), (94, 34), through=True), shot((94, 34))) > plain
    assert last(pass_((60, 34), (75, 34)), shot((75, 34))) < 0.05
    assert 0.7 < last(event("foul", team="B"), shot(restart="penalty")) < 0.8


def test_technique_and_a_pass_off_the_ground_are_learned_where_recorded_and_never_against_football(shipped):
    kinds = [("normal", "ground"), ("volley", "ground"), ("normal", "low"), ("half_volley", "ground"), (None, None)]
    each = pl.concat(
        chances_of(pass_((80, 34), (94, 34), height=height), shot(technique=technique)) for technique, height in kinds
    )
    assert len(set(xg_of(shipped, each))) == 1
    scored = [number < goals for goals in (60, 20, 20, 120) for number in range(200)]
    taught = each[np.repeat(range(4), 200)].with_columns(goal=pl.Series(scored))
    usual, volley, bouncing, half_volley, unrecorded = xg_of(training.adapt(shipped, taught, 0), each)
    assert max(volley, bouncing) < 0.8 * usual and half_volley == usual == unrecorded


def test_shots_alone_get_the_same_xg_on_average_and_no_reason_from_a_build_up(shipped, demo):
    actions, known = demo.table("actions"), (demo.table("fixtures"), demo.table("people"))
    whole, alone = (chances(rows, *known) for rows in (actions, actions.filter(type="shot")))
    assert xg_of(shipped, alone).mean() == pytest.approx(xg_of(shipped, whole).mean(), rel=0.1)
    reasons = shipped.shap(model_inputs(alone[:200]).to_numpy())
    assert not reasons.select(FROM_EVENTS).to_numpy().any()
    assert not set(in_words(in_points(reasons[0], []), alone[0])["factor"]) & set(FROM_EVENTS)


def test_the_trees_shap_values_are_summed_by_factor(shipped, demo):
    inputs = model_inputs(demo.table("chances").filter(pl.col("x") > 80, situation="open_play")[:50]).to_numpy()
    theirs = shipped.trees[-1].explainer.values(inputs)
    ours = Model(trees=shipped.trees).shap(inputs)
    for factor in ("distance", "assist", "tempo"):
        assert ours[factor].to_numpy() == pytest.approx(
            theirs[:, [FACTOR_OF[n] == factor for n in INPUTS]].sum(axis=1), abs=1e-5
        )


def test_factors_are_added_in_one_order_so_that_a_build_repeats_to_the_last_digit():
    values = np.random.default_rng(0).normal(size=(500, 1 + len(FACTORS)))
    shap = pl.DataFrame(values, schema=["baseline", *FACTORS], orient="row")
    in_order = pl.DataFrame({"xg": values.cumsum(axis=1)[:, -1]}).select(xg=probability(pl.col("xg")))
    assert shap.select(xg=explained_xg(list(FACTORS))).equals(in_order)


def test_points_keep_the_signs_and_ratios_of_the_log_odds():
    points = in_points(pl.DataFrame({"baseline": [-2.0] * 2, "distance": [3.0, 1.0], "angle": [-1.0, -1.0]}), [])
    first, second = points["contribution"].to_numpy().reshape(3, 2).T
    assert first.sum() == pytest.approx(0.5) and first[1] / first[2] == pytest.approx(-3)
    assert second[1] == pytest.approx(-second[2]) and second[1] > 0


def test_the_sentence_names_the_odds_and_the_main_reasons():
    rows = [
        ("baseline", "", 0.07),
        ("distance", "8 m from goal", 0.2),
        ("body_part", "Header", -0.06),
        ("match", "Away", -0.01),
        ("tempo", "2-pass attack", 0.001),
    ]
    assert sentence(pl.DataFrame(rows, schema=["factor", "phrase", "contribution"], orient="row")) == (
        "A good chance: about 1 in 5 of these go in. In its favour: 8 m from goal. Against it: header."
    )


@pytest.mark.parametrize("player", [None, "best"])
def test_the_surface_falls_along_every_line_from_the_goal(scorer, demo, player):
    player = player and demo.table("players").sort(pl.col("xg_player") - pl.col("xg"))["player_id"][-1]
    angle, metres = np.meshgrid(np.radians(np.arange(-90, 91, 15)), np.arange(0.5, 105, 1.5))
    x, y = 105 - metres * np.cos(angle), 34 + metres * np.sin(angle)
    surface = scorer.surface(x, y, player)
    assert (np.diff(surface, axis=0) <= 1e-7).all()
    assert surface[x <= 52.5].max() < 0.01 and surface[0].min() > 0.5


def test_a_what_if_with_nothing_changed_is_the_stored_xg(scorer, demo):
    stored = demo.table("shots")
    for row in (*range(0, stored.height, 701), stored["situation"].eq("penalty").arg_true()[0]):
        imagined = scorer.what_if(
            scorer.chances[row], Change(*stored.select("x", "y", "body_part", "context", "player_id").row(row))
        )
        assert (imagined.xg, imagined.xg_player) == pytest.approx(stored.select("xg", "xg_player").row(row), abs=1e-9)


def test_a_what_if_moves_as_football_does(scorer, league):
    chance = scorer.chances.filter(pl.col("x") < 92, context="pass_to_box", body_part="right_foot", foot="right")[0]

    def xg(**change):
        imagined = scorer.what_if(chance, Change(**change))
        assert imagined.points["contribution"].sum() == pytest.approx(imagined.xg)
        return imagined

    assert xg(x=100.0, y=34.0).xg > xg().xg > xg(body_part="head").xg
    assert xg(context="through_ball").xg > xg().xg
    finishers = [xg(player_id=player) for player in league[1].good_finishers]
    assert np.mean([f.xg_player / f.xg for f in finishers]) > 1.05


@pytest.mark.parametrize("body_part", ["right_foot", "head"])
def test_any_shot_made_a_penalty_is_one(scorer, body_part):
    chance = scorer.chances.filter(pl.col("x") < 91, situation="open_play", body_part=body_part)[0]
    imagined = scorer.what_if(chance, Change(chance["x"].item(), chance["y"].item(), context="penalty"))
    assert imagined.xg > 0.7 and imagined.chance.select("x", "y").row(0) == (94, 34)
    assert in_words(imagined.points, imagined.chance)["phrase"].to_list() == ["A typical shot", "Penalty"]


@pytest.mark.parametrize(
    ("context", "change"),
    [
        ("penalty", Change(body_part="head")),
        ("penalty", Change(104.0, 25.0)),
        ("penalty", Change(80.0, 34.0)),
        ("pass_to_box", Change(104.0, 25.0, "head", "penalty")),
        ("direct_free_kick", Change(body_part="head")),
        ("direct_free_kick", Change(92.0, 45.0)),
    ],
)
def test_a_dead_ball_that_is_moved_or_headed_becomes_open_play(scorer, context, change):
    imagined = scorer.what_if(scorer.chances.filter(context=context)[0], change)
    assert imagined.chance["situation"].item() == "open_play" and imagined.xg < 0.4
    assert "scored as open play" in imagined.note


def test_a_shot_without_a_place_counts_but_has_no_xg(demo):
    match_id = demo.table("shots").filter("goal")["match_id"][0]
    actions = demo.table("actions").filter(match_id=match_id)
    actions = actions.with_columns(x=pl.when(~pl.col("goal")).then("x"))
    table, people = chances(actions, demo.table("fixtures"), demo.table("people")), demo.table("people")
    factors = expected_goals(table, demo.table("xg_models"))[1]
    known = demo.table("shooter_models"), people, demo.table("player_ratings")
    found, explanations = shots(table, factors, *known, actions.lazy())
    whole = demo.table("shots").filter(match_id=match_id)
    assert found.schema == whole.select(found.columns).schema
    assert found.select("event_id", "goal").equals(whole.select("event_id", "goal"))
    assert found["xg"].is_null().equals(found["goal"])
    assert set(explanations["event_id"]) == set(found.filter(~pl.col("goal"))["event_id"])


def test_ability_is_the_rating_for_the_kind_of_shot_weighted_on_the_weak_foot():
    ratings = {"finishing": 90, "long_shots": 70, "heading": 60, "penalties": 85, "free_kicks": 50, "weak_foot": 3}
    taken = [(95, "right_foot", "open_play"), (80, "right_foot", "open_play"), (95, "head", "corner")]
    taken += [(95, "left_foot", "open_play"), (94, "right_foot", "penalty"), (80, "right_foot", "direct_free_kick")]
    table = pl.DataFrame(taken, schema=["x", "body_part", "situation"], orient="row")
    table = table.with_columns(y=34, foot=pl.lit(None, pl.String), rated_foot=pl.lit("right"), **ratings)
    assert table.select(ABILITY).to_series().to_list() == pytest.approx([90, 70, 60, 54, 85, 50])


def test_a_season_from_elsewhere_does_as_well_as_the_better_of_borrowing_and_learning(demo):
    table, shipped = demo.table("chances"), pl.read_parquet(SHIPPED)
    borrowed, learned, goals = [], [], []
    for fold in range(5):
        test = table.filter(fold=fold)
        borrowed += [*xg_of(from_row(shipped.row(fold, named=True)), test)]
        learned += [*xg_of(training.learn(table.filter(pl.col("fold") != fold)), test)]
        goals += test["goal"].to_list()
    ours = losses(table["goal"].to_numpy(), demo.table("shots")["xg"].to_numpy()).mean()
    assert ours < min(losses(np.array(goals), np.array(xg)).mean() for xg in (borrowed, learned)) + 0.001


def test_defenders_are_used_where_a_provider_records_them(demo, shipped):
    random, table = np.random.default_rng(0), demo.table("chances").filter(pl.col("situation") != "penalty")
    blockers = random.integers(0, 4, table.height)
    table = table.with_columns(
        blockers=pl.Series(blockers, dtype=pl.Float32),
        goal=random.random(table.height) < xg_of(shipped, table) / (1 + blockers),
    )
    model = training.adapt(shipped, table, 0)
    clear, crowded = (xg_of(model, table.with_columns(blockers=pl.lit(n, pl.Float32))).mean() for n in (0, 3))
    assert 2 < clear / crowded < 6


def test_the_logistic_fit_recovers_coefficients_and_keeps_its_bounds():
    random = np.random.default_rng(1)
    design = random.normal(size=(20_000, 2))
    goals = random.random(20_000) < expit(-1 + design @ [0.8, -0.5])
    assert fit_logistic(design, goals, np.full(2, 5.0), -1) == pytest.approx([0.8, -0.5], abs=0.05)
    assert fit_logistic(design, goals, np.full(2, 5.0), -1, lowest=np.zeros(2))[1] == 0
