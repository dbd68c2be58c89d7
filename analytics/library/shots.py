"""xG for a user's own frame of shots, from the models that ship with Touchline."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from analytics.errors import TouchlineError
from analytics.files.frames import as_polars, is_frame
from analytics.files.spreadsheet import header_key
from analytics.football import pitch
from analytics.football.folds import FOLDS, fold_of
from analytics.models.xg import model
from analytics.models.xg.inputs import BUILD_UP, BUILD_UP_INPUTS, PHASES, model_inputs
from analytics.readers.table.places import COORDINATES, METRES, SHARES, converted, named_scale
from analytics.readers.table.words import BODY_PARTS, SITUATIONS

# The minute and the venue are unknown, so a shot is scored early and late, at home and away.
OCCASIONS = [{"minute": minute, "home": home} for minute in (25.0, 70.0) for home in (0.0, 1.0)]
# Metres from goal, and the share of the open data's shots from there that were headed.
HEADED = {1.5: 0.32, 4.5: 0.46, 7.5: 0.53, 10.5: 0.47, 13.5: 0.25, 16.5: 0.07, 19.5: 0.01, 22.5: 0.0}
USED = ("x", "y", "body_part", "situation", "match_id")
OTHER_AXES = 'Name their scale, as in axes="statsbomb", "opta", "wyscout", "1x1" or "100x64,y-down".'


def expected_goals[Frame](shots: Frame, *, axes: str | None = None) -> Frame:
    """The same rows with a column `xg`: the chance that an average player scores. A pandas frame stays one.

    | Column | |
    |---|---|
    | `x`, `y` | Metres on a 105 × 68 pitch, attacking towards x = 105, unless `axes` names another scale |
    | `body_part` | Optional: `head`, `foot`, `right_foot` or `left_foot` |
    | `situation` | Optional: `open_play`, `corner`, `free_kick`, `direct_free_kick`, `throw_in` or `penalty` |
    | `match_id` | Optional: a match of the open data is scored by the model that never saw it |

    Without a body part, it is a kick or a header as often as real shots from there are. Without a place it has no xG.
    Nothing here tells of the build-up: give `analyse` all the events for that.

    >>> import analytics, polars as pl
    >>> shots = pl.DataFrame({"x": [99, 99, 80], "y": [34, 34, 20], "body_part": ["foot", "head", "foot"]})
    >>> close, headed, long = analytics.expected_goals(shots)["xg"]
    >>> 1 > close > headed > long > 0
    True
    """
    if not is_frame(shots):
        raise TouchlineError(f"The shots must be a Polars or pandas frame, and not of type {type(shots).__name__}.")
    given: Any = shots
    if hasattr(given, "with_columns"):  # Polars.
        return given.with_columns(_score(as_polars(given), axes))
    return given.assign(xg=_score(as_polars(given.loc[:, given.columns.isin(USED)]), axes).to_numpy())


def _score(shots: pl.DataFrame, axes: str | None) -> pl.Series:
    places, body_part = _places(shots, axes), _meanings(shots, "body_part", BODY_PARTS)
    chances = _as_shots_alone(places, _meanings(shots, "situation", SITUATIONS))
    usual = np.interp(places.select(pitch.goal_distance()).to_series(), list(HEADED), list(HEADED.values()))
    headed = np.where(body_part.is_in(["head", "foot", "right_foot", "left_foot"]).fill_null(False), 0, usual)
    headed[body_part.eq_missing("head").to_numpy()] = 1
    unseen = _unseen(shots)
    kick, header = (_xg(chances.with_columns(body_part=pl.lit(part)), unseen) for part in ("right_foot", "head"))
    placed = pl.all_horizontal(pl.all().is_not_null())
    return places.select(xg=pl.when(placed).then(pl.Series((1 - headed) * kick + headed * header))).to_series()


def _as_shots_alone(places: pl.DataFrame, situation: pl.Series) -> pl.DataFrame:
    """As rows of the table `chances`, from a match of which only the shots were recorded."""
    unknown = places.with_columns(pl.lit(None, pl.Float32).alias(name) for name in BUILD_UP_INPUTS)
    flags = {
        name: situation == name if name in PHASES else situation.eq_missing(name) for name in BUILD_UP["situation"]
    }
    return unknown.with_columns(
        **{name: flag.cast(pl.Float32) for name, flag in flags.items()}, shots_alone=1.0, foot=pl.lit(None, pl.String)
    )


def _xg(chances: pl.DataFrame, unseen: np.ndarray) -> np.ndarray:
    occasions = [model_inputs(chances.with_columns(**when)).to_numpy(order="c") for when in OCCASIONS]
    logits = np.array([[each.logit(inputs) for each in _shipped()[0]] for inputs in occasions])
    return np.average((1 / (1 + np.exp(-logits))).mean(axis=0), axis=0, weights=unseen)


@cache
def _shipped() -> tuple[list[model.Model], list[str]]:
    """Each fold's model, and the matches that any of them learned from."""
    rows = [model.shipped(fold) for fold in range(FOLDS)]
    return [model.from_row(row) for row in rows], list({match for row in rows for match in row["matches"]})


def _unseen(shots: pl.DataFrame) -> np.ndarray:
    """For each fold's model and each shot: whether the model never saw the shot's match."""
    if "match_id" not in shots.columns:
        return np.ones((FOLDS, shots.height), bool)
    ids = shots["match_id"].cast(pl.String).fill_null("")
    return ~ids.is_in(_shipped()[1]).to_numpy() | (fold_of(ids).to_numpy() == np.arange(FOLDS)[:, None])


def _places(shots: pl.DataFrame, axes: str | None) -> pl.DataFrame:
    """In metres."""
    places = pl.DataFrame([_coordinates(shots, name) for name in "xy"])
    try:
        scale = METRES if axes is None else named_scale(axes)
    except TouchlineError as error:
        raise TouchlineError(f"axes={axes!r} {error}.") from error
    if (off := places.with_row_index().filter(scale.misfit)).height:
        row, x, y = off.row(0)
        raise TouchlineError(f"Row {row} is at ({x:g}, {y:g}), which does not fit {scale.name}. {OTHER_AXES}")
    if axes is None and places.drop_nulls().height and places.filter(SHARES.misfit).is_empty():
        raise TouchlineError(f"Every x and y lies between 0 and 1, so they are not metres. {OTHER_AXES}")
    others = (pl.lit(None, pl.Float64).alias(name) for name in COORDINATES if name not in places.columns)
    return converted(places.with_columns(others), scale).select("x", "y")


def _coordinates(shots: pl.DataFrame, name: str) -> pl.Series:
    if name not in shots.columns:
        raise TouchlineError(f'The shots need the columns "x" and "y", and have no "{name}".')
    if shots[name].dtype.is_nested():
        raise TouchlineError(f'Column "{name}" must hold numbers, and holds {shots[name].dtype}.')
    cells = shots[name].cast(pl.String)
    numbers = cells.str.strip_chars().cast(pl.Float64, strict=False)
    if len(wrong := cells.filter(numbers.is_null()).drop_nulls()):
        raise TouchlineError(f'Column "{name}" must hold numbers, and holds "{wrong[0]}".')
    return numbers.fill_nan(None)


def _meanings(shots: pl.DataFrame, name: str, vocabulary: Mapping[str, str]) -> pl.Series:
    """A column's words as the models know them. Null where the column or a cell is missing."""
    cells = shots.get_column(name, default=pl.Series([None] * shots.height)).cast(pl.String).replace(["", "NaN"], None)
    meanings = {word: vocabulary.get(header_key(word)) for word in cells.drop_nulls().unique(maintain_order=True)}
    if unknown := [word for word, meaning in meanings.items() if meaning is None]:
        known = ", ".join(meaning for meaning in dict.fromkeys(vocabulary.values()) if meaning != "ignore")
        raise TouchlineError(f'Column "{name}" has "{unknown[0]}", which is none of {known}.')
    return cells.replace_strict(meanings, default=None, return_dtype=pl.String)
