"""The side of silly-kicks, kloppy and dtaidistance. silly-kicks opens no files, so it gets just the frame it needs."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from dtaidistance import dtw_ndim
from jobs import actions, cpu, run
from kloppy import statsbomb, wyscout
from silly_kicks.spadl import statsbomb as kicks_statsbomb
from silly_kicks.spadl import wyscout as kicks_wyscout

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "P": 5}
WYSCOUT_IDS = ["event_id", "game_id", "team_id", "player_id", "type_id", "subtype_id"]
WYSCOUT_COLUMNS = [*WYSCOUT_IDS, "period_id", "milliseconds", "positions", "tags"]
STATSBOMB_COLUMNS = ["event_id", "team_id", "player_id", "period_id", "timestamp", "type_name", "location", "extra"]


def _wyscout_events(file: Path) -> pd.DataFrame:
    rows = [
        (
            *(e["id"], e["matchId"], e["teamId"], e["playerId"], e["eventId"], e["subEventId"] or 0),
            *(PERIODS[e["matchPeriod"]], e["eventSec"] * 1000, e["positions"], e["tags"]),
        )
        for e in json.loads(file.read_bytes())["events"]
    ]
    return pd.DataFrame(rows, columns=WYSCOUT_COLUMNS)


def _statsbomb_events(file: Path) -> pd.DataFrame:
    rows = [
        (
            *(e["id"], e["team"]["id"], e.get("player", {}).get("id"), e["period"], e["timestamp"]),
            *(e["type"]["name"], e.get("location"), e),
        )
        for e in json.loads(file.read_bytes())
    ]
    events = pd.DataFrame(rows, columns=STATSBOMB_COLUMNS)
    return events.assign(game_id=int(file.stem), timestamp=pd.to_timedelta(events["timestamp"]))


def read_wyscout(folder: Path) -> dict[str, float]:
    files = sorted(folder.iterdir())
    return {
        "silly-kicks": cpu(lambda: [actions(kicks_wyscout, _wyscout_events(file)) for file in files]),
        "kloppy": cpu(lambda: [wyscout.load(file, data_version="V2").to_df() for file in files]),
    }


def read_statsbomb(folder: Path) -> dict[str, float]:
    files = sorted((folder / "events").iterdir())
    return {
        "silly-kicks": cpu(lambda: [actions(kicks_statsbomb, _statsbomb_events(file)) for file in files]),
        "kloppy": cpu(lambda: [statsbomb.load(file, folder / "lineups" / file.name).to_df() for file in files]),
    }


def dtw(file: Path) -> dict[str, float]:
    """`total` is the sum of the distances, to show that both sides computed the same."""
    stored, found = np.load(file), []
    paths = np.split(stored["points"].astype(float), stored["stops"][:-1])
    options = {"ndim": 2, "compact": True, "parallel": False, "inner_dist": "euclidean"}
    cost = cpu(lambda: found.append(dtw_ndim.distance_matrix_fast(paths, **options)))
    return {"dtaidistance": cost, "total": float(np.sum(found[0]))}


if __name__ == "__main__":
    run({"wyscout": read_wyscout, "statsbomb": read_statsbomb, "dtw": dtw})
