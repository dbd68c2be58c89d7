import polars as pl
import pytest

from analytics.models.styles.profile import HABITS, describe, habits

USUAL = {"move_length": 3.5, "long_balls": 0.15, "directness": 0.35, "crosses": 0.07, "width": 0.5, "height": 41.0}


def league(*changes):
    """Two teams in each cluster. One with no changes is average."""
    return pl.DataFrame([USUAL | change | {"cluster": n} for n, change in enumerate(changes, 1) for _ in range(2)])


def test_habits_count_what_they_say():
    columns = ["sequence_id", "x", "y", "end_x", "end_y", "kind", "set_piece"]
    rows = [
        (1, 20.0, 34.0, 60.0, 34.0, "launch", False),
        (1, 60.0, 34.0, 60.0, 64.0, "simple", False),
        (1, 90.0, 64.0, 90.0, 34.0, "cross", False),
        (2, 40.0, 68.0, 40.0, 48.0, "simple", True),
    ]
    found = habits(pl.LazyFrame(rows, columns, orient="row").with_columns(team=1), "team").row(0, named=True)
    expected = {"move_length": 2, "long_balls": 1 / 4, "directness": 40 / 120, "crosses": 1 / 2, "width": 1 / 2}
    assert found == pytest.approx(expected | {"height": 20, "team": 1}, abs=1e-6)


def test_a_cluster_is_named_and_described_from_its_own_numbers():
    patient, direct = {"move_length": 5.5, "long_balls": 0.08, "height": 47.0}, {"move_length": 2.0, "long_balls": 0.25}
    styles = describe(league(patient, *[{}] * 5, direct | {"width": 0.7}))
    assert styles["style"][0] == "Dominant possession, high regains"
    assert styles["style"][-1] == "Long ball, down the wings"
    assert "5.5 passes a move (all teams: 3.6)" in styles["description"][0]


def test_clusters_that_are_all_alike_still_get_names_of_their_own():
    assert describe(league(*[{}] * 10))["style"].n_unique() == 10


def test_a_habit_that_the_provider_lacks_is_never_named():
    teams = league({"move_length": 5.0}, {}).with_columns(crosses=pl.lit(None, pl.Float64))
    assert set(teams.columns) > set(HABITS)
    assert "cross" not in " ".join(text for row in describe(teams).drop("cluster").rows() for text in row)
