"""Who was on the pitch when: from a feed's changes, or failing that from who acts."""

from collections.abc import Mapping

import polars as pl

from analytics.football.schema import LINEUPS, SHOOT_OUT
from analytics.readers.feeds.documents import Record
from analytics.readers.spells import ELEVEN, KICK_OFF, Moment

ONE_STOPPAGE = 60.0  # Seconds within which a man going off and a man coming on, or a card, belong together.

Player = tuple[str, str]  # His team's id and his own.


def lineups_from_changes(starters: list[Player], rows: list[Record], events: pl.DataFrame) -> pl.DataFrame:
    """Line-ups from the rows of type `on` and `off`."""

    def moments(change: str) -> dict[Player, Moment]:
        found = [row for row in rows if row["type"] == change and row["player_id"] and row["period"] < SHOOT_OUT]
        return {(row["team_id"], row["player_id"]): (row["period"], max(row["seconds"], 0.0)) for row in found}

    on, off = dict.fromkeys(starters, KICK_OFF), moments("off")
    vacated = sorted((moment, team) for (team, _), moment in off.items())
    for player, moment in moments("on").items():
        # The two halves of a substitution can be stamped seconds apart, which would leave the team short.
        places = [place for place in vacated if place[1] == player[0] and _gap(place[0], moment) <= ONE_STOPPAGE]
        if places:
            place = min((_gap(place[0], moment), place) for place in places)[1]
            vacated.remove(place)
            moment = place[0]
        on.setdefault(player, moment)
    return _table(events, set(starters), on, off)


def lineups_from_events(events: pl.DataFrame) -> pl.DataFrame:
    """The first eleven to act started. Each later one replaced whoever had made his last action longest ago."""
    first: dict[Player, Moment] = {}
    last: dict[Player, Moment] = {}
    for player, moment in _acts(events):
        first.setdefault(player, moment)
        last[player] = moment
    dismissed = dict(_acts(events.filter("sent_off")))
    on: dict[Player, Moment] = {}
    off: dict[Player, Moment] = {}
    starters = set()
    for player, moment in first.items():
        team_mates = [other for other in on if other[0] == player[0] and other not in off]
        if len(team_mates) < ELEVEN:
            on[player] = KICK_OFF
            starters.add(player)
        else:
            replaced = min(team_mates, key=lambda other: (other in dismissed, last[other]))
            on[player] = off[replaced] = (moment[0], 0.0) if last[replaced][0] < moment[0] else moment
    return _table(events, starters, on, off)


def _acts(events: pl.DataFrame) -> list[tuple[Player, Moment]]:
    acts = events.filter(pl.col("period") < SHOOT_OUT).select("team_id", "player_id", "period", "seconds").drop_nulls()
    return [((team, player), (period, seconds)) for team, player, period, seconds in acts.iter_rows()]


def _gap(one: Moment, other: Moment) -> float:
    return abs(one[1] - other[1]) if one[0] == other[0] else float("inf")


def _table(
    events: pl.DataFrame, starters: set[Player], on: Mapping[Player, Moment], off: Mapping[Player, Moment]
) -> pl.DataFrame:
    # A card shown to a man who was replaced some time before leaves his team at full strength.
    dismissals = {
        player: card
        for player, card in _acts(events.filter("sent_off"))
        if player not in off or card <= off[player] or _gap(card, off[player]) <= ONE_STOPPAGE
    }
    left = {**off, **dismissals}
    rows = [
        (
            events["match_id"][0],
            *player,
            player in starters,
            *moment,
            *left.get(player, (None, None)),
            player in dismissals,
        )
        for player, moment in on.items()
    ]
    return pl.DataFrame(rows, schema=LINEUPS, orient="row")
