"""Polars and pandas frames, in memory or saved as Parquet. They are read as any other table is, so as text."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl
import polars.selectors as cs
lazy import pandas as pd

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile, in_memory

PARQUET_SIGNATURE = b"PAR1"
MOST_CELLS = 200_000_000  # A season of statsbombpy's events has 150 million, most of them empty.


def is_frame(source: object) -> bool:
    return isinstance(source, pl.DataFrame | pl.LazyFrame | pd.DataFrame)


def as_polars(frame: Any) -> pl.DataFrame:
    """A pandas frame's named index becomes columns. Its lists and dicts become JSON, and other objects text."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy().collect()
    if twice := [str(name) for name in frame.columns[frame.columns.duplicated()]]:
        raise TouchlineError(f'The frame has two columns called "{twice[0]}".')
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    return pl.DataFrame([_series(column).alias(str(name)) for name, column in frame.items()])


def _series(column: Any) -> pl.Series:
    if column.dtype != object:
        return pl.Series(pl.from_pandas(column))
    cells = [None if is_empty else _plain(cell) for cell, is_empty in zip(column, column.isna(), strict=True)]
    return pl.Series(cells, dtype=pl.String)


def freeze_frame_players(frame: Any) -> list[dict[str, Any]]:
    """Each player in one of kloppy's freeze frames, as plain values."""
    return [
        {"team_id": str(player.team.team_id), "x": place.x, "y": place.y, "keeper": _is_keeper(player)}
        for player, place in frame.players_coordinates.items()
        if place
    ]


def _is_keeper(player: Any) -> bool:
    positions = (player.starting_position, player.positions.last(default=None))
    return bool(player.attributes.get("goalkeeper")) or any(found and found.code == "GK" for found in positions)


def _plain(cell: Any) -> str:
    """A frame that was read from Parquet has NumPy's arrays in place of lists."""
    if hasattr(cell, "players_coordinates"):
        return json.dumps(freeze_frame_players(cell))
    if isinstance(cell, dict) or pd.api.types.is_list_like(cell):
        return json.dumps(cell, default=lambda part: part.tolist() if hasattr(part, "tolist") else str(part))
    return str(cell)


def frame_file(frame: Any, name: str = "frame") -> InputFile:
    """A frame as a file that any reader of tables takes."""
    content = io.BytesIO()
    as_polars(frame).write_parquet(content, compression="lz4")
    return in_memory(f"{name}.parquet", content.getvalue())


def parquet_header(content: bytes) -> list[str]:
    with _reading():
        return list(pl.read_parquet_schema(io.BytesIO(content)))


def parquet_cells(content: bytes) -> pl.DataFrame:
    """Every cell as text, and null if it is empty. A duration counts seconds, and lists and structs are JSON."""
    with _reading():
        rows = pl.scan_parquet(io.BytesIO(content))
        if rows.select(pl.len()).collect().item() * rows.collect_schema().len() > MOST_CELLS:
            raise TouchlineError(f"it has more than {MOST_CELLS:,} cells: save it in parts")
        texts = rows.with_columns(
            cs.float().fill_nan(None),
            cs.duration().dt.total_microseconds() / 1e6,
            cs.time().dt.to_string("%H:%M:%S%.f"),
            *(_as_json(name) for name, dtype in rows.collect_schema().items() if dtype.is_nested()),
        )
        return texts.select(pl.all().cast(pl.String).str.strip_chars().replace("", None)).collect()


def _as_json(name: str) -> pl.Expr:
    """Polars encodes only structs, so the cell is wrapped in one."""
    wrapped = pl.struct(cell=pl.col(name)).struct.json_encode()
    return wrapped.str.strip_prefix('{"cell":').str.strip_suffix("}").replace("null", None).alias(name)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, OSError) as error:
        raise TouchlineError(f"it is not a whole Parquet table ({str(error).splitlines()[0]})") from error
