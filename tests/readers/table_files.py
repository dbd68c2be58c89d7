"""Small tables of events, written by hand. Reds are at home to Blues."""

import csv
import io
import random
from pathlib import Path

from analytics.readers.providers import read_providers
from analytics.readers.table.options import from_options
from analytics.readers.table.reader import TableReader

TEMPLATE = Path(__file__).parents[2] / "data" / "events-template.csv"
CASES = Path(__file__).parent / "table_cases"
MATCH = {"match_id": "m1", "date": "2025-08-16", "home_team": "Reds", "away_team": "Blues"}
LOG = """Opponent,H/A,Team,Player,X,Y,Result
Blues,H,Reds,Nine,100,34,Goal
,,Blues,Ten,88,30,Saved
,,Reds,Nine,90,40,Wide
Greens,A,Greens,Seven,95,36,Goal
,,Reds,Eleven,80,34,Blocked
Blues,A,Reds,Nine,97,30,Goal
"""


def row(kind, player, time, period=1, x=95, y=34, **more):
    """`player` is such as R9 or B4."""
    team = {"R": "Reds", "B": "Blues"}[player[0]]
    return MATCH | {"period": period, "time": time, "team": team, "player": player, "type": kind, "x": x, "y": y} | more


def starters():
    return [row("start", f"{team}{n}", "", x="", y="") for team in "RB" for n in range(1, 12)]


def play(seed=0, on_pitch=lambda team, minute: range(1, 12)):
    """Two halves of 47 minutes, with a move of three passes every 20 seconds and a shot every five minutes."""
    chance, rows = random.Random(seed), []
    for period in (1, 2):
        for start in range(0, 47 * 60 + 1, 20):
            team, at = "RB"[start // 20 % 2], start + 2700 * (period - 1)
            for touch in range(3 + (start % 300 == 0)):
                player = f"{team}{chance.choice(on_pitch(team, at / 60))}"
                time, x, y = f"{at // 60}:{at % 60 + touch:02}", 35 + 20 * touch, chance.randint(24, 44)
                ends = {"end_x": x + 20, "end_y": chance.randint(24, 44), "outcome": "complete"}
                rows.append(
                    row("shot" if touch == 3 else "pass", player, time, period, x, y, **ends if touch < 3 else {})
                )
    return rows


def as_text(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for cells in rows for name in cells}), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(rows if isinstance(rows, str) else as_text(rows), encoding="utf-8", newline="")
    return path


def read(*paths, **options):
    (intake,) = read_providers(paths, lambda _: None, tables=TableReader(from_options(**options)))
    return intake


def without(rows, *columns):
    return [{name: cell for name, cell in cells.items() if name not in columns} for cells in rows]
