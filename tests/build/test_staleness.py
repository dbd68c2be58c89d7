"""A change to the code makes stale just the steps that it affects."""

import shutil
import subprocess
import sys
from pathlib import Path

import analytics
from analytics.build.importing import import_files
from tests.wyscout_files import write_matches

STALE = """
from analytics.build.runner import stale_steps
from analytics.store.draft import drafting
with drafting("club", print) as draft:
    print(*(step.title for step in stale_steps(draft)), sep="\\n", end="")
"""


def test_a_comment_makes_no_step_stale_and_a_constant_just_the_steps_that_use_it(tmp_path):
    import_files([write_matches(tmp_path / "in", 1)], "club", lambda _: None)
    source = shutil.copytree(Path(analytics.__file__).parent, tmp_path / "copy" / "analytics")

    def stale_after(file, old, new):
        (path,) = source.rglob(file)
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
        done = subprocess.run(
            [sys.executable, "-c", STALE], cwd=source.parent, capture_output=True, text=True, check=True
        )
        return done.stdout.splitlines()

    assert stale_after("football/pitch.py", "\nimport", "\n# A comment.\nimport") == []
    assert stale_after("football/pitch.py", '"""', '"""Another docstring. ') == []
    stale = stale_after("players/passing.py", "LONG_PASS = 30.0", "LONG_PASS = 35.0")
    assert stale == ["Adding up each match", "Players and teams", "The list of metrics"]
    assert "Where each player acts" in stale_after("football/pitch.py", "WIDTH = 68", "WIDTH = 60")
