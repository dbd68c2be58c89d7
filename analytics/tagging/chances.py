"""The xG of a tagged match's shots while it is being tagged, by the import's own reader and the build's own steps."""

import io
from functools import cache, partial
from typing import Any

import polars as pl

from analytics.build.steps import STEPS
from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile
from analytics.football import pitch
from analytics.football.folds import FOLDS
from analytics.football.schema import Intake
from analytics.library.shots import expected_goals
from analytics.models.xg import model
from analytics.models.xg.explanations import in_points
from analytics.narrative.shots import in_words, sentence
from analytics.readers.report import problem_lines
from analytics.readers.table.reader import TableReader
from analytics.store.dataset import open_dataset
from analytics.store.tags import TaggedMatch
from analytics.store.workspace import dataset_names
from analytics.tagging.table import event_table

DEEPEST = 50  # Metres from the goal line. A shot from further out is worth about the same.
_MAKER = {table: step for step in STEPS for table in step.makes}


def read_back(match: TaggedMatch) -> Intake:
    """What importing the match would bring."""
    content = event_table(match)
    file = InputFile(match.details.title, len(content), partial(io.BytesIO, content))
    intake = TableReader().read([("table", file)], lambda _: None)
    if intake.fixtures.is_empty():
        raise TouchlineError(" ".join(problem_lines(intake.imports)))
    return intake


def explained_shots(match: TaggedMatch) -> dict[str, dict[str, Any]]:
    """By tag, each shot's `xg` and `reason`. The model is the dataset's, or the shipped one if the dataset is new."""
    if not any(tag.type == "shot" and tag.outcome != "own goal" for tag in match.tags.values()):
        return {}
    name = match.details.dataset
    tables = dict(vars(read_back(match)))
    tables["xg_models"] = open_dataset(name).table("xg_models") if name in dataset_names() else _shipped()
    xg, chances = _made("shot_xg", tables), tables["chances"]
    points = in_points(tables["xg_factors"], ["event_id"]).partition_by("event_id", as_dict=True)
    return {
        key: {"xg": value, "reason": sentence(in_words(points[key,], chances[number]))}
        for number, (key, value) in enumerate(xg.select("event_id", "xg").iter_rows())
    }


@cache
def rough_xg() -> dict[str, Any]:
    """For the browser to show before the server has answered: the shipped model's xG of a shot that stands alone.

    `foot` and `head` are by whole metres from the goal line, and then from the middle of the pitch.
    """
    depths, offsets = range(DEEPEST + 1), range(int(pitch.MIDDLE) + 1)
    places = [(pitch.LENGTH - max(depth, 0.5), pitch.MIDDLE + offset) for depth in depths for offset in offsets]
    shots = pl.DataFrame(places, ["x", "y"], orient="row")
    penalty = pl.DataFrame({"x": pitch.LENGTH - pitch.PENALTY_SPOT, "y": pitch.MIDDLE, "situation": "penalty"})
    found = {"penalty": expected_goals(penalty)["xg"].item()}
    for body_part in ("foot", "head"):
        xg = expected_goals(shots.with_columns(body_part=pl.lit(body_part)))["xg"]
        found[body_part] = xg.cast(pl.Float64).round(3).reshape((len(depths), -1)).to_list()
    return found


@cache
def _shipped() -> pl.DataFrame:
    return model.as_table([model.from_row(model.shipped(fold)) for fold in range(FOLDS)])


def _made(table: str, tables: dict[str, Any]) -> pl.DataFrame:
    """Run the steps that lead to a table, and keep what they make in `tables`."""
    if table not in tables:
        step = _MAKER[table]
        given = {name: _made(name, tables) for name in step.needs}
        made = step.function(*(rows.lazy() if step.reads_lazily(name) else rows for name, rows in given.items()))
        tables.update(zip(step.makes, made if isinstance(made, tuple) else [made], strict=True))
    return tables[table]
