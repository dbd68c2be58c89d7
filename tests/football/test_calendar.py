from datetime import date

import polars as pl
import pytest

from analytics.football.calendar import with_seasons

COLUMNS = dict.fromkeys(("competition_id", "competition", "season_id", "season"), pl.String)


def labels(*rows):
    days = [date(2025, 3, day) for day in range(1, len(rows) + 1)]
    fixtures = pl.DataFrame(list(rows), COLUMNS, orient="row").with_columns(date=pl.Series(days))
    named = with_seasons(fixtures.with_columns(home_team_id="season_id"))
    return [" ".join(row) for row in named["competition", "season"].rows()]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([("1", "Cup", "7", "2025"), ("2", "Cup", "8", "2025")], ["Cup (1) 2025", "Cup (2) 2025"]),
        ([("1", "Cup", "7", None), ("1", "Cup", "8", None)], ["Cup 2025 (7)", "Cup 2025 (8)"]),
        ([("1", "Cup", "7", "2025"), ("1", "Amber Cup", "7", "2025 Spring")], ["Amber Cup 2025 Spring"] * 2),
        ([("1", "Cup", "7", "2025"), ("1", "Competition 1", "7", None)], ["Cup 2025"] * 2),
        ([(None, "Cup", "6", "2024"), ("1", "Cup", "7", "2025")], ["Cup 2024", "Cup 2025"]),
        ([(None, "Cup", "2025", "2025"), ("1", "Cup", "7", "2025")], ["Cup 2025"] * 2),
        (
            [(None, "Cup", "8", "2025"), ("1", "Cup", "7", "2025"), ("2", "Cup", "8", "2025")],
            ["Cup (2) 2025", "Cup (1) 2025", "Cup (2) 2025"],
        ),
    ],
)
def test_ids_tell_competitions_and_seasons_apart(rows, expected):
    assert labels(*rows) == expected
