import pytest

from analytics import TouchlineError, dataset_names, open_dataset
from analytics.build.importing import import_files, remove_matches
from analytics.build.linking import correct_links, link_files
from analytics.build.undoing import last_changed, undo
from analytics.store import draft, shortlists
from tests.readers.table_files import TEMPLATE
from tests.wyscout_files import write_matches

RATINGS = "Name;Born;Overall\nAmber Nine;31.01.2000;90\nNick Name;31.01.2000;60\n"


def quiet(_):
    pass


def tables():
    dataset = open_dataset("club")
    return {table: [path.name for path in dataset.paths(table)] for table in dataset.table_names}


def test_each_change_is_undone_in_turn_even_after_its_results_have_been_swept_away(tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "GRACE", -1)
    (tmp_path / "ratings.csv").write_text(RATINGS)
    import_files([write_matches(tmp_path / "1", 1, names={110: "Amber Nine"})], "club", quiet)
    changes = {
        "the import of 1 match": lambda: import_files([write_matches(tmp_path / "2", 2)], "club", quiet),
        "the linking of outside tables": lambda: link_files([tmp_path / "ratings.csv"], "club", quiet),
        "the correction of 1 link": lambda: correct_links(["ratings:109=Nick Name"], "club", quiet),
        "the removal of 1 match": lambda: remove_matches(["1"], "club", quiet),
    }
    states = {}
    for what, change in changes.items():
        states[what] = tables()
        change()
    shortlists.add(open_dataset("club"), "Summer", {"110": shortlists.Pick("Amber Nine", None)})
    for what, before in reversed(states.items()):
        assert undo("club", quiet) == f"Undid {what} in dataset 'club'."
        assert tables() == before

    assert "which is now gone" in undo("club", quiet) and not dataset_names()
    import_files([tmp_path / "1"], "club", quiet)
    assert list(shortlists.read(open_dataset("club"))) == ["Summer"]


def test_the_command_undoes_one_import_in_every_dataset_that_it_changed(tmp_path, touchline):
    import_files([write_matches(tmp_path / "1", 1)], "club", quiet)
    import_files([write_matches(tmp_path / "2", 2), TEMPLATE], "club", quiet)
    import_files([tmp_path / "2"], "club", quiet)  # It changes nothing, so there is nothing of it to undo.
    assert last_changed() == ["club", "club-table"]
    assert touchline("undo").stdout.count("Undid the import of 1 match") == 2
    assert dataset_names() == ["club"] and open_dataset("club").manifest.matches == 1


def test_only_the_last_few_changes_can_be_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "UNDO_STEPS", 1)
    for match_id in (1, 2):
        import_files([write_matches(tmp_path / str(match_id), match_id)], "club", quiet)
    undo("club", quiet)
    with pytest.raises(TouchlineError, match="nothing to undo"):
        undo("club", quiet)
