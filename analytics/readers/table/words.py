"""The words that a table may use for events, outcomes and body parts. All are compared as `header_key` writes them."""

import polars as pl

from analytics.files.cells import read_ids
from analytics.files.spreadsheet import Sheet, header_key
from analytics.football.schema import DETAIL_KINDS
from analytics.readers.table.answers import IGNORE


def _spelt(**meanings: str) -> dict[str, str]:
    """Each meaning under its own name and its other spellings."""
    return {header_key(word): meaning for meaning, others in meanings.items() for word in (meaning, *others.split())}


ACTIONS = _spelt(
    **{"pass": "passes shortpass simplepass groundpass kickoff keypass"},
    assist="",
    cross="crosses",
    long_ball="longpass highpass launch",
    through_ball="throughpass",
    header="headedpass",
    corner="cornerkick cornershort",
    corner_crossed="",
    free_kick="freekickshort freekickpass indirectfreekick",
    free_kick_crossed="freekickcross",
    throw_in="throw",
    goal_kick="",
    offside_pass="",
    shot="shots attempt finish openplay headedshot volley halfvolley longshot tapin shotongoal",
    missed_shot="miss missedshots savedshot attemptsaved blockedshot shotblocked shotsaved shotontarget shotofftarget "
    "shotonpost",
    goal="goals",
    penalty="shotpenalty penaltykick pen",
    direct_free_kick="shotfreekick freekickshot",
    own_goal="og owngoalagainst",
    carry="run",
    take_on="dribble",
    dispossessed="",
    tackle="challenge",
    dribbled_past="",
    aerial="aerialduel",
    duel="5050 shield shieldballopp",
    interception="",
    block="blockedpass",
    touch="balltouch keeperpickup",
    recovery="ballrecovery",
    miscontrol="badtouch",
    claim="keeperclaim",
    clearance="",
    punch="keeperpunch",
    save="keepersave",
    keeper_rush="",
    sweep="keepersweeper",
    smother="",
    pressure="press",
    receipt="ballreceipt reception",
    foul_won="freekickwon penaltywon",
    error="",
    yellow_card="booking",
    foul="foulcommitted handball",
    offside="offsidegiven",
    out="ballout",
    period_end="halfend halftime fulltime end",
    red_card="secondyellow secondyellowcard sentoff dismissal",
    start="starter starting lineup startingxi",
    substitution="sub suboff playeroff substitutionoff",
    sub_on="playeron substitutionon",
    formation="shape",
    # Known, and no event.
    ignore="other card badbehaviour nonaction cornerwon cornerawarded "
    "penaltyconceded penaltyfaced goaldisallowed disallowedgoal offsideprovoked "
    "goalkeeper goodskill chancemissed crossnotclaimed halfstart injury injurystoppage "
    "refereeballdrop tacticalshift formationchange formationset cameraon cameraoff",
)
SHOTS = ("shot", "missed_shot", "goal", "penalty", "direct_free_kick")
LINE_UP = ("start", "substitution", "sub_on", "formation")
DETAILS = ("pressure", "receipt", "foul_won", "error", "yellow_card")  # They never decide what happened to the ball.
# Action → its type, kind and restart in the common tables. The others are of the type with their own name, or `other`.
COMMON = {
    "assist": ("pass", "simple", None),
    "pass": ("pass", "simple", None),
    "cross": ("pass", "cross", None),
    "long_ball": ("pass", "high", None),
    "through_ball": ("pass", "smart", None),
    "header": ("pass", "head", None),
    "corner": ("pass", None, "corner"),
    "corner_crossed": ("pass", None, "corner"),
    "free_kick": ("pass", None, "free_kick"),
    "free_kick_crossed": ("pass", "cross", "free_kick"),
    "throw_in": ("pass", None, "throw_in"),
    "goal_kick": ("pass", None, "goal_kick"),
    "offside_pass": ("pass", "simple", None),
    "missed_shot": ("shot", None, None),
    "goal": ("shot", None, None),
    "penalty": ("shot", None, "penalty"),
    "direct_free_kick": ("shot", None, "free_kick"),
    "own_goal": ("touch", None, None),
    "take_on": ("duel", "dribble", None),
    "dispossessed": ("duel", "take_on", None),
    "dribbled_past": ("duel", "tackle", None),
    "tackle": ("duel", "tackle", None),
    "aerial": ("duel", "aerial", None),
    "duel": ("duel", "loose_ball", None),
    "interception": ("touch", None, None),
    **{kind: (of_type, kind, None) for kind, of_type in DETAIL_KINDS.items() if kind != "dribble"},
    "yellow_card": ("card", None, None),
    "red_card": ("card", None, None),
    "period_end": ("whistle", None, None),
}
PASSES = tuple(action for action, (kind, _, _) in COMMON.items() if kind == "pass")

YES = "yes y true 1 x wahr ja"
NO = "no n false 0 falsch nein"
OUTCOMES = _spelt(
    goal="scored",
    no_goal="saved savedshot save missed miss missedshot missedshots offtarget offt wide over high wayward "
    "post bar crossbar woodwork hitpost hitbar shotonpost blockedshot savedofftarget savedtopost",
    on_target="",
    blocked="",
    success=f"successful complete completed accurate won successinplay successout successtoteam {YES}",
    fail="failed failure unsuccessful incomplete inaccurate lost intercepted out lostinplay lostout "
    f"successtoopposition injuryclearance {NO}",
    offside="passoffside",
    own_goal="og",
    red_card="red secondyellow",
    yellow_card="yellow",
)
AT_GOAL = ("goal", "no_goal", "on_target")  # The outcomes that only a shot has.
FLAGS = _spelt(yes=f"goal {YES}", no=f"nogoal {NO}")
CARDS = _spelt(red_card="red secondyellow secondyellowcard", yellow_card="yellow")
BODY_PARTS = _spelt(
    right_foot="right r rf footright",
    left_foot="left l lf footleft",
    head="header headed h other headother otherbodypart chest body",
    foot="feet volley dropkick",
    ignore="notouch keeperarm bothhands lefthand righthand",
)
SITUATIONS = _spelt(
    open_play="open regularplay regular fromkeeper fromkickoff",
    counter="counterattack fastbreak fromcounter",
    corner="fromcorner cornerkick",
    free_kick="indirectfreekick fromfreekick setpiece",
    direct_free_kick="",
    throw_in="fromthrowin",
    goal_kick="fromgoalkick",
    penalty="pen penaltykick pk",
)
HEIGHTS = _spelt(ground="groundpass", low="lowpass", high="highpass lofted air")
TECHNIQUES = _spelt(
    normal="", volley="", half_volley="", lob="chip", backheel="", overhead_kick="overhead", diving_header=""
)
SWINGS = _spelt(**{"in": "inswing inswinger inswinging"}, out="outswing outswinger outswinging", straight="")
# "Missed" and Opta's "SavedShot" as a type are left out, since either may have been blocked.
SHOT_OUTCOMES = _spelt(
    saved="save savedshot shotsaved savedofftarget savedtopost ontarget shotontarget",
    blocked="blockedshot shotblocked",
    off_target="offt wide over high wayward missedshot missedshots shotofftarget",
    post="bar crossbar woodwork hitpost hitbar shotonpost",
)
ROLES = _spelt(
    goalkeeper="gk keeper",
    defender="df d cb lcb rcb lb rb lwb rwb centreback centerback leftback rightback",
    midfielder="mf m dm cdm ldm rdm cm lcm rcm am cam lam ram lm rm",
    forward="fw f st ss cf lcf rcf lw rw striker winger",
)
PERIODS = {
    word: str(period)
    for period, words in enumerate(
        (
            "1h h1 1st first 1sthalf firsthalf",
            "2h h2 2nd second 2ndhalf secondhalf",
            "e1 et1 1et firstperiodofextratime",
            "e2 et2 2et secondperiodofextratime",
            "p pens penalties shootout penaltyshootout",
        ),
        start=1,
    )
    for word in (str(period), *words.split())
}

OUTSIDE_PLAY = ("prematch", "postgame", "postmatch", "14", "16")  # The numbers are Opta's.
# What a second column makes of a pass, a shot, a duel or a keeper's action, as StatsBomb words it.
SUBTYPES = _spelt(
    corner="",
    free_kick="",
    throw_in="",
    goal_kick="",
    penalty="",
    cross="",
    tackle="",
    aerial="aeriallost",
    save="shotsaved shotsavedofftarget shotsavedtopost penaltysaved penaltysavedtopost savedtopost",
    claim="collected",
    punch="",
    sweep="keepersweeper",
    smother="",
)
# The columns of set words, each with the words that it may hold.
VOCABULARIES = {
    "type": ACTIONS,
    "outcome": OUTCOMES,
    "body_part": BODY_PARTS,
    "situation": SITUATIONS,
    "card": CARDS,
    "height": HEIGHTS,
    "technique": TECHNIQUES,
    "swing": SWINGS,
    **dict.fromkeys(("goal", "own_goal", "assist", "cross", "pressed", "first_time", "error"), FLAGS),
}
# These are not read as goals. They show that a column under an unknown header may hold the goals.
GOAL_IN_OTHER_LANGUAGES = ("tor", "gol", "gól", "golo", "but", "doelpunt", "mål", "maali", "rete", "bramka", "гол")


def meanings_of(column: str) -> list[str]:
    """What a user may say that a word in this column means."""
    return list(dict.fromkeys([*VOCABULARIES[column].values(), IGNORE]))


def read_words(sheet: Sheet, column: str, meanings: dict[str, str]) -> pl.Series:
    """Each cell's meaning, or null."""
    cells = read_ids(sheet, column)
    known = {word: meanings.get(header_key(word)) for word in cells.drop_nulls().unique()}
    return cells.replace_strict(known, default=None, return_dtype=pl.String)
