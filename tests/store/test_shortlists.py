import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from analytics import TouchlineError
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.queries.rankings import passers
from analytics.queries.scope import scopes
from analytics.queries.shortlist import with_numbers
from analytics.store import shortlists
from analytics.store.shortlists import FILE, Pick


@pytest.fixture
def dataset(demo, tmp_path):
    return replace(demo, folder=tmp_path)


def note(dataset, text, replacing=""):
    return shortlists.write_note(dataset, "Tens", "1", Pick("Özil", "Arsenal", text), replacing)


def test_many_browsers_at_once_lose_nothing(dataset):
    with ThreadPoolExecutor(8) as browsers:
        list(browsers.map(lambda n: shortlists.add(dataset, f"List {n % 2}", {str(n): Pick("x", None)}), range(24)))
    assert sorted(int(key) for picks in shortlists.read(dataset).values() for key in picks) == list(range(24))


def test_an_edit_replaces_the_note_it_saw_and_joins_one_it_did_not(dataset):
    assert note(dataset, "Left foot") == note(dataset, "") == note(dataset, "Left foot") == "Left foot"
    assert note(dataset, "Watch on Sunday", replacing="Left foot") == "Watch on Sunday"
    assert note(dataset, "Too dear", replacing="Left foot") == "Watch on Sunday\nToo dear"
    assert note(dataset, "Too dear for us", replacing="Too dear") == "Watch on Sunday\nToo dear for us"
    assert note(dataset, "", replacing="Watch on Sunday\nToo dear for us") == ""


@pytest.mark.parametrize("seed", range(5))
def test_browsers_that_type_in_one_note_at_once_each_keep_their_text(dataset, seed):
    chance, boxes = random.Random(seed), {"Ana": "", "Bo": "", "Cy": ""}
    for _ in range(20):
        who = chance.choice(list(boxes))
        before, boxes[who] = boxes[who], (boxes[who] or who) + chance.choice("abc")
        stored = note(dataset, boxes[who], before)
    assert sorted(stored.splitlines()) == sorted(filter(None, boxes.values()))


def test_a_note_finds_its_list_whatever_that_is_now_called(dataset):
    note(dataset, "Left foot")
    shortlists.rename(dataset, "Tens", "Playmakers")
    shortlists.rename(dataset, "Tens", "Summer")
    other = shortlists.create(dataset, "Tens")
    note(dataset, "Left foot, quick", replacing="Left foot")
    assert shortlists.read(dataset) == {"Summer": {"1": Pick("Özil", "Arsenal", "Left foot, quick")}, "Tens": {}}
    shortlists.delete(dataset, other)
    assert list(shortlists.read(dataset)) == ["Summer"]


def test_the_file_of_the_first_release_opens(dataset):
    (dataset.folder / FILE).parent.mkdir()
    pick = {"player": "Özil", "team": None, "note": "Ten", "added": "2026-05-01"}
    (dataset.folder / FILE).write_text(json.dumps({"version": 1, "lists": {"Tens": {"1": pick}}}))
    assert shortlists.by_id(dataset) == {"Tens": ("Tens", {"1": Pick("Özil", None, "Ten", date(2026, 5, 1))})}


def test_names_are_checked_and_a_removal_can_be_put_back(dataset):
    note(dataset, "=1+1 <b>")
    assert shortlists.create(dataset, "  ../Left   backs ") == "../Left backs"
    for name in (" ", "x" * 61, "../Left backs"):
        with pytest.raises(TouchlineError):
            shortlists.rename(dataset, "Tens", name)
    before = shortlists.read(dataset)
    shortlists.add(dataset, "Tens", shortlists.remove(dataset, "Tens", "1"))
    shortlists.restore(dataset, "Tens", shortlists.delete(dataset, "Tens"))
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


def test_a_player_who_left_the_dataset_keeps_their_name_and_note(demo):
    def ranking(scope):
        return passers(demo, scope, DEFAULT_METHOD, False)

    best = ranking(scopes(demo)[0]).row(0, named=True)
    picks = {"gone": Pick("Özil", "Arsenal", "Ten"), best["player_id"]: Pick("An old name", None)}
    table = with_numbers(picks, scopes(demo), ranking, DEFAULT_METHOD).select("player", "note", "ecom")
    assert table.rows() == [("Özil", "Ten", None), (best["player"], "", best["ecom"])]
