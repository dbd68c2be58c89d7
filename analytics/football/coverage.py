"""What a match's source records, so that a metric can be null where it would otherwise be a false 0.

A fixture's `recorded` holds names from `RECORDABLE`, with spaces between. A reader that knows its provider declares
them. Where it leaves the column null, the import fills it with whatever the events show.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

TYPE, KIND = pl.col("type"), pl.col("kind")


@dataclass(frozen=True)
class Recordable:
    label: str
    shown_by: pl.Expr  # True on a row that proves it.
    table: str = "events"


def _given(column: str) -> pl.Expr:
    return pl.col(column).is_not_null()


RECORDABLE = {
    "shots": Recordable("shots", TYPE == "shot"),
    "passes": Recordable("passes", TYPE == "pass"),
    "through_balls": Recordable("through balls", pl.col("through")),
    "recipients": Recordable("recipients of passes", _given("recipient_id") & ~pl.col("recipient_inferred")),
    "receipts": Recordable("receipts", TYPE == "receipt"),
    "carries": Recordable("every carry", (TYPE == "carry") & pl.col("minor") & ~pl.col("inferred")),
    "dribbles": Recordable("dribbles", KIND == "dribble"),
    "miscontrols": Recordable("miscontrols", KIND == "miscontrol"),
    "pressures": Recordable("pressures", TYPE == "pressure"),
    "pressed": Recordable("whether a player was under pressure", (TYPE == "pass") & _given("pressed")),
    "tackles": Recordable("tackles", KIND == "tackle"),
    "aerials": Recordable("aerial duels", KIND == "aerial"),
    "interceptions": Recordable("interceptions", pl.col("interception")),
    "recoveries": Recordable("recoveries", KIND == "recovery"),
    "blocks": Recordable("blocks", KIND == "block"),
    "clearances": Recordable("clearances", TYPE == "clearance"),
    "errors": Recordable("errors", pl.col("error")),
    "fouls": Recordable("fouls", TYPE == "foul"),
    "fouls_won": Recordable("fouls won", TYPE == "foul_won"),
    "cards": Recordable("yellow cards", _given("card")),
    "saves": Recordable("saves", TYPE == "save"),
    "claims": Recordable("keepers' claims", KIND == "claim"),
    "punches": Recordable("keepers' punches", KIND == "punch"),
    "sweeps": Recordable("keepers leaving their line", TYPE == "keeper_rush"),
    "shot_outcomes": Recordable("what became of each shot", pl.col("shot_outcome") != "goal"),
    "placement": Recordable("shot placement", _given("goal_y")),
    "technique": Recordable("shot technique", _given("technique")),
    "freeze_frames": Recordable("defenders' places at shots", _given("blockers")),
    "height": Recordable("the height of passes", _given("height")),
    "swing": Recordable("a corner's swing", _given("swing")),
    "positions": Recordable("positions", _given("position"), "shapes"),
    "formations": Recordable("formations", _given("formation"), "shapes"),
}
IN_EVERY_MATCH = (
    "passes",
    "recipients",
    "receipts",
    "carries",
    "pressures",
    "freeze_frames",
    "positions",
    "formations",
)
INFERRED = ("recipients", "carries")  # Worked out from the passes, where the source has none.


def declared(names: Iterable[str]) -> str:
    """The value of `recorded` for a source that records these."""
    order = list(RECORDABLE)
    return " ".join(sorted(set(names), key=order.index))


def with_declared(
    fixtures: pl.DataFrame, names: Iterable[str], events: pl.DataFrame, shapes: pl.DataFrame
) -> pl.DataFrame:
    """Set `recorded` to what a provider records, less any of `IN_EVERY_MATCH` that an export has left out."""
    names = set(names)
    claimed = [name for name in RECORDABLE if name in names]
    for table, rows in (("events", events), ("shapes", shapes)):
        checked = [name for name in claimed if name in IN_EVERY_MATCH and RECORDABLE[name].table == table]
        proofs = rows.lazy().group_by("match_id").agg(**{name: RECORDABLE[name].shown_by.any() for name in checked})
        fixtures = fixtures.join(proofs.collect(), on="match_id", how="left", maintain_order="left")
    held = [pl.when(name).then(pl.lit(name)) if name in IN_EVERY_MATCH else pl.lit(name) for name in claimed]
    recorded = pl.concat_str(held, separator=" ", ignore_nulls=True)
    return fixtures.with_columns(recorded=recorded).drop(names.intersection(IN_EVERY_MATCH))


def with_observed(fixtures: pl.DataFrame, events: pl.LazyFrame, shapes: pl.LazyFrame) -> pl.DataFrame:
    """Fill `recorded` where it is null. One match may have no card or claim, so matches vouch for each other.

    Those without passes are lists of shots, and vouch only for their like.
    """
    undeclared = set(fixtures.filter(pl.col("recorded").is_null())["match_id"])
    if not undeclared:
        return fixtures
    with_passes = set(events.filter(TYPE == "pass").select(pl.col("match_id").unique()).collect()["match_id"])
    for matches in filter(None, (undeclared & with_passes, undeclared - with_passes)):
        among = pl.col("match_id").is_in(list(matches))
        shown = observed(events.filter(among), shapes.filter(among))
        fixtures = fixtures.with_columns(recorded=pl.when(among).then(pl.lit(shown)).otherwise("recorded"))
    return fixtures


def observed(events: pl.DataFrame | pl.LazyFrame, shapes: pl.DataFrame | pl.LazyFrame) -> str:
    """The value of `recorded` that these rows prove."""
    names = []
    for table, rows in (("events", events), ("shapes", shapes)):
        proofs = {name: what.shown_by.any() for name, what in RECORDABLE.items() if what.table == table}
        shown = rows.lazy().select(**proofs).collect().row(0, named=True)
        names += [name for name, is_shown in shown.items() if is_shown]
    return declared(names)


def records(name: str) -> pl.Expr:
    """On fixtures: whether the source itself records that."""
    return pl.col("recorded").str.split(" ").list.contains(declared([name])).fill_null(False)


def has(*names: str) -> pl.Expr:
    """On fixtures: whether the events hold all of these, recorded or inferred."""
    held = [records(name) | records("passes") if name in INFERRED else records(name) for name in names]
    return pl.all_horizontal(pl.lit(True), *held)
