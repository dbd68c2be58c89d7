"""The words that a table may use for events, outcomes and body parts. All are compared as `header_key` writes them."""

import polars as pl

from analytics.sheets.cells import read_ids
from analytics.sheets.sheet import Sheet, header_key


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
    shot="shots attempt finish openplay miss missedshot savedshot blockedshot shotontarget shotofftarget headedshot",
    goal="",
    penalty="shotpenalty penaltykick pen",
    direct_free_kick="shotfreekick freekickshot",
    own_goal="og owngoalagainst",
    carry="run",
    take_on="dribble",
    tackle="",
    aerial="aerialduel",
    duel="",
    interception="block",
    touch="recovery ballrecovery badtouch miscontrol keeperclaim keeperpickup",
    clearance="keeperpunch",
    save="keepersave",
    foul="foulcommitted handball",
    offside="",
    out="ballout",
    period_end="halfend halftime fulltime end",
    red_card="secondyellow secondyellowcard sentoff dismissal",
    start="starter starting lineup startingxi",
    substitution="sub suboff playeroff",
    sub_on="playeron",
    other="yellowcard card nonaction foulwon",
)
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
    "goal": ("shot", None, None),
    "penalty": ("shot", None, "penalty"),
    "direct_free_kick": ("shot", None, "free_kick"),
    "own_goal": ("touch", None, None),
    "take_on": ("duel", "take_on", None),
    "tackle": ("duel", "tackle", None),
    "aerial": ("duel", "aerial", None),
    "duel": ("duel", "loose_ball", None),
    "interception": ("touch", None, None),
    "period_end": ("whistle", None, None),
}

YES = "yes y true 1 10 100 x wahr ja"  # A spreadsheet's 1.0 and 1.00 lose their points here.
NO = "no n false 0 00 000 falsch nein"
OUTCOMES = _spelt(
    goal="scored",
    no_goal="saved savedshot save missed miss missedshot missedshots offtarget offt ontarget wide over high wayward "
    "post bar crossbar woodwork shotonpost blockedshot savedofftarget savedtopost",
    blocked="",
    success=f"successful complete completed accurate won {YES}",
    fail=f"failed failure unsuccessful incomplete inaccurate lost intercepted out yellowcard {NO}",
    offside="passoffside",
    own_goal="og",
    red_card="red secondyellow",
)
ANSWERS = _spelt(yes=f"goal {YES}", no=f"nogoal {NO}")
BODY_PARTS = _spelt(
    right_foot="right r rf footright",
    left_foot="left l lf footleft",
    head="header h other headother otherbodypart chest body",
    foot="feet",
)
SITUATIONS = _spelt(
    open_play="open regularplay regular",
    counter="counterattack fastbreak fromcounter",
    corner="fromcorner cornerkick",
    free_kick="indirectfreekick fromfreekick setpiece",
    direct_free_kick="",
    throw_in="fromthrowin",
    goal_kick="",
    penalty="pen penaltykick",
)
ROLES = _spelt(
    goalkeeper="gk keeper",
    defender="df d cb lb rb lwb rwb centreback centerback leftback rightback",
    midfielder="mf m dm cdm cm am cam lm rm",
    forward="fw f st cf lw rw striker winger",
)
PERIODS = {
    word: str(period)
    for period, words in enumerate(
        (
            "1h h1 1st first 1sthalf firsthalf",
            "2h h2 2nd second 2ndhalf secondhalf",
            "e1 et1 1et",
            "e2 et2 2et",
            "p pens penalties shootout penaltyshootout",
        ),
        start=1,
    )
    for word in (str(period), *words.split())
}

# SPADL's ids count along these lists (socceraction 1.5, `spadl/config.py`).
SPADL_TYPES = (
    "pass cross throw_in freekick_crossed freekick_short corner_crossed corner_short take_on foul tackle interception "
    "shot shot_penalty shot_freekick keeper_save keeper_claim keeper_punch keeper_pick_up clearance bad_touch "
    "non_action dribble goalkick"
)
SPADL_RESULTS = "fail success offside owngoal yellow_card red_card"
SPADL_BODY_PARTS = "foot head other head/other foot_left foot_right"


def with_spadl_ids(meanings: dict[str, str], names: str) -> dict[str, str]:
    return meanings | {str(number): meanings[header_key(name)] for number, name in enumerate(names.split())}


def read_words(sheet: Sheet, spellings: tuple[str, ...], meanings: dict[str, str]) -> tuple[pl.Series, pl.Series]:
    """Each cell's meaning, and for a word without one, how to name it in the report."""
    column = read_ids(sheet, spellings)
    known = {word: meanings.get(header_key(word)) for word in column.drop_nulls().unique()}
    unknown = {word: f'"{word}" under "{sheet.headers[column.name]}"' for word, meaning in known.items() if not meaning}
    meant, named = (column.replace_strict(words, default=None, return_dtype=pl.String) for words in (known, unknown))
    return meant, named
