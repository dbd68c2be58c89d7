"""kloppy's dataset as rows in the common vocabulary, each open to amendment from the provider's own record.

Beside the common types, a row can be `on`, `off` or `red_card`. Bookkeeping has no type. kloppy's classes are told
apart by name, so that nothing here has to import it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl

from analytics.football.schema import PEOPLE, conform
from analytics.readers.feeds.census import Census
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.events import Grid, event_table
from analytics.readers.feeds.lineups import lineups_from_changes
from analytics.readers.feeds.match import Match, whole_match
from analytics.readers.roles import role_of

Amend = Callable[[Record, Any], list[Record]]  # From a row and kloppy's event to the rows that stand for it.

TYPES = {"PASS": "pass", "SHOT": "shot", "CARRY": "carry", "CLEARANCE": "clearance", "BALL_OUT": "out"}
TYPES |= {"DUEL": "duel", "TAKE_ON": "duel", "FOUL_COMMITTED": "foul", "SUBSTITUTION": "off"}
TYPES |= dict.fromkeys(("RECOVERY", "INTERCEPTION", "MISCONTROL"), "touch")

# By qualifier. The first that an event has decides.
KEEPER_TYPES = {"SAVE": "save", "REFLEX": "save", "PICK_UP": "touch"}
CARDS = {"RED": "red_card", "SECOND_YELLOW": "red_card"}
RESTARTS = {"PENALTY": "penalty", "CORNER_KICK": "corner", "THROW_IN": "throw_in", "GOAL_KICK": "goal_kick"}
RESTARTS |= {"FREE_KICK": "free_kick"}
PASS_KINDS = {"CROSS": "cross", "HAND_PASS": "hand", "HEAD_PASS": "head", "LAUNCH": "launch", "SMART_PASS": "smart"}
DUEL_KINDS = {"AERIAL": "aerial", "LOOSE_BALL": "loose_ball"}
BODY_PARTS = {"HEAD": "head", "OTHER": "head", "LEFT_FOOT": "left_foot", "RIGHT_FOOT": "right_foot"}
IN_THE_AIR = {"HIGH_PASS", "CHIPPED_PASS", "LAUNCH"}


def convert_dataset(
    dataset: Any,
    census: Census,
    amend: Amend,
    grid: Grid,
    fixture: Record,
    extra: Sequence[Record],
    people: Mapping[str, Record],
) -> Match:
    """A whole match. `fixture`, `extra` and `people` add the details, rows and players that kloppy lacks."""
    teams, score = dataset.metadata.teams, dataset.metadata.score
    sides: Record = {}
    for team in teams:
        side = team.ground.value
        sides |= {f"{side}_team_id": team.team_id, f"{side}_team": team.name}
        sides[f"{side}_goals"] = getattr(score, side, None)
    squad = [player for team in teams for player in team.players]
    play = event_table([*_rows(dataset, amend), *extra], census, fixture["match_id"], grid)
    starters = sorted((fixture["match_id"], p.team.team_id, p.player_id) for p in squad if p.starting)
    lineups = lineups_from_changes(starters, play.changes, play.events)
    known = {player.player_id: _person(player) for player in squad}
    for player_id, details in people.items():
        known[player_id] = known.get(player_id, {}) | {name: value for name, value in details.items() if value}
    table = pl.DataFrame([person | {"player_id": player_id} for player_id, person in known.items()], schema=PEOPLE)
    return whole_match(sides | fixture, play, lineups, conform(table, PEOPLE))


def _rows(dataset: Any, amend: Amend) -> list[Record]:
    rows = []
    for event in dataset.events:
        row = _row(event)
        rows += amend(row, event)
        if replacement := getattr(event, "replacement_player", None):
            rows.append(row | {"type": "on", "player_id": replacement.player_id})
    return rows


def first_of(names: Mapping[str, str], given: set[str]) -> str | None:
    return next((ours for theirs, ours in names.items() if theirs in given), None)


def _row(event: Any) -> Record:
    name, result = event.event_type.name, getattr(getattr(event, "result", None), "name", None)
    # A qualifier is one of a list of choices, or a flag.
    tags = {getattr(tag.value, "name", type(tag).__name__) for tag in event.qualifiers or () if tag.value}
    start = event.coordinates
    end = getattr(event, "receiver_coordinates", None) or getattr(event, "end_coordinates", None)
    row = {
        "event_id": str(event.event_id),
        "source": str(event.event_id),
        "period": event.period.id,
        "seconds": event.timestamp.total_seconds(),
        "team_id": event.team and event.team.team_id,
        "player_id": event.player and event.player.player_id,
        "type": TYPES.get(name),
        "kind": first_of(PASS_KINDS, tags),
        "restart": first_of(RESTARTS, tags),
        "body_part": first_of(BODY_PARTS, tags),
        "x": start and start.x,
        "y": start and start.y,
        "end_x": end and end.x,
        "end_y": end and end.y,
        "success": result in ("COMPLETE", "WON"),
        "goal": result == "GOAL",
        "own_goal": result == "OWN_GOAL",
        "assist": "ASSIST" in tags,
        "through": "THROUGH_BALL" in tags,
        "high": bool(tags & IN_THE_AIR),
        "interception": name == "INTERCEPTION",
        "counter": "CounterAttackQualifier" in tags,
        "provider_xg": next((figure.value for figure in event.statistics or () if figure.name == "xG"), None),
    }
    if name == "PASS" and "HEAD" in tags and not row["kind"]:  # Some feeds give a headed pass only as a body part.
        row["kind"] = "head"
    match name:
        case "GOALKEEPER":
            row["type"] = first_of(KEEPER_TYPES, tags) or "keeper_rush"
        case "CARD":
            row["type"] = CARDS.get(getattr(event.card_type, "name", ""))
        case "DUEL":
            row["kind"] = first_of(DUEL_KINDS, tags) or "tackle"
        case "TAKE_ON":
            row["kind"] = "take_on"
    return row


def _person(player: Any) -> Record:
    full_name = " ".join(filter(None, (player.first_name, player.last_name))) or None
    return {
        "player": player.name or full_name or f"Player {player.player_id}",
        "full_name": full_name,
        "role": role_of(player.starting_position and player.starting_position.name),
    }
