"""A ratings file can hold many editions of the game. FIFA 18 rates the season 2017/18, and the summer after it."""

import re
from pathlib import PurePosixPath

import polars as pl

from analytics.files.spreadsheet import Sheet
from analytics.football.calendar import SEASON, with_seasons

HEADERS = ("fifaversion", "fifaedition", "fcversion", "gameversion", "edition", "fifa")
UPDATE_HEADERS = ("fifaupdate",)
IN_A_CELL = r"^\D*(?:20)?(\d\d?)(?:[.,]0+)?$"  # 18, 18.0, 2018 or FIFA 18.
IN_A_NAME = re.compile(r"(?i)(?:fifa|fc|players)[ _-]?(\d\d)(?![\d-])")  # As Kaggle's players_18.csv.
NEW_SEASON_MONTH = 7
EDITION, WANTED = pl.col("edition"), pl.col("wanted")


def read_editions(sheet: Sheet, file_name: str) -> pl.Series:
    """Each row's edition: from its column, or else from the name of the worksheet or the file."""
    column = sheet.column(HEADERS)
    editions = column.str.extract(IN_A_CELL).cast(pl.Int64, strict=False)
    if len(unread := column.filter(editions.is_null()).drop_nulls()):
        raise sheet.fault(column, unread[0], "is not an edition of the game, such as 18")
    named = IN_A_NAME.search(sheet.name) or IN_A_NAME.search(PurePosixPath(file_name).name)
    return editions.fill_null(int(named[1])) if named else editions


def wanted_editions(fixtures: pl.DataFrame) -> pl.DataFrame:
    """The edition `wanted` for each match, by its season's first date or else its name. Null if it has neither."""
    start = pl.col("date").min().over(SEASON)
    by_date = start.dt.year() + (start.dt.month() >= NEW_SEASON_MONTH)
    by_name = pl.col("season").str.extract(r"\b20\d\d[/-](?:20)?(\d\d)\b").cast(pl.Int64)
    return with_seasons(fixtures).select("match_id", wanted=pl.coalesce(by_date - 2000, by_name))


def best_edition(rows: pl.DataFrame, *key: str) -> pl.DataFrame:
    """For each key, the row whose edition is nearest to the one `wanted`, the earlier of two.

    A row without an edition was linked after the player's others, and so comes first.
    """
    ranked = rows.sort(EDITION.is_not_null(), (EDITION - WANTED).abs(), -EDITION * WANTED.is_null(), EDITION)
    return ranked.unique(key, keep="first").sort(key)


def one_row_each(ratings: pl.DataFrame, wanted: int | None = None) -> pl.DataFrame:
    """Each player's record once, so that the club is that of the season, or else the latest."""
    if "edition" not in ratings.columns or ratings["record"].is_unique().all():
        return ratings
    return best_edition(ratings.with_columns(wanted=pl.lit(wanted, pl.Int64)), "record").drop("wanted")
