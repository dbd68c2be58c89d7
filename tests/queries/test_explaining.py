import io
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from PIL import Image, ImageColor

from analytics import TouchlineError, analyse, explain
from analytics.charts import theme
from analytics.charts.printed.models import beeswarm
from tests.derby import derby_fixture  # noqa: F401

TEMPLATE = Path(__file__).parents[2] / "data" / "events-template.csv"


@pytest.mark.parametrize("model", ["xg", "xg_player"])
def test_each_row_adds_up_to_its_shot(demo, model):
    why, shots = explain(demo, model), demo.table("shots").drop_nulls("xg")
    np.testing.assert_allclose(why.base_values + why.values.sum(axis=1), shots[model], atol=1e-9)
    assert list(why.instance_names) == (shots["match_id"] + "~" + shots["event_id"]).to_list()
    np.testing.assert_allclose(why[:, "Distance"].data, np.hypot(105 - shots["x"], 34 - shots["y"]))
    assert ("Shooter" in why.feature_names) == (model == "xg_player")


@pytest.mark.filterwarnings("ignore::analytics.TouchlineWarning")
def test_a_match_without_shots_has_nothing_to_explain():
    passes = analyse(pl.read_csv(TEMPLATE).filter(type="pass"))
    assert len(explain(passes)) == 0 and beeswarm(passes) is None


def test_bad_arguments_name_their_cause(derby):
    with pytest.raises(TouchlineError, match="takes a dataset"):
        explain(derby.table("shots"))
    with pytest.raises(TouchlineError, match="no model 'psxg'"):
        explain(derby, "psxg")


def test_the_beeswarm_colours_its_dots_by_their_facts(derby):
    pixels = np.array(Image.open(io.BytesIO(beeswarm(derby))).convert("RGB"), float)
    for colour in (theme.BLUE, theme.ORANGE):
        on_white = 0.8 * np.array(ImageColor.getrgb(colour)) + 0.2 * 255
        assert (np.abs(pixels - on_white).max(axis=2) < 3).any()
