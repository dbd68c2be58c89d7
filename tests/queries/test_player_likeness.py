import doctest
from dataclasses import replace

import polars as pl
import pytest

import analytics
from analytics import TouchlineError, similar_players
from analytics.build.in_memory import in_memory
from analytics.evaluation import conclusions, likeness
from analytics.queries import player_likeness
from analytics.queries.scope import scopes
from tests.queries.views import prose, shown, tables


def busiest(dataset, position):
    players = dataset.table("players").filter(season=scopes(dataset)[0].season, position=position)
    return players.sort("minutes", "player_id").row(-1, named=True)


@pytest.mark.parametrize("position", ["GK", "LB", "CB", "ST"])
def test_the_nearest_play_the_position_and_never_include_the_player(demo, position):
    subject = busiest(demo, position)
    alike = similar_players(demo, subject["player_id"])
    assert subject["player_id"] not in alike["player_id"]
    assert alike["position"].head(3).to_list() == [position] * 3
    assert alike["likeness"].is_sorted(descending=True) and 0 < alike["likeness"][0] < 1
    assert alike["better"].is_not_null().equals(alike["value_added"] > subject["value_added"], check_names=False)


def test_the_other_flank_comes_only_when_asked_and_then_as_a_mirror_image(demo):
    left_back = busiest(demo, "LB")["player_id"]
    assert "RB" not in similar_players(demo, left_back)["position"]
    assert set(similar_players(demo, left_back, either_side=True)["position"].head(12)) == {"LB", "RB"}


def test_the_page_opens_with_the_same_list(demo):
    player_id = busiest(demo, "CM")["player_id"]
    (listed,), alike = tables(shown(demo, "player", player=player_id, part="similar")), similar_players(demo, player_id)
    assert listed["player"][:20] == alike["player"].head(20).to_list()


def test_words_say_what_both_are_good_at_and_the_widest_gap():
    skills = ["crossing", "tackling", "heading", "scoring"]
    assert player_likeness._in_words(skills, (70, 95, 90, None), (80, 90, 20, 99)) == (
        "Tackling, crossing",
        "Weaker at heading",
    )
    assert player_likeness._in_words(skills, (50,) * 4, (60,) * 4) == (None, None)


def test_one_match_gives_a_list_that_names_heights_and_ages_do_not_change(league):
    whole = league[0]
    first = pl.col("match_id") == whole.fixtures["match_id"][0]
    one = replace(whole, **{t: getattr(whole, t).filter(first) for t in ("fixtures", "events", "lineups", "shapes")})
    shuffled = one.people.with_columns(pl.col("player", "height", "birth_date", "foot").shuffle(seed=1))
    named, renamed = in_memory(one), in_memory(replace(one, people=shuffled))
    player_id = busiest(named, "CB")["player_id"]
    lists = [similar_players(dataset, player_id).select("player_id", "likeness") for dataset in (named, renamed)]
    assert lists[0].height > 8 and lists[0].equals(lists[1])
    assert similar_players(named, busiest(named, "GK")["player_id"]).is_empty()  # Two are too few to learn from.


def test_an_unknown_player_is_an_error(demo):
    with pytest.raises(TouchlineError, match="has no player '404'"):
        similar_players(demo, 404)


def test_the_study_finds_players_again_far_more_often_than_chance(demo):
    found = likeness.finding_again(demo)
    overall = found["likeness"][0]
    assert overall["found_first"] > 20 / overall["players"]
    assert overall["found_first"] < overall["reciprocal_rank"] < overall["found_in_ten"]
    assert f"among {overall['players']} players" in likeness.verdict({k: pl.DataFrame(v) for k, v in found.items()})


def test_the_example_in_the_docstring_runs(demo, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_HOME", str(demo.folder.parent))
    (example,) = doctest.DocTestFinder().find(analytics.similar_players)
    assert tuple(doctest.DocTestRunner().run(example)) == (0, 4)


def test_models_draws_the_study_with_its_limits(demo, monkeypatch):
    results = {"likeness": likeness.finding_again(demo)}
    monkeypatch.setattr(conclusions, "stored_results", lambda _: (results, True))
    app = shown(replace(demo, name="likeness-studied"), "models", part="likeness")
    assert "Likeness tells players apart" in prose(app) and likeness.LIMITS[0] in prose(app)
    assert [next(iter(table)) for table in tables(app)] == ["competition", "same_position"]
