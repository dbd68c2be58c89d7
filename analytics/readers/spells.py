"""The line-ups table, from who started and the moments at which players came and went."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.football.schema import LINEUPS, SHOOT_OUT

Moment = tuple[int, float]  # A period, and seconds into it.
Player = tuple[str, str, str]  # The ids of the match, the team and the player.
KICK_OFF: Moment = (1, 0.0)
ELEVEN = 11


class Move(NamedTuple):
    player: Player
    what: Literal["on", "off", "sent_off"]
    moment: Moment


@dataclass
class _Spell:
    started: bool
    on_period: int
    on_seconds: float
    off_period: int | None = None
    off_seconds: float | None = None
    sent_off: bool = False


def spells(starters: pl.DataFrame, happenings: pl.DataFrame) -> pl.DataFrame:
    """A row of `LINEUPS` for each spell on the pitch.

    `happenings` stand in order of time. On each, `player_id` is `replaced` or `sent_off`, and `replacement_id` comes
    on. Either id may be null: a player can leave unreplaced, or come on for nobody.
    """
    moves = []
    changes = happenings.filter(pl.col("replaced") | pl.col("sent_off") | pl.col("replacement_id").is_not_null())
    for row in changes.iter_rows(named=True):
        side, moment = (row["match_id"], row["team_id"]), (row["period"], row["seconds"])
        if row["player_id"] is not None and (row["replaced"] or row["sent_off"]):
            moves.append(Move((*side, row["player_id"]), "sent_off" if row["sent_off"] else "off", moment))
        if row["replacement_id"] is not None:
            moves.append(Move((*side, row["replacement_id"]), "on", moment))
    return spells_from_moves(starters.select(PLAYER_MATCH).iter_rows(), moves).sort(PLAYER_MATCH, maintain_order=True)


def spells_from_moves(starters: Iterable[Player], moves: Iterable[Move]) -> pl.DataFrame:
    """The same from moves in order of time.

    A move that cannot happen changes nothing. So a card shown on the bench leaves the team at full strength.
    """
    played = {player: [_Spell(True, *KICK_OFF)] for player in starters}
    left_first = set()  # Two changes at one moment may be listed in either order.
    for player, what, moment in moves:
        if moment[0] >= SHOOT_OUT:
            continue
        latest = played[player][-1] if player in played else None
        if latest and latest.off_period is None:
            if what != "on":
                latest.off_period, latest.off_seconds = moment
                latest.sent_off = what == "sent_off"
        elif what == "on" and not (latest and latest.sent_off):
            end = moment if (player, moment) in left_first else (None, None)
            played.setdefault(player, []).append(_Spell(False, *moment, *end))
        elif what == "off" and not (latest and (latest.off_period, latest.off_seconds) == moment):
            left_first.add((player, moment))
    rows = [(*player, *vars(spell).values()) for player, found in played.items() for spell in found]
    return pl.DataFrame(rows, schema=LINEUPS, orient="row")
