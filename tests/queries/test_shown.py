import random

import polars as pl
import pytest

from analytics.queries.shown import for_spreadsheet, texts


@pytest.mark.parametrize("column", ["ecom", "completion", "minutes", "chance"])
def test_a_spreadsheet_holds_the_very_numbers_of_the_screen(column):
    chance = random.Random(0)
    halves = [
        chance.randrange(-2000, 2000) / 10 ** chance.randrange(5) + 5 / 10 ** chance.randrange(1, 6) for _ in range(500)
    ]
    frame = pl.DataFrame({column: [*halves, -1e-9, float("nan"), None]})
    read = [text.replace("−", "-").replace(",", "").removesuffix("%") for text in texts(frame[column])]
    assert for_spreadsheet(frame, [column]).to_series().to_list() == [
        None if text == "–" else float(text) for text in read
    ]


def test_only_the_shown_columns_go_out_and_no_two_share_a_label():
    frame = pl.DataFrame({"player_id": "7", "player": "Özil", "Player": "Kerr", "completion": 0.856})
    assert for_spreadsheet(frame, ["player", "Player", "completion"]).to_dicts() == [
        {"Player": "Özil", "Player (2)": "Kerr", "Completed (%)": 86}
    ]
