import shutil
from dataclasses import replace

import polars as pl
import pytest

from analytics import TouchlineError, open_dataset
from analytics.football.positions import POSITIONS
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.roles import READY, Role
from analytics.queries import roles
from analytics.store import roles as own_roles
from analytics.store import shortlists
from tests.queries.views import shown, tables

SHOOTER = Role("Shooter", ("ST",), (("shots_90", 3), ("passes_90", -1)))


def test_the_ready_roles_cover_every_position_with_metrics_that_exist():
    assert {position for role in READY.values() for position in role.positions} == set(POSITIONS)
    assert {name for role in READY.values() for name in role.metrics} <= set(PLAYER_COLUMNS)


def test_a_score_is_a_weighted_mean_of_percentiles_and_its_parts_add_up(demo, scope):
    table = roles.ranking(demo, scope, SHOOTER)
    peers = table.filter(pl.col("minutes") >= 450, position="ST")
    best = peers.row(0, named=True)
    shots, passes = (100 * (peers[name] < best[name]).sum() // peers.height for name in SHOOTER.metrics)
    assert best["role_score"] == pytest.approx((3 * shots + 100 - passes) / 4)
    assert roles.parts(demo, scope, SHOOTER, best["player_id"])["role_points"].sum() == pytest.approx(
        best["role_score"]
    )
    assert "GK" not in table["position"]


def test_a_metric_that_the_data_lacks_is_left_out_unless_it_is_most_of_the_role(demo, scope):
    partly, mostly = (replace(SHOOTER, weights=(*SHOOTER.weights, ("punches_90", weight))) for weight in (2, 5))
    assert roles.ranking(demo, scope, partly)["role_score"].equals(roles.ranking(demo, scope, SHOOTER)["role_score"])
    assert roles.ranking(demo, scope, mostly).is_empty()


@pytest.fixture
def own(demo, home):
    shutil.copytree(demo.folder, home / "demo", ignore=shutil.ignore_patterns("user"))
    return open_dataset("demo")


def test_a_users_role_is_saved_renamed_and_scored_beside_the_ready_ones(own, scope):
    role_id = own_roles.save(own, SHOOTER, "goalscorer")  # A ready role is never overwritten.
    assert own_roles.save(own, replace(SHOOTER, name=" ^Poacher$  "), role_id) == role_id
    assert own_roles.read(own) == {role_id: replace(SHOOTER, name="^Poacher$")}
    best = roles.ranking(own, scope, SHOOTER).filter(position="ST").row(0, named=True)
    fits = roles.fits(own, scope, best["player_id"])
    assert fits.filter(role_id=role_id).select("suits", "role_score").row(0) == (True, best["role_score"])

    picks = {best["player_id"]: shortlists.Pick(best["player"], None), "gone": shortlists.Pick("Retired", None)}
    shortlists.add(own, shortlists.FIRST_LIST, picks)
    assert tables(shown(own, "shortlist"))[0]["As ^Poacher$"] == [f"{best['role_score']:.0f}", "–"]
    own_roles.delete(own, role_id)
    assert roles.all_roles(own) == READY


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"name": "stopper"}, "already"),
        ({"name": " "}, "name"),
        ({"positions": ()}, "positions"),
        ({"weights": ()}, "weight"),
    ],
)
def test_a_role_that_cannot_be_used_is_refused(demo, tmp_path, change, said):
    with pytest.raises(TouchlineError, match=said):
        own_roles.save(replace(demo, folder=tmp_path), replace(SHOOTER, **change))


def test_a_damaged_file_of_roles_is_named_and_left_alone(own):
    path = own.folder / own_roles.FILE
    path.parent.mkdir(exist_ok=True)
    path.write_text("{")
    page = shown(own, "rankings", part="roles")
    assert "damaged" in page.warning[0].value and tables(page) and path.read_text() == "{"
