from pathlib import Path

import matplotlib

from analytics.charts.printed import fonts

RARE = "\N{MATHEMATICAL SCRIPT CAPITAL A}"  # Of Matplotlib's fonts, only STIX has it.
STIX = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneralItalic.ttf")


def test_a_letter_that_the_usual_fonts_lack_comes_from_any_font_of_the_system(monkeypatch, tmp_path):
    (tmp_path / "Broken.ttf").write_text("no font")
    monkeypatch.setattr(fonts, "findSystemFonts", lambda: [str(tmp_path / "Broken.ttf"), str(STIX)])
    fonts.family_with.cache_clear()
    assert fonts.families_for(f"Дзюба {RARE}") == [*fonts.usual_families(), "STIXGeneral"]
    assert fonts.is_printable(f"محمد {RARE}")
    assert not fonts.is_printable("손흥민")
    fonts.family_with.cache_clear()
