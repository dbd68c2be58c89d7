"""socceraction's side of each comparison: conversion, and then xT and VAEP."""

import json
from pathlib import Path

import pandas as pd
from jobs import actions, cpu, run
from socceraction import spadl, xthreat
from socceraction.data.statsbomb import StatsBombLoader
from socceraction.data.wyscout.loader import _convert_events
from socceraction.vaep import VAEP, features

LIGHTEST = [features.actiontype_onehot, features.result_onehot, features.startlocation, features.endlocation]


def wyscout(folder: Path, copies: int) -> dict[str, float]:
    matches: list[pd.DataFrame] = []
    events = (_convert_events(pd.DataFrame(json.loads(file.read_bytes())["events"])) for file in folder.iterdir())
    cost = cpu(lambda: matches.extend(actions(spadl.wyscout, match) for match in events))
    return {"socceraction": cost} | _valuing(matches, copies)


def statsbomb(folder: Path, copies: int) -> dict[str, float]:
    matches: list[pd.DataFrame] = []
    loader = StatsBombLoader("local", root=str(folder))
    events = (loader.events(file.stem) for file in (folder / "events").iterdir())
    cost = cpu(lambda: matches.extend(actions(spadl.statsbomb, match) for match in events))
    return {"socceraction": cost} | _valuing(matches, copies)


def _valuing(matches: list[pd.DataFrame], copies: int) -> dict[str, float]:
    """xT, and VAEP on one action's type, result and places, each fitted and applied once.

    Much of xT's cost is the same for any number of matches. So it gets `copies` of them, and is charged for one.
    """
    games = [pd.Series({"home_team_id": match["team_id"].iloc[0]}) for match in matches]

    def expected_threat() -> None:
        sides = [game.home_team_id for game in games]
        forward = pd.concat(map(spadl.play_left_to_right, matches * copies, sides * copies))
        xthreat.ExpectedThreat().fit(forward).rate(xthreat.get_successful_move_actions(forward))

    def vaep() -> None:
        model = VAEP(LIGHTEST, nb_prev_actions=1)
        states = list(map(model.compute_features, games, matches))
        labels = pd.concat(map(model.compute_labels, games, matches), ignore_index=True)
        model.fit(pd.concat(states, ignore_index=True), labels, fit_params={"verbose": False})
        list(map(model.rate, games, matches, states))

    return {"xT": cpu(expected_threat) / copies, "VAEP": cpu(vaep)}


if __name__ == "__main__":
    run({"wyscout": wyscout, "statsbomb": statsbomb})
