"""Candidates for our players in an outside list of people, by birth date, name and club (Madrero 3.2.3)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import polars as pl
from rapidfuzz.distance import Hamming

from analytics.linking.names import PersonName, club_similarity, person_name, person_similarity
from analytics.linking.pairing import Candidate


@dataclass(frozen=True)
class Route:
    """One kind of evidence. A candidate's score is the likeness of the names times `weight`."""

    method: str
    weight: float
    least_likeness: float


SAME_DATE = Route("birth date and name", 1.0, 0.70)
MISTYPED_DATE = Route("mistyped date", 0.85, 0.85)
NEAR_DATE = Route("name and a near date", 0.75, 0.89)
SAME_CLUB = Route("name and club", 0.9, 0.80)
NAME_ALONE = Route("name alone", 0.7, 0.89)
OTHER_DATE = Route("name, but another birth date", 0.5, float("inf"))

CLEAR_LIKENESS = 0.9
SHORTLIST = 6  # Records compared in full for each player who is sought by name.
# Two club names mean one club if they share so many players, and this share of those of ours who were found.
TEAM_MATES = 3
TEAM_MATES_SHARE = 0.4
MISTYPED_DAYS = 10
NEAR_DAYS = 400
PLAYING_AGES = (15, 45)


@dataclass(frozen=True)
class Person:
    id: str
    name: str | None
    full_name: str | None
    birth_date: date | None
    keeper: bool | None
    clubs: tuple[str, ...]
    years: tuple[int, ...] = ()  # In which one of our players played.

    @cached_property
    def names(self) -> PersonName:
        return person_name(self.name, self.full_name)


Likenesses = list[tuple[Person, Person, float]]


def our_players(people: pl.DataFrame, appearances: pl.DataFrame, sides: pl.DataFrame) -> list[Person]:
    careers = (
        appearances.join(sides, on=["match_id", "team_id"])
        .group_by("player_id")
        .agg(pl.col("team").drop_nulls().unique().sort(), pl.col("date").dt.year().drop_nulls().unique())
    )
    rows = people.join(careers, on="player_id", how="left").select(
        "player_id", "player", "full_name", "birth_date", pl.col("role") == "goalkeeper", "team", "date"
    )
    return [
        Person(player_id, name, full_name, born, keeper, tuple(clubs or ()), tuple(years or ()))
        for player_id, name, full_name, born, keeper, clubs, years in rows.iter_rows()
    ]


def player_candidates(ours: list[Person], outside: pl.DataFrame) -> list[Candidate]:
    # One player listed by two files would be their own rival.
    twice = pl.col("birth_date").is_not_null() & ~pl.struct("name", "full_name", "birth_date").is_first_distinct()
    rows = outside.filter(~twice).select("outside_id", "name", "full_name", "birth_date", "keeper", "club")
    theirs = [
        Person(outside_id, name, full_name, born, keeper, (club,) if club else ())
        for outside_id, name, full_name, born, keeper, club in rows.iter_rows()
    ]
    born_on = defaultdict(list)
    for person in theirs:
        born_on[person.birth_date].append(person)
    dated = _compare((our, their) for our in ours if our.birth_date for their in born_on[our.birth_date])
    found = {our.id for our, _, likeness in dated if likeness >= CLEAR_LIKENESS}
    named = _compare(_sharing_words([our for our in ours if our.id not in found], theirs))
    club_pairs = _club_pairs(dated + named)
    return [_candidate(our, their, likeness, club_pairs) for our, their, likeness in dated + named]


def _compare(pairs: Iterable[tuple[Person, Person]]) -> Likenesses:
    return [(our, their, likeness) for our, their in pairs if (likeness := person_similarity(our.names, their.names))]


def _sharing_words(ours: list[Person], theirs: list[Person]) -> list[tuple[Person, Person]]:
    """For each of our players, the records of another or unknown birth date that share the rarest words."""
    if not ours:
        return []
    our_words, their_words = (
        pl.DataFrame(
            [
                (place, word)
                for place, person in enumerate(people)
                for word in set().union(*person.names.forms)
                if word[1:]
            ],
            schema={side: pl.Int64, "word": pl.String},
            orient="row",
        )
        for side, people in (("our", ours), ("their", theirs))
    )
    # Whole numbers add up to the same in any order, which keeps ties as ties.
    rarity = (100 * (1 + len(theirs) / pl.len().over("word")).log()).cast(pl.Int64)
    shortlists = (
        our_words.join(their_words.with_columns(rarity=rarity), on="word")
        .group_by("our", "their")
        .agg(pl.col("rarity").sum())
        .join(their_words.group_by("their").len(), on="their")
        .sort("rarity", "len", "their", descending=[True, False, False])
        .group_by("our")
        .head(SHORTLIST)
    )
    pairs = ((ours[our], theirs[their]) for our, their in shortlists.select("our", "their").iter_rows())
    return [(our, their) for our, their in pairs if not our.birth_date or our.birth_date != their.birth_date]


def _club_pairs(likenesses: Likenesses) -> set[tuple[str, str]]:
    """Our clubs and theirs that share several players, whatever they are called."""
    shared = {
        (our.id, our_club, their_club)
        for our, their, likeness in likenesses
        if likeness >= CLEAR_LIKENESS
        for our_club in our.clubs
        for their_club in their.clubs
    }
    counts = Counter((our_club, their_club) for _, our_club, their_club in shared)
    squads = Counter(our_club for _, our_club in {(player, our_club) for player, our_club, _ in shared})
    return {pair for pair, count in counts.items() if count >= max(TEAM_MATES, TEAM_MATES_SHARE * squads[pair[0]])}


def _candidate(our: Person, their: Person, likeness: float, club_pairs: set[tuple[str, str]]) -> Candidate:
    if our.birth_date and our.birth_date == their.birth_date:
        return Candidate(our.id, their.id, likeness, SAME_DATE.method, likeness >= SAME_DATE.least_likeness)
    clubs = [(our_club, their_club) for our_club in our.clubs for their_club in their.clubs]
    same_club = any(pair in club_pairs or club_similarity(*pair) >= CLEAR_LIKENESS for pair in clubs)
    if not our.birth_date or not their.birth_date:
        route = SAME_CLUB if same_club else NAME_ALONE
    elif _is_slip(our.birth_date, their.birth_date):
        route = MISTYPED_DATE
    else:
        near = abs((our.birth_date - their.birth_date).days) <= NEAR_DAYS
        route = NEAR_DATE if near and (same_club or our.names.forms[-1] == their.names.forms[-1]) else OTHER_DATE
    # Many Brazilians share one word for a name, so it needs the club behind it.
    telling = same_club or all(len(person.names.forms[-1]) > 1 for person in (our, their))
    if not _could_be(our, their):
        return Candidate(our.id, their.id, likeness * OTHER_DATE.weight, "name, but another position or age", False)
    return Candidate(
        our.id, their.id, likeness * route.weight, route.method, telling and likeness >= route.least_likeness
    )


def _is_slip(one: date, other: date) -> bool:
    """Whether the dates are a few days apart, differ in one digit or only in day or month, or have those swapped."""
    return (
        abs((one - other).days) <= MISTYPED_DAYS
        or Hamming.distance(one.isoformat(), other.isoformat()) == 1
        or (one.year == other.year and (one.month == other.month or one.day == other.day))
        or (one.year, one.month, one.day) == (other.year, other.day, other.month)
    )


def _could_be(our: Person, their: Person) -> bool:
    youngest, oldest = PLAYING_AGES
    born = their.birth_date
    of_age = not born or all(youngest <= year - born.year <= oldest for year in our.years)
    return of_age and {our.keeper, their.keeper} != {True, False}
