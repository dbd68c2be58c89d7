"""Candidates for our clubs in a table of odds. Dates and results decide, and names help where matches are few."""

from datetime import date
from statistics import fmean

import polars as pl

from analytics.linking.names import club_similarity
from analytics.linking.pairing import Candidate
from analytics.linking.seasons import match_sides

DATE_SLACK_DAYS = 1  # A late kick-off falls on another day in another time zone.
LEAST_AGREEMENT = 0.8  # The share of the matches that both sources could hold.
DECISIVE_RESULTS = 6
LEAST_LIKENESS = 0.6  # Of the club's and its opponents' names, with fewer results than that.
NAME_WEIGHT = 0.3


def around_date(odds: pl.DataFrame) -> pl.DataFrame:
    """Each row once for every date on which we may hold its match, the listed date first."""
    shifts = sorted(range(-DATE_SLACK_DAYS, DATE_SLACK_DAYS + 1), key=abs)
    return pl.concat(odds.with_columns(pl.col("date") + pl.duration(days=shift)) for shift in shifts)


def odds_candidates(sides: pl.DataFrame, odds: pl.DataFrame) -> list[Candidate]:
    ours = sides.select("team_id", "team", "opponent", "match_id", "date", "side", "goals", "conceded")
    theirs = match_sides(odds.with_columns(home_team_id="home_team", away_team_id="away_team")).select(
        "date", "side", club="team", their_opponent="opponent", their_goals="goals", their_conceded="conceded"
    )
    same_score = (pl.col("goals") == pl.col("their_goals")) & (pl.col("conceded") == pl.col("their_conceded"))
    same_day = ours.join(around_date(theirs), on=["date", "side"]).with_columns(same_score=same_score)
    pairs = (
        same_day.filter(pl.col("same_score").fill_null(True))
        .group_by("team_id", "club")
        .agg(
            pl.col("team").min(),
            agreeing=pl.col("match_id").n_unique(),
            results=pl.col("same_score").sum(),
            opponents=pl.concat_list("opponent", "their_opponent"),
        )
    )
    our_dates = dict(ours.drop_nulls("date").group_by("team_id").agg("date").iter_rows())
    their_dates = dict(theirs.group_by("club").agg("date").iter_rows())
    candidates = []
    for team_id, club, team, agreeing, results, opponents in pairs.iter_rows():
        agreement = agreeing / max(agreeing, _could_share(our_dates[team_id], their_dates[club]))
        if agreement < LEAST_AGREEMENT / 2:
            continue
        likeness = club_similarity(team, club)
        named = (likeness + fmean(club_similarity(*pair) for pair in opponents)) / 2 >= LEAST_LIKENESS
        convincing = agreement >= LEAST_AGREEMENT and (results >= DECISIVE_RESULTS or named)
        weight = 1 - NAME_WEIGHT if convincing else NAME_WEIGHT  # One equal score is no rival to a season of them.
        candidates.append(Candidate(team_id, club, weight * agreement + NAME_WEIGHT * likeness, "fixtures", convincing))
    return candidates


def _could_share(ours: list[date], theirs: list[date]) -> int:
    """The most matches that two lists could share. Either may hold cup ties or seasons that the other lacks."""
    first, last = max(min(ours), min(theirs)), min(max(ours), max(theirs))
    return min(sum(first <= day <= last for day in days) for days in (ours, theirs))
