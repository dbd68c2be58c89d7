"""Which match, team and player each row is about. Where the table gives no id, one is made from the names."""

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.cells import Quantity, read_dates, read_ids, read_numbers
from analytics.files.spreadsheet import Sheet
from analytics.files.text import by_distinct

NAMES = ("team", "home_team", "away_team", "opponent", "player", "replacement", "recipient", "competition", "season")
PLAYERS = ("player", "replacement", "recipient")
GOALS = ("home_goals", "away_goals")
SIDES = ("team", "home_team", "away_team", "opponent")
HOME_AND_AWAY = ("home_team", "away_team", "home_team_id", "away_team_id")
MATCH_FACTS = ("date", "competition", "season", "competition_id", "season_id", *GOALS, "home_team_id", "away_team_id")
AT_HOME = {"h": True, "home": True, "a": False, "away": False}
OUR_TEAM = "Our team"
US, THEM = ("us", "for"), ("them", "against", "opponent", "opponents", "opposition", "opp")


def read_identities(sheet: Sheet, stem: str, date_order: str | None, shots_alone: bool = False) -> pl.DataFrame:
    """`stem` is the file's name, which stands in for a date in the id of a match that has neither."""
    texts = ("match_id", "venue", "round", *NAMES, *(f"{name}_id" for name in NAMES))
    rows = pl.DataFrame(
        {
            **{name: read_ids(sheet, name) for name in texts},
            **{name: read_numbers(sheet, name, Quantity("a number of goals", 0, 99)) for name in GOALS},
            "date": read_dates(sheet, "date", like="birth_date", order=date_order),
        }
    )
    rows = rows.with_columns(
        by_distinct(rows[name], lambda names: names.str.replace_all(r"\s+", " ")) for name in NAMES
    )
    # What is true of a whole match may stand on its first row alone.
    if rows["match_id"].is_null().all():
        rows = rows.with_columns(pl.col("date", "round", *HOME_AND_AWAY).forward_fill())
    else:
        rows = rows.with_columns(pl.col("match_id").forward_fill().backward_fill()).with_columns(
            pl.col(*HOME_AND_AWAY).drop_nulls().first().over("match_id")
        )
    rows = _with_player_ids(_with_team_ids(_from_our_side(rows, shots_alone)))
    made = _made_match_id(stem, shots_alone) if rows["match_id"].has_nulls() else pl.lit(None)
    return rows.with_columns(
        pl.col("match_id").fill_null(made),
        says_which_match=pl.any_horizontal(pl.col("match_id", "date").is_not_null()),
        at_home=_at_home(rows),
    ).drop("venue", "round")


def _at_home(rows: pl.DataFrame) -> pl.Expr:
    """Whether the row's team is at home, where the team is called Home or Away, or has its venue beside it."""
    team, venue = (as_id(pl.col(name)) for name in ("team", "venue"))
    just_letters = team.is_in(["h", "a"]).all() & (team == "h").any()  # Else "A" may be the first of two teams.
    by_name = pl.when((team.str.len_chars() > 1) | just_letters).then(team)
    by_venue = pl.when(rows["opponent"].is_null().all()).then(venue)
    return pl.coalesce(
        said.replace_strict(AT_HOME, default=None, return_dtype=pl.Boolean) for said in (by_name, by_venue)
    )


def _from_our_side(rows: pl.DataFrame, shots_alone: bool) -> pl.DataFrame:
    """A club's own log may leave the club unnamed, and has one opponent and venue for both teams' rows."""
    team, opponent, venue = (as_id(pl.col(name)) for name in ("team", "opponent", "venue"))
    has_opponent = rows["opponent"].is_not_null().any()
    unnamed = rows.select(team.is_null().all() & shots_alone | (team == venue).any() & has_opponent).item()
    if unnamed and rows["team_id"].is_null().all():
        rows = rows.with_columns(team=pl.lit(OUR_TEAM))
    if not has_opponent or rows["team"].is_null().all():
        return rows
    if rows["opponent"].null_count():  # It stands on each match's first row.
        within = [name for name in ("match_id", "date", "round") if rows[name].is_not_null().any()]
        filled = pl.col("opponent", "venue").forward_fill()
        rows = rows.with_columns(filled.over(within) if within else filled)
    rows = rows.with_columns(team=pl.when(team.is_in(US)).then(pl.lit(OUR_TEAM)).otherwise("team"))
    theirs = (team.is_in(THEM) | (team == opponent)).fill_null(False) & opponent.is_not_null()
    club = pl.col("team").filter(~theirs).drop_nulls().mode().min().fill_null(OUR_TEAM)
    us = pl.when(theirs).then(club).otherwise("team")
    at_home = venue.replace_strict(AT_HOME, default=None)
    at_home = pl.when(us.is_not_null()).then(at_home)
    return rows.with_columns(
        pl.col("home_team").fill_null(pl.when(at_home).then(us).when(~at_home).then("opponent")),
        pl.col("away_team").fill_null(pl.when(at_home).then("opponent").when(~at_home).then(us)),
        team=pl.when(theirs).then("opponent").otherwise("team"),
        opponent=pl.when(theirs).then(club).otherwise("opponent"),
    )


def as_id(name: pl.Expr) -> pl.Expr:
    """One id for "Blue Town", "BLUE TOWN" and "blue_town", fit for a link or a command line."""

    def ids(names: pl.Series) -> pl.Series:
        plain = names.str.to_lowercase().str.replace_all(r"[\W_]+", "-").str.strip_chars("-")
        return names.zip_with(plain == "", plain)

    return name.map_batches(lambda names: by_distinct(names, ids), pl.String)


def _with_team_ids(rows: pl.DataFrame) -> pl.DataFrame:
    side = pl.lit(rows.select(as_id(pl.col("team"))).to_series())
    is_a_name = pl.any_horizontal(side.eq_missing(as_id(pl.col(f"{venue}_team"))) for venue in ("home", "away"))
    by_venue = (pl.when(side.is_in([venue, venue[0]]), ~is_a_name).then(f"{venue}_team") for venue in ("home", "away"))
    rows = rows.with_columns(team=pl.coalesce(*by_venue, "team"))  # A team may be given as "home" or "away".
    known = pl.concat(rows.select(name=as_id(pl.col(side)), id=f"{side}_id") for side in SIDES).drop_nulls()
    ids = dict(known.unique("name", keep="first").iter_rows())
    return rows.with_columns(pl.col(f"{side}_id").fill_null(as_id(pl.col(side)).replace(ids)) for side in SIDES)


def _with_player_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """A name, or a shirt number, means one player only within a team."""

    def in_team(column: str) -> pl.Expr:
        return pl.format("{}.{}", "team_id", as_id(pl.col(column)))

    playing = rows.drop_nulls(["player_id", "team_id"]).select("match_id", "team_id", "player_id").unique()
    in_both_teams = playing.filter(pl.len().over("match_id", "player_id") > 1)
    if in_both_teams.height > 2 and not rows["match_id"].is_null().all():
        rows = rows.with_columns(in_team(f"{who}_id").alias(f"{who}_id") for who in PLAYERS)
    known = rows.select(name=in_team("player"), id="player_id").drop_nulls().unique("name", keep="first")
    ids = dict(known.iter_rows())
    return rows.with_columns(pl.col(f"{who}_id").fill_null(in_team(who).replace(ids)) for who in PLAYERS)


def _made_match_id(stem: str, shots_alone: bool) -> pl.Expr:
    """The date and both teams, in the order of the alphabet: so a file that corrects the venue is the same match.

    Without a date, the venue and round tell two meetings apart. Many teams' shots with no word of who met whom
    make a match for each team.
    """
    first, second = pl.coalesce("home_team_id", "team_id"), pl.coalesce("away_team_id", "opponent_id")
    undated, teams = pl.col("date").is_null(), pl.col("team_id").drop_nulls().unique().sort()
    both = pl.concat_list(first, second).list.drop_nulls()
    pair = pl.when(undated & pl.col("home_team_id").is_not_null()).then(both).otherwise(both.list.sort())
    occasion = pl.coalesce(
        pl.col("date").cast(pl.String),
        as_id(pl.concat_str(pl.lit(stem), "season", "round", separator="-", ignore_nulls=True)),
    )
    given = pl.when(second.is_not_null()).then(pair.list.join("_")).forward_fill().backward_fill().over(occasion)
    apart = pl.when(undated & (teams.len().over(occasion) > 2) & shots_alone).then("team_id")
    return pl.format("{}_{}", occasion, pl.coalesce(given, apart, teams.head(2).str.join("_").over(occasion)))


def check_matches(rows: pl.DataFrame) -> None:
    """A match has two teams and one date. Anything else is a slip of the pen, or two matches run together."""
    named = pl.concat(
        rows.select("match_id", "line", id=f"{side}_id", name=pl.coalesce(side, f"{side}_id")) for side in SIDES
    ).drop_nulls()
    teams = named.group_by("match_id", "id").agg(pl.col("line", "name").min(), rows=pl.len())
    teams = teams.sort("rows", "line", "id", descending=[True, False, False])
    if (third := teams.filter(pl.int_range(pl.len()).over("match_id") == 2).sort("line")).height:
        match_id, line, name = third.select("match_id", "line", "name").row(0)
        first, second = teams.filter(match_id=match_id)["name"][:2]
        raise TouchlineError(
            f'line {line}: "{name}" is a third team in the match of {first} and {second}. '
            'Spell each team in one way, and give each match its own "match_id"'
        )
    if (moved := rows.filter(pl.col("date") != pl.col("date").drop_nulls().first().over("match_id"))).height:
        line, match_id, day = moved.select("line", "match_id", "date").row(0)
        raise TouchlineError(f'line {line} gives match "{match_id}" a second date, {day}. Give each match its own id')
