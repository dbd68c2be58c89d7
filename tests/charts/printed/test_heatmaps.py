import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor

from analytics.charts import heatmaps, theme
from analytics.charts.printed.heatmaps import png
from analytics.queries.maps import SHAPE, ZONE, Grid

BARE = Grid(np.zeros(SHAPE), "Title", "Unit", ZONE["shots"])


def pixels(grid, chosen=None):
    return np.array(Image.open(io.BytesIO(png(grid, "Team", "Data", chosen))).convert("RGB"))


@pytest.mark.parametrize("upright", [False, True])
def test_a_png_outlines_the_open_zone_where_it_is(upright):
    values = np.zeros(SHAPE)
    values[50:60, 80:90] = 1
    grid = replace(BARE, values=values, upright=upright, smooth=False)
    plain = pixels(grid)[150:, :1350]
    zone = np.argwhere((plain == ImageColor.getrgb(theme.SEQUENTIAL[-1])).all(axis=2))
    outline = np.argwhere((pixels(grid, (80, 50, 90, 60))[150:, :1350] != plain).any(axis=2))
    assert outline.min(axis=0) == pytest.approx(zone.min(axis=0), abs=6)
    assert outline.max(axis=0) == pytest.approx(zone.max(axis=0), abs=6)


def test_a_png_states_the_finding():
    assert (pixels(replace(BARE, finding="most on the left")) != pixels(BARE)).any()


def test_too_few_to_say_does_not_have_the_colour_of_zero():
    values = np.zeros(SHAPE)
    values[:30] = np.nan
    thin = replace(BARE, values=values)
    assert heatmaps.heatmap(thin, None).to_dict()["layout"]["shapes"][0]["fillcolor"] == theme.TOO_FEW
    assert (pixels(thin) == ImageColor.getrgb(theme.TOO_FEW)).all(axis=2).mean() > 0.1
