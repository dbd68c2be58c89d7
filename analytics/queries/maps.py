"""Passes, shots and the ledger's credits spread over the pitch, and those behind any zone of a map."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.metrics.totals import DIGITS
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.models.value.parts import PARTS
from analytics.queries import credits, passes, shots
from analytics.queries.scope import Scope, matches_in, of_matches, player_names, team_labels, within
from analytics.store.dataset import Dataset
from analytics.wording import counted

SHAPE = (int(pitch.WIDTH), int(pitch.LENGTH))  # Square metres, rows along y.
# By table, the length and width of the zone that a total is given for and that a click opens.
ZONE = {"passes": (7.0, 6.8), "shots": (5.0, 4.0), "credits": (7.0, 6.8)}
# Metres over which each action is spread, for a team and for a player. It also hides a provider's rounding.
BLUR = {"passes": (3.5, 5.0), "shots": (1.8, 2.8), "credits": (3.5, 5.0)}
NOUNS = {"passes": "pass", "shots": "shot", "credits": "action"}
FEWEST = 4  # Actions within reach of a spot, below which it has no average.
FEWEST_FOR_FINDING = 10  # Actions on a map, below which its peak is not put into words.
LANES = ("on the right wing", "inside right", "in the centre", "inside left", "on the left wing")
MOST_SHOTS = 500  # That are listed behind a map.


@dataclass(frozen=True)
class Layer:
    label: str
    table: str
    value: str | None  # A column; None for the chosen method's pass value; "one" to count.
    verb: str  # What an action does in a zone.
    at: tuple[str, str] = ("x", "y")
    parts: tuple[str, ...] = ()  # Of `credits`, those that count.


def _credits(label: str, *parts: str) -> Layer:
    return Layer(label, "credits", "value", "were earned", parts=parts)


_END = ("end_x", "end_y")
LAYERS = {
    "origin": Layer("Where the value starts", "passes", None, "start"),
    "destination": Layer("Where the value ends", "passes", None, "end", _END),
    "from": Layer("Where passes start", "passes", "one", "start"),
    "to": Layer("Where passes end", "passes", "one", "end", _END),
    "shots": Layer("Shots", "shots", "one", "are taken"),
    "xg": Layer("Expected goals", "shots", "xg", "are taken"),
    "goals": Layer("Goals", "shots", "goal", "are taken"),
    "carried": _credits("Runs and dribbles", "carries"),
    "fouled": _credits("Fouls won", "fouls_won"),
    "received": _credits("Passes received", "receptions"),
    "gathered": _credits("Loose balls", "loose_balls"),
    "defended": _credits("Defending, all told", *(n for n, part in PARTS.items() if part.category == "defending")),
    "beaten": _credits("Lost duels, fouls and errors", "challenges", "faults"),
    "lost": _credits("Balls lost", "lost_passes", "lost_balls"),
    "won": _credits("Balls won", "balls_won"),
}


@dataclass(frozen=True)
class Whose:
    """Which passes and shots count."""

    scope: Scope
    team_id: str | None = None
    player_id: str | None = None
    set_pieces: bool = False
    method: str = DEFAULT_METHOD
    position: str | None = None  # Only the players whose main position this is.


class Area(NamedTuple):
    x: float
    y: float
    end_x: float
    end_y: float

    def holds(self, at: tuple[str, str]) -> pl.Expr:
        """The zones along the far lines own those lines, so that every action is in exactly one."""
        x, y = (pl.col(name).clip(0, size - 1e-3) for name, size in zip(at, SHAPE[::-1], strict=True))
        return x.is_between(self.x, self.end_x, "left") & y.is_between(self.y, self.end_y, "left")


def zone_at(x: float, y: float, zone: tuple[float, float]) -> Area:
    column, row = (min(at, size - 1e-3) // step for at, size, step in zip((x, y), SHAPE[::-1], zone, strict=True))
    return Area(*(round(n, 6) for n in (column * zone[0], row * zone[1], (column + 1) * zone[0], (row + 1) * zone[1])))


@dataclass(frozen=True, eq=False)
class Grid:
    """`values[row, column]` covers the pitch from (0, 0), rows along y. NaN is not drawn."""

    values: np.ndarray
    title: str
    unit: str
    zone: tuple[float, float]
    upright: bool = False  # Whether only the attacking end matters.
    percent: bool = False
    steep: bool = False  # Whether the goalmouth dwarfs the rest, so that colour should follow the square root.
    smooth: bool = True
    top: float = 1e-9  # The colour scale reaches at least this, so that maps compare and a trifle looks like one.
    levels: tuple[float, ...] = ()  # Where an upright map has contour lines.
    finding: str = ""  # What it shows, in a few words.


def _finding(totals: np.ndarray, difference: bool, actions: int, noun: str) -> str:
    """The lane in which a map of so many `actions` lies furthest from zero, and how far that is from the goal line."""
    if actions < FEWEST_FOR_FINDING:
        return f"{counted(actions, noun)}, too few for a pattern"
    y, x = np.unravel_index(np.abs(totals).argmax(), SHAPE)
    if not abs(totals[y, x]) > 0:
        return ""
    words = ("furthest below average", "furthest above average") if difference else ("most is lost", "most")
    return f"{words[int(totals[y, x] > 0)]} {LANES[y * len(LANES) // SHAPE[0]]}, {SHAPE[1] - x} m out"


def subject(dataset: Dataset, whose: Whose) -> str:
    player = player_names(dataset).filter(pl.col("player_id") == (whose.player_id or ""))["player"]
    team = team_labels(dataset, whose.scope).get(whose.team_id or "")
    return ", ".join(filter(None, [*player, team, whose.scope.title, "open play" if not whose.set_pieces else ""]))


def grids(dataset: Dataset, whose: Whose, names: tuple[str, ...], average: bool, difference: bool) -> dict[str, Grid]:
    """Maps of layers of one table, or none if there is nothing to draw.

    `average` is per action and not per match. The `difference` is from all teams, or from those in a player's position.
    """
    table = LAYERS[names[0]].table
    blur, (length, width) = BLUR[table][whose.player_id is not None], ZONE[table]
    per_90 = whose.player_id is not None and _played(dataset, whose)["minutes"].sum() > 0
    rates = _rates(dataset, whose, names, blur, average, per_90)
    if not rates:
        return {}
    time = "90 minutes" if per_90 else "match" if whose.team_id or whose.player_id else "team and match"
    per = f"per {NOUNS[table]}" if average else f"per {time} in a {length:.0f} × {width:.0f} m zone"
    if difference:
        peers = Whose(whose.scope, set_pieces=whose.set_pieces, method=whose.method, position=_position(dataset, whose))
        usual = _rates(dataset, peers, names, blur, average, per_90, players=whose.player_id is not None)
        rates = {name: values - usual.get(name, np.nan) for name, values in rates.items()}
        per += f", less the average {'in the position' if peers.position else 'player' if whose.player_id else 'team'}"
    counts = {
        name: (round(totals.sum()), "goal") if name == "goals" else (round(actions.sum()), NOUNS[table])
        for name, (totals, actions) in zip(names, _square_metres(dataset, whose, names), strict=True)
    }
    quantities = {None: METHODS[whose.method].label, "one": table.title(), "xg": "xG", "goal": "Goals"}
    quantities["value"] = "Credit, in goals,"
    return {
        name: Grid(
            values,
            LAYERS[name].label,
            f"{quantities[LAYERS[name].value]} {per}",
            ZONE[table],
            upright=table == "shots",
            percent=table == "shots" and average,
            finding="" if average else _finding(values, difference, *counts[name]),
        )
        for name, values in rates.items()
    }


def took_part(dataset: Dataset, whose: Whose) -> bool:
    """Whether the player or team was in any match of the scope."""
    return not _played(dataset, whose).is_empty()


def _position(dataset: Dataset, whose: Whose) -> str | None:
    positions = _positions(dataset, whose.scope).filter(pl.col("player_id") == (whose.player_id or ""))
    return next(iter(positions["position"]), None)


def _positions(dataset: Dataset, scope: Scope) -> pl.DataFrame:
    players = dataset.scan("players").filter(scope.whole.holds).sort("minutes", "competition")
    return players.select("player_id", "position").unique("player_id", keep="last").collect()


@lru_cache(maxsize=16)
def _played(dataset: Dataset, whose: Whose) -> pl.DataFrame:
    """Who played in which match, and for how long."""
    played = within(dataset, "player_matches", whose.scope, team_id=whose.team_id, player_id=whose.player_id)
    if whose.position:
        peers = _positions(dataset, whose.scope).filter(position=whose.position)
        played = played.join(peers.lazy(), on="player_id", how="semi")
    return played.select("match_id", "player_id", "minutes").collect()


def _actions(dataset: Dataset, whose: Whose, layer: Layer, area: Area | None = None) -> pl.LazyFrame:
    """A team's, a player's or a zone's are few enough to read once and keep. A whole league's stay a scan."""
    if whose.team_id or whose.player_id:
        taken = _kept(dataset, whose, layer.table, None, None).lazy()
        taken = taken.filter(area.holds(layer.at)) if area else taken
    else:
        taken = (
            _kept(dataset, whose, layer.table, layer.at, area).lazy() if area else _scan(dataset, whose, layer.table)
        )
    return taken.filter(pl.col("part").is_in(layer.parts)) if layer.parts else taken


@lru_cache(maxsize=4)
def _kept(dataset: Dataset, whose: Whose, table: str, at: tuple[str, str] | None, area: Area | None) -> pl.DataFrame:
    taken = _scan(dataset, whose, table)
    return (taken.filter(area.holds(at)) if at and area else taken).collect()


def _scan(dataset: Dataset, whose: Whose, table: str) -> pl.LazyFrame:
    """Naming just the matches that they played in lets it skip the rest."""
    played = _played(dataset, whose)
    equal = {name: key for name in ("team_id", "player_id") if (key := getattr(whose, name))}
    taken = of_matches(dataset, table, played["match_id"]).filter(True, **equal)
    if whose.position:
        taken = taken.filter(pl.col("player_id").is_in(played["player_id"].unique().implode()))
    if not whose.set_pieces:
        taken = taken.filter(pl.col("situation") == "open_play" if table == "shots" else ~pl.col("set_piece"))
    return taken.drop(*set(METHODS) - {whose.method}, "kind", strict=False)


def _rates(
    dataset: Dataset,
    whose: Whose,
    names: tuple[str, ...],
    blur: float,
    average: bool,
    per_90: bool,
    players: bool = False,
) -> dict[str, np.ndarray]:
    across, along = (_spreading(size, blur) for size in SHAPE)
    if players or whose.player_id:
        played = _played(dataset, whose)
        times = played["minutes"].sum() / 90 if per_90 else played.height
    else:
        sides = matches_in(dataset, whose.scope).select("home_team_id", "away_team_id").unpivot()["value"]
        times = (sides == whose.team_id).sum() if whose.team_id else len(sides)
    rates, (length, width) = {}, ZONE[LAYERS[names[0]].table]
    for name, sums in zip(names, _square_metres(dataset, whose, names), strict=True):
        if sums[1].any():
            # Not `@`: waking BLAS's threads takes far longer than so small a product.
            total, count = np.einsum("ij,njk->nik", across, np.einsum("njl,kl->njk", sums, along))
            each = np.where(count * 2 * np.pi * blur**2 >= FEWEST, count, np.nan)
            rates[name] = total / each if average else total / times * length * width
    return rates


@lru_cache(maxsize=32)
def _square_metres(dataset: Dataset, whose: Whose, names: tuple[str, ...]) -> np.ndarray:
    """By layer, the total and the count in each square metre. The league's serves every team's difference."""
    queries = []
    for layer in map(LAYERS.__getitem__, names):
        taken = _actions(dataset, whose, layer).with_columns(one=1)
        x, y = (pl.col(n).cast(pl.Int32).clip(0, size - 1) for n, size in zip(layer.at, SHAPE[::-1], strict=True))
        placed = taken.select(square=y * SHAPE[1] + x, value=pl.col(layer.value or whose.method).cast(pl.Float64))
        queries.append(placed.drop_nulls().group_by("square").agg(pl.col("value").sum(), pl.len()))
    sums = [
        np.bincount(squares["square"], squares[name], np.prod(SHAPE))
        for squares in pl.collect_all(queries)
        for name in ("value", "len")
    ]
    return np.reshape(sums, (len(names), 2, *SHAPE))


@cache
def _spreading(size: int, blur: float) -> np.ndarray:
    """A Gaussian blur along one axis that loses nothing over the edge of the pitch."""
    weights = np.exp(-0.5 * (np.subtract.outer(np.arange(size), np.arange(size)) / blur) ** 2)
    return (weights / weights.sum(axis=0)).round(12)


def by_player(dataset: Dataset, whose: Whose, name: str, area: Area | None) -> pl.DataFrame:
    """Who played the passes or took the shots of a zone, or of the whole map. The biggest total comes first."""
    sums = {"shots": pl.len(), "goals": pl.col("goal").sum(), "match_xg": pl.col("xg").sum()}
    if LAYERS[name].table == "passes":
        value = pl.col(whose.method)
        sums = {"passes": pl.len(), "completion": pl.col("completed").mean(), "value_100": 100 * value.mean()}
        sums["summed_value"] = value.sum()
    elif LAYERS[name].table == "credits":
        sums = {"credits": pl.len(), "move_credit": pl.col("value").sum()}
    table = _actions(dataset, whose, LAYERS[name], area).group_by("player_id").agg(**sums).collect()
    named = table.join(player_names(dataset), on="player_id", how="left").with_columns(pl.col(pl.Float64).round(DIGITS))
    named = named.select("player_id", pl.col("player").fill_null("Unknown player"), *sums)
    return named.sort(
        pl.col(named.columns[-1]).abs() if LAYERS[name].parts else named.columns[-1], "player_id", descending=True
    )


def passes_behind(dataset: Dataset, whose: Whose, name: str, area: Area | None, worst: bool) -> pl.DataFrame:
    """The most valuable, or the least. Among those worth nothing, the costliest of the lost ones is the worst."""
    valued = _actions(dataset, whose, LAYERS[name], area).drop_nulls(whose.method)
    order = [pl.col(whose.method), -pl.col("cost"), pl.col("match_id"), pl.col("event_id")]
    chosen = valued.top_k(passes.LISTED, by=order, reverse=worst).collect()
    return passes.labelled(dataset, chosen.sort(order, descending=not worst), whose.method)


def shots_behind(dataset: Dataset, whose: Whose, name: str, area: Area | None) -> pl.DataFrame:
    """The best chances first. Behind a map of goals, only goals."""
    taken = _actions(dataset, whose, LAYERS[name], area).filter(pl.col("goal") | (name != "goals"))
    return shots.labelled(dataset, taken.top_k(MOST_SHOTS, by=["xg", "match_id", "event_id"]).collect())


def credits_behind(dataset: Dataset, whose: Whose, name: str, area: Area | None) -> pl.DataFrame:
    """The largest first, be they gains or losses."""
    order = [pl.col("value").abs(), pl.col("match_id"), pl.col("event_id")]
    chosen = _actions(dataset, whose, LAYERS[name], area).top_k(passes.LISTED, by=order).collect()
    return credits.labelled(dataset, chosen.sort(order, descending=True))
