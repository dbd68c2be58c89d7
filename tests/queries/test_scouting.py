"""An opponent's habits, eleven and phases of play, on the simulated league and on three matches built by hand."""

import io
from dataclasses import fields
from datetime import date

import polars as pl
import pytest
from pypdf import PdfReader

from analytics import reports
from analytics.evaluation.starters import likely_eleven
from analytics.queries.opponents import Spell, dossier
from analytics.queries.scouting import eleven, meeting, phases, profile, traits
from analytics.queries.scouting.profile import Profile, Standing
from analytics.store.dataset import Dataset
from tests.derby import derby_fixture  # noqa: F401
from tests.queries.views import advice, prose, shown

DAY = date(2024, 11, 1)
TABS = ("lineup", "passers", "pressing", "transitions", "set_pieces", "us")


@pytest.fixture(scope="module")
def teams(demo):
    """The latest season's, the hardest pressers first."""
    return demo.table("teams").filter(season="2024/25").sort("ppda")["team_id"].to_list()


class AsOfTheDay(Dataset):
    """The same dataset, as if no match had been played from `DAY` on."""

    def scan(self, table):
        rows = super().scan(table)
        earlier = super().scan("calendar").filter(pl.col("date") < DAY).collect()["match_id"]
        return rows.filter(pl.col("match_id").is_in(earlier.implode())) if "match_id" in rows.collect_schema() else rows

    def table(self, table):
        return self.scan(table).collect()


def test_a_report_before_a_day_is_the_same_without_the_later_matches(demo, teams):
    cut = AsOfTheDay(*(getattr(demo, field.name) for field in fields(demo) if field.init))
    spell, fixture = Spell(teams[0], before=DAY), meeting.Fixture(teams[1], at_home=False)
    whole, without = (
        [page.extract_text() for page in PdfReader(io.BytesIO(reports.team_pdf(dataset, spell, "pva", fixture))).pages]
        for dataset in (demo, cut)
    )
    assert whole == without
    assert len(whole) == 4
    assert all(words in whole[0] for words in ("What sets them apart", "Forecast:", "Likely XI", "Keeper:"))


def test_their_figures_are_those_of_their_last_matches(demo, teams):
    found = dossier(demo, Spell(teams[0]))
    seen = profile.profile(demo, found)
    rows = demo.table("team_matches").filter(team_id=teams[0]).tail(6)
    assert seen.standings["ppda"].value == pytest.approx(
        rows["build_up_passes_against"].sum() / rows["pressing_actions"].sum()
    )
    attacks = phases.phases(demo, found).attacks.filter("won").drop_nulls(["x", "y"])
    for won in (True, False):
        assert profile.turnover_zones(seen, won)["each_match"].sum() * 6 == pytest.approx(
            attacks.filter(theirs=won).height
        )
    deep = profile.turnover_zones(seen, won=False).filter(zone="0_2")["each_match"].item()
    assert deep * 6 == pytest.approx(attacks.filter(pl.col("x") >= 78.75, pl.col("y") <= 20.56, theirs=False).height)


def made_up(actions=100, matches=6, **surprises):
    columns = {trait.actions: [actions / matches] * matches for trait in traits.TRAITS}
    standings = {name: Standing(name, 0.5, 0.4, 0.1, surprise, {}) for name, surprise in surprises.items()}
    return Profile(standings, pl.DataFrame(columns), pl.DataFrame(columns), "league")


def test_findings_are_one_to_a_topic_and_a_weak_one_only_makes_up_three():
    said = traits.findings(made_up(possession=5, field_tilt=4, ppda=-3, long_balls=1.5, short_goal_kicks=1.2))
    assert list(said) == ["They keep the ball.", "They press hard.", "They go long."]
    assert said["They keep the ball."] == "50% possession (league 40%), from 100 passes."
    assert said["They go long."].endswith("It could be chance.")


@pytest.mark.parametrize("few", [{"actions": 14}, {"matches": 2}])
def test_no_finding_rests_on_a_few_actions_or_matches(few):
    assert traits.findings(made_up(**few, possession=9)) == {}


def test_every_trait_counts_its_actions_in_a_stored_column(demo):
    assert {trait.actions for trait in traits.TRAITS} <= set(demo.table("team_matches").columns)


def test_a_rank_counts_from_the_nearer_end():
    others = dict(zip("abcde", range(5), strict=True))
    ranks = [Standing("ppda", value, 2, 1, 0, others).rank for value in (-1, 0.5, 9)]
    assert ranks == ["lowest of 6", "2nd lowest of 6", "highest of 6"]


def test_the_likely_eleven_fill_the_usual_shape(demo, teams):
    side = eleven.eleven(demo, dossier(demo, Spell(teams[0])))
    assert (side.drawn["slot"].n_unique(), side.drawn["player_id"].n_unique()) == (11, 11)
    assert side.drawn.filter(slot="GK")["keeps_goal"].item()
    (whole, *_) = likely_eleven(demo)["starters"]
    assert whole["likely_named"] > whole["same_named"]


def test_a_forecast_is_the_same_from_either_bench(demo, teams):
    ours = meeting.meeting(demo, Spell(teams[0]), meeting.Fixture(teams[1], at_home=True))
    theirs = meeting.meeting(demo, Spell(teams[1]), meeting.Fixture(teams[0], at_home=False))
    assert ours.ours.equals(theirs.theirs)
    assert ours.forecast.split("win ")[1][:3] == theirs.forecast.split("lose ")[1][:3].replace(".", ",")


def test_a_corner_that_a_defender_meets_is_no_first_contact(derby):
    deliveries = phases.phases(derby, dossier(derby, Spell("A"))).deliveries
    assert deliveries.select("delivery", "landed", "first_contact").rows() == [("Corner, left", "centre", False)]


def test_a_penalty_names_its_taker_and_a_red_card_its_player(derby):
    found = dossier(derby, Spell("B", before=date(2024, 1, 2)))
    assert eleven.keeper_and_takers(derby, found)["Penalties:"] == "손흥민 scored 1 of 1."
    assert eleven.eleven(derby, found).said["Sent off:"].startswith("J. Smith")


@pytest.mark.parametrize("part", TABS)
def test_each_tab_shows_a_league_and_a_few_tagged_events(demo, derby, teams, part):
    assert "league" in prose(shown(demo, "opponent", part=part, team=teams[0], us=teams[1]))
    app = shown(derby, "opponent", part=part, team="A", us="B")
    assert part not in ("pressing", "transitions") or "both sides' passes" in advice(app)
