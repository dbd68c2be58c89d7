"""The kinds of outside file: the headers that tell them apart, and the rows that each gives."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import polars as pl

from analytics.files.cells import Quantity, read_choices, read_dates, read_ids, read_numbers
from analytics.files.spreadsheet import Sheet

RATING = Quantity("a rating", 1, 100)
STARS = Quantity("a number of stars", 1, 5)
EUROS = Quantity("an amount in euros", 1_000, 999_000_000)
ELO = Quantity("an Elo rating", 100, 3_000)
ODDS = Quantity("decimal odds", 1, 999)
GOALS = Quantity("a number of goals", 0, 99)
LEVEL = Quantity("a league level", 0, 20)

# Each column's spellings, as `header_key` writes them, the most telling first.
ID = ("sofifaid", "playerid", "id")
FULL_NAME = ("longname", "fullname")
NAME = ("shortname", "knownas", "name", "playername", "player", *FULL_NAME)
BIRTH_DATE = ("dob", "birthdate", "dateofbirth", "birthday", "born")
CLUB = ("clubname", "currentclubname", "club", "currentclub", "teamname", "team")
POSITION = ("playerpositions", "positions", "preferredpositions", "position", "bestposition")
FOOT = ("preferredfoot", "foot")
VALUE = ("marketvalueineur", "marketvalueeur", "marketvalue", "valueineur", "valueeur", "value")
DATE = ("date", "valuedon", "valuationdate", "matchdate", "datetime")
TRANSFERMARKT_ONLY = ("lastseason", "playercode", "highestmarketvalueineur")
ELO_CLUB = (*CLUB, "name")
ELO_RATING = ("elo", "elorating", "clubelo")
VALID_FROM, VALID_TO = ("from", *DATE), ("to",)
HOME, AWAY = ("hometeam", "home"), ("awayteam", "away")
RATINGS = {
    "overall": ("overall", "overallrating", "ovr", "ova"),
    "shooting": ("shooting", "shootingtotal", "sho"),
    "finishing": ("attackingfinishing", "finishing"),
    "long_shots": ("powerlongshots", "longshots", "long"),
    "heading": ("attackingheadingaccuracy", "headingaccuracy", "heading"),
    "weak_foot": ("weakfoot", "weakfootrating", "wf"),
    "volleys": ("attackingvolleys", "volleys"),
    "shot_power": ("powershotpower", "shotpower", "shot"),  # FC 24's own site cuts headers to their first word.
    "composure": ("mentalitycomposure", "composure"),
    "positioning": ("mentalitypositioning", "positioning", "attposition"),
    "penalties": ("mentalitypenalties", "penalties"),
    "free_kicks": ("skillfkaccuracy", "fkaccuracy", "freekickaccuracy", "freekicks", "free"),
    "passing": ("passing", "passingtotal", "pas"),
    "vision": ("mentalityvision", "vision"),
}
FEET = {"right": "right", "r": "right", "left": "left", "l": "left", "both": None}
OUTCOMES = ("home", "draw", "away")
FAVOURED_ODDS = ("b365", "avg", "bbav", "b365c", "avgc")  # Bet365 and the average; "c" is at kick-off.
BEST_PRICES = ("max", "bbmx", "maxc")  # No one bookmaker offered these three together.

Tables = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Layout:
    needs: tuple[tuple[str, ...], ...]
    read: Callable[[Sheet], Tables]  # A row for each of the sheet's rows.


def find_layout(headers: Collection[str]) -> Layout | None:
    fitting = (layout for layout in LAYOUTS if all(any(key in headers for key in need) for need in layout.needs))
    return next(fitting, None)


def _people(sheet: Sheet) -> pl.DataFrame:
    people = pl.DataFrame(
        {
            "record": read_ids(sheet, ID),
            "name": sheet.column(NAME).fill_null(sheet.column(FULL_NAME)),
            "full_name": sheet.column(FULL_NAME),
            "birth_date": read_dates(sheet, BIRTH_DATE, like=DATE),
            "club": sheet.column(CLUB),
            "keeper": sheet.column(POSITION).str.contains(r"(?i)\bgk\b|keeper"),
        }
    )
    # Without an id, a birth date or a club keeps namesakes apart.
    described = pl.format("{} ({})", "name", pl.coalesce(pl.col("birth_date").cast(pl.String), "club"))
    return people.with_columns(record=pl.coalesce("record", described, "name"))


def _values(sheet: Sheet, records: pl.Series) -> pl.DataFrame:
    values = {
        "record": records,
        "date": read_dates(sheet, DATE, like=BIRTH_DATE),
        "value": read_numbers(sheet, VALUE, EUROS),
    }
    return pl.DataFrame(values)


def _ratings(sheet: Sheet) -> Tables:
    ratings = _people(sheet).with_columns(
        foot=read_choices(sheet, FOOT, FEET),
        **{name: read_numbers(sheet, keys, STARS if name == "weak_foot" else RATING) for name, keys in RATINGS.items()},
    )
    return {"outside_ratings": ratings}


def _market_players(sheet: Sheet) -> Tables:
    return {"outside_players": _people(sheet)}


def _market_values(sheet: Sheet) -> Tables:
    return {"outside_values": _values(sheet, read_ids(sheet, ID))}


def _named_values(sheet: Sheet) -> Tables:
    people = _people(sheet)
    return {"outside_players": people, "outside_values": _values(sheet, people["record"])}


def _elo(sheet: Sheet) -> Tables:
    start = read_dates(sheet, VALID_FROM, like=VALID_TO)
    elo = {
        "club": sheet.column(ELO_CLUB),
        "country": sheet.column(["country"]).str.to_uppercase().str.strip_chars("."),
        "level": read_numbers(sheet, ["level"], LEVEL),
        "elo": read_numbers(sheet, ELO_RATING, ELO),
        "valid_from": start,
        "valid_to": read_dates(sheet, VALID_TO, like=VALID_FROM).fill_null(start),
    }
    return {"outside_elo": pl.DataFrame(elo)}


def _odds(sheet: Sheet) -> Tables:
    matches = pl.DataFrame(
        {
            "date": read_dates(sheet, DATE),
            "home_team": sheet.column(HOME),
            "away_team": sheet.column(AWAY),
            "home_goals": read_numbers(sheet, ("fthg", "hg", "homegoals"), GOALS),
            "away_goals": read_numbers(sheet, ("ftag", "ag", "awaygoals"), GOALS),
        }
    ).with_columns(pl.lit(None, pl.Float64).alias(outcome) for outcome in OUTCOMES)
    for keys in _bookmakers(sheet.headers):
        # Only the rows still without odds are read, so that a slip in a price that we never use refuses nothing.
        lacking = replace(sheet, cells=sheet.cells.select(pl.when(matches["home"].is_null()).then(pl.col(keys))))
        prices = [pl.lit(read_numbers(lacking, [key], ODDS)) for key in keys]
        complete = pl.all_horizontal(price.is_not_null() for price in prices)
        matches = matches.with_columns(
            pl.col(outcome).fill_null(pl.when(complete).then(price))
            for outcome, price in zip(OUTCOMES, prices, strict=True)
        )
    return {"outside_odds": matches}


def _bookmakers(headers: Collection[str]) -> list[list[str]]:
    """The sheet's triples of columns for home, draw and away odds, in order of preference."""
    others = (key[:-1] for key in headers if key.endswith("h") and key[:-1] not in (*FAVOURED_ODDS, *BEST_PRICES))
    triples = [[prefix + outcome[0] for outcome in OUTCOMES] for prefix in (*FAVOURED_ODDS, *others)]
    triples += [[pattern.format(outcome) for outcome in OUTCOMES] for pattern in ("{}odds", "odds{}")]
    return [keys for keys in triples if all(key in headers for key in keys)]


# The first that fits is taken: a ratings file has values too, and so has Transfermarkt's list of players, whose
# undated value is the latest known and says nothing about a past season.
LAYOUTS = (
    Layout((NAME, RATINGS["overall"]), _ratings),
    Layout((DATE, HOME, AWAY), _odds),
    Layout((ELO_CLUB, ELO_RATING), _elo),
    Layout((ID, NAME, TRANSFERMARKT_ONLY), _market_players),
    Layout((NAME, VALUE), _named_values),
    Layout((ID, DATE, VALUE), _market_values),
    Layout((ID, NAME, BIRTH_DATE), _market_players),
)
