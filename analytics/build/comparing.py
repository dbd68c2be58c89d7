"""Whether an offered match is the stored one, and whether it is about as complete."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from analytics.football.schema import SHOOT_OUT
from analytics.store.dataset import in_matches
from analytics.wording import counted

LEAST_SHARE = 0.95  # Of the stored events, shots and so on, that a corrected file must have.
FEW = 5  # Of more than this many, a corrected file may always drop one.
LONGEST_CUT = 120  # Seconds by which a period that has lost events may end earlier.

type Fixture = dict[str, Any]
type Shots = Counter[tuple[float, float, str | None]]  # By place and shooter.

_IS_SHOT, _IS_PASS = pl.col("type") == "shot", pl.col("type") == "pass"
COUNTS = {
    "events": pl.len(),
    "shots": _IS_SHOT.sum(),
    "passes": _IS_PASS.sum(),
    "events with a player": pl.col("player_id").count(),
    "events with a place": pl.col("x").count(),
    "passes with an end": pl.col("end_x").filter(_IS_PASS).count(),
    "passes with a recipient": pl.col("recipient_id").count(),
    "shots with a placement": pl.col("goal_y").count(),
    "cards": pl.col("card").count(),
    "shots with a body part": pl.col("body_part").filter(_IS_SHOT).count(),
    "shots with a freeze frame": pl.col("blockers").count(),
    "goals": (pl.col("goal") | pl.col("own_goal")).sum(),
}
RECORDED = {"has_clock": "clock", "has_outcomes": "outcomes"}


def title(fixture: Fixture) -> str:
    day = f" on {fixture['date']}" if fixture["date"] else ""
    return f"{fixture['home_team']} {fixture['home_goals']}–{fixture['away_goals']} {fixture['away_team']}{day}"


def teams(fixture: Fixture) -> frozenset[str]:
    return frozenset((fixture["home_team_id"], fixture["away_team_id"]))


def could_be_one(stored: Fixture, offered: Fixture) -> bool:
    """The teams are the same, and the dates do not disagree."""
    return teams(stored) == teams(offered) and len({stored["date"], offered["date"]} - {None}) < 2


def shots_by_match(events: pl.LazyFrame, matches: Sequence[str]) -> dict[str, Shots]:
    shots = in_matches(events, matches).filter(_IS_SHOT).select("match_id", pl.col("x", "y").round(1), "player_id")
    found: dict[str, Shots] = {match_id: Counter() for match_id in matches}
    for match_id, x, y, player_id in shots.collect().iter_rows():
        found[match_id][x, y, player_id] += 1
    return found


def share_most_shots(one: Shots, other: Shots) -> bool:
    """What tells two undated matches apart. Shooters count only where both name them."""
    if not all(any(player_id for _, _, player_id in shots) for shots in (one, other)):
        one, other = _without_shooters(one), _without_shooters(other)
    return 2 * (one & other).total() > min(one.total(), other.total())


def _without_shooters(shots: Shots) -> Shots:
    return Counter((x, y, None) for x, y, _ in shots.elements())


class Contents:
    """How much one version of a match holds: the `COUNTS`, and each period's events and last second."""

    def __init__(self, periods: pl.DataFrame) -> None:
        self.counts: dict[str, int] = periods.select(*COUNTS).sum().row(0, named=True)
        self.periods = {period: (events, end) for period, events, end in periods["period", "events", "end"].rows()}


def contents_by_match(events: pl.LazyFrame, matches: Sequence[str]) -> dict[str, Contents]:
    periods = in_matches(events, matches).group_by("match_id", "period").agg(**COUNTS, end=pl.col("seconds").max())
    return {str(match_id): Contents(rows) for (match_id,), rows in periods.collect().group_by("match_id")}


def shortfalls(stored: Fixture, offered: Fixture, had: Contents, has: Contents) -> Iterator[str]:
    """The ways in which the offered match is poorer than the stored one."""
    for flag, what in RECORDED.items():
        if offered.get(flag) is False and stored.get(flag):
            yield f"it has no {what}"
    fewer_events = has.counts["events"] < had.counts["events"]
    for period, (events, end) in sorted(had.periods.items()) if fewer_events else ():
        name = "the shoot-out" if period == SHOOT_OUT else f"period {period}"
        events_now, end_now = has.periods.get(period, (0, 0))
        if not events_now:
            yield f"it lacks {name}"
        elif events_now < events and end - end_now > LONGEST_CUT and stored.get("has_clock") is not False:
            yield f"{name} ends {counted((end - end_now) / 60, 'minute')} earlier"
    for what, before in had.counts.items():
        now = has.counts[what]
        if _loses_goals(stored, offered, had, has) if what == "goals" else _too_few(now, before):
            yield f"its {what} number {now:,}, not {before:,}"


def _loses_goals(stored: Fixture, offered: Fixture, had: Contents, has: Contents) -> bool:
    """One goal may turn out to have been a miss, if its row is still there and no official score says otherwise."""
    lost = had.counts["goals"] - has.counts["goals"]
    official = next((fixture for fixture in (offered, stored) if fixture["official_score"]), None)
    contradicted = official and has.counts["goals"] < official["home_goals"] + official["away_goals"]
    return lost > 1 or (lost == 1 and (has.counts["shots"] < had.counts["shots"] or bool(contradicted)))


def _too_few(now: int, before: int) -> bool:
    return now < LEAST_SHARE * before and not (before > FEW and now == before - 1)
