import io
import os
import random
import struct
import tracemalloc
import zipfile

import pytest

from analytics import TouchlineError
from analytics.files import inputs
from analytics.files.inputs import find_files


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def search(tmp_path):
    def in_zip(content):
        (tmp_path / "in.zip").write_bytes(content)
        found, skipped = find_files([tmp_path / "in.zip"])
        return found, [(file.file, file.cause) for file in skipped]

    return in_zip


def test_a_zip_is_read_in_place_whatever_its_names_say(tmp_path, search):
    found, _ = search(zipped({"../out.json": "1", "/top.json": "2", "__MACOSX/a.json": "", "a/.hidden": ""}))
    assert [(file.name, file.read()) for file in found] == [("in.zip/../out.json", b"1"), ("in.zip//top.json", b"2")]
    assert [path.name for path in tmp_path.rglob("*")] == ["in.zip"]
    assert not (tmp_path.parent / "out.json").exists()


def test_zips_nest_three_deep(search):
    third = zipped({"a.json": "1", "4.zip": zipped({"b.json": "2"})})
    found, skipped = search(zipped({"2.zip": zipped({"3.zip": third})}))
    assert [file.read() for file in found] == [b"1"]
    assert skipped == [("in.zip/2.zip/3.zip/4.zip", "zips are nested more than 3 deep")]


@pytest.mark.parametrize(
    ("limit", "words"),
    [("MAX_FILES", "2 files"), ("MAX_UNPACKED_BYTES", "unpacked"), ("MAX_INNER_ZIP_BYTES", "inside")],
)
def test_past_a_limit_on_the_whole_nothing_is_read(search, monkeypatch, limit, words):
    monkeypatch.setattr(inputs, limit, 2)
    with pytest.raises(TouchlineError, match=rf"in\.zip/.* pass the limit of .*{words}"):
        search(zipped({"a.json": "123", "b.zip": zipped({})}))


def test_videos_beside_the_events_do_not_count_as_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_UNPACKED_BYTES", 2)
    (tmp_path / "match.mp4").write_bytes(b"12345")
    assert len(find_files([tmp_path])[0]) == 1


def test_a_file_that_unpacks_out_of_all_proportion_is_skipped(search):
    found, skipped = search(zipped({"a.json": b" " * 2**25, "small.json": b" " * 2**20}))
    assert [file.name for file in found] == ["in.zip/small.json"]
    assert skipped == [("in.zip/a.json", "it unpacks to more than 200 times its size")]


def test_a_zip_that_understates_a_size_is_not_unpacked_past_it(search):
    lying = zipped({"a.json": b" " * 2**25}).replace(struct.pack("<I", 2**25), struct.pack("<I", 100))
    (file,), _ = search(lying)
    tracemalloc.start()
    with pytest.raises(TouchlineError, match="Bad CRC"):
        file.read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_a_method_that_cannot_be_bounded_is_skipped(search):
    assert "unzip it first" in search(zipped({"a.json": "1"}, zipfile.ZIP_BZIP2))[1][0][1]


def test_more_zips_than_are_kept_open_are_all_read(tmp_path):
    weeks = range(inputs.OPEN_ZIPS * 2)
    for week in weeks:
        (tmp_path / f"{week:03}.zip").write_bytes(zipped({"a.json": str(week)}))
    assert [int(file.read()) for file in find_files([tmp_path])[0]] == list(weeks)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="There are no named pipes here.")
def test_pipes_and_loops_in_a_folder_are_passed_over(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert find_files([tmp_path]) == ([], [])


def test_damaged_zips_give_files_or_a_cause(search):
    whole = zipped({"a.json": "[1, 2]" * 20, "é.zip": zipped({"b.json": "3"})})
    for chance in map(random.Random, range(400)):
        content = bytearray(whole)
        for _ in range(3):
            content[chance.randrange(len(content))] = chance.choice((0, 128, 255))
        found, skipped = search(content[: chance.choice((len(content), len(content), chance.randrange(len(content))))])
        assert all(cause for _, cause in skipped)
        for file in found:
            try:
                assert len(file.read()) <= file.size
            except TouchlineError as error:
                assert str(error).startswith("it ")
