import pytest

from analytics.build.importing import import_files
from analytics.build.positions import correct_position
from analytics.build.undoing import undo
from analytics.errors import TouchlineError
from analytics.store.dataset import open_dataset
from tests.readers.statsbomb_files import event, listing, match_events, named, write


def quiet(_):
    pass


def positions(player_id):
    return open_dataset("club").table("appearances").filter(player_id=player_id)["position"].to_list()


def test_a_corrected_position_outlasts_an_import_and_can_be_taken_back(tmp_path):
    change = event("Substitution", 109, 60, period=2, replacement=named(112))
    match = match_events(event("Pass", 106, 1, to=(70, 40)), event("Shot", 110, 5, (108, 40)), change)
    write(tmp_path, {"a/7001.json": match, "a/list.json": [listing()], "b/7002.json": match_events(change)})
    import_files([tmp_path / "a"], "club", quiet)
    assert (positions("102"), positions("112")) == (["LB"], ["LW"])

    assert correct_position("102", "lw", "club", quiet) == "Player 102 now counts as LW in every match."
    import_files([tmp_path / "b"], "club", quiet)
    assert positions("102") == ["LW", "LW"]
    assert open_dataset("club").table("players").filter(player_id="102")["position"].unique().to_list() == ["LW"]
    correct_position("102", "auto", "club", quiet)
    assert positions("102") == ["LB", "LB"]
    undo("club", quiet)
    assert positions("102") == ["LW", "LW"]

    for wrong, cause in ((("102", "sweeper"), "no position"), (("999", "LB"), "No line-up")):
        with pytest.raises(TouchlineError, match=cause):
            correct_position(*wrong, "club", quiet)
