"""Who played when: from the rows that say so, from a list of minutes played, or estimated from who touched the ball."""

from bisect import bisect_right
from itertools import accumulate

import polars as pl

from analytics.football.appearances import PLAYER_MATCH, period_lengths
from analytics.football.schema import LINEUPS, SHOOT_OUT, conform
from analytics.readers.spells import ELEVEN, Moment, spells
from analytics.readers.table.events import ACTION, IS_FULLY_TAGGED, IS_SENT_OFF

SIDE = ["match_id", "team_id"]
ESTIMATED = "it has no line-ups, so minutes are estimated from each player's first and last action"
LOOSE_TIMING = 60  # Seconds. A substitution may be tagged after the first touch of who came on.

Change = tuple[str, str, str | None, str | None, int, float]  # Match, team, who goes off, who comes on, and the moment.
CHANGES = dict.fromkeys((*PLAYER_MATCH, "replacement_id"), pl.String) | {"period": pl.Int8, "seconds": pl.Float64}


def line_ups(rows: pl.DataFrame, listed: pl.DataFrame, events: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """The line-ups, and a note for each match in which they are estimates. Some sides may have none."""
    rows = rows.select(*CHANGES, "action", "outcome", full=IS_FULLY_TAGGED).filter(pl.col("period") < SHOOT_OUT)
    listed = listed.drop_nulls([*PLAYER_MATCH, "started"]).unique(PLAYER_MATCH, keep="last", maintain_order=True)
    listed = listed.join(rows, on=SIDE, how="semi", maintain_order="left")
    coming_on = ACTION == "sub_on"
    told = rows.filter(coming_on | (ACTION == "substitution")).with_columns(
        player_id=pl.when(~coming_on).then("player_id"),
        replacement_id=pl.when(coming_on).then("player_id").otherwise("replacement_id"),
    )
    starters = pl.concat(part.select(PLAYER_MATCH) for part in (rows.filter(action="start"), listed.filter("started")))
    changes = _by_minutes(listed.join(told, on=SIDE, how="anti", maintain_order="left"), events)
    estimated = {}
    unlisted = rows.filter("full").join(starters, on=SIDE, how="anti", maintain_order="left")
    spans = _spans(unlisted)
    substitutes = _substitutes(told, spans)
    with_changes = set(told.select(SIDE).iter_rows())
    found: list[tuple[str, str, str]] = []
    for (match_id, team_id), players in spans.group_by(SIDE, maintain_order=True):
        eleven = [p for p in players["player_id"] if (match_id, team_id, p) not in substitutes][:ELEVEN]
        if len(eleven) == ELEVEN:
            found += [(match_id, team_id, player_id) for player_id in eleven]
            if (match_id, team_id) not in with_changes:
                changes += _by_actions(players)
                estimated[match_id] = ESTIMATED
    starters = pl.concat([starters, pl.DataFrame(found, starters.schema, orient="row")]).drop_nulls()
    replaced = pl.concat([told.select(*CHANGES), pl.DataFrame(changes, CHANGES, orient="row")])
    happenings = pl.concat(
        [
            rows.filter(IS_SENT_OFF).select(*PLAYER_MATCH, "period", "seconds", replaced=False, sent_off=True),
            replaced.with_columns(replaced=True, sent_off=False),
        ],
        how="diagonal",
    )
    # A list's minutes put a dismissed player's exit near the card. The card is what ended their match.
    dismissed = happenings.filter("sent_off").join(told, on=PLAYER_MATCH, how="anti").select(*PLAYER_MATCH, card=True)
    happenings = (
        happenings.join(dismissed.unique(), on=PLAYER_MATCH, how="left", maintain_order="left")
        .with_columns(pl.col("replaced") & pl.col("card").is_null())
        .join(starters, on=SIDE, how="semi", maintain_order="left")
        .sort("period", "seconds", maintain_order=True)
    )
    return conform(spells(starters, happenings), LINEUPS), estimated


def _substitutes(told: pl.DataFrame, spans: pl.DataFrame) -> set[tuple[str, str, str]]:
    """Those who came on before they did anything else. A starter may go off and come back."""
    first = {(match, team, player): tuple(at.values()) for match, team, player, at, *_ in spans.iter_rows()}
    arrivals = told.select(*SIDE, "replacement_id", "period", "seconds").iter_rows()
    return {
        (match, team, player)
        for match, team, player, period, seconds in arrivals
        if (period, seconds - LOOSE_TIMING) <= first.get((match, team, player), (period, seconds))
    }


def _spans(rows: pl.DataFrame) -> pl.DataFrame:
    """Each player's first and last action, in order of the first."""
    moment = pl.col("period", "seconds")
    spans = rows.with_columns(sent_off=IS_SENT_OFF).drop_nulls(PLAYER_MATCH).group_by(PLAYER_MATCH, maintain_order=True)
    return spans.agg(
        pl.struct(moment.first()).alias("first"), pl.struct(moment.last()).alias("last"), pl.any("sent_off")
    )


def _by_actions(players: pl.DataFrame) -> list[Change]:
    """The first eleven to act started. Each later one replaced whoever had been idle for longest."""
    changes: list[Change] = []
    playing: dict[str, Moment] = {}
    for number, (match_id, team_id, player_id, first, last, sent_off) in enumerate(players.iter_rows()):
        if number >= ELEVEN:
            period, seconds = first.values()
            idle = min(playing, key=playing.__getitem__, default=None)
            if idle is not None and playing[idle] <= (period, seconds):
                last_period, last_seconds = playing.pop(idle)
                seconds = (seconds + (last_seconds if last_period == period else 0)) / 2
            else:  # Rolling substitutions, or a slip in the tagging.
                idle = None
            changes.append((match_id, team_id, idle, player_id, period, seconds))
        if not sent_off:
            playing[player_id] = (last["period"], last["seconds"])
    return changes


def _by_minutes(listed: pl.DataFrame, events: pl.DataFrame) -> list[Change]:
    """A starter's minutes count from the kick-off, and a substitute's back from the final whistle."""
    lengths = period_lengths(events).partition_by("match_id", as_dict=True)
    timed = listed.filter(pl.col("minutes") > 0).with_columns(
        share=(pl.col("minutes") / pl.col("minutes").max()).over("match_id")
    )
    changes: list[Change] = []
    for match_id, team_id, player_id, started, share in timed.select(*PLAYER_MATCH, "started", "share").iter_rows():
        if (share < 1 or not started) and (match_id,) in lengths:  # A shoot-out alone has no minutes.
            periods = lengths[match_id,]
            starts = [0, *accumulate(periods["length"])]
            elapsed = starts.pop() * (share if started else 1 - share)
            index = bisect_right(starts, elapsed) - 1
            off, on = (player_id, None) if started else (None, player_id)
            changes.append((match_id, team_id, off, on, periods["period"][index], elapsed - starts[index]))
    return changes
