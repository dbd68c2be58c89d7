"""One match as a coach tells it: the chances in order, what else changed it, and whether the result was fair."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.football import pitch
from analytics.football.appearances import period_lengths
from analytics.football.schema import PERIOD_START_MINUTE, SHOOT_OUT
from analytics.store.dataset import Dataset
from analytics.tables import networks, shots
from analytics.tables.actions import DAY, KEY, MATCH, SCORE, match_labels, with_names
from analytics.tables.metrics import METRICS
from analytics.tables.scope import Scope, matches_in, of_match, season_label

SIDES = ("home", "away")
GOAL, OWN_GOAL, RED_CARD = "Goal", "Own goal", "Red card"
BIG_CHANCE = 0.3
EVEN = 0.15  # Two chances of winning that are closer than this favour nobody.
SHOT_NUMBERS = ["match_xg", "open_play_xg", "shots", "big_chances"]
NETWORKS = (
    "The starters, or without line-ups the busiest eleven, each where he had the ball on average in open play. "
    "A bigger dot passed more value, and a thicker line joins a pair whose passes were worth more. "
    "Grey lines join those who passed often for little."
)


@dataclass(frozen=True, eq=False)
class Story:
    """`played` is minutes on one clock that runs through stoppage time, so that the halves never overlap."""

    match: dict[str, Any]
    periods: pl.DataFrame  # Where each `starts` and `ends` on that clock, and its `first_minute` by the usual one.
    shots: pl.DataFrame  # With `home`, `played` and their `turn` in the match, best first.
    incidents: pl.DataFrame  # Goals, own goals and red cards in order. `home` is the side that scored or lost a man.
    numbers: pl.DataFrame  # A row for each side. Without passes, it has the SHOT_NUMBERS alone.
    best_passes: pl.DataFrame
    networks: tuple[networks.Network, ...]  # Home, then away.

    @property
    def teams(self) -> tuple[str, str]:
        return self.match["home_team"], self.match["away_team"]

    @property
    def details(self) -> str:
        season = season_label(self.match["competition"], self.match["season"])
        return " · ".join(filter(None, [season, self.match["day"]]))


def matches_of(dataset: Dataset, scope: Scope, team_id: str | None) -> dict[str, str]:
    matches = matches_in(dataset, scope)
    if team_id:
        matches = matches.filter((pl.col("home_team_id") == team_id) | (pl.col("away_team_id") == team_id))
    return match_labels(matches.with_columns(match=MATCH))


def liveliest(dataset: Dataset, scope: Scope) -> str:
    """The match that the page opens on: the one in which the side with fewer chances had most."""
    return matches_in(dataset, scope).sort(pl.min_horizontal("home_xg", "away_xg"), "match_id")["match_id"][-1]


def story(dataset: Dataset, match_id: str, method: str) -> Story:
    found = dataset.scan("matches").filter(match_id=match_id).with_columns(match=MATCH, score=SCORE, day=DAY)
    match = found.collect().row(0, named=True)
    actions, struck, lineups = (of_match(dataset, table, match_id) for table in ("actions", "shots", "lineups"))
    match["one_sided"] = actions["team_id"].drop_nulls().n_unique() == 1
    periods = _periods(actions)
    starts = pl.col("period").replace_strict(periods["period"], periods["starts"], return_dtype=pl.Float64)
    placed = {"home": pl.col("team_id") == match["home_team_id"], "played": starts + pl.col("seconds") / 60}
    incidents = with_names(dataset, _incidents(actions, lineups)).with_columns(**placed)
    incidents = incidents.with_columns(home=pl.col("home") != (pl.col("incident") == OWN_GOAL))
    incidents = incidents.sort("played", maintain_order=True)
    struck = shots.labelled(dataset, struck.with_row_index("turn")).with_columns(**placed)
    passes = networks.valued_passes(dataset, (match_id,), method)
    linked = tuple(networks.network(dataset, passes.filter(team_id=match[f"{side}_team_id"])) for side in SIDES)
    best = networks.most_valuable(dataset, passes)
    return Story(match, periods, struck, incidents, _numbers(match, struck, passes), best, linked)


def _periods(actions: pl.DataFrame) -> pl.DataFrame:
    seen = dict(period_lengths(actions).select("period", "length").rows())
    rows, clock = [], 0.0
    for period in range(1, 5 if max(seen, default=0) > 2 else 3):
        first, last = PERIOD_START_MINUTE[period], PERIOD_START_MINUTE[period + 1]
        starts, clock = clock, clock + max(last - first, (seen.get(period) or 0) / 60)
        rows.append({"period": period, "first_minute": first, "last_minute": last, "starts": starts, "ends": clock})
    return pl.DataFrame(rows)


def _incidents(actions: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    """Some providers record a dismissal as an event, and some only in the line-up."""
    who, when = ("match_id", "team_id", "player_id"), ("period", "seconds")
    goals = actions.filter(pl.col("goal") | pl.col("own_goal")).select(
        *who,
        *when,
        key=KEY,
        penalty=pl.col("restart") == "penalty",
        incident=pl.when("own_goal").then(pl.lit(OWN_GOAL)).otherwise(pl.lit(GOAL)),
    )
    listed = lineups.filter("sent_off", pl.col("off_period") < SHOOT_OUT)
    cards = pl.concat(
        [
            actions.filter("sent_off").select(*who, *when),
            listed.select(*who, period="off_period", seconds="off_seconds").drop_nulls(when),
        ]
    )
    cards = cards.filter(pl.col("period") <= max([2, *actions["period"].unique()]))
    cards = cards.unique(who, keep="first", maintain_order=True).with_columns(incident=pl.lit(RED_CARD))
    return pl.concat([goals, cards], how="diagonal")


def _numbers(match: dict[str, Any], struck: pl.DataFrame, passes: pl.DataFrame) -> pl.DataFrame:
    sides = pl.DataFrame({name: [match[f"{side}_{name}"] for side in SIDES] for name in ("team_id", "team")})
    xg, open_play = pl.col("xg"), ~pl.col("set_piece")
    shooting = struck.group_by("team_id").agg(
        **shots.TOTALS,
        open_play_xg=xg.filter(pl.col("situation") == "open_play").sum(),
        big_chances=(xg >= BIG_CHANCE).sum(),
        provider_match_xg=pl.col("provider_xg").sum(),
    )
    counted = [*SHOT_NUMBERS, *["provider_match_xg"] * shots.has_provider_xg(struck)]
    sides = sides.join(shooting.select("team_id", *counted), on="team_id", how="left", maintain_order="left")
    if passes.is_empty():
        return sides.fill_null(0)
    enters = pitch.in_box(pitch.END_X, pitch.END_Y) & ~pitch.in_box()
    value = pl.col("pass_value").filter(open_play)
    passing = passes.group_by("team_id").agg(
        passes=pl.len(),
        completion=pl.col("completed").mean(),
        box_entries=(enters & open_play & pl.col("completed")).sum(),
        total_value=pl.when(value.count() > 0).then(value.sum()),
    )
    return sides.fill_null(0).join(passing, on="team_id", how="left", maintain_order="left")


def winner(match: dict[str, Any]) -> str | None:
    """`home`, `away` or `draw`, or None if the score is not known."""
    home, away = match["home_goals"], match["away_goals"]
    if home is None or away is None:
        return None
    return "home" if home > away else "away" if away > home else "draw"


def verdict(match: dict[str, Any]) -> str:
    """One sentence that holds the result against the chances."""
    if not match["home_xg"] and not match["away_xg"]:
        return "No shot was recorded, so the result cannot be judged."
    if match.get("one_sided"):
        return "The data has only one side's play, so the result cannot be judged."
    ahead, behind = sorted(SIDES, key=lambda side: -match[f"{side}_win"])
    even, won = match[f"{ahead}_win"] - match[f"{behind}_win"] < EVEN, winner(match)
    if even:
        taken = {side: f", and {match[f'{side}_team']} took theirs" for side in SIDES}
        return f"The chances were even{(taken | {'draw': ', and a draw was fair'}).get(won or '', '')}."
    if match[f"{ahead}_win"] >= 0.5:
        lead = "made the better chances"
        ending = {ahead: ", and deserved to win", "draw": ", and were unlucky to draw"}
        ending[behind] = ", and were unlucky to lose"
    else:
        lead = "edged the chances"
        ending = {ahead: ", and won", "draw": ", but a draw was fair", behind: ", and were a little unlucky to lose"}
    return f"{match[f'{ahead}_team']} {lead}{ending.get(won or '', '')}."


def evidence(told: Story) -> str:
    """The figures behind the verdict, and what the chances leave out."""
    match, xg = told.match, METRICS["match_xg"].text
    home, away = told.numbers.iter_rows(named=True)
    said = [f"xG {xg(home['match_xg'])} to {xg(away['match_xg'])}, from {home['shots']} and {away['shots']} shots."]
    if "provider_match_xg" in home:
        said.append(f"The provider's own xG is {xg(home['provider_match_xg'])} to {xg(away['provider_match_xg'])}.")
    if (won := winner(match)) and told.shots.height and not match["one_sided"]:
        result = "a draw" if won == "draw" else f"{match[f'{won}_team']} the win"
        chance = match[won if won == "draw" else f"{won}_win"]
        often = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else METRICS["result_chance"].text(chance)
        said.append(f"The same shots give {result} {often} of the time.")
    if (home["match_xg"] - away["match_xg"]) * (match["home_win"] - match["away_win"]) < -0.001:
        said.append("More xG need not win more often: one attack makes one goal at most, and big chances are surer.")
    kinds = told.incidents["incident"].to_list()
    if own := kinds.count(OWN_GOAL):
        said.append(f"{'An own goal counts' if own == 1 else f'{own} own goals count'} in the score, but not in xG.")
    if won and (missing := match["home_goals"] + match["away_goals"] - own - kinds.count(GOAL)) > 0:
        said.append(f"The data has no shot for {missing} of the goals.")
    return " ".join(said)


def scorers(told: Story, home: bool) -> list[str]:
    """One side's goals and red cards, as on a scoreboard."""
    marks = {GOAL: "", OWN_GOAL: " (own goal)", RED_CARD: " (red card)"}
    mark = pl.when("penalty").then(pl.lit(" (pen)")).otherwise(pl.col("incident").replace(marks))
    each = told.incidents.filter(home=home).group_by("player_id", "player", maintain_order=True)
    return [f"{player} {when}" for _, player, when in each.agg((pl.col("minute") + mark).str.join(", ")).rows()]
