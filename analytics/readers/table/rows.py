"""One sheet as typed rows: events, or the lists of matches, teams and players that may come with them."""

from collections.abc import Collection

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import SHOOT_OUT
from analytics.readers.table import words
from analytics.readers.table.clock import TIME, in_periods, read_clock
from analytics.readers.table.identities import AWAY, HOME, IDS, MATCH, PLAYER, TEAM, check_matches, read_identities
from analytics.readers.table.places import COORDINATES, METRES, read_places
from analytics.sheets.cells import Quantity, read_dates, read_ids, read_numbers
from analytics.sheets.sheet import Sheet

ACTION = ("typename", "eventtype", "actiontype", "event", "type", "action", "eventname")
OUTCOME = ("resultname", "outcome", "result", "shotoutcome", "completed", "successful", "success")
BODY_PART = ("bodypartname", "bodypart", "shotbodypart", "shottype", "foot")
GOAL, STARTED = ("goal", "isgoal", "scored"), ("started", "starter", "isstarter")
ANSWERS = {
    "goal": GOAL,
    "assist": ("assist", "isassist"),
    "pressed": ("pressed", "underpressure"),
    "first_time": ("firsttime",),
}
NEEDS = {"team": TEAM, "minute": TIME, "x": COORDINATES["x"], "y": COORDINATES["y"]}
LISTS = (
    (MATCH, HOME, AWAY),
    (MATCH, TEAM, PLAYER, STARTED),
    (IDS["team_id"], ("teamname",)),
    (IDS["player_id"], ("playername",)),
)
SHOTS = ("shot", "goal", "penalty", "direct_free_kick")


def _has(headers: Collection[str], spellings: Collection[str]) -> bool:
    return any(key in headers for key in spellings)


def holds_events(headers: Collection[str]) -> bool:
    """Also if a needed column is missing, so that the message can name it."""
    return sum(_has(headers, spellings) for spellings in NEEDS.values()) >= 3 or _is_placed(headers)


def _is_placed(headers: Collection[str]) -> bool:
    return _has(headers, NEEDS["x"]) and _has(headers, NEEDS["y"])


def is_header(headers: Collection[str]) -> bool:
    return holds_events(headers) or any(all(_has(headers, keys) for keys in needs) for needs in LISTS)


def read_list(sheet: Sheet, stem: str, shots_alone: bool = False) -> pl.DataFrame:
    """What any row may say of its match, team and player."""
    started, _ = words.read_words(sheet, STARTED, words.ANSWERS)
    return read_identities(sheet, stem, shots_alone).with_columns(
        line=pl.Series(sheet.lines, dtype=pl.Int64),
        role=words.read_words(sheet, ("position", "role"), words.ROLES)[0],
        birth_date=read_dates(sheet, ("birthdate", "dateofbirth", "dob"), like=("date",)),
        started=started == "yes",
        minutes=read_numbers(sheet, ("minutesplayed",), Quantity("a number of minutes", 0, 150)),
    )


def read_events(sheet: Sheet, stem: str) -> pl.DataFrame:
    """The rows with their `action` and `outcome` in our words, their time, and their place in metres."""
    if "dx" in sheet.headers and "endx" not in sheet.headers:
        raise TouchlineError('it is Atomic-SPADL, in which passes have no result. Export SPADL\'s "actions" instead')
    spadl = all(key in sheet.headers for key in ("periodid", "timeseconds", "startx"))
    said = _words(sheet, spadl)
    shots_alone = said["action"].is_in([*SHOTS, "own_goal", "other"]).all()
    for name in ("x", "y") if shots_alone else NEEDS:
        if not _has(sheet.headers, NEEDS[name]):
            raise TouchlineError(f'it looks like a table of events, but has no column "{name}"')
    rows = pl.concat([read_list(sheet, stem, shots_alone), read_clock(sheet), said], how="horizontal")
    places, doubt = read_places(sheet, rows["action"].is_in(SHOTS).fill_null(False), METRES if spadl else None)
    rows = rows.hstack(places).with_columns(
        event_id=read_ids(sheet, ("eventid", "actionid", "id")),
        provider_xg=read_numbers(sheet, ("providerxg", "xg", "expectedgoals"), Quantity("an xG", 0, 1)),
        doubt=pl.lit(doubt, pl.String),
        spadl=pl.lit(spadl),
        tells_goals=pl.lit(_has(sheet.headers, (*OUTCOME, *GOAL, *ACTION, "resultid"))),
    )
    action = pl.col("action")
    rows = rows.filter(action.is_not_null() | pl.col("x").is_not_null()).with_columns(action.fill_null("other"))
    if rows.is_empty():
        raise TouchlineError("it has a header but no events")
    rows = rows.with_columns(clockless=pl.col("at").is_null().all().over("match_id") & shots_alone)
    untimed = (
        pl.col("at").is_null() & ~pl.col("clockless") & (action != "start") & pl.col("period").ne_missing(SHOOT_OUT)
    )
    teamless = pl.col("team_id").is_null() & ~action.is_in(["period_end", "out", "other"])
    for lacking, name in ((untimed, "time"), (teamless, "team")):
        if len(lines := rows.filter(lacking)["line"]):
            raise TouchlineError(f"line {lines[0]} has no {name}")
    check_matches(rows)
    return in_periods(sheet, rows)


def _words(sheet: Sheet, spadl: bool) -> pl.DataFrame:
    vocabularies = {
        "action": (ACTION, words.ACTIONS),
        "outcome": (OUTCOME, words.OUTCOMES),
        "body_part": (BODY_PART, words.BODY_PARTS),
        "situation": (("situation", "playpattern"), words.SITUATIONS),
        **{name: (spellings, words.ANSWERS) for name, spellings in ANSWERS.items()},
    }
    if spadl:  # There a dribble is a run with the ball, past no one.
        vocabularies |= {
            "action": (
                ("typename", "typeid"),
                words.with_spadl_ids(words.ACTIONS | {"dribble": "carry"}, words.SPADL_TYPES),
            ),
            "outcome": (("resultname", "resultid"), words.with_spadl_ids(words.OUTCOMES, words.SPADL_RESULTS)),
            "body_part": (
                ("bodypartname", "bodypartid"),
                words.with_spadl_ids(words.BODY_PARTS, words.SPADL_BODY_PARTS),
            ),
        }
    read = {name: words.read_words(sheet, *vocabulary) for name, vocabulary in vocabularies.items()}
    table = pl.DataFrame({name: meant for name, (meant, _) in read.items()})
    table = table.with_columns(unknown=pl.coalesce(*(pl.lit(named) for _, named in read.values())))
    action, outcome = pl.col("action"), pl.col("outcome")
    if _has(sheet.headers, vocabularies["action"][0]):
        table = table.with_columns(
            action.fill_null(pl.when(pl.lit(read["action"][1]).is_not_null()).then(pl.lit("other")))
        )
    elif _has(sheet.headers, COORDINATES["end_x"]) and not table["outcome"].is_in(["goal", "no_goal"]).any():
        table = table.with_columns(action=pl.lit("shot" if _has(sheet.headers, GOAL) else "pass"))
    else:
        table = table.with_columns(action=pl.lit("shot"))
    # A shot may be tagged by how it came about, and then its outcome gives it away.
    at_goal = outcome.is_in(["goal", "no_goal"]) | (pl.col("goal") == "yes")
    return table.with_columns(
        pl.col("body_part").fill_null(pl.when(action == "header").then(pl.lit("head"))),
        pl.col("situation").fill_null(pl.when(at_goal & action.is_in(["corner", "throw_in"])).then(action)),
        action=pl.when(outcome == "own_goal")
        .then(outcome)
        .when(at_goal & (action == "free_kick"))
        .then(pl.lit("direct_free_kick"))
        .when(at_goal & action.is_in(["header", "corner", "throw_in"]))
        .then(pl.lit("shot"))
        .otherwise(action),
    )
