"""Nothing that happened after the ball was struck may reach a shot's xG."""

import json
import random
from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.models.xg import training
from analytics.models.xg.chances import chances
from analytics.models.xg.inputs import model_inputs
from analytics.models.xg.scoring import expected_goals, shots
from analytics.models.xg.shooter_training import shooter_models
from analytics.models.xg.training import xg_models
from tests.wyscout_files import write_matches

HINDSIGHT_TAGS = [201, 301, 302, 1801, 1802, 1901, 2101, *range(1201, 1224)]


def test_wyscouts_hindsight_fields_change_nothing(tmp_path):
    folder, chance = write_matches(tmp_path / "in", 1, 2), random.Random(0)
    import_files([folder], "plain", lambda _: None)
    events = json.loads((folder / "events.json").read_text())
    for before, event in pairwise(events):
        if event["eventId"] == 10:
            event["tags"] += [{"id": tag} for tag in chance.sample([101, *HINDSIGHT_TAGS], 12)]
            event["positions"][1] = {"x": chance.randint(90, 100), "y": chance.randint(40, 60)}
            before["tags"] += [{"id": chance.choice([301, 302])}]
    (folder / "events.json").write_text(json.dumps(events))
    import_files([folder], "told", lambda _: None)
    plain, told = (open_dataset(name).table("shots") for name in ("plain", "told"))
    assert told["goal"].sum() > plain["goal"].sum()
    assert told["xg"].equals(plain["xg"])


def test_no_input_depends_on_the_shots_result_or_on_any_later_event(demo):
    actions, fixtures, people = (demo.table(name) for name in ("actions", "fixtures", "people"))
    actions = actions.filter(match_id=fixtures["match_id"][0])
    whole = model_inputs(chances(actions, fixtures, people))
    for number, row in enumerate(actions["type"].eq("shot").arg_true()):
        told = actions[: row + 1].with_columns(
            goal=~pl.col("goal"),
            assist=~pl.col("assist"),
            provider_xg=0.99,
            **{
                n: pl.when(pl.int_range(pl.len()) < row).then(n).otherwise(v)
                for n, v in {"end_x": 105.0, "end_y": 34.0, "success": True}.items()
            },
        )
        assert_frame_equal(model_inputs(chances(told, fixtures, people))[-1], whole[number])


@pytest.mark.parametrize("alone", [True, False], ids=["learning", "borrowing"])
def test_flipping_a_folds_outcomes_moves_every_other_fold_and_not_its_own(demo, monkeypatch, alone):
    monkeypatch.setattr(training, "ROUNDS", 30)
    if alone:
        monkeypatch.setattr(training, "LEARN_ALONE", 1000)

    def values(table):
        models, known = xg_models(table), (demo.table("people"), demo.table("player_ratings"))
        factors, shooters = expected_goals(table, models)[1], shooter_models(table, models, *known)
        return shots(table, factors, shooters, *known, demo.scan("actions"))[0]

    table, own = demo.table("chances"), demo.table("chances")["fold"] == 2
    before, after = values(table), values(table.with_columns(goal=pl.col("goal") != own))
    for model in ("xg", "xg_player"):
        assert before[model].filter(own).equals(after[model].filter(own))
        assert np.mean(before[model].filter(~own).to_numpy() != after[model].filter(~own).to_numpy()) > 0.95
