import io

import polars as pl
import pytest
from pypdf import PdfReader

from analytics import open_dataset, reports
from analytics.build.importing import import_files
from analytics.narrative.matches import summary
from analytics.queries.clips import clip_list
from analytics.queries.review import review
from analytics.queries.review.moments import expected_points
from tests.derby import PLAYERS, derby_fixture  # noqa: F401

HEADER = "match_id,period,seconds,team,player,type,outcome,x,y,end_x,end_y,replacement,pitch"


def minute_of_play(minute, attackers, defenders):
    """One side passes its way into the box and shoots. The other passes along its own goal line."""
    when = (1, 60 * minute) if minute < 45 else (2, 60 * (minute - 45))
    outcome = "goal" if minute in (20, 87) else "off target"
    striker = "Twelve" if attackers == "Blues" else "Nine"
    rows = [
        (0, attackers, "Six", "pass", "complete", 40, 34, 60, 34),
        (4, attackers, "Ten", "through ball", "complete", 60, 34, 88, 28),
        (8, attackers, striker, "shot", outcome, 88, 28, "", ""),
        *((30 + 3 * n, defenders, "Six", "pass", "complete", 10, 30, 10, 31) for n in range(3)),
    ]
    return [("siege", when[0], when[1] + later, *row, "") for later, *row in rows]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """In the siege the Reds attack for an hour and score once. The Blues make a change, take over, and draw level."""
    folder, teams = tmp_path_factory.mktemp("siege"), ("Reds", "Blues")
    rows = [("siege", 1, 0, team, name, "start", *[""] * 6) for team in teams for name in ("Six", "Nine", "Ten")]
    rows.append(("siege", 2, 899, "Blues", "Nine", "substitution", *[""] * 5, "Twelve"))
    rows.append(("siege", 1, 1790, "Blues", "Six", "yellow card", *[""] * 6))
    rows.append(("siege", 1, 1795, "Reds", "Nine", "penalty", "saved", 94, 34, "", "", ""))
    for minute in range(90):
        rows += minute_of_play(minute, *(teams if minute < 60 else teams[::-1]))
    (folder / "siege.csv").write_text("\n".join([HEADER, *(",".join(map(str, (*row, "105x68"))) for row in rows)]))
    (folder / "bare.csv").write_text(
        "match_id,team,x,y,outcome,pitch\nbare,Reds,99,34,goal,105x68\nbare,Greens,100,33,saved,"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(tmp_path_factory.mktemp("workspace")))
        import_files([folder], "club", lambda _: None)
        return open_dataset("club")


@pytest.fixture(scope="module")
def siege(club):
    return review(club, "siege", "pva")


def test_momentum_is_with_whoever_attacks(siege):
    leads = siege.momentum["lead"]
    assert (leads[:58] > 0).all() and (leads[62:] < 0).all()
    assert siege.momentum["minute"].gather([0, 45]).to_list() == ["1′", "46′"]
    assert summary(siege)["The flow"].startswith("Reds were on top for")


def test_the_play_turns_with_the_substitution_and_not_with_the_goal(siege):
    assert siege.changes.select("minute", "team", "what_changed", "shift").rows() == [
        ("21′", "Reds", "Goal: Nine", "No clear change"),
        ("60′", "Blues", "Twelve for Nine", "Stronger"),
        ("88′", "Blues", "Goal: Twelve", "Too late to say"),
    ]
    before, after = siege.changes.select("xg_before", "xg_after").row(1)
    assert before.startswith("0.00–") and after.endswith("–0.00")
    assert (siege.sheets[1].substitutions, siege.sheets[1].cards) == (["60′ Twelve for Nine"], ["30′ Six (yellow)"])


def test_a_late_equaliser_is_worth_about_a_point_and_the_passer_made_it(siege):
    goals = siege.moments.filter(moment="Goal")
    assert goals.select("score", "team", "made_by").rows() == [("1–0", "Reds", "Ten"), ("1–1", "Blues", "Ten")]
    assert goals["at_stake"][1] == pytest.approx(1, abs=0.05)


def test_points_are_certain_at_the_whistle_and_about_even_at_the_kick_off():
    assert [expected_points(lead, 0) for lead in (-1, 0, 2)] == [0, 1, 3]
    assert expected_points(0, 1) == pytest.approx(1.37, abs=0.01)  # A quarter of such matches are drawn.


def test_players_have_the_ledgers_credits_and_totals_the_events(club, siege):
    credits = club.table("credits").filter(match_id="siege").drop_nulls("player_id").group_by("player_id")
    assert dict(siege.players.select("player_id", "match_value").rows()) == pytest.approx(
        dict(credits.agg(pl.sum("value")).rows()) | {"blues.nine": 0}
    )
    assert siege.credits["action_value"].sum() == pytest.approx(siege.players["match_value"].sum())
    totals = {name: (home, away) for name, home, away in siege.totals.select("name", "home", "away").rows()}
    assert [totals[name] for name in ("shots", "shots_on_target", "passes")] == [(61, 30), (2, 1), (210, 240)]
    assert "tackles_won" not in totals


def test_without_a_clock_nothing_is_said_of_time(club):
    bare = review(club, "bare", "pva")
    assert bare.momentum.is_empty() and bare.changes.is_empty() and not summary(bare)
    assert bare.moments.select("moment", "at_stake").rows() == [("Goal", None), ("Shot saved", None)]


def test_an_own_goal_counts_for_the_other_side_and_a_red_card_is_no_substitution(derby):
    reviewed = review(derby, "derby", "pva")
    assert reviewed.moments.filter(moment="Own goal").select("home", "player", "score").row(0) == (
        True,
        PLAYERS["b3"],
        "2–1",
    )
    clips = clip_list(derby, reviewed.moments, {}, 10, 5)  # One red card is in the line-up alone, and no event.
    assert clips["player"].to_list() == reviewed.moments["player"].to_list()
    assert [(sheet.substitutions, sheet.cards) for sheet in reviewed.sheets] == [
        ([], ["45+1′ J. Smith (red)"]),
        ([], ["71′ J. Smith (red)"]),
    ]


@pytest.mark.parametrize(("match_id", "pages"), [("siege", 3), ("bare", 2)])
def test_the_report_takes_the_pages_that_its_data_fills(club, match_id, pages):
    printed = PdfReader(io.BytesIO(reports.match_pdf(club, match_id, "pva"))).pages
    text = " ".join(page.extract_text() for page in printed)
    assert len(printed) == pages
    assert ("Twelve for Nine" in text) == ("Who was on top" in text) == (match_id == "siege")
