"""Passes and shots spread over the pitch."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.ndimage import gaussian_filter

from analytics.football import pitch
from analytics.football.calendar import team_matches
from analytics.passing.methods import METHODS
from analytics.store.dataset import Dataset
from analytics.tables.scope import Scope, matches_in, player_labels, team_labels, within

SHAPE = (int(pitch.WIDTH), int(pitch.LENGTH))  # Square metres, rows along y.
SQUARE = 5  # Totals are given for a square this many metres across.
# Metres over which each action is spread, for a team and for a player. It also hides a provider's rounding.
BLUR = {"passes": (3.5, 5.0), "shots": (1.8, 2.8)}
FEWEST = 4  # Actions within reach of a spot, below which it has no average.


@dataclass(frozen=True)
class Layer:
    label: str
    unit: str  # Of the quantity that is summed.
    table: str
    value: str | None  # A column; None for the chosen method's pass value; "one" to count.
    at: tuple[str, str] = ("x", "y")
    each: str | None = None  # What an average is over, if it has a meaning.


LAYERS = {
    "origin": Layer("Pass value, by origin", "Pass value", "passes", None, each="pass"),
    "destination": Layer("Pass value, by destination", "Pass value", "passes", None, ("end_x", "end_y"), "pass"),
    "passes": Layer("Passes", "Passes", "passes", "one"),
    "shots": Layer("Shots", "Shots", "shots", "one"),
    "goals": Layer("Goals", "Goals", "shots", "goal", each="shot"),
    "xg": Layer("Expected goals", "xG", "shots", "xg", each="shot"),
}


@dataclass(frozen=True)
class Question:
    scope: Scope
    layer: str
    method: str
    team_id: str | None = None
    player_id: str | None = None
    average: bool = False  # Per action, and not per 90 minutes.
    difference: bool = False  # From the league, or for a player from others in his position.
    set_pieces: bool = False


@dataclass(frozen=True, eq=False)
class Grid:
    """`values[row, column]` covers the pitch from (0, 0), rows along y. NaN is not drawn."""

    values: np.ndarray
    title: str
    unit: str
    source: str
    half: bool = False  # Whether only the attacking half matters.
    percent: bool = False
    actions: int = 0


def zone_grid(dataset: Dataset, question: Question) -> Grid:
    layer = LAYERS[question.layer]
    whose = [question.player_id] if question.player_id else None
    values, actions = _rates(dataset, question, whose)
    unit = f"{layer.unit} per {layer.each}" if question.average else f"{layer.unit} per 90 minutes, {SQUARE} m square"
    if question.difference:
        peers = _same_position(dataset, question.scope, question.player_id) if question.player_id else None
        values = values - _rates(dataset, replace(question, team_id=None), peers)[0]
        unit += f", against {'others in his position' if peers else 'the league'}"
    scope, shots = question.scope, layer.table == "shots"
    player = player_labels(dataset, scope, question.team_id).get(question.player_id or "")
    subject = player or team_labels(dataset, scope).get(question.team_id or "")
    title = f"{layer.label}: {', '.join(filter(None, [subject, scope.label]))}"
    notes = [unit, f"{actions:,} {layer.table}", "set pieces included" if question.set_pieces else "open play"]
    notes += [METHODS[question.method].label] * (layer.value is None)
    return Grid(values, title, " · ".join(notes), dataset.manifest.source, shots, shots and question.average, actions)


def _same_position(dataset: Dataset, scope: Scope, player_id: str) -> list[str]:
    players = dataset.table("players").filter(scope.holds)
    position = players.filter(player_id=player_id).sort("minutes")["position"].last()
    return players.filter(pl.col("position").eq_missing(position))["player_id"].to_list()


def _rates(dataset: Dataset, question: Question, players: list[str] | None) -> tuple[np.ndarray, int]:
    layer, scope = LAYERS[question.layer], question.scope
    whose = pl.col("player_id").is_in(players) if players else pl.lit(True)
    actions = within(dataset, layer.table, scope, team_id=question.team_id).filter(whose)
    if not question.set_pieces:
        actions = actions.filter(
            ~pl.col("set_piece") if layer.table == "passes" else pl.col("situation") == "open_play"
        )
    row, column = (pl.col(n).cast(pl.Int32).clip(0, size - 1) for n, size in zip(layer.at[::-1], SHAPE, strict=True))
    zones = (
        actions.with_columns(one=1)
        .select(zone=row * SHAPE[1] + column, value=pl.col(layer.value or question.method).cast(pl.Float64))
        .drop_nulls()
        .group_by("zone")
        .agg(pl.col("value").sum(), pl.len())
        .collect()
    )
    blur, taken = BLUR[layer.table][question.player_id is not None], int(zones["len"].sum())
    total, count = (
        gaussian_filter(np.bincount(zones["zone"], zones[name], np.prod(SHAPE)).reshape(SHAPE).astype(float), blur)
        for name in ("value", "len")
    )
    if question.average:
        return total / np.where(count * 2 * np.pi * blur**2 >= FEWEST, count, np.nan), taken
    if players:
        played = within(dataset, "player_matches", scope, team_id=question.team_id).filter(whose).collect()
    else:
        played = team_matches(matches_in(dataset, scope))
        played = played.filter(team_id=question.team_id) if question.team_id else played
    return total / (played["minutes"].sum() or np.nan) * 90 * SQUARE**2, taken
