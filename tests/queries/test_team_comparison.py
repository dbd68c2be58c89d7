"""Any team metric against any other, on the simulated league."""

import pytest

from analytics.queries.scope import scopes
from analytics.queries.team_comparison import compared
from tests.queries.views import advice, shown, tables


def test_a_whole_season_gives_the_stored_figures_and_the_hardest_press_first(demo):
    scope = scopes(demo)[0]
    teams = compared(demo, scope, ("possession", "ppda"))
    stored = demo.table("teams").filter(scope.holds).sort("ppda")
    assert teams["team_id"].to_list() == stored["team_id"].to_list()
    assert teams["possession"].to_list() == pytest.approx(stored["possession"].to_list())


def test_one_teams_time_ahead_is_anothers_behind(demo):
    ahead, behind = (compared(demo, scopes(demo)[0], ("possession",), state) for state in ("winning", "losing"))
    assert ahead["minutes"].sum() == pytest.approx(behind["minutes"].sum())


def test_the_page_plots_the_chosen_pair_and_says_what_a_state_cannot_give(demo):
    app = shown(demo, "teams", part="metrics", x="field_tilt", y="points_per_match", state="level")
    assert "belongs to a whole match" in advice(app)
    assert "field_tilt" in tables(app)[0]
