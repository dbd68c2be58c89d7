"""A whole match from Opta's events and its match sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from analytics.readers.clock import period_starts
from analytics.readers.feeds.census import take_census
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.events import event_table
from analytics.readers.feeds.lineups import lineups_from_changes
from analytics.readers.feeds.match import Match, people_table, whole_match
from analytics.readers.feeds.opta.codes import Type
from analytics.readers.feeds.opta.events import GRID, LINE_UPS, Event, describe, event_rows
from analytics.readers.feeds.opta.formations import LineUp, line_up
from analytics.wording import listed

SAME_CHANGE = 180.0  # Seconds between the sheet's and the events' times for one substitution.
# Every dialect has these. Technique and swing come with the richer feeds, and some of WhoScored's lack recoveries.
RECORDED = (
    "shots passes dribbles miscontrols tackles aerials interceptions blocks clearances errors fouls fouls_won cards "
    "saves claims punches sweeps shot_outcomes"
)


class Change(NamedTuple):
    """A substitution as the sheet gives it."""

    team_id: str
    off: str
    on: str
    period: int
    seconds: int  # Since the first kick-off.


@dataclass(frozen=True)
class MatchSheet:
    """What comes beside the events. Starters and line-ups are by team, and people by their id."""

    fixture: Record
    people: Mapping[str, Record]
    starters: Mapping[str, Sequence[str]]
    line_ups: Mapping[str, LineUp] = field(default_factory=dict)
    changes: Sequence[Change] = ()


def convert_match(events: list[Event], sheet: MatchSheet) -> Match:
    """The events come first. The sheet fills in the substitutions and the starting shapes that they lack."""
    match_id = sheet.fixture["match_id"]
    census = take_census(map(vars, events), "id", lambda fields: describe(Event(**fields)))
    in_play = (event for event in events if event.type not in (Type.DELETED_EVENT, *LINE_UPS))
    starts = period_starts((event.period, event.minute) for event in in_play)
    rows = event_rows(events, starts)
    missing = _missing_changes(sheet.changes, rows, starts)
    set_ups = {str(event.team_id): line_up(event.qualifiers) for event in events if event.type == Type.FORMATION_SET}
    shapes = [
        row | {"team_id": team_id, "period": 1, "seconds": 0.0}
        for team_id, given in sheet.line_ups.items()
        if team_id not in set_ups
        for row in given.rows()
    ]
    play = event_table([*rows, *missing, *shapes], census, match_id, GRID)
    if missing:
        players = listed(sorted({row["player_id"] for row in missing}))
        play.doubts.append(f"the events lack a substitution, so the sheet's time is used for player {players}")
    elevens: dict[str, Sequence[str]] = {team_id: set_up.playing for team_id, set_up in set_ups.items()}
    elevens |= {team_id: players for team_id, players in sheet.starters.items() if players}
    starters = sorted((match_id, team_id, player) for team_id, players in elevens.items() for player in players)
    lineups = lineups_from_changes(starters, play.changes, play.events)
    return whole_match(sheet.fixture | {"recorded": RECORDED}, play, lineups, people_table(sheet.people))


def _missing_changes(changes: Sequence[Change], rows: list[Record], starts: Mapping[int, int]) -> list[Record]:
    """Rows for the sheet's substitutions, or halves of them, that the events lack."""
    missing = []
    for what in ("off", "on"):
        moves = [row for row in rows if row["type"] == what]
        told = Counter(row["player_id"] for row in moves)
        given = Counter(getattr(change, what) for change in changes)
        for change in changes:
            player = getattr(change, what)
            if not player or change.period not in starts or told[player] >= given[player]:
                continue
            seconds = change.seconds - starts[change.period] * 60
            row = {"type": what, "player_id": player, "period": change.period}
            if not any(row.items() <= move.items() and abs(move["seconds"] - seconds) <= SAME_CHANGE for move in moves):
                missing.append(row | {"team_id": change.team_id, "seconds": seconds})
    return missing
