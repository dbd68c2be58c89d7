"""Who was on the pitch when, from Wyscout's match sheets and the events."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from analytics.football.appearances import PLAYER_MATCH, period_lengths
from analytics.football.schema import PERIOD_START_MINUTE, SHOOT_OUT
from analytics.readers.clock import short_period_starts
from analytics.readers.spells import KICK_OFF, Moment, Move, Player, spells_from_moves
from analytics.readers.wyscout.records import Formation, Match, Substitution

UNKNOWN = 0  # Wyscout's id for a player whom it could not name.
LONGEST_STOPPAGE = 15  # Minutes.


@dataclass(frozen=True)
class Seen:
    """A player's first event in a match, and red card."""

    first: Moment
    red_card: Moment | None


@dataclass(frozen=True)
class _Clock:
    """The minute on a sheet at which each period that was played begins."""

    starts: dict[int, int]

    def moment(self, minute: int, latest: int = SHOOT_OUT) -> Moment:
        """When the sheet's minute began.

        The 47th minute is both first-half stoppage time and early in the second half. It is read as the later one,
        unless the player is known to have been on the pitch by an earlier period, `latest`.
        """
        period = max((period for period, start in self.starts.items() if start < minute), default=1)
        if latest == period - 1 and minute <= self.starts[period] + LONGEST_STOPPAGE:
            period = latest
        return period, max(0, minute - 1 - self.starts.get(period, 0)) * 60.0


def convert_lineups(matches: list[Match], events: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """The line-ups, and what had to be assumed for each match."""
    lengths: dict[str, dict[int, float]] = defaultdict(dict)
    for match_id, period, length in period_lengths(events).iter_rows():
        lengths[match_id][period] = length
    seen = _players_seen(events)
    starters: list[Player] = []
    moves: list[Move] = []
    notes = {}
    for match in matches:
        match_id = str(match.wy_id)
        sides = sorted(match.teams_data.values(), key=lambda side: side.side)
        formations = {(match_id, str(side.team_id)): side.formation for side in sides if side.formation}
        minutes = [change.minute for formation in formations.values() for change in _changes(formation)]
        clock, assumed = _sheets_clock(lengths[match_id], minutes)
        for side, formation in formations.items():
            changes, guesses = _with_names(formation, seen[side])
            starters += [(*side, str(player.player_id)) for player in formation.lineup]
            moves += sorted(_moves(side, formation, changes, seen[side], clock), key=lambda move: move.moment)
            assumed += guesses
        if assumed:
            notes[match_id] = "; ".join(assumed)
    named = ~pl.col("player_id").str.contains(r"^(-|0$)")
    lineups = spells_from_moves(starters, moves).with_columns(pl.when(named).then("player_id"))
    return lineups.sort("match_id", maintain_order=True), notes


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


def _changes(formation: Formation) -> list[Substitution]:
    changes = formation.substitutions if isinstance(formation.substitutions, list) else []
    return sorted(changes, key=lambda change: change.minute)


def _sheets_clock(lengths: dict[int, float], minutes: list[int]) -> tuple[_Clock, list[str]]:
    """After a short first half, a sheet counts on from its end, unless its minutes only fit a restart at 45."""
    usual = _Clock({period: PERIOD_START_MINUTE[period] for period in lengths})
    if not (starts := short_period_starts(lengths)):
        return usual, []
    last = max(lengths)
    clock = usual if max(minutes, default=0) > starts[last] + lengths[last] / 60 + 1 else _Clock(starts)
    note = f"the halves are short, and the sheet's second half is taken to begin at minute {clock.starts[2]}"
    return clock, [note] if any(minute > starts[2] for minute in minutes) else []


def _with_names(formation: Formation, seen: dict[int, Seen]) -> tuple[list[Substitution], list[str]]:
    """The events name most substitutes whom the sheet does not: they appear in the order in which they came on.

    One who stays nameless gets a negative id.
    """
    changes, guesses = _changes(formation), []
    listed = {player.player_id for player in formation.lineup} | {change.player_in for change in changes}
    unlisted = (player for player in seen if player not in listed)
    for place, change in enumerate(changes):
        if change.player_in == UNKNOWN:
            player = next(unlisted, -1 - place)
            changes[place] = Substitution(player, change.player_out, change.minute)
            guess = f"assumed to be player {player}, who acts but is not listed" if player > 0 else "left unknown"
            guesses.append(f"the sheet does not name the substitute of minute {change.minute}, {guess}")
    return changes, guesses


def _moves(
    side: tuple[str, str], formation: Formation, changes: list[Substitution], seen: dict[int, Seen], clock: _Clock
) -> Iterator[Move]:
    last_moved = {player.player_id: KICK_OFF for player in formation.lineup}
    for change in changes:
        coming, going = change.player_in, change.player_out
        latest = seen[coming].first[0] if coming in seen and coming not in last_moved else SHOOT_OUT
        moment = max(clock.moment(change.minute, latest), *(last_moved.get(who, KICK_OFF) for who in (coming, going)))
        last_moved[coming] = last_moved[going] = moment
        yield Move((*side, str(going)), "off", moment)
        yield Move((*side, str(coming)), "on", moment)

    dismissals = {player: record.red_card for player, record in seen.items() if record.red_card}
    for selected in (*formation.lineup, *formation.bench):
        if str(selected.red_cards).isdecimal() and (minute := int(str(selected.red_cards))):
            dismissals.setdefault(selected.player_id, clock.moment(minute))
    for player, moment in dismissals.items():
        # A sheet's minutes are rough, and no card comes before the player's last substitution.
        yield Move((*side, str(player)), "sent_off", max(moment, last_moved.get(player, KICK_OFF)))
