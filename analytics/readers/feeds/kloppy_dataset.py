"""A match that the user has loaded with kloppy, from any provider and in any of its coordinate systems."""

from typing import Any

lazy from kloppy.domain import EventDataset

from analytics.errors import TouchlineError
from analytics.files.frames import freeze_frame_players
from analytics.football import pitch
from analytics.football.schema import FIXTURES, PEOPLE, Intake
from analytics.readers.feeds.census import Entry
from analytics.readers.feeds.conversion import convert_dataset, event_name, starting_shape
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.freeze_frames import with_freeze_frames
from analytics.readers.feeds.kloppy_frame import READER
from analytics.readers.feeds.match import day, joined_intake
from analytics.readers.feeds.reader import explained
from analytics.readers.markings import Markings
from analytics.readers.report import problem_lines

NAME = "kloppy's dataset"


def is_dataset(source: object) -> bool:
    """Whether it is one of kloppy's datasets, told without loading kloppy."""
    return hasattr(source, "dataset_type") and hasattr(source, "records")


def read_dataset(dataset: Any) -> Intake:
    """One match in the common tables. The dataset is left as it was."""
    if not isinstance(dataset, EventDataset):
        raise TouchlineError(f"This is kloppy's {type(dataset).__name__}, and Touchline reads its EventDataset.")
    try:
        with explained("something in it is missing or malformed"):
            intake = _read(dataset)
    except TouchlineError as error:
        raise TouchlineError(f"No match could be read from {NAME}: {error}.") from error
    if intake.fixtures.is_empty():
        raise TouchlineError("\n".join(problem_lines(intake.imports)))
    return intake


def _read(dataset: Any) -> Intake:
    if not dataset.events:
        raise TouchlineError("it holds no events")
    has_direction = dataset.metadata.orientation.name != "NOT_SET"
    if has_direction:
        dataset = dataset.transform(to_orientation="ACTION_EXECUTING_TEAM")
    metadata = dataset.metadata
    # Some providers' events share an id, so each is known by its place.
    sources = {id(event): str(place) for place, event in enumerate(dataset.events)}
    census = {sources[id(event)]: _describe(event) for event in dataset.events}
    grid = Grid(_markings(metadata), fixed=not has_direction)
    goal_height = metadata.pitch_dimensions.goal_height or pitch.GOAL_HEIGHT

    shots: list[Record] = []
    frames: dict[str, list[Record]] = {}

    def amend(row: Record, event: Any) -> list[Record]:
        row["source"] = sources[id(event)]
        if row["type"] == "shot" and row["shot_outcome"] != "blocked":
            row |= _placement(event.result_coordinates, goal_height)
        if row["type"] == "shot" and event.freeze_frame:
            shots.append(row)
            frames[row["source"]] = freeze_frame_players(event.freeze_frame)
        return [row]

    teams = [str(team.team_id) for team in metadata.teams]
    match_id = str(metadata.game_id or "-".join([*teams, str(day(metadata.date) or dataset.events[0].event_id)]))
    fixture = {"match_id": match_id, "date": day(metadata.date)}
    shapes = [row for team in metadata.teams for row in starting_shape(team, str(team.starting_formation))]
    match = convert_dataset(dataset, census, amend, grid, fixture, shapes, {})
    match = with_freeze_frames(match, shots, frames, grid.markings)
    return joined_intake(
        READER.PROVIDER, {match_id: match}, {match_id: NAME}, [], FIXTURES.to_frame(), PEOPLE.to_frame()
    )


def _describe(event: Any) -> Entry:
    return Entry(event_name(event), goal=getattr(event.result, "name", None) in ("GOAL", "OWN_GOAL"))


def _markings(metadata: Any) -> Markings:
    lines = metadata.pitch_dimensions
    near, far, low, high = lines.x_dim.min, lines.x_dim.max, lines.y_dim.min, lines.y_dim.max
    if None in (near, far, low, high):
        raise TouchlineError("its pitch has no size: transform it to kloppy's own coordinates first")
    depths = (0, lines.six_yard_length, lines.penalty_spot_distance, lines.penalty_area_length)
    widths = (high - low, lines.penalty_area_width, lines.six_yard_width, lines.goal_width)
    middle = (low + high) / 2
    along = (*(near + depth for depth in depths), *(far - depth for depth in reversed(depths)))
    rising = (*(middle - width / 2 for width in widths), *(middle + width / 2 for width in reversed(widths)))
    left_is_low = metadata.coordinate_system.vertical_orientation.name == "TOP_TO_BOTTOM"
    return Markings(along, rising if left_is_low else rising[::-1])


def _placement(end: Any, goal_height: float) -> Record:
    """Only an end with a height is at the goal mouth."""
    if getattr(end, "z", None) is None:
        return {}
    return {"goal_y": end.y, "goal_z": end.z / goal_height * pitch.GOAL_HEIGHT}
