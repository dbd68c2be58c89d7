import io

import pytest
from PIL import Image
from pypdf import PdfReader

from analytics import TouchlineError, reports
from analytics.store import club
from tests.derby import derby_fixture  # noqa: F401


def picture(kind="JPEG"):
    file = io.BytesIO()
    Image.new("RGB", (600, 900), "red").save(file, kind)
    return file.getvalue()


def test_the_club_heads_every_page(derby, touchline, tmp_path):
    (tmp_path / "crest.jpg").write_bytes(picture())
    done = touchline("club", "--name", "Ünited $1 $2", "--colour", "ffee00", "--crest", tmp_path / "crest.jpg")
    assert done.returncode == 0 and club.read().colour == "#FFEE00"
    for page in PdfReader(io.BytesIO(reports.match_pdf(derby, "derby", "pva"))).pages:
        assert "ÜNITED $1 $2 · MATCH REPORT" in page.extract_text()
        assert {found.image.size for found in page.images} == {(171, 256)}
    assert touchline("club", "--clear").returncode == 0
    assert (club.read().name, club.read().colour, club.read().crest) == ("", "", b"")


@pytest.mark.parametrize("bad", [{"colour": "red"}, {"crest": b"<svg/>"}, {"crest": picture("PNG")[:200]}])
def test_what_is_refused_changes_nothing(bad):
    club.change("Reds", "#C8102E")
    with pytest.raises(TouchlineError):
        club.change("Blues", **bad)
    assert (club.read().name, club.read().colour) == ("Reds", "#C8102E")
