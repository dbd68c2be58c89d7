"""Who was on the pitch when: from a feed's changes, or failing that from who acts."""

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.football.schema import LINEUPS, SHOOT_OUT
from analytics.readers.spells import ELEVEN, Moment, Move, Player, spells_from_moves

ONE_STOPPAGE = 60.0  # Seconds within which one player going off and another coming on, or a card, belong together.


def lineups_from_changes(starters: list[Player], changes: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Line-ups from the rows of type `on` and `off`. Without starters there are none."""
    if not starters:
        return LINEUPS.to_frame()
    moves = [Move(player, "off", moment) for player, moment in _acts(changes.filter(type="off"))]
    vacated = sorted(moves, key=lambda move: move.moment)
    for player, moment in _acts(changes.filter(type="on")):
        # The two halves of a substitution can be stamped seconds apart, which would leave the team short.
        places = [
            exit_
            for exit_ in vacated
            if exit_.player[1] == player[1] and exit_.player != player and _gap(exit_.moment, moment) <= ONE_STOPPAGE
        ]
        if places:
            place = min((_gap(exit_.moment, moment), exit_) for exit_ in places)[1]
            vacated.remove(place)
            moment = place.moment
        moves.append(Move(player, "on", moment))
    return _table(starters, moves, events)


def lineups_from_events(events: pl.DataFrame) -> pl.DataFrame:
    """The first eleven to act started. Each later one replaced whoever's last action was longest ago."""
    first: dict[Player, Moment] = {}
    last: dict[Player, Moment] = {}
    for player, moment in _acts(events.filter(pl.col("type") != "card")):  # A card can be shown on the bench.
        first.setdefault(player, moment)
        last[player] = moment
    dismissed = dict(_acts(events.filter("sent_off")))
    starters: list[Player] = []
    playing: list[Player] = []
    moves = []
    for player, moment in first.items():
        team_mates = [other for other in playing if other[1] == player[1]]
        if len(team_mates) < ELEVEN:
            starters.append(player)
        else:
            replaced = min(team_mates, key=lambda other: (other in dismissed, last[other]))
            playing.remove(replaced)
            change = (moment[0], 0.0) if last[replaced][0] < moment[0] else moment
            moves += [Move(replaced, "off", change), Move(player, "on", change)]
        playing.append(player)
    return _table(starters, moves, events)


def _acts(rows: pl.DataFrame) -> list[tuple[Player, Moment]]:
    acts = rows.filter(pl.col("period") < SHOOT_OUT).select(*PLAYER_MATCH, "period", pl.col("seconds").clip(0))
    return [(row[:3], row[3:]) for row in acts.drop_nulls().iter_rows()]


def _gap(one: Moment, other: Moment) -> float:
    return abs(one[1] - other[1]) if one[0] == other[0] else float("inf")


def _table(starters: list[Player], moves: list[Move], events: pl.DataFrame) -> pl.DataFrame:
    """A feed may also record a dismissed player as going off, just before the card. The card is what counts."""
    for player, card in _acts(events.filter("sent_off")):
        moves = [m for m in moves if not (m[:2] == (player, "off") and _gap(m.moment, card) <= ONE_STOPPAGE)]
        moves.append(Move(player, "sent_off", card))
    return spells_from_moves(starters, sorted(moves, key=lambda move: move.moment))
