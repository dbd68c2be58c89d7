"""The peers' side of each comparison. It runs in their environment, and prints CPU seconds without its imports.

    python work.py wyscout|statsbomb|valuing|dtw PATH

Each peer gets its input a match to a file, already unpacked, which is what suits them best.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
from dtaidistance import dtw_ndim
from kloppy import statsbomb, wyscout
from silly_kicks.spadl import statsbomb as kicks_statsbomb
from silly_kicks.spadl import wyscout as kicks_wyscout
from socceraction import spadl, xthreat
from socceraction.data.statsbomb import StatsBombLoader
from socceraction.data.wyscout.loader import _convert_events
from socceraction.vaep import VAEP, features

LIGHTEST = [features.actiontype_onehot, features.result_onehot, features.startlocation, features.endlocation]


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _actions(converter: ModuleType, events: pd.DataFrame) -> Any:
    return converter.convert_to_actions(events, events["team_id"].iloc[0])


def _wyscout_events(file: Path) -> pd.DataFrame:
    return _convert_events(pd.DataFrame(json.loads(file.read_bytes())["events"]))


def read_wyscout(folder: Path) -> dict[str, float]:
    files = sorted(folder.iterdir())
    return {
        "silly-kicks": cpu(lambda: [_actions(kicks_wyscout, _wyscout_events(file)) for file in files]),
        "socceraction": cpu(lambda: [_actions(spadl.wyscout, _wyscout_events(file)) for file in files]),
        "kloppy": cpu(lambda: [wyscout.load(file, data_version="V2").to_df() for file in files]),
    }


def read_statsbomb(folder: Path) -> dict[str, float]:
    games, loader = [file.stem for file in (folder / "events").iterdir()], StatsBombLoader("local", root=str(folder))
    pairs = [[folder / part / f"{game}.json" for part in ("events", "lineups")] for game in games]
    return {
        "silly-kicks": cpu(lambda: [_actions(kicks_statsbomb, loader.events(game)) for game in games]),
        "socceraction": cpu(lambda: [_actions(spadl.statsbomb, loader.events(game)) for game in games]),
        "kloppy": cpu(lambda: [statsbomb.load(*pair).to_df() for pair in pairs]),
    }


def value_actions(folder: Path) -> dict[str, float]:
    """socceraction's xT, and its VAEP on one action's type, result and places, each fitted and applied once."""
    matches = [_actions(spadl.wyscout, _wyscout_events(file)) for file in folder.iterdir()]
    games = [pd.Series({"home_team_id": actions["team_id"].iloc[0]}) for actions in matches]

    def expected_threat() -> None:
        actions = pd.concat(map(spadl.play_left_to_right, matches, (game.home_team_id for game in games)))
        xthreat.ExpectedThreat().fit(actions).rate(xthreat.get_successful_move_actions(actions))

    def vaep() -> None:
        model = VAEP(LIGHTEST, nb_prev_actions=1)
        states = list(map(model.compute_features, games, matches))
        labels = pd.concat(map(model.compute_labels, games, matches), ignore_index=True)
        model.fit(pd.concat(states, ignore_index=True), labels, fit_params={"verbose": False})
        list(map(model.rate, games, matches, states))

    return {"xT": cpu(expected_threat), "VAEP": cpu(vaep)}


def dtw(file: Path) -> dict[str, float]:
    """`total` is the sum of the distances, to show that both sides computed the same."""
    stored, found = np.load(file), []
    paths = np.split(stored["points"].astype(float), stored["stops"][:-1])
    options = {"ndim": 2, "compact": True, "parallel": False, "inner_dist": "euclidean"}
    cost = cpu(lambda: found.append(dtw_ndim.distance_matrix_fast(paths, **options)))
    return {"dtaidistance": cost, "total": float(np.sum(found[0]))}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    jobs = {"wyscout": read_wyscout, "statsbomb": read_statsbomb, "valuing": value_actions, "dtw": dtw}
    print(json.dumps(jobs[sys.argv[1]](Path(sys.argv[2]))))
