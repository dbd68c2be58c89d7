"""A team's metrics over its last matches, against those of the other teams up to the same day."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from analytics.football import pitch
from analytics.metrics.catalogue import TEAM_COLUMNS, TEAM_METRICS
from analytics.metrics.definition import against
from analytics.metrics.teams.pressing import REGAINS
from analytics.metrics.totals import formula, totals
from analytics.queries.opponents import Dossier
from analytics.queries.scope import of_matches
from analytics.queries.team_comparison import FEWEST_MINUTES
from analytics.store.dataset import Dataset

FEWEST_RANKED, FEWEST_MATCHES = 6, 3  # Teams, and the matches of each, for a rank to be given.
METRICS = [metric.per_match for metric in TEAM_METRICS.values() if metric.group not in ("Results", "Pass value")]
BY_SCORE = [
    *("state", "minutes", "possession", "field_tilt", "long_balls", "ppda", "defensive_height"),
    *("xg_per_match", "xg_against_per_match"),
]
SHOWN = {  # The metrics of each phase of play, in order.
    "building": (
        *("possession", "field_tilt", "short_goal_kicks", "build_up_success", "long_balls", "directness"),
        *("passes_per_attack", "left_entries", "right_entries", "team_crosses_per_match", "box_entries_per_match"),
    ),
    "pressing": (
        *("ppda", "defensive_height", "high_pressures_per_match", "high_turnovers_per_match", "build_up_allowed"),
        *("own_third_losses_per_match", "crosses_allowed_per_match", "box_entries_against_per_match"),
    ),
    "transitions": (
        *("counter_press", "direct_speed", "fast_breaks_per_match", "transition_xg_per_match"),
        *("fast_breaks_against_per_match", "transition_xg_against_per_match"),
    ),
    "set_pieces": (
        *("set_piece_xg_per_match", "short_corners", "first_contact", "corner_threat"),
        *("set_piece_xg_against_per_match", "first_contact_against", "corner_threat_against"),
    ),
}
FLANK_EDGES = (0, pitch.MIDDLE - pitch.CENTRE_WIDTH / 2, pitch.MIDDLE + pitch.CENTRE_WIDTH / 2, pitch.WIDTH)


@dataclass(frozen=True)
class Standing:
    """One metric of one team."""

    name: str
    value: float
    usual: float | None  # Of all the other teams' matches together.
    spread: float | None  # The standard deviation from one of those matches to another.
    surprise: float  # The difference from `usual` in standard errors, or 0 if it cannot be told.
    others: dict[str, float]  # By team name, over as many of their own last matches. Empty if they are too few.

    @property
    def rank(self) -> str:
        """Counted from the nearer end, as in "2nd lowest of 20"."""
        if not self.others:
            return ""
        above = sum(other > self.value for other in self.others.values())
        below = sum(other < self.value for other in self.others.values())
        place, end = (above + 1, "highest") if above <= below else (below + 1, "lowest")
        ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        return f"{f'{place}{ending} ' if place > 1 else ''}{end} of {len(self.others) + 1}"


@dataclass(frozen=True, eq=False)
class Profile:
    standings: dict[str, Standing]  # Without the metrics that their matches cannot give.
    own: pl.DataFrame  # Their rows of `team_matches`,
    rest: pl.DataFrame  # and the other teams'.
    baseline: str  # What `usual` is, in a word or two.

    def of(self, phase: str) -> list[Standing]:
        """Those of a phase that have other matches to stand against."""
        return [standing for name in SHOWN[phase] if (standing := self.standings.get(name)) and standing.spread]


@lru_cache(maxsize=8)
def _league_rows(dataset: Dataset, league: tuple[str, ...]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`team_matches` in order of date, and each row's metrics. They serve every opponent of that league."""
    rows = of_matches(dataset, "team_matches", league).sort("date", "match_id", "team_id").collect()
    return rows, totals(rows.lazy(), ["team_id", "match_id"], METRICS)


def profile(dataset: Dataset, found: Dossier) -> Profile:
    rows, each_match = _league_rows(dataset, found.league)
    theirs = pl.col("team_id") == found.team_id
    own, rest = rows.filter(theirs, pl.col("match_id").is_in(found.match_ids)), rows.filter(~theirs)
    formulas = [formula(metric) for metric in METRICS]
    values, usual = (part.select(formulas).row(0, named=True) for part in (own, rest))
    counted = each_match.filter(theirs).join(own, on="match_id", how="semi")
    latest = rest.filter(pl.int_range(pl.len(), 0, -1).over("team_id") <= own.height)
    others = latest.group_by("team_id").agg(*formulas, pl.col("team").last(), played=pl.len()).sort("team_id")
    others = others.filter(pl.col("played") >= min(own.height, FEWEST_MATCHES))
    baseline = each_match.filter(~theirs)

    # Against their own opponents alone, what one side has more of the other has less of, which counts luck twice.
    mirrored = 1 if found.compared else 2**0.5

    def standing(name: str) -> Standing:
        column, ranked = baseline[name].drop_nulls(), dict(others.select("team", name).drop_nulls().iter_rows())
        spread = float(column.to_numpy().std(ddof=1)) if len(column) >= FEWEST_MATCHES else None
        error = spread and spread * (1 / max(counted[name].count(), 1) + 1 / len(column)) ** 0.5
        surprise = (values[name] - usual[name]) / error / mirrored if error else 0.0
        is_ranked = found.compared and len(ranked) + 1 >= FEWEST_RANKED
        return Standing(name, values[name], usual[name], spread, surprise, ranked if is_ranked else {})

    standings = {name: standing(name) for name, value in values.items() if value is not None}
    return Profile(standings, own, rest, "league" if found.compared else "opponents")


def by_score(dataset: Dataset, found: Dossier) -> pl.DataFrame:
    """How they play when ahead, level and behind. A state with too few minutes is left out."""
    rows = of_matches(dataset, "team_states", found.match_ids).filter(team_id=found.team_id)
    table = totals(rows, ["state"], [TEAM_COLUMNS[name] for name in BY_SCORE[2:]], minutes=pl.sum("minutes"))
    return table.filter(pl.col("minutes") >= FEWEST_MINUTES).with_columns(
        pl.col("state").cast(pl.String).str.to_titlecase()
    )


def turnover_zones(seen: Profile, won: bool) -> pl.DataFrame:
    """Balls won or lost a match in each zone, and the `usual` number, as they attack. Empty if that is unknown."""
    zones = []
    for (quarter, flank), regains in REGAINS.items():
        column = regains.column() if won else against(REGAINS[3 - quarter, -flank]).column()
        corners = {"x": quarter * pitch.LENGTH / 4, "end_x": (quarter + 1) * pitch.LENGTH / 4}
        corners |= {"y": FLANK_EDGES[flank + 1], "end_y": FLANK_EDGES[flank + 2]}
        means = {"each_match": seen.own[column].mean(), "usual": seen.rest[column].mean()}
        zones.append({"zone": f"{quarter}_{flank + 1}"} | corners | means)
    return pl.DataFrame(zones, schema_overrides={"each_match": pl.Float64, "usual": pl.Float64}).drop_nulls(
        "each_match"
    )
