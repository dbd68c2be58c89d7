"""Who was on the pitch when, from Wyscout's match sheets and the events."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from analytics.football.appearances import PLAYER_MATCH, period_lengths
from analytics.football.schema import LINEUPS, PERIOD_START_MINUTE, SHOOT_OUT
from analytics.readers.spells import KICK_OFF, Moment
from analytics.readers.wyscout.records import Formation, Match

UNKNOWN = 0  # Wyscout's id for a player whom it could not name.
LONGEST_STOPPAGE = 15  # Minutes.


@dataclass(frozen=True)
class Seen:
    """A player's first event in a match, and his red card."""

    first: Moment
    red_card: Moment | None


def convert_lineups(matches: list[Match], events: pl.DataFrame) -> pl.DataFrame:
    periods: dict[str, dict[int, float]] = defaultdict(dict)
    for match_id, period, length in period_lengths(events).iter_rows():
        periods[match_id][period] = length
    seen = _players_seen(events)
    rows = []
    for match in matches:
        for side in sorted(match.teams_data.values(), key=lambda side: side.side):
            key = str(match.wy_id), str(side.team_id)
            if side.formation:
                rows += [(*key, *spell) for spell in _spells(side.formation, seen[key], periods[key[0]])]
    return pl.DataFrame(rows, schema=LINEUPS, orient="row")


def _players_seen(events: pl.DataFrame) -> dict[tuple[str, str], dict[int, Seen]]:
    acts = events.lazy().filter(pl.col("player_id").is_not_null(), pl.col("period") < SHOOT_OUT)
    red_cards = acts.filter("sent_off").unique(PLAYER_MATCH, keep="first").select(*PLAYER_MATCH, "period", "seconds")
    players = (
        acts.group_by(PLAYER_MATCH, maintain_order=True)
        .agg(pl.col("period", "seconds").first())
        .join(red_cards, on=PLAYER_MATCH, how="left", maintain_order="left")
    )
    seen: dict[tuple[str, str], dict[int, Seen]] = defaultdict(dict)
    for match_id, team_id, player_id, period, seconds, red_period, red_seconds in players.collect().iter_rows():
        red_card = (red_period, red_seconds) if red_period else None
        seen[match_id, team_id][int(player_id)] = Seen((period, seconds), red_card)
    return seen


def _spells(formation: Formation, seen: dict[int, Seen], periods: dict[int, float]) -> list[tuple[object, ...]]:
    """One row of the line-ups table, less its match and team, for each player who played."""
    changes = formation.substitutions if isinstance(formation.substitutions, list) else []
    on = {player.player_id: KICK_OFF for player in formation.lineup}
    starters = set(on)
    off: dict[int, Moment] = {}
    # The events name most substitutes whom the sheet does not: they appear in the order in which they came on.
    listed = starters | {change.player_in for change in changes}
    unlisted = (player for player in seen if player not in listed)
    for number, change in enumerate(sorted(changes, key=lambda change: change.minute), 1):
        player = next(unlisted, -number) if change.player_in == UNKNOWN else change.player_in
        moment = _moment(change.minute, periods, latest=seen[player].first[0] if player in seen else SHOOT_OUT)
        on.setdefault(player, max(moment, on.get(change.player_out, KICK_OFF)))
        off.setdefault(change.player_out, on[player])

    dismissals = {player: record.red_card for player, record in seen.items() if record.red_card}
    for selected in (*formation.lineup, *formation.bench):
        if str(selected.red_cards).isdecimal() and (minute := int(str(selected.red_cards))):
            dismissals.setdefault(selected.player_id, _moment(minute, periods, latest=SHOOT_OUT))
    # A card shown to a man who has been replaced leaves his team at full strength.
    dismissals = {player: moment for player, moment in dismissals.items() if player not in off}
    off |= dismissals
    return [
        (str(p) if p > 0 else None, p in starters, *moment, *off.get(p, (None, None)), p in dismissals)
        for p, moment in on.items()
    ]


def _moment(minute: int, periods: dict[int, float], latest: int) -> Moment:
    """When the sheet's minute began.

    The 47th minute is both first-half stoppage time and early in the second half. It is read as the later one,
    unless the player is known to have been on the pitch by an earlier period, `latest`.
    """
    begun = [period for period in periods if PERIOD_START_MINUTE[period] < minute] or [1]
    period = max(begun)
    if latest == period - 1 and minute <= PERIOD_START_MINUTE[period] + LONGEST_STOPPAGE:
        period = latest
    return period, max(0, minute - 1 - PERIOD_START_MINUTE[period]) * 60.0
