"""Styles from end to end, on part of the simulated league."""

import numpy as np
import polars as pl
import pytest

from analytics.football.calendar import team_matches
from analytics.models.passing.moves import move_paths
from analytics.models.passing.plays import LOCATED
from analytics.models.styles.profile import LEAST_GAIN
from analytics.models.styles.teams import team_styles
from analytics.models.styles.typical_moves import move_kinds


def styles_of(demo, matches):
    return team_styles(demo.scan("plays").filter(pl.col("match_id").is_in(matches["match_id"].implode())), matches)


@pytest.fixture(scope="module")
def calendar(demo):
    return demo.table("calendar")


def test_one_match_gives_no_styles_but_keeps_its_teams(demo, calendar):
    styles, every = styles_of(demo, calendar.head(1))
    assert every.is_empty() and styles.height == 2 and styles["cluster"].count() == 0


def test_a_team_with_few_matches_is_placed_among_the_rest(demo, calendar):
    rounds, cameo = calendar.head(24), calendar.tail(1)
    styles, every = styles_of(demo, pl.concat([rounds, cameo]))
    guests = styles.filter(season=cameo["season"].item())
    assert guests["fitted"].to_list() == [False, False] and guests["cluster"].count() == 2
    assert set(styles.filter("fitted")["team_id"]) == set(team_matches(rounds)["team_id"])
    for _, some in every.group_by("clusters"):
        assert sorted(some["row"].explode()) == list(range(styles.height))
        assert some["style"].n_unique() == some.height


def test_clusters_are_numbered_from_the_longest_moves_down(demo):
    lengths = demo.table("styles").group_by("cluster").agg(pl.mean("move_length")).sort("cluster")["move_length"]
    assert lengths.is_sorted(descending=True)


def test_only_moves_that_gain_ground_have_a_kind(demo):
    paths = move_paths(demo.scan("plays").filter(LOCATED).head(2000).collect(), 40)
    short, long = (move_kinds(paths, np.full(2000, passes)) for passes in (2, 12))
    gains = paths.ends[:, 2] - paths.ends[:, 0] >= LEAST_GAIN
    assert 0 < gains.mean() < 1 and ((short > 0) == gains).all() and not set(short[gains]) & set(long[gains])
