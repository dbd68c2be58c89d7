"""socceraction's xT and VAEP for each player in each match of some Wyscout leagues. It runs in the peers' environment.

    python ratings.py EVENTS.zip OUT.csv Italy Spain

silly-kicks, which continues socceraction's converter and is three times quicker, makes the SPADL actions. VAEP has its
default features for three actions, without the 400 products of type and result, which its trees can find themselves.
"""

import json
import sys
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
from silly_kicks.spadl import wyscout
from socceraction import spadl, xthreat
from socceraction.data.wyscout.loader import _convert_events
from socceraction.vaep import VAEP, features
from socceraction.vaep.base import xfns_default

COLUMNS = [
    *("game_id", "original_event_id", "action_id", "period_id", "time_seconds", "team_id", "player_id"),
    *("start_x", "start_y", "end_x", "end_y", "type_id", "result_id", "bodypart_id"),
]


def matches(archive: str, league: str) -> Iterator[pd.DataFrame]:
    """Each match's actions, with both teams attacking from left to right."""
    by_match = defaultdict(list)
    with zipfile.ZipFile(archive) as opened:
        for event in json.loads(opened.read(f"events_{league}.json")):
            by_match[event["matchId"]].append(event)
    for records in by_match.values():
        actions = wyscout.convert_to_actions(_convert_events(pd.DataFrame(records)), records[0]["teamId"])[0]
        yield actions.loc[actions["type_id"] < len(spadl.config.actiontypes), COLUMNS].reset_index(drop=True)


def rated(forwards: list[pd.DataFrame]) -> pd.DataFrame:
    every = pd.concat(forwards, ignore_index=True)
    shots = every[every["type_id"] == spadl.config.actiontypes.index("shot")]
    if (shots["start_x"] < 52.5).mean() > 0.05:
        sys.exit("The converter no longer has both teams attack from left to right.")
    every["xT"] = np.nan_to_num(xthreat.ExpectedThreat().fit(every).rate(every))

    games = [pd.Series({"home_team_id": actions["team_id"].iloc[0]}) for actions in forwards]
    as_played = [spadl.play_left_to_right(a, game.home_team_id) for a, game in zip(forwards, games, strict=True)]
    model = VAEP([feature for feature in xfns_default if feature is not features.actiontype_result_onehot])
    states = [model.compute_features(*pair).astype(np.float32) for pair in zip(games, as_played, strict=True)]
    labels = pd.concat(map(model.compute_labels, games, as_played), ignore_index=True)
    np.random.seed(0)  # noqa: NPY002
    model.fit(pd.concat(states, ignore_index=True), labels, fit_params={"verbose": False})
    every["VAEP"] = pd.concat(map(model.rate, games, as_played, states), ignore_index=True)["vaep_value"]
    return every.groupby(["game_id", "player_id"])[["xT", "VAEP"]].sum()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    archive, out, *leagues = sys.argv[1:]
    rated([actions for league in leagues for actions in matches(archive, league)]).to_csv(out)
