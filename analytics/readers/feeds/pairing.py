"""Which file of events goes with which match sheet, judged by what they hold."""

from collections.abc import Iterable
from dataclasses import dataclass

from analytics.files.inputs import InputFile

# Without a match id, the sheet must name this share of those who act. The return match seldom comes so close.
LEAST_PLAYERS_NAMED = 0.9


@dataclass(frozen=True)
class Identity:
    """What a file says about its match. Not every provider writes the match's id into both files."""

    match_id: str | None = None
    teams: frozenset[str] = frozenset()
    players: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Offered:
    kind: str
    file: InputFile
    identity: Identity
    rank: tuple[bool, int, str]  # Newly given, size and digest: the fuller of two is read, whatever their names.


def id_set(values: Iterable[object]) -> frozenset[str]:
    return frozenset(str(value) for value in values if value)


def candidates(events: Offered, sheets: Iterable[Offered]) -> dict[Offered, float]:
    """The sheets that may be this file's own, each with its likeness."""
    fits = {sheet: alike for sheet in sheets if (alike := _likeness(events.identity, sheet.identity))}
    return {sheet: alike for sheet, alike in fits.items() if not sheet.file.kept or _is_sure(events, sheet, alike)}


def _is_sure(events: Offered, sheet: Offered, likeness: float) -> bool:
    """A kept sheet may be that of the teams' earlier meeting, so it needs the id, or all the players and few others."""
    ours, theirs = events.identity, sheet.identity
    if ours.match_id and theirs.match_id:
        return True
    return bool(ours.players) and ours.players <= theirs.players and likeness >= LEAST_PLAYERS_NAMED


def _likeness(events: Identity, sheet: Identity) -> float:
    """From 1 for surely the same match down to 0 for another."""
    if events.match_id and sheet.match_id:
        return float(events.match_id == sheet.match_id)
    if events.teams != sheet.teams:
        return 0.0
    shared = len(events.players & sheet.players)
    if shared < LEAST_PLAYERS_NAMED * len(events.players):
        return 0.0
    return (1 + shared) / (1 + len(events.players | sheet.players))
