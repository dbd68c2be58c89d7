import polars as pl
import pytest

from analytics.readers.statsbomb.freeze_frames import with_defenders


def cover(keeper, *defenders):
    """Of a shot from the penalty spot. The opponents' places are in StatsBomb's yards."""
    ids = {"match_id": "m", "event_id": "e"}
    opponents = [
        ids | {"at_x": float(x), "at_y": float(y), "keeper": (x, y) == keeper} for x, y in (keeper, *defenders)
    ]
    shot = pl.DataFrame([ids | {"x": 94.0, "y": 34.0}])
    return with_defenders(shot, pl.DataFrame(opponents)).select("keeper_cover", "defender_cover").row(0)


def test_a_keeper_covers_more_as_he_comes_out_and_nothing_once_he_is_beaten():
    on_the_line, rushing, at_a_post, beaten = (cover(at)[0] for at in ((120, 40), (111, 40), (120, 44), (104, 46)))
    assert rushing > on_the_line > at_a_post > 0.1
    assert beaten == 0


def test_defenders_cover_only_from_between_ball_and_goal_and_alike_on_both_sides():
    assert cover((120, 40))[1] == cover((120, 40), (104, 40), (114, 48))[1] == 0
    assert cover((120, 40), (113, 41))[1] == pytest.approx(cover((120, 40), (113, 39))[1])
    assert cover((120, 40), (113, 41), (113, 39))[1] > cover((120, 40), (113, 41))[1] > 0.2
