"""Lists and sheets that an earlier import gave, and those that come without events."""

from dataclasses import replace
from datetime import date

import pytest
from polars.testing import assert_frame_equal

from analytics.files.inputs import find_files
from analytics.readers.providers import READERS
from tests.readers.feed_files import impect, opta, sportec, stats_perform, statsbomb, write, wyscout_v2

with_lists = pytest.mark.parametrize("writer", [statsbomb, wyscout_v2, opta, stats_perform, sportec, impect])


@pytest.fixture
def given(tmp_path):
    """A writer's reader, its file of events and its other files, each file with its kind."""

    def given(writer, match_id=7001, change=lambda content: content):
        folder = write(tmp_path / str(len(list(tmp_path.iterdir()))), writer(match_id))
        files = find_files([folder])[0]
        reader = next(reader for reader in READERS if reader.file_kind(files[0].name, files[0].read()))
        kinds = {file.name: reader.file_kind(file.name, file.read()) for file in files}
        for path in folder.iterdir():
            path.write_bytes(change(path.read_bytes()))
        found = [(kinds[file.name], file) for file in find_files([folder])[0]]
        return reader, *([part for part in found if (part[0] in reader.KEPT) == side] for side in (False, True))

    return given


def kept(files):
    return [(kind, replace(file, kept=True, name=f"kept/{file.name}")) for kind, file in files]


def read(reader, files):
    return reader.read(files, lambda _: None)


@with_lists
def test_kept_files_serve_as_new_ones_do_and_are_never_reported(given, writer):
    reader, events, lists = given(writer)
    others, broken = given(writer, 7002)[2], given(writer, change=lambda content: content[:-9])[2]
    together = read(reader, [*events, *lists])
    later = read(reader, [*kept(broken), *kept([] if writer is impect else others), *kept(lists), *events])
    for table in ("fixtures", "lineups", "imports"):
        assert_frame_equal(getattr(later, table), getattr(together, table))
    assert later.listed.is_empty()


@with_lists
def test_a_new_list_wins_and_a_damaged_one_falls_back(given, writer):
    reader, events, lists = given(writer)
    moved = given(writer, change=lambda text: text.replace(b"-03-02", b"-03-09").replace(b"0302", b"0309"))[2]
    broken = given(writer, change=lambda content: content[:-9])[2]
    days = [read(reader, [*kept(lists), *events, *new]).fixtures["date"].item() for new in ([], moved, broken)]
    assert [day.day for day in days] == [2, 9, 2]


@with_lists
def test_a_list_alone_names_its_match(given, writer):
    reader, _, lists = given(writer)
    alone = read(reader, lists)
    assert alone.fixtures.is_empty()
    assert alone.listed["match_id", "date", "home_team_id", "known_venue"].rows() == [
        ("7001", date(2024, 3, 2), "1", True)
    ]
    assert writer not in (statsbomb, wyscout_v2, impect) or "101" in alone.people["player_id"]
    assert read(reader, kept(lists)).listed.is_empty()


def test_the_return_match_is_not_taken_for_the_one_whose_sheet_was_kept(given):
    reader, _, lists = given(impect)
    _, events, _ = given(impect, change=lambda text: text.replace(b'{"id": 113}', b'{"id": 114}'))
    assert read(reader, [*lists, *events]).fixtures.height == 1
    assert read(reader, [*kept(lists), *events]).fixtures.is_empty()
