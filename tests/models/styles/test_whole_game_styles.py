import numpy as np
import polars as pl

from analytics.models.styles.whole_game import FACETS, METRICS, game_styles, gaps
from tests.queries.views import prose, shown, tables


def teams(matches=20):
    """Three teams press and three sit deep. In all else they differ by noise."""
    random = np.random.default_rng(0)
    table = pl.DataFrame(random.normal(10, 0.01, (6, len(METRICS))), schema=METRICS, orient="row")
    presses = pl.Series([1, 1, 1, -1, -1, -1])
    return table.with_columns(
        *(pl.col(name) + presses * sign for name, sign in FACETS["pressing"].metrics.items()),
        **dict.fromkeys(("team_id", "team"), pl.Series(list("abcdef"))),
        competition=pl.lit("League"),
        season=pl.lit("2024"),
        matches=matches,
    )


def test_teams_that_differ_only_without_the_ball_are_told_apart():
    styles = game_styles(teams())
    assert (styles["pressing"] > 0.5).to_list() == [True] * 3 + [False] * 3
    apart = gaps(styles, styles)
    assert apart[:3, :3].mean() < apart[:3, 3:].mean()


def test_a_metric_that_the_provider_lacks_is_done_without():
    styles = game_styles(teams().with_columns(ppda=pl.lit(None, pl.Float64)))
    assert styles["z_ppda"].count() == 0 and styles["pressing"][0] > 0.5


def test_too_few_matches_give_no_styles():
    assert game_styles(teams(matches=2)).is_empty()


def test_the_page_names_every_facet_and_the_nearest_teams(demo):
    app = shown(demo, "styles", style="game", part="clusters")
    assert all(f"{facet.label}:" in prose(app) for facet in FACETS.values())
    assert len(tables(app)) == 2
