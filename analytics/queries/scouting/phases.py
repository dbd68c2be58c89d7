"""An opponent's phases of play, action by action: building up, turnovers, breaks, and set pieces as deliveries."""

from dataclasses import dataclass

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.teams import building, pressing, sources, transitions
from analytics.metrics.totals import player_totals
from analytics.queries.actions import KEY, with_names
from analytics.queries.measures import tables_of
from analytics.queries.opponents import Dossier
from analytics.queries.scope import of_matches, player_names
from analytics.store.dataset import Dataset
from analytics.wording import counted, listed

NAMED, FEWEST = 3, 3  # Players in a sentence, and the actions that put one there.
BUILDERS = ["player", "position", "minutes", "passes", "progressive_passes", "passes_into_final_third", "long_passes"]
ATTACKS = ["player", "team", "opponent", "minute", "passes", "led_to_chance"]
DELIVERIES = ["player", "opponent", "minute", "delivery", "swung", "landed", "met_first", "led_to_chance"]
BY_SIDE = ["delivery", "taken", "taker", "swung", "landed", "first_contact", "shots", "goals", "match_xg"]
SWING_NOTE = "Where the provider does not record a swing, it goes by the taker's stronger foot."
PARTLY_TAGGED = "This needs both sides' passes throughout a match, and these matches do not have them."


@dataclass(frozen=True, eq=False)
class Phases:
    """Rows at both ends, each as its own team attacks. `theirs` says whose it is."""

    attacks: pl.DataFrame  # As `metrics.teams.sources` describes them, in matches that are tagged in full.
    goal_kicks: pl.DataFrame
    deliveries: pl.DataFrame


def phases(dataset: Dataset, found: Dossier) -> Phases:
    tables = tables_of(dataset, pl.Series(found.match_ids))

    def named(rows: pl.LazyFrame) -> pl.DataFrame:
        return with_names(dataset, rows.collect()).with_columns(key=KEY, theirs=pl.col("team_id") == found.team_id)

    chance = {"led_to_chance": pl.when(pl.col("xg") > 0).then(pl.col("xg").clip(0, 1))}
    return Phases(
        named(tables.rows(sources.ATTACKS).filter("whole").with_columns(**chance)),
        named(tables.rows(sources.PASSES).filter(building.IS_GOAL_KICK, team_id=found.team_id)),
        _described(dataset, named(tables.rows(sources.DELIVERIES).with_columns(**chance))),
    )


def _described(dataset: Dataset, deliveries: pl.DataFrame) -> pl.DataFrame:
    """A right foot swings the ball in from the left."""
    feet = dataset.table("people").select("player_id", stronger=pl.col("foot").cast(pl.String))
    foot = pl.coalesce(pl.col("body_part").cast(pl.String).str.extract("(left|right)"), "stronger")
    by_foot = first_that_holds({"out": foot == pl.col("side"), "in": (foot != pl.col("side")) & (foot != "both")})
    is_corner, is_short = pl.col("restart") == "corner", pl.col("zone").eq_missing("short")
    kind = pl.when(is_corner).then(pl.lit("Corner")).otherwise(pl.lit("Free kick"))
    swing = pl.coalesce(pl.col("swing").cast(pl.String), pl.when(is_corner).then(by_foot))
    met = player_names(dataset).select(met_by="player_id", met_by_name="player")
    return (
        deliveries.join(feet, on="player_id", how="left", maintain_order="left")
        .join(met, on="met_by", how="left", maintain_order="left")
        .with_columns(
            delivery=pl.concat_str(kind, "side", separator=", ", ignore_nulls=True),
            swung=pl.when(~is_short).then(swing),
            landed="zone",
            first_contact=pl.when(~is_short).then("first_contact"),
            met_first=pl.when(is_short)
            .then(None)
            .when("first_contact")
            .then("met_by_name")
            .otherwise(pl.lit("Defence")),
        )
    )


def by_side(deliveries: pl.DataFrame) -> pl.DataFrame:
    """One end's corners and free kicks from each side. Left and right are the takers'."""

    def commonest(rows: pl.DataFrame, column: str) -> str:
        counts = rows.drop_nulls(column).group_by(column).len().sort("len", column, descending=[True, False])
        return ", ".join(f"{value} {count}" for value, count in counts.head(1 if column == "player" else 2).rows())

    rows = [
        (
            kind["delivery"][0],
            kind.height,
            *(commonest(kind, column) for column in ("player", "swung", "landed")),
            kind["first_contact"].mean() if kind["first_contact"].count() >= FEWEST else None,
            *(kind[column].sum() for column in ("shots", "goals", "xg")),
        )
        for kind in deliveries.sort("delivery").partition_by("delivery")
    ]
    types = (str, int, str, str, str, float, int, int, float)
    return pl.DataFrame(rows, dict(zip(BY_SIDE, types, strict=True)), orient="row")


def _leaders(rows: pl.DataFrame, name: str = "player") -> str:
    counts = rows.drop_nulls(name).group_by(name).len().sort("len", name, descending=[True, False])
    enough = counts.filter(pl.col("len") >= FEWEST, pl.col(name) != "Unknown player").head(NAMED)
    return listed([f"{player} ({count})" for player, count in enough.rows()]) or f"no one {FEWEST} times or more"


def set_piece_players(seen: Phases) -> dict[str, str]:
    """Who gets to the ball first, at each end."""
    played = seen.deliveries.drop_nulls("first_contact")
    said = {}
    for heading, attacking in (("Targets:", True), ("Defenders:", False)):
        if (rows := played.filter(theirs=attacking)).height:
            met = rows.filter(pl.col("met_by").is_not_null(), first_contact=attacking)
            deliveries = f"{counted(rows.height, 'delivery')} {'of theirs' if attacking else 'against them'}"
            said[heading] = f"Of {deliveries}, they got to {met.height} first: {_leaders(met, 'met_by_name')}."
    return said


def high_turnovers(seen: Phases) -> pl.DataFrame:
    """At both ends, those that led to the best chances first."""
    return seen.attacks.filter(pressing.IS_HIGH_TURNOVER).sort("xg", "key", descending=True)


def breaks(seen: Phases) -> pl.DataFrame:
    return seen.attacks.filter(transitions.IS_BREAK).sort("xg", "key", descending=True)


def turnover_players(dataset: Dataset, seen: Phases) -> dict[str, str]:
    theirs = seen.attacks.filter("theirs")
    won_upfield = (pitch.X >= pitch.HALFWAY).shift(-1)  # By the opponent, in the attack that follows.
    lost = seen.attacks.filter("theirs", "lost", won_upfield).select(player_id="lost_by")
    return {
        "Win it high:": f"In the opponent's half, {_leaders(theirs.filter('won', pitch.X >= pitch.HALFWAY))}.",
        "Lose it deep:": f"In their own half, {_leaders(lost.join(player_names(dataset), on='player_id'))}.",
    }


def goal_kick_words(seen: Phases) -> str:
    kicks = seen.goal_kicks
    long = kicks.filter(pitch.END_X >= building.OWN_THIRD)
    said = f"{counted(kicks.height, 'goal kick')}: {kicks.height - long.height} short and {long.height} long."
    if long.height >= FEWEST:
        flanks = long.select(pitch.flank(pitch.END_Y)).to_series()
        left, middle, right = ((flanks == flank).sum() for flank in (1, 0, -1))
        said += f" The long ones went {left} to their left, {middle} down the middle and {right} to their right."
    return said


def builders(dataset: Dataset, found: Dossier, count: int = 5) -> pl.DataFrame:
    """Those who move the ball forward most."""
    played = (
        of_matches(dataset, "player_matches", found.match_ids).filter(team_id=found.team_id).drop_nulls("player_id")
    )
    table = player_totals(played, ["player_id"], [PLAYER_COLUMNS[name] for name in BUILDERS[3:]])
    table = table.filter(pl.col("progressive_passes") > 0).join(player_names(dataset), on="player_id")
    return table.sort("progressive_passes", "passes", "player_id", descending=True).head(count)
