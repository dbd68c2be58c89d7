"""Seasons of simulated matches, and the truths planted in them."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from analytics.demo.clubs import CLUB_NAMES, Club, found_clubs, transfer
from analytics.demo.match import play_match
from analytics.demo.tables import Fixture, deliver
from analytics.football.schema import Intake

FIRST_YEAR = 2023
FEWEST_TEAMS = 4
SATURDAY = 5
WINTER_BREAK = timedelta(weeks=4)
SUNDAY_MATCHES = 0.35
CLUBS_PER_SUMMER_TRADE, CLUBS_PER_WINTER_TRADE = 3, 6


@dataclass(frozen=True)
class Truths:
    """What the models should find from the events alone."""

    styles: dict[str, str]  # By team id.
    good_passers: frozenset[str]
    good_finishers: frozenset[str]
    good_dribblers: frozenset[str]
    good_defenders: frozenset[str]
    good_keepers: frozenset[str]


def simulate_league(seed: int = 7, *, teams: int = 12, seasons: int = 2) -> tuple[Intake, Truths]:
    """A double round robin each season. The same arguments give the same tables."""
    if teams % 2 or not FEWEST_TEAMS <= teams <= len(CLUB_NAMES):
        raise ValueError(f"teams must be an even number from {FEWEST_TEAMS} to {len(CLUB_NAMES)}, not {teams}")
    if seasons < 1:
        raise ValueError(f"seasons must be at least 1, not {seasons}")
    rng = Random(seed)
    clubs = found_clubs(rng, teams)
    played: list[Fixture] = []
    for year in range(FIRST_YEAR, FIRST_YEAR + seasons):
        if played:
            _transfer_window(rng, clubs, CLUBS_PER_SUMMER_TRADE)
        played += _play_season(rng, clubs, year, first_match=len(played) + 1)
    players = [player for club in clubs for player in club.regulars + club.understudies]
    truths = Truths(
        styles={club.team_id: club.style.name for club in clubs},
        good_passers=frozenset(player.player_id for player in players if player.good_passer),
        good_finishers=frozenset(player.player_id for player in players if player.good_finisher),
        good_dribblers=frozenset(player.player_id for player in players if player.good_dribbler),
        good_defenders=frozenset(player.player_id for player in players if player.good_defender),
        good_keepers=frozenset(player.player_id for player in players if player.good_keeper),
    )
    return deliver(played, players), truths


def _play_season(rng: Random, clubs: list[Club], year: int, first_match: int) -> list[Fixture]:
    season = f"{year}/{(year + 1) % 100:02}"
    mid_august = date(year, 8, 15)
    saturday = mid_august + timedelta(days=(SATURDAY - mid_august.weekday()) % 7)
    first_legs = _round_robin(rng.sample(clubs, len(clubs)))
    return_legs = [[(away, home) for home, away in gameweek] for gameweek in first_legs]
    played: list[Fixture] = []
    for week, gameweek in enumerate(first_legs + return_legs):
        if week == len(first_legs):
            saturday += WINTER_BREAK
            _transfer_window(rng, clubs, CLUBS_PER_WINTER_TRADE)
        days = sorted(saturday + timedelta(days=rng.random() < SUNDAY_MATCHES) for _ in gameweek)
        for day, (home, away) in zip(days, gameweek, strict=True):
            played.append(Fixture(f"sim-m{first_match + len(played):04}", season, day, play_match(rng, home, away)))
        saturday += timedelta(weeks=1)
    return played


def _round_robin(clubs: list[Club]) -> list[list[tuple[Club, Club]]]:
    """The circle method: one club stays put while the rest turn. Home and away alternate as far as they can."""
    pivot, *circle = clubs
    gameweeks = []
    for week in range(len(circle)):
        turned = circle[week:] + circle[:week]
        pairs = [(turned[n], turned[-n]) if n % 2 else (turned[-n], turned[n]) for n in range(1, len(clubs) // 2)]
        gameweeks.append([(pivot, turned[0]) if week % 2 else (turned[0], pivot), *pairs])
    return gameweeks


def _transfer_window(rng: Random, clubs: list[Club], clubs_per_trade: int) -> None:
    for _ in range(max(1, len(clubs) // clubs_per_trade)):
        transfer(rng, clubs)
