"""Small changes by which a known layout's cells become those of Touchline's own table."""

import polars as pl

from analytics.files.cells import read_texts
from analytics.files.spreadsheet import Sheet

PENALTY_X, PENALTY_Y = 0.885, 0.5  # On Understat's scale.


def statsbombpy(sheet: Sheet) -> Sheet:
    """Each type of event has columns of its own, and a place is a list."""

    def first(*keys: str) -> pl.Expr:
        return pl.coalesce(pl.lit(read_texts(sheet, key)) for key in keys)

    def axis(place: pl.Expr, number: int) -> pl.Expr:
        return place.str.extract_all(r"-?\d+(\.\d+)?").list.get(number, null_on_oob=True)

    start, end = first("location"), first("passendlocation", "carryendlocation")
    return sheet.with_columns(
        x=axis(start, 0),
        y=axis(start, 1),
        end_x=axis(end, 0),
        end_y=axis(end, 1),
        goal_y=axis(first("shotendlocation"), 1),
        outcome=first("shotoutcome", "passoutcome", "dribbleoutcome", "dueloutcome"),
        subtype=first("shottype", "passtype", "dueltype", "goalkeepertype"),
        body_part=first("shotbodypart", "passbodypart"),
    )


def soccerdata_understat(sheet: Sheet) -> Sheet:
    """soccerdata has no word for a header or a penalty, and leaves those cells empty.

    Its `game`, such as "2023-08-11 Burnley-Manchester City", names the home team first.
    """
    x, y = (pl.col(f"location{axis}").str.replace(",", ".").cast(pl.Float64, strict=False) for axis in "xy")
    on_the_spot = ((x - PENALTY_X).abs() < 0.01) & ((y - PENALTY_Y).abs() < 0.01)
    teams, team = pl.lit(sheet.column("game")).str.replace(r"^[\d-]{10} ", ""), pl.lit(sheet.column("team"))
    at_home, away = teams.str.starts_with(team + "-"), teams.str.ends_with("-" + team)
    return sheet.with_columns(
        body_part=pl.lit(read_texts(sheet, "bodypart")).fill_null("head"),
        situation=pl.lit(read_texts(sheet, "situation")).fill_null(pl.when(on_the_spot).then(pl.lit("penalty"))),
        home_team=pl.when(at_home).then(team).when(away).then(teams.str.strip_suffix("-" + team)),
        away_team=pl.when(away).then(team).when(at_home).then(teams.str.strip_prefix(team + "-")),
    )
