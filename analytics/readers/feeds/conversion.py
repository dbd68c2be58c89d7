"""kloppy's dataset as rows in the common vocabulary, each open to amendment from the provider's own record.

kloppy's classes are told apart by name, so that nothing here has to import it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from analytics.football.positions import SLOTS
from analytics.readers.feeds.census import Census
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.events import Grid, event_table
from analytics.readers.feeds.kloppy_words import GENERIC, meaning
from analytics.readers.feeds.lineups import lineups_from_changes
from analytics.readers.feeds.match import Match, full_name, people_table, whole_match
from analytics.readers.roles import role_of

Amend = Callable[[Record, Any], list[Record]]  # From a row and kloppy's event to the rows that stand for it.

# By kloppy's code for a position. A bare "defender" or "midfielder" has no slot.
SLOT_OF_CODE = {code: code for code in SLOTS} | {"LF": "LCF", "RF": "RCF", "DM": "CDM", "AM": "CAM"}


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
        sides |= {f"{side}_team_id": str(team.team_id), f"{side}_team": team.name}
        sides[f"{side}_goals"] = getattr(score, side, None)
    match_id = fixture["match_id"]
    squad = [player for team in teams for player in team.players]
    play = event_table([*_rows(dataset, amend), *extra], census, match_id, grid)
    starters = sorted((match_id, str(player.team.team_id), _id(player)) for player in squad if player.starting)
    lineups = lineups_from_changes(starters, play.changes, play.events)
    known = {_id(player): _person(player) for player in squad}
    for player_id, details in people.items():
        known[player_id] = known.get(player_id, {}) | {name: value for name, value in details.items() if value}
    return whole_match(sides | fixture, play, lineups, people_table(known))


def starting_shape(team: Any, formation: str | None) -> list[Record]:
    positions = {player: player.starting_position for player in team.players if player.starting}
    kick_off = {"team_id": str(team.team_id), "period": 1, "seconds": 0.0}
    return [kick_off | row for row in _shape(formation, positions)]


def by_opponent(row: Record, event: Any, what: str, player_id: object) -> Record:
    """A row for what an opponent did in the same event, on a fixed pitch."""
    opponent = next(team for team in event.dataset.metadata.teams if str(team.team_id) != row["team_id"])
    who = {"team_id": str(opponent.team_id), "player_id": player_id and str(player_id)}
    moment = {name: row[name] for name in ("source", "period", "seconds", "x", "y")}
    return moment | who | {"type": what, "event_id": f"{row['event_id']}-{what}"}


def _shape(formation: str | None, positions: Mapping[Any, Any]) -> Iterator[Record]:
    for player, position in positions.items():
        if position and position.code in SLOT_OF_CODE:
            slot = SLOT_OF_CODE[position.code]
            yield {"type": "shape", "formation": formation, "player_id": _id(player), "slot": slot}


def _id(player: Any) -> Any:
    return player and str(player.player_id)


def _rows(dataset: Any, amend: Amend) -> list[Record]:
    rows = []
    for event in dataset.events:
        row = _row(event)
        rows += amend(row, event)
        if replacement := getattr(event, "replacement_player", None):
            rows.append(row | {"type": "on", "player_id": _id(replacement)})
        if positions := getattr(event, "player_positions", None):
            rows += (row | shape for shape in _shape(str(event.formation_type), positions))
    return rows


def event_name(event: Any) -> str:
    """As kloppy's own frame has it."""
    name = event.event_type.name
    return GENERIC + event.event_name if name == "GENERIC" else name


def _row(event: Any) -> Record:
    # A qualifier is one of a list of choices, or a flag.
    qualifiers = {"card": getattr(event, "card_type", None)}.items()
    given = [*qualifiers, *(item for qualifier in event.qualifiers or () for item in qualifier.to_dict().items())]
    tags = {key if value is True else getattr(value, "name", value) for key, value in given if value}
    start = event.coordinates
    end = getattr(event, "receiver_coordinates", None) or getattr(event, "end_coordinates", None)
    ends_at = getattr(event, "receive_timestamp", None) or getattr(event, "end_timestamp", None)
    return meaning(event_name(event), getattr(event.result, "name", None), tags) | {
        "event_id": str(event.event_id),
        "source": str(event.event_id),
        "period": event.period.id,
        "seconds": event.timestamp.total_seconds(),
        "duration": (ends_at and (ends_at - event.timestamp).total_seconds()) or None,
        "team_id": event.team and str(event.team.team_id),
        "player_id": _id(event.player),
        "recipient_id": _id(getattr(event, "receiver_player", None)),
        "x": start and start.x,
        "y": start and start.y,
        "end_x": end and end.x,
        "end_y": end and end.y,
        "provider_xg": next((figure.value for figure in event.statistics or () if figure.name == "xG"), None),
    }


def _person(player: Any) -> Record:
    name = full_name(player.first_name, player.last_name)
    return {
        "player": player.name or name,
        "full_name": name,
        "role": role_of(player.starting_position and player.starting_position.name),
    }
