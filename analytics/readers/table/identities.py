"""Which match, team and player each row is about. Where the table gives no id, one is made from the names."""

import polars as pl

from analytics.errors import TouchlineError
from analytics.sheets.cells import Quantity, read_dates, read_ids, read_numbers
from analytics.sheets.sheet import Sheet

MATCH = ("matchid", "gameid", "match", "game", "fixture", "matchname")
DATE = ("date", "matchdate", "gamedate")
IDS = {
    "team_id": ("teamid",),
    "home_team_id": ("hometeamid",),
    "away_team_id": ("awayteamid",),
    "opponent_id": ("opponentid",),
    "player_id": ("playerid",),
    "replacement_id": ("replacementid",),
}
NAMES = {
    "team": ("team", "teamname", "club", "squad", "side", "ha"),
    "home_team": ("hometeam", "hometeamname", "home", "hteam"),
    "away_team": ("awayteam", "awayteamname", "away", "ateam"),
    "opponent": ("opponent", "opposition", "against"),
    "player": ("player", "playername", "shooter", "name"),
    "replacement": ("replacement", "replacedby", "playeron", "playerin", "substitute"),
}
ABOUT = {"competition": ("competition", "competitionname", "league"), "season": ("season", "seasonname")}
GOALS = {"home_goals": ("homegoals", "homescore", "hgoals"), "away_goals": ("awaygoals", "awayscore", "agoals")}
TEAM, PLAYER = (*IDS["team_id"], *NAMES["team"]), (*IDS["player_id"], *NAMES["player"])
HOME, AWAY = ((*IDS[f"{venue}_team_id"], *NAMES[f"{venue}_team"]) for venue in ("home", "away"))
SIDES = ("team", "home_team", "away_team", "opponent")
MATCH_FACTS = ("date", *ABOUT, "competition_id", "season_id", *GOALS, "home_team_id", "away_team_id")


def read_identities(sheet: Sheet, stem: str) -> pl.DataFrame:
    """`stem` is the file's name, which stands in for a date in the id of a match that has neither."""
    rows = pl.DataFrame(
        {
            "match_id": read_ids(sheet, MATCH),
            "date": read_dates(sheet, DATE),
            **{name: read_ids(sheet, keys) for name, keys in (IDS | NAMES | ABOUT).items()},
            **{f"{name}_id": read_ids(sheet, [f"{name}id"]) for name in ABOUT},
            **{name: read_numbers(sheet, keys, Quantity("a number of goals", 0, 99)) for name, keys in GOALS.items()},
        }
    )
    rows = rows.with_columns(pl.col(*NAMES, *ABOUT).str.replace_all(r"\s+", " "))
    # What is true of a whole match may stand on its first row alone.
    if rows["match_id"].is_null().all():
        rows = rows.with_columns(pl.col("date", "home_team", "away_team", *list(IDS)[1:3]).forward_fill())
    else:
        rows = rows.with_columns(pl.col("match_id").forward_fill().backward_fill()).with_columns(
            pl.col("home_team", "away_team", *list(IDS)[1:3]).drop_nulls().first().over("match_id")
        )
    rows = _with_player_ids(_with_team_ids(rows))
    return rows.with_columns(pl.col("match_id").fill_null(_made_match_id(stem)))


def as_id(name: pl.Expr) -> pl.Expr:
    """One id for "Blue Town", "BLUE TOWN" and "blue_town", fit for a link or a command line."""
    plain = name.str.to_lowercase().str.replace_all(r"[\W_]+", "-").str.strip_chars("-")
    return pl.when(plain == "").then(name).otherwise(plain)


def _with_team_ids(rows: pl.DataFrame) -> pl.DataFrame:
    side = as_id(pl.col("team"))
    for venue in ("home", "away"):  # A team may be given as "home" or "away".
        named = side.is_in([venue, venue[0]]) & pl.col(f"{venue}_team").is_not_null()
        rows = rows.with_columns(pl.when(named).then(f"{venue}_team").otherwise("team").alias("team"))
    known = pl.concat(rows.select(name=as_id(pl.col(side)), id=f"{side}_id") for side in SIDES).drop_nulls()
    ids = dict(known.unique("name", keep="first").iter_rows())
    return rows.with_columns(pl.col(f"{side}_id").fill_null(as_id(pl.col(side)).replace(ids)) for side in SIDES)


def _with_player_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """A name, or a shirt number, means one player only within his team."""

    def in_team(column: str) -> pl.Expr:
        return pl.format("{}.{}", "team_id", as_id(pl.col(column)))

    playing = rows.drop_nulls(["player_id", "team_id"]).select("match_id", "team_id", "player_id").unique()
    in_both_teams = playing.filter(pl.len().over("match_id", "player_id") > 1)
    if in_both_teams.height > 2 and not rows["match_id"].is_null().all():
        rows = rows.with_columns(player_id=in_team("player_id"), replacement_id=in_team("replacement_id"))
    known = rows.select(name=in_team("player"), id="player_id").drop_nulls().unique("name", keep="first")
    ids = dict(known.iter_rows())
    return rows.with_columns(
        pl.col(f"{who}_id").fill_null(in_team(who).replace(ids)) for who in ("player", "replacement")
    )


def _made_match_id(stem: str) -> pl.Expr:
    """The date and both teams, in the order of the alphabet: so a file that corrects the venue is the same match."""
    first, second = pl.coalesce("home_team_id", "team_id"), pl.coalesce("away_team_id", "opponent_id")
    pair = pl.when(second.is_not_null()).then(
        pl.concat_list(first, second).list.drop_nulls().list.sort().list.join("_")
    )
    dated = pl.col("date").cast(pl.String)
    on_the_day = pl.col("team_id").drop_nulls().unique().sort().head(2).str.join("_").over("date")
    given = pair.forward_fill().backward_fill().over("date")
    return pl.format("{}_{}", dated.fill_null(as_id(pl.lit(stem))), pl.coalesce(given, on_the_day))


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
