import io
import random
import zipfile

import polars as pl
import pytest
from kloppy import sportscode

from analytics.errors import TouchlineError
from analytics.queries import clips, networks, shots
from analytics.queries.export import as_file
from tests.derby import PLAYERS, TEAMS, derby_fixture  # noqa: F401


@pytest.fixture(scope="module")
def struck(derby):
    return shots.labelled(derby, derby.table("shots"))


def spans(derby, actions, starts, before=10):
    listed = clips.clip_list(derby, actions, starts, before, 5)
    return {
        (match, key): (start, end) for match, key, start, end in listed["match_id", "event_id", "start", "end"].rows()
    }


def test_each_half_starts_where_the_user_says(derby, struck):
    found = spans(derby, struck, {clips.EVERY_MATCH: {1: 30, 2: 9999}, "derby": {2: 3600}})
    assert found["derby", "rebound"] == (620, 635)
    assert found["derby", "long"] == (3692, 3707)
    assert found["away", "1"] == (32, 47)


def test_unless_told_a_half_follows_the_last_and_no_clip_starts_before_the_video(derby, struck):
    found = spans(derby, struck, {}, before=20)
    assert found["derby", "long"] == (2820 + 82, 2820 + 107)
    assert found["away", "1"] == (0, 17)


def test_a_half_whose_events_stop_early_still_lasts_45_minutes(derby):
    passes = networks.most_valuable(derby, networks.valued_passes(derby, ("other",), "pva"))
    assert spans(derby, passes, {})["other", "1"] == (5390, 5405)


def test_sportscode_reads_back_with_names_as_typed(derby, struck):
    listed = clips.clip_list(derby, struck.filter(match_id="derby"), {}, 10, 5)
    codes = sportscode.load(io.BytesIO(clips.sportscode(listed, "A credit"))).records
    assert [(c.code, c.timestamp.total_seconds(), c.end_timestamp.total_seconds()) for c in codes] == listed[
        "player", "start", "end"
    ].rows()
    assert [code.code for code in codes] == [PLAYERS[key] for key in ("a3", "a4", "b1", "b2")]
    wanted = {"Team": TEAMS["A"], "Result": "Goal", "xG": f"{listed['chance'][1]:.1%}", "Data": "A credit"}
    assert wanted.items() <= codes[1].labels.items()


def test_several_matches_get_a_timeline_each(derby, struck):
    with zipfile.ZipFile(
        io.BytesIO(clips.sportscode_archive(clips.clip_list(derby, struck, {}, 10, 5), ""))
    ) as archive:
        assert [len(sportscode.load(io.BytesIO(archive.read(name))).records) for name in archive.namelist()] == [4, 2]
        assert not any("/" in name for name in archive.namelist())


def test_the_csv_is_in_order_of_play_and_holds_no_formula(derby, struck):
    read = pl.read_csv(as_file(clips.clip_list(derby, struck, {}, 10, 5), ".csv", derby))
    assert read["video_time"].to_list() == ["0:09:50", "0:09:50", "0:46:50", "0:48:32", "0:00:02", "0:00:52"]
    assert read["team"][0] == f"'{TEAMS['A']}"


def test_times_are_read_as_written():
    for seconds in random.Random(1).sample(range(20_000), 200):
        assert clips.read_time(clips.write_time(seconds), 1) == seconds
    assert clips.read_time(" 47:30 ", 2) == 2850
    for text in ("47.30", "1:75", "-5", "soon", ""):
        with pytest.raises(TouchlineError, match=r"Second half: .* is not a time"):
            clips.read_time(text, 2)


def test_a_bare_number_is_minutes_for_a_later_half_and_ambiguous_for_the_first():
    assert (clips.read_time("62", 2), clips.read_time("0", 1)) == (3720, 0)
    with pytest.raises(TouchlineError, match="75:00 for minutes, or 1:15 for seconds"):
        clips.read_time("75", 1)


@pytest.mark.parametrize(
    "starts",
    [{"derby": {2: 62}}, {"derby": {1: 600, 2: 300}}, {clips.EVERY_MATCH: {2: 3600}, "derby": {1: 3000}}],
)
def test_a_half_cannot_start_while_the_one_before_is_played(derby, struck, starts):
    with pytest.raises(TouchlineError, match="Second half cannot start at"):
        spans(derby, struck, starts)
