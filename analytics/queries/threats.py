"""An opponent's passing: where its value comes from, whom to stop, and who takes the set pieces."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from analytics.football import pitch
from analytics.football.shot_context import RESET_LINE, SITUATIONS
from analytics.metrics.totals import main_positions, total
from analytics.queries import networks
from analytics.queries.opponents import FEWEST_SHOTS, Dossier, both_ends
from analytics.queries.scope import of_matches, player_names
from analytics.store.dataset import Dataset
from analytics.wording import counted_column

TO_STOP, PASSES_EACH = 3, 7
FEWEST_TAKEN = 3  # Set pieces that make a main taker, and passes that make a favourite receiver.
# Sixths of the pitch, and the five lanes that the two boxes mark out.
BANDS = [pitch.LENGTH * n / 6 for n in range(7)]
LANES = [
    0,
    *(pitch.MIDDLE + w / 2 for w in (-pitch.BOX_WIDTH, -pitch.SIX_YARD_WIDTH, pitch.SIX_YARD_WIDTH, pitch.BOX_WIDTH)),
    pitch.WIDTH,
]
PASSERS = ["player", "position", "minutes", "total_value", "value_share", "key_passes", "assists", "looks_for"]
SET_PIECES = [
    *("set_piece_kind", "shots", "goals", "match_xg", "taker", "target"),
    *("shots_against", "conceded", "match_xg_against", "league_xg"),
]
BEST_PASSES = ["player", "receiver", "opponent", "minute", "pass_value", "led_to_chance"]
ZONE_HEADINGS = {True: "Where their pass value starts", False: "Where they allow it"}

_PLACE = {
    name: pl.sum_horizontal(axis >= edge for edge in edges[1:-1])
    for name, axis, edges in (("band", pitch.X, BANDS), ("lane", pitch.Y, LANES))
}
ZONE = pl.format("{}_{}", *_PLACE.values())
_COUNTED = ~pl.col("set_piece") & pitch.X.is_not_null() & pitch.Y.is_not_null()


@dataclass(frozen=True, eq=False)
class Threats:
    passes: pl.DataFrame  # At both ends, with `theirs` and the `zone` in which each starts.
    zones: pl.DataFrame  # Each zone's corners, and open-play value: `created`, `allowed` and `usual`.
    passers: pl.DataFrame


def threats(dataset: Dataset, found: Dossier, method: str) -> Threats:
    passes = networks.valued_passes(dataset, found.match_ids, method)
    passes = passes.with_columns(theirs=pl.col("team_id") == found.team_id, zone=ZONE)
    return Threats(passes, _zones(dataset, found, passes, method), _passers(dataset, found, passes))


def _zones(dataset: Dataset, found: Dossier, passes: pl.DataFrame, method: str) -> pl.DataFrame:
    """Each pass is placed as the team that played it attacks. Without a league to compare with, `usual` is null."""
    corners = [
        {
            "zone": f"{band}_{lane}",
            "x": BANDS[band],
            "end_x": BANDS[band + 1],
            "y": LANES[lane],
            "end_y": LANES[lane + 1],
        }
        for band in range(len(BANDS) - 1)
        for lane in range(len(LANES) - 1)
    ]
    value = pl.col("pass_value")
    theirs = (
        passes.filter(_COUNTED)
        .group_by("zone")
        .agg(created=value.filter("theirs").sum(), allowed=value.filter(~pl.col("theirs")).sum())
    )
    usual = _usual(dataset, found.league, method).with_columns(pl.col("usual") * found.form.height)
    zones = (
        pl.DataFrame(corners, infer_schema_length=None)
        .join(theirs, on="zone", how="left")
        .join(usual, on="zone", how="left")
    )
    return zones.fill_null(0.0).with_columns(usual=pl.when(found.compared).then("usual")).sort("zone")


@lru_cache(maxsize=16)
def _usual(dataset: Dataset, league: tuple[str, ...], method: str) -> pl.DataFrame:
    """Each zone's value for one team in one match. It serves every opponent of that league."""
    placed = of_matches(dataset, "passes", league).filter(_COUNTED).select(method, **_PLACE)
    totals = placed.group_by(*_PLACE).sum()
    return totals.select(zone=pl.format("{}_{}", *_PLACE), usual=pl.col(method) / (2 * len(league))).collect()


def zones_note(found: Dossier) -> str:
    if not found.compared:
        return "Total open-play pass value, by where the pass starts. There are no other matches to compare with."
    return (
        "Total open-play pass value by where the pass starts, less an average team's in as many matches (from "
        f"{len(found.league):,} in their league). Colour is more than usual, and grey is less."
    )


def zone_name(zone: str) -> str:
    band, lane = map(int, zone.split("_"))
    side = ("the right wing", "inside right", "the centre", "inside left", "the left wing")[lane]
    return f"{side}, {pitch.LENGTH - BANDS[band + 1]:g} to {pitch.LENGTH - BANDS[band]:g} m from the goal line"


def _passers(dataset: Dataset, found: Dossier, passes: pl.DataFrame) -> pl.DataFrame:
    """By total value, so that a substitute's few good minutes do not come first."""
    names, value = player_names(dataset), pl.col("pass_value").filter(~pl.col("set_piece"))
    passes = passes.filter("theirs")
    totals = passes.group_by("player_id").agg(
        total_value=value.sum(), key_passes=pl.col("key_pass").sum(), assists=pl.col("assist").sum()
    )
    # Where a method has negative values, the share is of what the players with a net gain added.
    totals = totals.filter(pl.col("total_value") > 0).with_columns(
        value_share=pl.col("total_value") / pl.sum("total_value")
    )
    favourites = (
        passes.filter(~pl.col("set_piece"))
        .group_by("player_id", "receiver_id")
        .agg(weight=value.sum(), count=pl.len())
        .join(names.select(receiver_id="player_id", name="player"), on="receiver_id")
    )
    favourites = _main(favourites, "player_id", FEWEST_TAKEN, counted_column(pl.col("count"), "pass"))
    appearances = of_matches(dataset, "appearances", found.match_ids).filter(team_id=found.team_id)
    minutes = appearances.group_by("player_id").agg(total("minutes"))
    played = minutes.join(main_positions(appearances, ["player_id"]), on="player_id", how="left")
    table = totals.join(names, on="player_id").join(
        favourites.rename({"main": "looks_for"}), on="player_id", how="left"
    )
    table = table.join(played.collect(), on="player_id", how="left").sort("total_value", "player_id", descending=True)
    return table.select("player_id", *PASSERS).head(TO_STOP)


def _main(each: pl.DataFrame, group: str, fewest: int, count_in_words: pl.Expr) -> pl.DataFrame:
    """For each `group`, its `main` row in words: the `name` with most `weight`, of those with a `count` of `fewest`.

    Where no one has that many, the words say so, and give the highest count.
    """
    enough = pl.col("count") >= fewest
    ranked = each.sort(pl.col("count").clip(upper_bound=fewest), "weight", "name")
    named, too_few = (pl.format(words, "name", count_in_words) for words in ("{} ({})", "Too few ({}: {})"))
    return ranked.unique(group, keep="last").select(group, main=pl.when(enough).then(named).otherwise(too_few))


def their_best_passes(dataset: Dataset, seen: Threats) -> pl.DataFrame:
    """The best passes of each of the passers to stop, in their order."""
    theirs = [seen.passes.filter(player_id=player_id, theirs=True) for player_id in seen.passers["player_id"]]
    return pl.concat(networks.most_valuable(dataset, passes, PASSES_EACH) for passes in theirs or [seen.passes.clear()])


def set_pieces(dataset: Dataset, found: Dossier, seen: Threats) -> pl.DataFrame:
    """Each kind at both ends, with who takes them in the attacking end and who gets the shots."""
    kinds = {name: label for name, label in SITUATIONS.items() if name != "open_play"}
    struck = found.shots.filter("theirs").drop_nulls("player_id")
    direct = pl.col("situation").is_in(["direct_free_kick", "penalty"])
    delivered = seen.passes.filter("theirs", pitch.X >= RESET_LINE).join(player_names(dataset), on="player_id")
    taken = pl.concat(
        [
            delivered.select("player_id", "player", situation=pl.col("restart").cast(pl.String)),
            struck.filter(direct).select("player_id", "player", "situation"),
        ]
    )
    table = both_ends(found, "situation", kinds).rename({"how": "set_piece_kind", "goals_against": "conceded"})
    takers = taken.group_by("situation", "player_id", name="player").agg(count=pl.len(), weight=pl.len())
    targets = (
        struck.filter(~direct)
        .group_by("situation", "player_id", name="player")
        .agg(count=pl.len(), weight=pl.sum("xg"))
    )
    mains = {
        "taker": _main(takers, "situation", FEWEST_TAKEN, pl.format("{} taken", "count")),
        "target": _main(targets, "situation", FEWEST_SHOTS, counted_column(pl.col("count"), "shot")),
    }
    for column, main in mains.items():
        table = table.join(main.rename({"main": column}), on="situation", how="left", maintain_order="left")
    return table
