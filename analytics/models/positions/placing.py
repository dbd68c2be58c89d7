"""Each appearance's position and each side's formation. The user's word comes first, then the provider's, then ours."""

import numpy as np
import polars as pl

from analytics.football.appearances import PLAYER_MATCH, minutes_played
from analytics.football.calendar import SEASON, TEAM_SEASON
from analytics.football.positions import POSITION_OF_SLOT
from analytics.football.schema import schema
from analytics.models.positions.assignment import OUTFIELD, OVERRULED, assign
from analytics.models.positions.habits import HABITS, SIDE, against_the_side
from analytics.models.positions.profiles import SLOT_OF_PLACE, misfits

IN_GOAL = 20.0  # Mean metres from the own goal line, which stand in for a role that the provider does not give.
ENOUGH_ACTIONS = 40.0  # Of a side's starters, by weight. Fewer are a few tagged moments, and show no shape.
CORRECTED = 8.0  # A correction is for a whole career, so in any one match it sways the shape without dictating it.
SETTLED = 3.0  # The power to which a player's starts in a position raise the odds of it as a substitute.
BY_ROLE = {"goalkeeper": "GK", "defender": "CB", "midfielder": "CM", "forward": "ST"}
POSITION_OF_PLACE = np.array([POSITION_OF_SLOT[slot] for slot in SLOT_OF_PLACE])

FORMATIONS = schema(match_id=pl.String, team_id=pl.String, formation=pl.String, formation_inferred=pl.Boolean)
STARTED, ROLE, GIVEN = pl.col("started"), pl.col("role"), pl.col("given")
AT_KICK_OFF = (pl.col("period") == 1) & (pl.col("seconds") == 0)


def appearances(
    events: pl.LazyFrame,
    lineups: pl.DataFrame,
    people: pl.DataFrame,
    shapes: pl.DataFrame,
    player_habits: pl.DataFrame,
    calendar: pl.DataFrame,
    position_corrections: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`appearances` and `formations`."""
    return placed(minutes_played(events, lineups), people, shapes, player_habits, calendar, position_corrections)


def placed(
    played: pl.DataFrame,
    people: pl.DataFrame,
    shapes: pl.DataFrame,
    habits: pl.DataFrame,
    matches: pl.DataFrame,
    corrections: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The appearances with their `position` and, for starters, their `slot`; and each side's starting formation."""
    stated = shapes.filter(AT_KICK_OFF).drop_nulls("formation").group_by(SIDE).agg(stated=pl.first("formation"))
    players = played.with_row_index("row")
    for facts, keys in (
        (people.select("player_id", ROLE.cast(pl.String)), ["player_id"]),
        (corrections.select("player_id", corrected="position"), ["player_id"]),
        (matches.select("match_id", *SEASON), ["match_id"]),
        (_given(shapes), PLAYER_MATCH),
        (habits, PLAYER_MATCH),
        (stated, SIDE),
    ):
        players = players.join(facts, on=keys, how="left", maintain_order="left")
    players = players.with_columns(keeper=_is_keeper())
    outfield = STARTED & ~pl.col("keeper")
    shows_shape = (pl.col("weight") * outfield).sum().over(SIDE) >= ENOUGH_ACTIONS
    players = against_the_side(players, outfield & shows_shape)

    has_slots = (~STARTED | pl.col("slot").is_not_null()).all().over(SIDE)
    has_positions = (~STARTED | GIVEN.is_not_null()).all().over(SIDE)
    eleven = (outfield.sum().over(SIDE) == OUTFIELD) & (STARTED.sum().over(SIDE) == OUTFIELD + 1)
    wanted = eleven & (shows_shape | has_positions) & ~(has_slots & pl.col("stated").is_not_null())
    fitted = _in_formations(players.filter(outfield & wanted))
    players = players.join(fitted, on="row", how="left", maintain_order="left").with_columns(
        slot=pl.when(~STARTED)
        .then(None)
        .when(has_slots)
        .then("slot")
        .when("keeper")
        .then(pl.lit("GK"))
        .otherwise("fitted_slot"),
        position=pl.coalesce(GIVEN, pl.when("keeper").then(pl.lit("GK")), "fitted_position"),
    )
    position = pl.coalesce("corrected", "position", _alone(players), ROLE.replace_strict(BY_ROLE, default=None))
    sides = players.group_by(SIDE, maintain_order=True).agg(pl.first("stated"), pl.col("fitted").drop_nulls().first())
    formations = sides.select(
        *SIDE, formation=pl.coalesce("stated", "fitted"), formation_inferred=pl.col("stated").is_null()
    )
    return (
        players.select(*played.columns, position=position, slot="slot"),
        formations.drop_nulls("formation").cast(FORMATIONS),
    )


def _given(shapes: pl.DataFrame) -> pl.DataFrame:
    """A starter's position and slot at the kick-off. A substitute's is that held in most of the shapes."""
    position, slot = pl.col("position").cast(pl.String), pl.col("slot").cast(pl.String)
    held = shapes.drop_nulls("position").sort("period", "seconds", maintain_order=True)
    held = held.with_columns(starting=AT_KICK_OFF, times=pl.len().over(*PLAYER_MATCH, "position"))
    return (
        held.sort("starting", "times", descending=True, maintain_order=True)
        .unique(PLAYER_MATCH, keep="first")
        .select(*PLAYER_MATCH, given=position, slot=pl.when("starting").then(slot))
    )


def _is_keeper() -> pl.Expr:
    """Of starters, only the likeliest: a side has one."""
    told = pl.coalesce(GIVEN == "GK", pl.col("corrected") == "GK", ROLE == "goalkeeper", pl.col("x") <= IN_GOAL)
    depth = pl.when(told, STARTED).then(pl.col("x").fill_null(0) - IN_GOAL * (GIVEN.is_not_null() + ROLE.is_not_null()))
    return pl.when(STARTED).then(depth.rank("ordinal").over(SIDE) == 1).otherwise(told).fill_null(False)


def _misfits(players: pl.DataFrame) -> np.ndarray:
    return misfits(players.select(HABITS).to_numpy(), players["role"].to_list())


def _in_formations(starters: pl.DataFrame) -> pl.DataFrame:
    """For the outfield starters of whole sides: the `fitted` formation, and the slot and position in it."""
    starters = starters.sort(*SIDE, "player_id", "row")
    formations: list[str] = []
    places = np.zeros(0, np.int64)
    if starters.height:
        costs = _misfits(starters)
        for column, labels, cost in (
            ("given", POSITION_OF_PLACE, OVERRULED / OUTFIELD),
            ("slot", np.array(SLOT_OF_PLACE), OVERRULED / OUTFIELD),
            ("corrected", POSITION_OF_PLACE, CORRECTED),
        ):
            told = starters[column].fill_null("").to_numpy().astype(str)[:, None]
            costs += cost * ((told != "") & (told != labels))
        sides = starters.gather_every(OUTFIELD)
        teams = sides.select(pl.struct(TEAM_SEASON).rank("dense").cast(pl.Int64) - 1).to_series()
        formations, places = assign(costs, teams.to_numpy(), sides["stated"].to_list())
    return starters.select("row").with_columns(
        fitted=pl.Series(np.repeat(formations, OUTFIELD), dtype=pl.String),
        fitted_slot=pl.Series(SLOT_OF_PLACE).gather(places),
        fitted_position=pl.Series(POSITION_OF_PLACE).gather(places),
    )


def _alone(players: pl.DataFrame) -> pl.Series:
    """The position that each player fits best without regard to the others, as a substitute must be placed."""
    wanted = pl.col("position").is_null() & pl.col("ahead").is_not_null()
    positions = sorted(set(POSITION_OF_PLACE.tolist()))
    starts = {name: (STARTED & (pl.col("position") == name)).sum().over("player_id") for name in positions}
    unplaced = players.with_columns(**starts).filter(wanted)
    counts = unplaced.select(positions).to_numpy()[:, [positions.index(name) for name in POSITION_OF_PLACE]]
    usual = (counts + 1) / (counts.max(axis=1, keepdims=True) + 1)
    best = POSITION_OF_PLACE[(_misfits(unplaced) - SETTLED * np.log(usual)).argmin(axis=1)]
    return pl.repeat(None, players.height, dtype=pl.String, eager=True).scatter(
        unplaced["row"], pl.Series(best, dtype=pl.String)
    )
