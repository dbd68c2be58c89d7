"""One match as a coach tells it: the chances in order, and what else changed it."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.football.appearances import period_lengths
from analytics.football.expressions import first_that_holds
from analytics.football.match_clock import start_minutes
from analytics.football.schema import SHOOT_OUT
from analytics.queries import networks, shots
from analytics.queries.actions import DAY, KEY, match_labels, with_names
from analytics.queries.scope import Scope, matches_in, of_match, player_names, season_label
from analytics.queries.scorelines import IS_SHOOT_OUT_KICK, all_matches
from analytics.store.dataset import Dataset
from analytics.wording import listed

SIDES = ("home", "away")
GOAL, OWN_GOAL, MISSED_PENALTY, RED_CARD = "Goal", "Own goal", "Missed penalty", "Red card"
BIG_CHANCE = 0.3
SHOT_NUMBERS = ["match_xg", "shots", "big_chances"]
NETWORKS = (
    "The starters, or without line-ups the busiest eleven, each where they had the ball on average in open play. "
    "A bigger dot passed more value, and a thicker line joins a pair whose passes were worth more. "
    "Grey lines join those who passed often for little."
)


@dataclass(frozen=True, eq=False)
class Story:
    """`played` is minutes on one clock that runs through stoppage time, so that the halves never overlap."""

    match: dict[str, Any]
    periods: pl.DataFrame  # Where each `starts` and `ends` on that clock, and its `first_minute` by the usual one.
    shots: pl.DataFrame  # With `home`, `played` and their `turn` in the match, best first.
    # Goals, own goals, missed penalties and red cards in order. An own goal is under the side that gained by it.
    incidents: pl.DataFrame
    kicks: pl.DataFrame  # Of the shoot-out, in order: `home`, `player` and `goal`.
    numbers: pl.DataFrame  # A row for each side, with the SHOT_NUMBERS and any provider's xG.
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
    """Every match's label, so that typing finds any: first those that fit the filters, then the rest."""
    fits = scope.holds
    if team_id:
        fits &= (pl.col("home_team_id") == team_id) | (pl.col("away_team_id") == team_id)
    labels = match_labels(all_matches(dataset))
    fitting = set(all_matches(dataset).filter(fits)["match_id"])
    return dict(sorted(labels.items(), key=lambda item: item[0] not in fitting))


def liveliest(dataset: Dataset, scope: Scope) -> str:
    """The match that the page opens on: the one in which the side with fewer chances had most."""
    return matches_in(dataset, scope).sort(pl.min_horizontal("home_xg", "away_xg"), "match_id")["match_id"][-1]


def story(dataset: Dataset, match_id: str, method: str) -> Story:
    match = all_matches(dataset).filter(match_id=match_id).with_columns(day=DAY).row(0, named=True)
    actions, struck, lineups = (of_match(dataset, table, match_id) for table in ("actions", "shots", "lineups"))
    match["one_sided"] = actions["team_id"].drop_nulls().n_unique() == 1
    periods = _periods(actions, start_minutes(match["half_minutes"]))
    where = placed(match, periods)
    incidents = with_names(dataset, _incidents(actions, lineups)).with_columns(**where)
    incidents = incidents.with_columns(home=pl.col("home") != (pl.col("incident") == OWN_GOAL))
    incidents = incidents.sort("played", maintain_order=True)
    struck = shots.labelled(dataset, struck.with_row_index("turn")).with_columns(**where)
    passes = networks.valued_passes(dataset, (match_id,), method)
    linked = tuple(networks.network(dataset, passes.filter(team_id=match[f"{side}_team_id"])) for side in SIDES)
    best = networks.most_valuable(dataset, passes)
    kicks = _kicks(dataset, match)
    return Story(match, periods, struck, incidents, kicks, _numbers(match, struck), best, linked)


def placed(match: dict[str, Any], periods: pl.DataFrame) -> dict[str, pl.Expr]:
    """`home` and `played`, for rows with a team, a period and seconds."""
    starts = pl.col("period").replace_strict(periods["period"], periods["starts"], return_dtype=pl.Float64)
    return {"home": pl.col("team_id") == match["home_team_id"], "played": starts + pl.col("seconds") / 60}


def _kicks(dataset: Dataset, match: dict[str, Any]) -> pl.DataFrame:
    events = of_match(dataset, "events", match["match_id"]) if match["shoot_out"] else dataset.scan("events").clear()
    named = events.lazy().filter(IS_SHOOT_OUT_KICK).collect()
    named = named.join(player_names(dataset), on="player_id", how="left", maintain_order="left")
    at_home = pl.col("team_id") == match["home_team_id"]
    return named.select(pl.col("player").fill_null("Unknown player"), "goal", home=at_home)


def _periods(actions: pl.DataFrame, start_minute: dict[int, int]) -> pl.DataFrame:
    seen = dict(period_lengths(actions).select("period", "length").rows())
    rows, clock = [], 0.0
    for period in range(1, 5 if max(seen, default=0) > 2 else 3):
        first, last = start_minute[period], start_minute[period + 1]
        starts, clock = clock, clock + max(last - first, (seen.get(period) or 0) / 60)
        rows.append({"period": period, "first_minute": first, "last_minute": last, "starts": starts, "ends": clock})
    return pl.DataFrame(rows)


def _incidents(actions: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    """Some providers record a dismissal as an event, and some only in the line-up."""
    who, when = ("match_id", "team_id", "player_id"), ("period", "seconds")
    penalty = (pl.col("restart") == "penalty") & (pl.col("type") == "shot")
    kinds = {OWN_GOAL: pl.col("own_goal"), GOAL: pl.col("goal"), MISSED_PENALTY: penalty}
    goals = actions.filter(pl.any_horizontal(kinds.values())).select(
        *who,
        *when,
        "event_id",
        key=KEY,
        penalty=penalty & pl.col("goal"),
        incident=first_that_holds(kinds),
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


def _numbers(match: dict[str, Any], struck: pl.DataFrame) -> pl.DataFrame:
    sides = pl.DataFrame({name: [match[f"{side}_{name}"] for side in SIDES] for name in ("team_id", "team")})
    shooting = struck.group_by("team_id").agg(
        **shots.TOTALS, big_chances=(pl.col("xg") >= BIG_CHANCE).sum(), provider_match_xg=pl.col("provider_xg").sum()
    )
    counted = [*SHOT_NUMBERS, *["provider_match_xg"] * shots.has_provider_xg(struck)]
    sides = sides.join(shooting.select("team_id", *counted), on="team_id", how="left", maintain_order="left")
    unplaced = pl.Series([match[f"{side}_xg"] is None for side in SIDES])
    return sides.fill_null(0).with_columns(pl.when(~unplaced).then("match_xg"))


def scorers(told: Story, home: bool) -> list[str]:
    """One side's goals, missed penalties and red cards, as on a scoreboard."""
    marks = {GOAL: "", OWN_GOAL: " (own goal)", MISSED_PENALTY: " (missed penalty)", RED_CARD: " (red card)"}
    mark = pl.when("penalty").then(pl.lit(" (pen)")).otherwise(pl.col("incident").replace(marks))
    each = told.incidents.filter(home=home).group_by("player_id", "player", maintain_order=True)
    return [f"{player} {when}" for _, player, when in each.agg((pl.col("minute") + mark).str.join(", ")).rows()]


def shoot_out(told: Story, home: bool) -> str:
    """Who scored and who missed for one side, or nothing if it took no kick."""
    kicks = told.kicks.filter(home=home)
    takers = {verb: kicks.filter(goal=verb == "scored")["player"].to_list() for verb in ("scored", "missed")}
    said = "; ".join(f"{listed(names)} {verb}" for verb, names in takers.items() if names)
    return f"Shoot-out: {said}." if said else ""
