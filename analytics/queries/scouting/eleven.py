"""An opponent's usual shape and likely eleven, who is in form, their keeper, and their penalties."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import polars as pl
lazy from scipy.optimize import linear_sum_assignment

from analytics.football import pitch
from analytics.football.expressions import first_that_holds
from analytics.football.positions import POSITION_OF_SLOT, SLOTS
from analytics.metrics.labels import LABELS
from analytics.metrics.totals import main_positions, total
from analytics.models.starters import MEMORY, likely_starters
from analytics.queries import shots
from analytics.queries.lineups import in_shape
from analytics.queries.opponents import Dossier
from analytics.queries.scope import of_matches, player_names
from analytics.store.dataset import Dataset
from analytics.wording import counted, listed

COLUMNS = ["player", "position", "start_chance", "starts", "minutes", "goals", "assists", "recent_value"]
PENALTIES = ["player", "opponent", "date", "aimed", "result"]
WING = 2  # The lane by either touchline.
IN_FORM = 3  # Players.
DOUBTFUL = 0.6  # A likely starter with a lower chance has it written under the name.
FEWEST_FACED = 15  # Shots on target, to judge a keeper by.
MIDDLE_OF_GOAL = 1.2  # Metres to either side of its centre.
ABOUT = (
    f"The likely eleven go by the minutes of their last {MEMORY} matches. Injuries and bans for bookings are not known."
)
NO_LINE_UPS = "These matches have no line-ups, so there is no likely eleven."


@dataclass(frozen=True, eq=False)
class Eleven:
    players: pl.DataFrame  # The `COLUMNS` of the `likely` starters, and then of the others.
    drawn: pl.DataFrame  # The likely starters in the usual shape. Empty if there is none.
    said: dict[str, str]


def eleven(dataset: Dataset, found: Dossier) -> Eleven | None:
    """None without line-ups."""
    recent = pl.DataFrame({"match_id": found.history[:MEMORY]}).with_row_index("ago", 1).cast({"ago": pl.Int64})
    history = of_matches(dataset, "appearances", recent["match_id"]).filter(team_id=found.team_id).collect()
    history = history.join(recent, on="match_id").drop_nulls("player_id")
    if not history["started"].any():
        return None
    # A match without a line-up says nothing of who was left out.
    history = history.with_columns(ago=pl.col("ago").rank("dense").cast(pl.Int64), matches=pl.col("ago").n_unique())
    players = (
        likely_starters(history)
        .join(main_positions(history.lazy(), ["player_id"]).collect(), on="player_id", how="left")
        .join(_form(dataset, found), on="player_id", how="left")
        .join(player_names(dataset), on="player_id", how="left")
        .with_columns(pl.col("starts", "minutes").fill_null(0), pl.col("player").fill_null("Unnamed"))
        .sort("likely", "start_chance", "player_id", descending=True)
    )
    sides = of_matches(dataset, "team_matches", found.match_ids).filter(team_id=found.team_id)
    shapes = (
        sides.select("match_id", "formation", "date")
        .drop_nulls("formation")
        .sort("date", "match_id", descending=True)
        .collect()
    )
    counts = Counter(shapes["formation"]).most_common()
    drawn = players.clear()
    if counts:
        latest = shapes.filter(formation=counts[0][0])["match_id"][0]
        slots = of_matches(dataset, "appearances", [latest]).filter("started", team_id=found.team_id).collect()["slot"]
        drawn = _in_slots(players.filter("likely"), slots.drop_nulls().cast(pl.String).sort().to_list(), history)
    said = {"Shape:": _shape(counts), "In form:": _in_form(players), "Sent off:": _sent_off(players)}
    return Eleven(players, drawn, {heading: text for heading, text in said.items() if text})


def _form(dataset: Dataset, found: Dossier) -> pl.DataFrame:
    """Over the dossier's matches. The value is the ledger's own, which no later match has shrunk."""
    played = of_matches(dataset, "player_matches", found.match_ids).filter(team_id=found.team_id).group_by("player_id")
    sums = map(total, ("minutes", "goals", "assists"))
    return played.agg(*sums, starts=pl.col("started").sum(), recent_value=total("credit")).collect()


def _in_slots(likely: pl.DataFrame, slots: list[str], history: pl.DataFrame) -> pl.DataFrame:
    """Give each player the slot that is nearest to those they started in, the latest counting most."""
    if len(slots) != likely.height:
        return likely.clear()

    def distance(slot: str, other: str) -> float:
        one, two = SLOTS[slot], SLOTS[other]
        comes_inside = (abs(one.lane) == WING) != (abs(two.lane) == WING)  # A winger changes wings more readily.
        changes_gloves = (slot == "GK") != (other == "GK")
        return abs(one.line - two.line) + abs(one.lane - two.lane) / 2 + 2 * comes_inside + 100 * changes_gloves

    cost = np.zeros((likely.height, len(slots)))
    for row, (player_id, position) in enumerate(likely.select("player_id", "position").iter_rows()):
        taken = history.filter(player_id=player_id).drop_nulls("slot").select("slot", 1 / pl.col("ago")).rows()
        taken = taken or [(slot, 1.0) for slot, its_position in POSITION_OF_SLOT.items() if its_position == position]
        if taken:
            distances = [[distance(slot, other) for slot in slots] for other, _ in taken]
            cost[row] = np.average(distances, axis=0, weights=[weight for _, weight in taken])
    given = pl.Series([slots[column] for column in linear_sum_assignment(cost)[1]])
    chance = pl.col("start_chance")
    note = pl.when(chance < DOUBTFUL).then(pl.format("{}%", (100 * chance).round().cast(pl.Int64)))
    return in_shape(likely.with_columns(slot=given, position=given.replace_strict(POSITION_OF_SLOT), note=note))


def _shape(counts: list[tuple[str, int]]) -> str:
    if not counts:
        return ""
    (usual, times), *others = counts
    rest = listed([f"{formation} in {count}" for formation, count in others[:3]])
    return (
        f"{usual} in {times} of {counted(sum(count for _, count in counts), 'match')}"
        + (f", {rest}" if rest else "")
        + "."
    )


def _in_form(players: pl.DataFrame) -> str:
    best = players.filter(pl.col("recent_value") > 0).sort("recent_value", "player_id", descending=True).head(IN_FORM)

    def deeds(value: float, goals: int | None, assists: int | None) -> str:
        scored = [counted(count, noun) for count, noun in ((goals, "goal"), (assists, "assist")) if count]
        return ", ".join([LABELS["recent_value"].text(value), *scored])

    rows = best.select("player", "recent_value", "goals", "assists").rows()
    names = listed([f"{player} ({deeds(*figures)})" for player, *figures in rows])
    return names and f"{names} added most value."


def _sent_off(players: pl.DataFrame) -> str:
    names = listed(players.filter("sent_off_last")["player"].to_list())
    return names and f"{names} in their last match, and so probably banned."


def penalties(dataset: Dataset, found: Dossier) -> pl.DataFrame:
    """At both ends in all their earlier matches, the latest first. `aimed` is as the taker sees the goal."""
    taken = of_matches(dataset, "shots", found.history).filter(situation="penalty").collect()
    off_centre = pl.col("goal_y") - pitch.MIDDLE
    sides = {
        "Left": off_centre > MIDDLE_OF_GOAL,
        "Right": off_centre < -MIDDLE_OF_GOAL,
        "Middle": off_centre.is_not_null(),
    }
    named = shots.labelled(dataset, taken).with_columns(
        aimed=first_that_holds(sides), theirs=pl.col("team_id") == found.team_id
    )
    return named.sort("date", "match_id", "period", "seconds", descending=True)


def keeper_and_takers(dataset: Dataset, found: Dossier) -> dict[str, str]:
    kicks = penalties(dataset, found)
    said = {
        "Keeper:": _keeper(dataset, found, kicks.filter(theirs=False)),
        "Penalties:": _takers(kicks.filter("theirs"), found),
    }
    return {heading: text for heading, text in said.items() if text}


def _keeper(dataset: Dataset, found: Dossier, kicks: pl.DataFrame) -> str:
    """Their likely keeper, over the season so far."""
    side = eleven(dataset, found)
    keepers = side.players.filter("likely", "keeps_goal") if side else pl.DataFrame()
    if keepers.is_empty():
        return ""
    keeper_id, name = keepers.select("player_id", "player").row(0)
    season = [match_id for match_id in found.history if match_id in found.league]
    faced = of_matches(dataset, "shots", season).filter(pl.col("situation") != "penalty", keeper_id=keeper_id)
    count, goals, worth = (
        faced.drop_nulls("post_shot_xg").select(pl.len(), pl.sum("goal"), pl.sum("post_shot_xg")).collect().row(0)
    )
    said = f"{name}."
    if count:
        said = f"{name} has conceded {goals} from {counted(count, 'shot')} on target this season, without penalties."
        verdict = f" An average keeper would concede {worth:.1f}."
        said += verdict if count >= FEWEST_FACED else " That is too few to judge by."
    if (theirs := kicks.filter(keeper_id=keeper_id)).height:
        saved = theirs["shot_outcome"].eq_missing("saved").sum()
        said += f" Saved {saved} of {counted(theirs.height, 'penalty')}."
    return said


def _takers(kicks: pl.DataFrame, found: Dossier) -> str:
    if kicks.is_empty():
        return f"No penalty taken in {counted(len(found.history), 'match')}."
    said = []
    for theirs in kicks.partition_by("player_id")[:IN_FORM]:
        aims = ", ".join(
            f"{count} {side.lower()}" for side, count in Counter(theirs["aimed"].drop_nulls()).most_common()
        )
        said.append(
            f"{theirs['player'][0]} scored {theirs['goal'].sum()} of {theirs.height}" + (f" ({aims})" if aims else "")
        )
    whose_side = " Sides are the taker's." if kicks["aimed"].is_not_null().any() else ""
    return f"{'; '.join(said)}." + (f" {kicks['player'][0]} took the latest." if len(said) > 1 else "") + whose_side
