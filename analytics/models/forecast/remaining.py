"""Which matches a league season still has to play."""

from collections import Counter
from itertools import combinations

import polars as pl

from analytics.errors import TouchlineError

FEWEST_ROUNDS = 5  # A cup's group stage has fewer, and looks like a league until then.
GAMES_IN_HAND = 3  # Or a fifth of the matches played, if that is more.
PAIRING = ("home_team_id", "away_team_id")


class Unknowable(TouchlineError):
    """The rest of the season cannot be known from these matches."""


def unlisted_pairings(season: pl.DataFrame, has_list: bool) -> pl.DataFrame:
    """The matches of a double round-robin that are not among the season's known ones, played or listed.

    There are none if the known matches are the whole season.
    """
    pairings: list[tuple[str, str]] = season.select(PAIRING).rows()
    teams = sorted({team for pairing in pairings for team in pairing})
    _require_a_league(pairings, teams)
    given, met = Counter(pairings), Counter(frozenset(pairing) for pairing in pairings)
    meetings = {met[frozenset(pair)] for pair in combinations(teams, 2)}
    is_whole = len(meetings) == 1 and (has_list or meetings != {1})
    if max(meetings) > 2 and not (is_whole or has_list):
        raise Unknowable("Some teams meet more than twice, so it is no double round-robin. Import its match list.")
    missing = []
    if not is_whole and max(meetings) <= 2:
        both_ways = ((home, away) for home in teams for away in teams if home != away)
        missing = [pairing for pairing in both_ways if not given[pairing] and met[frozenset(pairing)] < 2]
    return pl.DataFrame(missing, dict.fromkeys(PAIRING, pl.String), orient="row")


def _require_a_league(pairings: list[tuple[str, str]], teams: list[str]) -> None:
    played = Counter(team for pairing in pairings for team in pairing).values()
    fewest, most = min(played, default=0), max(played, default=0)
    if most - fewest > max(GAMES_IN_HAND, most // 5):
        raise Unknowable(
            f"Its teams have between {fewest} and {most} matches here, so it is a cup, or results are missing. "
            "For a league, import its match list."
        )
    if len(teams) < 3 or fewest < min(FEWEST_ROUNDS, 2 * (len(teams) - 1)):
        raise Unknowable(
            f"It takes {FEWEST_ROUNDS} matches of every team, or a match list, to tell that it is a league."
        )
    if len(_reached(pairings, teams[0])) < len(teams):
        raise Unknowable("Its teams play in separate groups, and not in one league.")


def _reached(pairings: list[tuple[str, str]], first: str) -> set[str]:
    """The teams that a chain of matches links to the first."""
    reached = {first}
    while more := {team for pairing in pairings if not reached.isdisjoint(pairing) for team in pairing} - reached:
        reached |= more
    return reached
