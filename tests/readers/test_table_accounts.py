"""Every row that a table offers is stored or named with its line, and no goal is lost."""

import random
import re

import pytest

from tests.readers.table_files import read, write

HEADER = "player,team,period,time,type,outcome,x,y,replacement"
# What is written, with how many of its rows are events, and how many are goals.
PLAYS = [
    (["{p},{at},shot,saved,90,30,"], 1, 0),
    (["{p},{at},shot,Goal (pen),94,34,"], 1, 1),
    (["{p},{at},goal,,,,"], 1, 1),
    (["{p},{at},cross,goal,95,60,"], 1, 1),
    (["{p},{at},own goal,,4,30,"], 1, 1),
    (["{p},{at},shot,,95,34,", "{p},{at},goal,,95,34,"], 1, 1),
    (["{p},{at},pass,complete,50,30,"], 1, 0),
    (["{p},{at},yellow card,,,,"], 1, 0),
    (["{p},{at},injury,,,,"], 0, 0),
    (["{p},{at},nutmeg,,50,30,"], 0, 0),
    (["{p},{at},,,,,"], 0, 0),
    (["{p},{at},substitution,,,,# 12"], None, 0),  # Stored if the team has a line-up.
    (["Half-time talk"], 0, 0),
    (["# tagged on Sunday, by the coach"], 0, 0),
    (["Total,,,,,,277,94,"], 0, 0),
    ([HEADER], 0, 0),
]


def named_lines(detail):
    """The lines that the report names as not stored."""
    detail = re.sub(r"by the outcome, [^)]*\)", "", detail)
    runs = [run.split("–") for lines in re.findall(r"\(lines? ([\d–, ]+)\)", detail) for run in lines.split(", ")]
    return sorted(line for run in runs for line in range(int(run[0]), int(run[-1]) + 1))


@pytest.mark.parametrize("seed", range(25))
def test_rows_offered_are_rows_stored_and_rows_named(tmp_path, seed):
    chance = random.Random(seed)
    lines, unstored, goals = ["Our season"] * chance.randint(0, 1), [], 0
    unstored += [1] * len(lines)
    lines += [HEADER, "# 9,Reds,1,0:10,shot,wide,90,30,", "# 9,Total,1,0:50,shot,wide,90,30,"]
    has_line_ups = chance.random() < 0.5
    lines += [f"# {n},{team},1,,start,,,," for team in ("Reds", "Total") for n in range(1, 12) if has_line_ups]
    for minute in range(2, 2 * chance.randint(2, 20), 2):
        texts, events, scored = chance.choice(PLAYS)
        player = f"# {chance.randint(1, 11)},{chance.choice(['Reds', 'Total'])}"
        lines += [""] * (chance.random() < 0.1)
        for number, text in enumerate(texts):
            lines.append(text.format(p=player, at=f"1,{minute}:00"))
            if number >= (has_line_ups if events is None else events):
                unstored.append(len(lines))
        goals += scored
    intake = read(write(tmp_path / "match.csv", "\n".join(lines)))
    report = intake.imports.row(0, named=True)
    assert report["rows_offered"] == len(list(filter(None, lines))) - 1
    assert named_lines(report["detail"]) == unstored
    assert report["rows_stored"] == report["rows_offered"] - len(unstored)
    assert sum(intake.fixtures.select("home_goals", "away_goals").row(0)) == goals
