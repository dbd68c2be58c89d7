from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from analytics import TouchlineError
from analytics.passing.methods import DEFAULT_METHOD
from analytics.store import shortlists
from analytics.store.shortlists import FILE, Pick
from analytics.tables.rankings import passers
from analytics.tables.scope import scopes
from analytics.tables.shortlist import with_numbers


@pytest.fixture
def dataset(demo, tmp_path):
    return replace(demo, folder=tmp_path)


def note(dataset, text, replacing=None):
    shortlists.add(dataset, "Tens", {"1": Pick("Özil", "Arsenal", text)}, replacing)
    return shortlists.read(dataset)["Tens"]["1"].note


def test_many_browsers_at_once_lose_nothing(dataset):
    with ThreadPoolExecutor(8) as browsers:
        list(browsers.map(lambda n: shortlists.add(dataset, f"List {n % 2}", {str(n): Pick("x", None)}), range(24)))
    assert sorted(int(key) for picks in shortlists.read(dataset).values() for key in picks) == list(range(24))


def test_an_edit_replaces_the_note_it_saw_and_joins_one_it_did_not(dataset):
    assert note(dataset, "Left foot") == note(dataset, "") == note(dataset, "Left foot") == "Left foot"
    assert note(dataset, "Watch on Sunday", replacing="Left foot") == "Watch on Sunday"
    assert note(dataset, "Too dear", replacing="Left foot") == "Watch on Sunday\nToo dear"
    assert note(dataset, "", replacing="Watch on Sunday\nToo dear") == ""


def test_names_are_checked_and_a_removal_can_be_put_back(dataset):
    note(dataset, "=1+1 <b>")
    assert shortlists.create(dataset, "  ../Left   backs ") == "../Left backs"
    for name in (" ", "x" * 61, "../Left backs"):
        with pytest.raises(TouchlineError):
            shortlists.rename(dataset, "Tens", name)
    before = shortlists.read(dataset)
    shortlists.add(dataset, "Tens", shortlists.remove(dataset, "Tens", "1"))
    shortlists.add(dataset, "Tens", shortlists.delete(dataset, "Tens"))
    assert shortlists.read(dataset) == before
    assert shortlists.read(dataset)["Tens"]["1"].note == "=1+1 <b>"


@pytest.mark.parametrize(
    "content",
    [b"", b'{"version": 1, "lis', b"\xff\xfe", b'{"version": 2}', b'{"version": 1, "lists": {}, "mine": 1}', b"[]"],
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(dataset, content):
    path = dataset.folder / FILE
    path.parent.mkdir()
    path.write_bytes(content)
    with pytest.raises(TouchlineError, match=FILE.name):
        note(dataset, "x")
    assert path.read_bytes() == content


def test_a_player_who_left_the_dataset_keeps_his_name_and_note(demo):
    def ranking(scope):
        return passers(demo, scope, DEFAULT_METHOD, False)

    best = ranking(scopes(demo)[0]).row(0, named=True)
    picks = {"gone": Pick("Özil", "Arsenal", "Ten"), best["player_id"]: Pick("An old name", None)}
    table = with_numbers(picks, scopes(demo), ranking, DEFAULT_METHOD).select("player", "note", "ecom")
    assert table.rows() == [("Özil", "Ten", None), (best["player"], "", best["ecom"])]
