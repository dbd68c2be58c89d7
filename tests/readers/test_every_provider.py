"""What must hold whoever tagged the match: the same cup tie, read from each provider's files."""

import json
import re
import zipfile

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError
from analytics.readers.providers import read_providers
from analytics.readers.report import BY_DESIGN
from tests.readers import cup_tie
from tests.readers.feed_files import WRITERS, write
from tests.readers.test_wyscout import minutes, read

every_provider = pytest.mark.parametrize("writer", WRITERS)


@pytest.fixture(scope="module", params=WRITERS)
def tie(request, tmp_path_factory):
    return read(write(tmp_path_factory.mktemp("tie"), request.param(7001)))


def test_goals_an_own_goal_and_extra_time_give_the_score_without_the_shoot_out(tie):
    title, _, doubts = tie.imports["detail"].item().partition(BY_DESIGN)[0].partition(": ")
    assert title == "Club 1 2–2 Club 2"
    assert doubts == {
        "impect": "there is no official score, so it is counted from the events",
        "metrica": "the feed has no line-ups, so starters and minutes are estimated from the events",
    }.get(tie.provider, "")
    assert tie.events.filter("goal")["period", "player_id"].rows() == [(1, "110"), (3, "110"), (4, "210"), (5, "110")]


def test_an_own_goal_is_no_shot_and_stays_at_the_conceding_end(tie):
    own_goal = tie.events.filter("own_goal")["type", "team_id", "player_id", "x", "goal"]
    assert own_goal.rows() == [("touch", "1", "103", 5.5, False)]


def test_a_shoot_out_is_penalties_in_a_period_of_its_own(tie):
    kicks = tie.events.filter(period=5)["type", "restart", "team_id", "goal"]
    assert kicks.rows() == [("shot", "penalty", "1", True), ("shot", "penalty", "2", False)]


def test_minutes_follow_a_dismissal_and_a_substitute_who_is_substituted(tie):
    assert {player: minutes(tie)[player] for player in cup_tie.MINUTES} == cup_tie.MINUTES
    assert tie.lineups.filter("sent_off")["player_id"].to_list() == ["205"]
    assert dict(tie.people["player_id", "player"].rows())["113"] == "No. 113"


def test_both_teams_attack_the_far_goal_in_every_period_with_the_left_wing_on_top(tie):
    wing = tie.events.filter(pl.col("seconds").is_in([100.0, 200.0]), type="pass")
    assert wing["x", "y"].rows() == [cup_tie.LEFT_WING] * 8
    assert set(tie.events.filter(type="shot")["x", "y"].rows()) == {cup_tie.SPOT}


def resaved(name, content):
    """As a script and a Windows shell leave it: keys in another order, 12 as 12.0, loose names, and UTF-16."""
    text = content.decode()
    if name.endswith(".json"):
        text = json.dumps(
            json.loads(text, parse_int=float, object_pairs_hook=lambda pairs: dict(pairs[::-1])), indent=1
        )
    else:
        text = f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'
    return re.sub(r"(Club|No\.) ", "\\1\N{NO-BREAK SPACE} ", text).encode("utf-16")


@every_provider
@pytest.mark.parametrize("saved", [lambda _, content: b"\xef\xbb\xbf" + content, resaved], ids=["marked", "resaved"])
def test_any_names_order_and_packing_read_the_same(tmp_path, writer, saved):
    folder = write(tmp_path / "in", writer(7001))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, file in enumerate(sorted(folder.iterdir(), reverse=True)):
            archive.writestr(f"{number}/download {number} of 7001", saved(file.name, file.read_bytes()))
    plain, zipped = read(folder), read(tmp_path / "all.zip")
    assert_frame_equal(plain.events, zipped.events)
    for table in ("fixtures", "lineups", "people"):
        assert_frame_equal(getattr(plain, table), getattr(zipped, table), check_row_order=table == "lineups")


@every_provider
def test_endless_nesting_is_refused(tmp_path, writer):
    files = writer(7001)
    events = write(tmp_path, files) / next(iter(files))
    start, last, end = events.read_text().rpartition("</Event" if events.suffix == ".xml" else "}")
    opened, closed = ("<a>", "</a>") if events.suffix == ".xml" else ("[", "]")
    events.write_text(start + ', "deep": ' + opened * 100_000 + closed * 100_000 + last + end)
    with pytest.raises(TouchlineError, match=rf"{events.name}: .*nested deeper than the limit of 100"):
        read_providers([tmp_path], lambda _: None)
