import doctest
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError, player_metrics
from analytics.metrics.catalogue import PLAYER_COLUMNS, PLAYER_METRICS, TEAM_METRICS
from analytics.queries import measures
from analytics.queries.scope import Scope


def test_the_documented_example_runs(demo, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_HOME", str(demo.folder.parent))
    outcome = doctest.testmod(measures)
    assert outcome.attempted and not outcome.failed


def test_a_whole_season_is_the_stored_table_and_its_halves_add_up(demo, scope):
    whole = player_metrics(demo, season=scope.season)
    assert_frame_equal(whole, demo.table("players").filter(scope.holds).select(whole.columns))
    day = demo.table("matches").filter(scope.holds)["date"][40]
    before = player_metrics(demo, season=scope.season, until=day)
    after = player_metrics(demo, season=scope.season, since=date.fromordinal(day.toordinal() + 1).isoformat())
    assert 0 < before["passes"].sum() == whole["passes"].sum() - after["passes"].sum()
    assert player_metrics(demo, since="2100-01-01").schema == whole.clear().schema


@pytest.mark.parametrize(("filters", "said"), [({"season": "1900"}, "2024/25"), ({"since": "1/2/2025"}, "2018-01-31")])
def test_a_wrong_filter_is_named(demo, filters, said):
    with pytest.raises(TouchlineError, match=said):
        player_metrics(demo, **filters)


@pytest.fixture(scope="module")
def week(demo, scope):
    days = demo.table("matches").filter(scope.holds)["date"]
    return Scope(scope.season, dates=(days[0], days[0]))


def test_the_actions_behind_a_players_total_add_up_to_it(demo, week):
    players = player_metrics(demo, since=week.dates[0], until=week.dates[1])
    for metric in PLAYER_METRICS.values():
        if metric.is_total and players[metric.name].count():
            best = players.top_k(1, by=metric.name).row(0, named=True)
            actions = measures.actions_behind(demo, week, PLAYER_COLUMNS[metric.name], best["player_id"])
            assert actions["amount"].sum() == pytest.approx(best[metric.name], abs=1e-6), metric.name


@pytest.mark.parametrize("state", [None, "level"])
def test_so_do_those_behind_a_teams_at_either_end(demo, week, state):
    for metric in (TEAM_METRICS["xg"], TEAM_METRICS["xg_against"]):
        team = measures.team_metrics(demo, week, [metric], True, state).sort(pl.col(metric.name)).row(-1, named=True)
        actions = measures.actions_behind(demo, week.for_team(team["team_id"]), metric, open_play=True, state=state)
        assert 0 < actions["amount"].sum() == pytest.approx(team[metric.name])
