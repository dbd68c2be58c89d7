"""Tables that programs and websites write in a known way. A layout answers as a user would, and yields to one."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from analytics.files.spreadsheet import Sheet, header_key
from analytics.readers.table import metrica, rewrites, words
from analytics.readers.table.answers import IGNORE, Answers


@dataclass(frozen=True)
class Layout:
    name: str
    headers: tuple[str, ...]  # It has all of these,
    answers: Answers
    one_of: tuple[str, ...] = ()  # and one of these words under the first, if any are given.
    every_carry: bool = False  # It has a carry between any two touches.
    rewrite: Callable[[Sheet], Sheet] | None = None  # For what no answer can say. It keeps every row and header.
    note: str | None = None  # What the report says, if other tables may have the same header.

    def fits(self, sheet: Sheet) -> bool:
        if not all(key in sheet.headers for key in self.headers):
            return False
        return not self.one_of or any(
            header_key(word) in self.one_of for word in sheet.cells[self.headers[0]].drop_nulls().unique()
        )


def _numbered(column: str, names: str) -> dict[str, str]:
    """SPADL's ids count along its lists of names (socceraction 1.5, `spadl/config.py`)."""
    meanings = words.VOCABULARIES[column] | {"dribble": "carry"}  # There a dribble is a run, past no one.
    return {
        f"{column}:{word}": meanings[header_key(name)]
        for number, name in enumerate(names.split())
        for word in (number, header_key(name))
    }


_SPADL_WORDS = (
    _numbered(
        "type",
        "pass cross throw_in freekick_crossed freekick_short corner_crossed corner_short take_on foul tackle "
        "interception shot shot_penalty shot_freekick keeper_save keeper_claim keeper_punch keeper_pick_up clearance "
        "bad_touch non_action dribble goalkick",
    )
    | _numbered("outcome", "fail success offside owngoal yellow_card red_card")
    | _numbered("body_part", "foot head other head/other foot_left foot_right")
)
_SPADL_IDS = {"typeid": "type", "resultid": "outcome", "bodypartid": "body_part"}
_SPADL_HEADERS = ("periodid", "timeseconds", "startx")
_OPTA_SHOTS = ("savedshot", "missedshots", "shotonpost")

SPADL = "SPADL"
LAYOUTS = (  # The first that fits is taken.
    Layout(SPADL, (*_SPADL_HEADERS, *_SPADL_IDS), Answers(_SPADL_IDS, _SPADL_WORDS, "105x68"), every_carry=True),
    Layout(SPADL, _SPADL_HEADERS, Answers(words=_SPADL_WORDS, scale="105x68"), every_carry=True),
    Layout(
        "mplsoccer's StatsBomb events",
        ("typename", "playpatternname", "possessionteamname"),
        Answers(words={"outcome:unknown": "fail", "type:owngoalfor": IGNORE}, scale="statsbomb"),
        every_carry=True,
    ),
    Layout(
        "statsbombpy's events",
        ("type", "location", "possessionteam", "playpattern"),
        Answers(
            {"playpattern": IGNORE, "shottype": IGNORE, "timestamp": IGNORE},
            {"outcome:unknown": "fail", "type:owngoalfor": IGNORE},
            "statsbomb",
        ),
        every_carry=True,
        rewrite=rewrites.statsbombpy,
    ),
    Layout(
        "Metrica's events",
        ("type", "subtype", "team", "period", "starttimes", "from", "to", "startx", "starty", "endx", "endy"),
        Answers({"from": "player", "to": "recipient"}, {"type:setpiece": IGNORE}, "1x1,y-down"),
        rewrite=metrica.rewrite,
    ),
    Layout(
        "the FC Python tagger's events",
        ("team", "player", "event", "mins", "secs", "x", "y", "x2", "y2"),
        Answers(scale="100x100,y-down"),
        note="its header is the FC Python tagger's, whose x and y are percentages with y running down the screen, and "
        "whose times are the video's",
    ),
    Layout(
        "Understat's shots, from soccerdata",
        ("shotid", "locationx", "locationy", "result", "xg", "situation", "bodypart", "assistplayer"),
        Answers({"shotid": "event_id"}, scale="opta"),
        rewrite=rewrites.soccerdata_understat,
    ),
    Layout("Understat's shots", ("x", "y", "result", "xg", "shottype", "lastaction"), Answers(scale="opta")),
    Layout("Understat's shots", ("result", "x", "y"), Answers(scale="opta"), _OPTA_SHOTS),
    *(
        Layout("Opta's words, as WhoScored writes them", (key, "x", "y"), Answers(scale="opta"), _OPTA_SHOTS)
        for key in ("type", "typedisplayname", "typename", "eventtype", "event")
    ),
)


def has_a_layout(keys: Collection[str]) -> bool:
    return any(all(key in keys for key in layout.headers) for layout in LAYOUTS if layout.rewrite)


def rewritten(sheet: Sheet) -> Sheet:
    layout = find_layout(sheet)
    return layout.rewrite(sheet) if layout and layout.rewrite else sheet


def find_layout(sheet: Sheet) -> Layout | None:
    return next((layout for layout in LAYOUTS if layout.fits(sheet)), None)
