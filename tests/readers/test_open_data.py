import pytest

from analytics import dataset_names, open_dataset


def test_the_open_data_is_downloaded_with_progress_and_built(mirror, touchline):
    done = touchline("import", "--open-data")
    assert "Downloading events.zip" in done.stderr
    assert open_dataset("open").table("matches").height == 2


def test_a_missing_file_is_named(mirror, touchline):
    (mirror / "players.json").unlink()
    done = touchline("import", "--open-data")
    assert done.returncode == 1
    assert "players.json" in done.stderr and "404" in done.stderr
    assert dataset_names() == []


@pytest.mark.parametrize("name", ["events.zip", "players.json"])
def test_a_download_is_checked_by_its_content(mirror, touchline, name):
    (mirror / name).write_text("<html>Sign in to this network</html>")
    done = touchline("import", "--open-data")
    assert done.returncode == 1
    assert name in done.stderr
    assert dataset_names() == []
