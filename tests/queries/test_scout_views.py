"""The pages, run without a browser, on thin data and with filters at their extremes."""

import re
from dataclasses import replace

import msgspec
import polars as pl
import pytest
from pypdf import PdfReader

from analytics import open_dataset
from analytics.build.importing import import_intake
from analytics.football.possessions import IS_SHOT
from analytics.queries.actions import KEY
from analytics.reports import write_report
from tests.queries.views import advice, prose, shown, tables

RANKINGS = ("metrics", "roles", "passers", "excellent", "eleven", "risers", "positions", "finishing", "teams")
PLAYER = ("profile", "numbers", "passes", "zones", "shots", "form", "splits", "methods", "similar", "compare")
COACH = {
    "match": ("moments", "lineups", "players", "changes", "chances", "networks", "passes", "numbers"),
    "opponent": ("chances", "passers", "zones", "moves", "set_pieces"),
}
MISCOUNTED = re.compile(
    r"(?<![\d.,])1 (?:goals|shots|passes|matches|players|minutes)|(?:among|beside|of) 0 \w+|\b(?:None|nan)\b"
)


def every_view(dataset, rankings=None, player=None):
    views = [shown(dataset, "rankings", part=part, **rankings or {}) for part in RANKINGS]
    views += [shown(dataset, "player", part=part, **player or {}) for part in PLAYER]
    assert all(tables(app) or app.info or app.get("plotly_chart") for app in views)
    for app in views:
        assert not MISCOUNTED.findall(prose(app))


@pytest.fixture(scope="module")
def thin(league, tmp_path_factory):
    """One match: whole, with unplaced shots and unlisted players, without its date and line-ups, and as shots alone."""
    whole = league[0]
    first = pl.col("match_id") == whole.fixtures["match_id"][0]
    one = replace(whole, **{t: getattr(whole, t).filter(first) for t in ("fixtures", "events", "lineups", "imports")})
    undated = one.fixtures.with_columns(date=pl.lit(None, pl.Date), season=pl.lit(None, pl.String))
    bare = replace(one, fixtures=undated, lineups=one.lineups.clear())
    unplaced = IS_SHOT & (IS_SHOT.cum_sum() % 5 == 1)
    gaps = replace(
        one, events=one.events.with_columns(pl.when(~unplaced).then(pl.col("x", "y"))), lineups=one.lineups.slice(3)
    )
    intakes = {"one": one, "gaps": gaps, "bare": bare, "shots": replace(bare, events=one.events.filter(type="shot"))}
    away_shot = IS_SHOT & (pl.col("team_id") == one.fixtures["away_team_id"][0])
    intakes["one-sided-xg"] = replace(one, events=one.events.with_columns(pl.when(~away_shot).then(pl.col("x", "y"))))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(tmp_path_factory.mktemp("thin")))
        for name, intake in intakes.items():
            import_intake(intake, name, lambda _: None)
        return {name: open_dataset(name) for name in intakes}


@pytest.mark.parametrize("name", ["one", "gaps", "bare", "shots"])
def test_thin_data_gives_a_result_or_says_what_it_lacks(thin, name):
    every_view(thin[name])
    assert "No one is on this list" in advice(shown(thin[name], "shortlist"))


@pytest.mark.parametrize("name", ["one", "gaps", "bare", "shots", "one-sided-xg"])
def test_thin_data_gives_the_coachs_pages_and_every_report(thin, name, tmp_path):
    dataset = thin[name]
    for page, parts in (COACH | {"maps": ("passes", "shots"), "overview": ("",)}).items():
        for part in parts:
            assert not MISCOUNTED.findall(prose(shown(dataset, page, part=part)))
    match, shooter = dataset.table("matches").row(0, named=True), dataset.table("shots")["player_id"][0]
    assert not MISCOUNTED.findall(prose(shown(dataset, "player", player=shooter, part="shots")))
    for kind, subject in (("match", match["match_id"]), ("team", match["home_team_id"]), ("player", shooter)):
        write_report(dataset, kind, subject, tmp_path / "report.pdf")
        printed = " ".join(page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages)
        assert not MISCOUNTED.findall(printed)


def test_shots_without_a_place_count_and_the_match_says_that_they_have_no_xg(thin):
    app = shown(thin["gaps"], "match", part="numbers")
    names, home, away, *_ = tables(app)[0].values()
    shots = names.index("Shots")
    assert int(home[shots]) + int(away[shots]) == thin["one"].table("shots").height
    assert "no place on the pitch, and so no xG" in prose(app)


def test_a_side_whose_shots_all_lack_a_place_has_no_xg(thin):
    dataset = thin["one-sided-xg"]
    assert dataset.table("teams")["xg"].null_count() == 1
    names, _, away, *_ = tables(shown(dataset, "match", part="numbers"))[0].values()
    assert away[names.index("xG")] == "–"
    assert tables(shown(dataset, "teams"))


def test_without_line_ups_a_players_map_is_per_match(thin):
    busiest = thin["bare"].table("players").sort("passes")["player_id"][-1]
    app = shown(thin["bare"], "maps", player=busiest, difference="1")
    assert len(app.get("plotly_chart")) == 2 and "per match" in app.markdown[0].value
    assert "no line-ups" in advice(shown(thin["bare"], "teams", part="passing"))


def test_shots_alone_give_maps_and_teams_and_the_pass_parts_say_what_they_lack(thin):
    assert len(shown(thin["shots"], "maps").get("plotly_chart")) == 3
    assert tables(shown(thin["shots"], "teams"))
    for page, part in (("maps", "passes"), ("teams", "passing"), ("styles", "why"), ("models", "pass")):
        assert "passes" in advice(shown(thin["shots"], page, part=part))


def test_what_cannot_be_computed_is_null(thin):
    bare, shots = (thin[name].table("players") for name in ("bare", "shots"))
    assert bare["minutes"].count() == bare["ecom"].count() == 0 < bare["passes"].sum()
    assert shots["passes"].count() == shots["assists"].count() == 0 < shots["shots"].sum()


def test_without_minutes_passers_are_ranked_by_total_value(thin):
    values = tables(shown(thin["bare"], "rankings"))[0]["summed_value"]
    numbers = [float(value.replace("−", "-")) for value in values]
    assert numbers == sorted(numbers, reverse=True) and numbers[0] > 0


def test_the_loosest_filters_and_the_least_used_player(demo):
    cameo = demo.table("players").sort("minutes", "player_id")["player_id"][0]
    every_view(demo, {"minutes": "0", "passes": "open"}, {"player": cameo, "minutes": "0", "passes": "open"})


def test_the_tightest_filters_and_nonsense(demo):
    day = demo.table("matches")["date"].max()
    nonsense = {"value": "nan", "age": "x", "position": ",x", "with": "x,%", "pass": "~", "kind": "x", "list": "x"}
    one_day = nonsense | {"dates": f"{day}_{day}"}
    every_view(demo, one_day | {"position": "GK", "foot": "left"}, one_day | {"younger": "1", "cheaper": "1"})
    assert "Lower the minutes" in advice(shown(demo, "rankings", minutes="99999", age="0"))


def test_a_value_filter_without_values_says_what_to_link(demo):
    real = replace(demo, manifest=msgspec.structs.replace(demo.manifest, provider="wyscout"))
    assert "Link a file" in advice(shown(real, "rankings", value="15"))
    assert "the league is simulated" in advice(shown(demo, "player", part="similar", cheaper="1"))


def test_a_link_to_a_pass_or_player_works_whatever_follows_the_user(demo):
    earlier, later = (demo.table("players").filter(season=season) for season in ("2023/24", "2024/25"))
    following = {"competition": "Simulated League 2024/25", "team": later["team_id"][0]}
    match_id = demo.table("matches").filter(season="2023/24")["match_id"][0]
    lost = demo.table("passes").filter(match_id=match_id, completed=False).with_columns(key=KEY).row(-1, named=True)
    app = shown(demo, "player", **following, **{"pass": lost["key"], "about": "like"})
    assert app.selectbox("view_competition").value == "Simulated League 2023/24"
    assert app.title[0].value.replace("\\", "") == earlier.filter(player_id=lost["player_id"])["player"].item()
    assert "Only a completed pass" in advice(app)

    other = earlier.filter(pl.col("team_id") != following["team"]).row(0, named=True)
    assert (
        shown(demo, "player", **following, player=other["player_id"]).title[0].value.replace("\\", "")
        == other["player"]
    )
