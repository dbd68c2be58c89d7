"""Candidates for our clubs in a table of Elo ratings, by name, within the country that their league points to."""

from collections import Counter
from collections.abc import Iterator, Mapping

import polars as pl

from analytics.linking.names import club_similarity
from analytics.linking.pairing import Candidate, Corrected, best_first, pair_off
from analytics.linking.seasons import ELO_REACH_DAYS, days_from_rating

CLEAR_LIKENESS = 0.85
LEAST_LIKENESS = 0.8  # Inside the league's own country.
DOMESTIC_SHARE = 0.75  # Of a competition's recognised clubs, in one country.
ABROAD_WEIGHT = 0.8
UNRECOGNISED_WEIGHT = 0.5
LAST_LEFT_SCORE = 0.7


def elo_candidates(
    sides: pl.DataFrame, elo: pl.DataFrame, other_names: Mapping[str, str], corrected: Corrected
) -> list[Candidate]:
    """`other_names` are what another source calls our clubs: "Ath Bilbao" leads from "Athletic Club" to "Bilbao"."""
    countries = dict(elo.select("club", "country").iter_rows())
    likenesses: dict[str, dict[str, float]] = {}
    for team_id, team in sides.select("team_id", "team").unique().iter_rows():
        alike = likenesses.setdefault(team_id, {})
        for name in {team, other_names.get(team_id, team)}:
            for club in countries:
                if (likeness := club_similarity(name, club)) > alike.get(club, 0):
                    alike[club] = likeness
    seasons = sides.group_by("competition", "season_id", "season").agg(pl.col("team_id").unique(), pl.col("date").min())
    by_name = [
        candidate
        for team_ids in seasons["team_id"]
        for candidate in _by_name({team_id: likenesses[team_id] for team_id in team_ids}, countries)
    ]
    made = pair_off(_best_of_each(by_name), corrected)
    left = [
        candidate
        for team_ids, start in seasons.select("team_id", "date").drop_nulls().iter_rows()
        for candidate in _last_left(team_ids, elo.filter(days_from_rating(pl.lit(start)) <= ELO_REACH_DAYS), made)
    ]
    return _best_of_each(by_name + left)


def _best_of_each(candidates: list[Candidate]) -> list[Candidate]:
    """A club in two competitions has two candidates for one link, which must not be rivals."""
    ranked = sorted(best_first(candidates), key=lambda candidate: (candidate.convincing, candidate.score))
    return list({(candidate.id, candidate.outside_id): candidate for candidate in ranked}.values())


def _by_name(likenesses: dict[str, dict[str, float]], countries: dict[str, str | None]) -> Iterator[Candidate]:
    """Candidates for the teams of one competition."""
    homes = [{countries[club] for club in alike if alike[club] >= CLEAR_LIKENESS} for alike in likenesses.values()]
    recognised = sum(map(bool, homes))
    votes = Counter(country for home in homes for country in home)
    domestic = {country for country, count in votes.items() if count >= DOMESTIC_SHARE * recognised}
    for team_id, alike in likenesses.items():
        for club, likeness in alike.items():
            if recognised <= len(likenesses) / 2:
                # National teams, or a league that the file lacks: Andorra is not FC Andorra.
                yield Candidate(team_id, club, likeness * UNRECOGNISED_WEIGHT, "name, but another league", False)
            elif countries[club] in domestic:
                yield Candidate(team_id, club, likeness, "name and country", likeness >= LEAST_LIKENESS)
            else:
                convincing = not domestic and likeness >= CLEAR_LIKENESS
                weight = UNRECOGNISED_WEIGHT if domestic else ABROAD_WEIGHT
                yield Candidate(team_id, club, likeness * weight, "name alone", convincing)


def _last_left(team_ids: list[str], elo: pl.DataFrame, made: dict[str, Candidate]) -> Iterator[Candidate]:
    """If all but one of a league's clubs are linked to all but one of a division's, the last two belong together."""
    unlinked = [team_id for team_id in team_ids if team_id not in made]
    linked = {made[team_id].outside_id for team_id in team_ids if team_id in made}
    if len(unlinked) != 1 or len(linked) < 2:
        return
    for division in elo.drop_nulls("level").group_by("country", "level").agg(pl.col("club").unique())["club"]:
        if len(division) == len(team_ids) and linked < set(division):
            (club,) = set(division) - linked
            yield Candidate(unlinked[0], club, LAST_LEFT_SCORE, "last club in its league", True)
