"""The columns that a table of events may have, and the headers that each goes by."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import polars as pl

from analytics.files.spreadsheet import Sheet, header_key

_START = "{} start{} {}start {}1 location{} pos{} {}pos position{} shot{} {}coordinate coordinates{}"
_END = "end{} {}end {}2 to{} endlocation{} passend{} endcoordinates{}"
UNITS_OF_LENGTH = ("m", "metres", "meters")


def _coordinate(axis: str, forms: str) -> str:
    return " ".join(form.format(axis) + unit for form in forms.split() for unit in ("", *UNITS_OF_LENGTH, "pct"))


# Headers as `header_key` writes them. Where a table has several of them, the first wins.
_HEADERS = {
    "x": _coordinate("x", _START),
    "y": _coordinate("y", _START),
    "type": "typename eventtype actiontype event type action eventname typedisplayname",
    "outcome": "resultname outcome outcomename result shotoutcome outcometype outcometypedisplayname completed "
    "successful success",
    "goal": "goal isgoal scored",
    "team": "team teamname club squad side foragainst ha homeaway",
    "player": "player playername shooter name shirt shirtnumber jersey playernumber",
    "time": "time clock matchtime gametime timestamp",
    "minute": "minute min minutes mins",
    "seconds": "seconds timeseconds second sec secs eventsec times",
    "period": "period periodid half matchperiod perioddisplayname",
    "end_x": _coordinate("x", _END),
    "end_y": _coordinate("y", _END),
    "subtype": "subtypename subtype subevent subeventname passtype",
    "body_part": "bodypartname bodypart shotbodypart shottype foot",
    "situation": "situation playpattern",
    "replacement": "replacement replacedby playeron playerin substitute substitutionreplacementname",
    "recipient": "receiver receivedby passrecipient passrecipientname",
    "height": "passheight passheightname",
    "technique": "shottechnique",
    "swing": "",
    "goal_y": "",
    "goal_z": "",
    "duration": "",
    "error": "",
    "own_goal": "owngoal isowngoal",
    "assist": "assist isassist passgoalassist",
    "cross": "iscross passcross",
    "pressed": "pressed underpressure",
    "first_time": "firsttime shotfirsttime",
    "card": "card cardtype foulcommittedcardname",
    "xg": "providerxg xg expectedgoals shotstatsbombxg",
    "pitch": "pitch pitchsize scale",
    "match_id": "matchid gameid match game fixture matchname",
    "date": "date matchdate gamedate",
    "round": "round matchday gameweek week gw",
    "competition": "competition competitionname league",
    "season": "season seasonname",
    "home_team": "hometeam hometeamname home hteam",
    "away_team": "awayteam awayteamname away ateam",
    "opponent": "opponent opposition opponents against vs versus",
    "venue": "venue ha homeaway",
    "home_goals": "homegoals homescore hgoals",
    "away_goals": "awaygoals awayscore agoals",
    "position": "position role",
    "formation": "",
    "half_minutes": "halflength",
    "birth_date": "birthdate dateofbirth dob",
    "started": "started starter isstarter",
    "minutes_played": "minutesplayed",
    "event_id": "eventid actionid id",
    "team_id": "teamid",
    "player_id": "playerid",
    "replacement_id": "replacementid substitutionreplacementid",
    "recipient_id": "receiverid passrecipientid",
    "home_team_id": "hometeamid",
    "away_team_id": "awayteamid",
    "opponent_id": "opponentid",
    "competition_id": "competitionid",
    "season_id": "seasonid",
}
COLUMNS = {name: tuple(headers.split()) for name, headers in _HEADERS.items()}

TEAM, PLAYER, TIME = ("team", "team_id"), ("player", "player_id"), ("minute", "time", "seconds")
NEEDS = {"team": TEAM, "minute": TIME, "x": ("x",), "y": ("y",)}  # Any one of its columns meets a need.
# Where one of these is missing, a column with an unknown header may be it.
USUAL_COLUMNS = (TEAM, PLAYER, TIME, ("period",), ("date",), ("outcome", "goal"))
LISTS = (
    (("match_id",), ("home_team", "home_team_id"), ("away_team", "away_team_id")),
    (("match_id",), TEAM, PLAYER, ("started",)),
)
NAME_LISTS = ({"teamid", "teamname"}, {"playerid", "playername"})


def find_columns(keys: Collection[str], answered: Mapping[str, str]) -> dict[str, str]:
    """Each column that the table has, and the key of its header. An `answered` header means that and nothing else."""
    found = {}
    for name, spellings in COLUMNS.items():
        chosen = [key for key in keys if answered.get(key) == name]
        usual = [key for key in (*spellings, header_key(name)) if key in keys and key not in answered]
        if chosen or usual:
            found[name] = (chosen or usual)[0]
    return found


def with_named_columns(sheet: Sheet, found: Mapping[str, str]) -> Sheet:
    """The sheet with just the `found` columns, under Touchline's names for them."""
    cells = sheet.cells.select(pl.col(key).alias(name) for name, key in found.items())
    return replace(sheet, cells=cells, headers={name: sheet.headers[key] for name, key in found.items()})


def has(found: Collection[str], names: Collection[str]) -> bool:
    return any(name in found for name in names)


def holds_events(found: Collection[str]) -> bool:
    """Also if a needed column is missing, so that a question can name it."""
    return sum(has(found, names) for names in NEEDS.values()) >= 3 or ("x" in found and "y" in found)


def is_list(keys: Collection[str], found: Collection[str]) -> bool:
    """Whether it lists matches, line-ups, teams or players."""
    if holds_events(found):
        return False
    return any(all(has(found, names) for names in needs) for needs in LISTS) or any(
        pair <= set(keys) for pair in NAME_LISTS
    )
