"""The Squad page, its outlook and its PDF, on the simulated league."""

from dataclasses import replace
from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from pypdf import PdfReader

from analytics import TouchlineError, season_outlook
from analytics.build.schedule import schedule
from analytics.football.calendar import team_matches
from analytics.football.results import POINTS
from analytics.narrative.squads import summary
from analytics.queries import forecast, squad
from analytics.queries.scope import matches_in
from analytics.reports import write_report
from tests.queries.views import advice, prose, shown, tables
from tests.readers.feed_files import statsbomb, write

DAY = date(2024, 11, 1)


@pytest.fixture(scope="module")
def team_id(demo):
    return demo.table("teams").sort("season", "xg")["team_id"][-1]


@pytest.fixture(scope="module")
def league_season(demo, team_id):
    return squad.league_of(demo, team_id, before=DAY)


class Without:
    """The dataset as it was before a day. With `listed`, a match list names the later matches."""

    def __init__(self, dataset, day, listed):
        self.dataset, self.listed = dataset, listed
        self.later = dataset.table("fixtures").filter(pl.col("date") >= day)

    def table(self, name):
        rows = self.dataset.table(name)
        if name == "schedule" and self.listed:
            return self.later
        return rows.join(self.later, on="match_id", how="anti") if "match_id" in rows.columns else rows


def test_a_finished_seasons_outlook_is_its_table(demo, league_season):
    table = season_outlook(demo, league_season.competition)
    points = team_matches(matches_in(demo, league_season)).group_by("team_id").agg(POINTS.sum().alias("points"))
    assert dict(table["team_id", "points"].rows()) == dict(points.rows())
    assert table["points_low"].equals(table["points_high"]) and table["first"][0] == 1


@pytest.mark.parametrize("listed", [True, False])
def test_the_outlook_on_a_day_is_that_of_a_dataset_that_ends_there(demo, league_season, listed):
    whole = season_outlook(demo, league_season.competition, DAY).drop("places")
    cut = forecast.outlook(Without(demo, DAY, listed), league_season.competition, league_season.season, DAY)
    assert cut.remaining.height == matches_in(demo, league_season).filter(pl.col("date") >= DAY).height > 0
    assert cut.remaining["date"].has_nulls() != listed
    assert_frame_equal(whole, cut.teams.drop("places"))


def test_one_matchs_forecast_is_the_weekly_one(demo, league_season):
    match = matches_in(demo, league_season).row(-1, named=True)
    asked = [match[name] for name in ("competition", "season", "home_team_id", "away_team_id", "date")]
    weekly = forecast.weekly_forecasts(demo).filter(match_id=match["match_id"])
    assert forecast.match_forecast(demo, *asked)["home"] == pytest.approx(weekly["home"].item())
    assert forecast.match_forecast(demo, *asked[:-1], date(2000, 1, 1)) is None


def test_a_wrong_competition_or_day_is_named(demo, league_season):
    with pytest.raises(TouchlineError, match="No competition 'Liga'"):
        season_outlook(demo, "Liga")
    with pytest.raises(TouchlineError, match="is not a day"):
        season_outlook(demo, league_season.competition, "May")


def test_a_kept_match_list_gives_the_schedule(tmp_path):
    content = (write(tmp_path, statsbomb(7001)) / "matches.json").read_bytes()
    kept = pl.DataFrame({"name": ["matches.json"], "kind": ["matches"], "content": [content]})
    assert schedule(kept)["match_id", "home_team_id", "home_goals"].rows() == [("7001", "1", 2)]


def test_a_squad_fills_eleven_places_and_counts_no_later_match(demo, league_season, team_id):
    found = squad.squad(demo, league_season, team_id, DAY)
    earlier = demo.table("player_matches").filter(league_season.holds, pl.col("date") < DAY, team_id=team_id)
    assert found.matches == earlier["match_id"].n_unique()
    assert found.depth["minutes"].sum() == pytest.approx(earlier["minutes"].sum())
    assert found.depth["time_played"].sum() == pytest.approx(11, abs=0.2)
    assert squad.squad(demo, league_season, team_id, date(2000, 1, 1)) is None


def test_the_leagues_last_team_in_a_position_is_told_that_it_is_weak_there(demo, league_season, team_id):
    worst = squad.squad(demo, league_season, team_id).league.sort("shortfall", nulls_last=False).row(-1, named=True)
    found = squad.squad(demo, league_season, worst["team_id"])
    assert "Weak" in found.places.filter(position=worst["position"])["concern"].item()
    assert f"{worst['squad_position'].lower()} ({worst['rivals']}th of" in summary(found, "")["Weakest"]
    assert "no line-ups" in summary(replace(found, places=found.places.clear()), "")["Squad"]


@pytest.mark.parametrize("part", ["depth", "value", "age", "outlook"])
def test_each_tab_has_its_table(demo, league_season, part):
    app = shown(demo, "squad", part=part, before=str(DAY), competition=league_season.key)
    assert len(tables(app)) >= 2 and app.get("plotly_chart") and not advice(app)
    assert "heading for" in prose(app)


def test_the_review_has_the_squad_and_the_outlook(demo, team_id, tmp_path):
    write_report(demo, "squad", team_id, tmp_path / "squad.pdf", before=DAY)
    pages = [page.extract_text() for page in PdfReader(tmp_path / "squad.pdf").pages]
    assert len(pages) == 3
    assert "Position by position" in pages[0] and "Age against minutes" in pages[1] and "Matches to come" in pages[2]
