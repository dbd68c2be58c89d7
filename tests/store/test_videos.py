import pytest

from analytics import TouchlineError
from analytics.store import videos
from analytics.store.videos import Video


def test_kick_offs_stay_with_a_file_that_moves_and_go_with_one_that_is_replaced(tmp_path):
    def kick_offs_after(period, path):
        videos.attach(tmp_path, "m", period, path and Video("path", path))
        return videos.of_match(tmp_path, "m").kick_offs

    videos.mark(tmp_path, "m", 1, 10)
    videos.mark(tmp_path, "m", 2, 3000)
    assert kick_offs_after(1, "/a/match.mp4") == kick_offs_after(1, "/b/match.mp4") == {1: 10, 2: 3000}
    assert kick_offs_after(2, "/b/second.mp4") == {1: 10}
    assert videos.of_match(tmp_path, "m").video_of(3).name == "second.mp4"
    assert kick_offs_after(1, None) == {}


def test_an_address_is_kept_as_typed_and_named_by_its_file():
    video = videos.located(" https://club.example/a%20b.mp4?key=1 ", paths_allowed=False)
    assert (video.where, video.name) == ("https://club.example/a%20b.mp4?key=1", "a b.mp4")


@pytest.mark.parametrize("text", ["", "https://", "http://[", "ftp://club.example/a.mp4", "x" * 5000, "a\0.mp4"])
def test_what_is_neither_file_nor_address_is_refused(text):
    with pytest.raises(TouchlineError):
        videos.located(text, paths_allowed=True)


def test_only_a_video_can_be_attached(tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(TouchlineError, match="Browsers cannot play"):
        videos.located(str(tmp_path / "notes.txt"), paths_allowed=True)
