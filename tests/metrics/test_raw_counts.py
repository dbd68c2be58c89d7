"""Every player's counts in one real match, against a plain count of the provider's own file."""

import json
import zipfile
from collections import Counter
from itertools import pairwise

from analytics import analyse, player_metrics


def assert_agree(players, events, player_of, rules):
    for name, counts in rules.items():
        raw = Counter(str(player_of(event)) for event in events if player_of(event) and counts(event))
        assert {player: n for player, n in players.select("player_id", name).rows() if n} == raw, name


def test_a_wyscout_match(real_data, tmp_path):
    def records(kind):
        with zipfile.ZipFile(real_data / "wyscout" / f"{kind}.zip") as archive:
            return json.loads(archive.read(f"{kind}_World_Cup.json"))

    final = 2058017
    events = [event for event in records("events") if event["matchId"] == final]
    (tmp_path / "events.json").write_text(json.dumps(events))
    (tmp_path / "matches.json").write_text(
        json.dumps([match for match in records("matches") if match["wyId"] == final])
    )

    def tagged(event, *tags):
        return any(tag["id"] in tags for tag in event["tags"])

    def named(*names, tag=None):
        return lambda event: event["subEventName"] in names and (tag is None or tagged(event, tag))

    is_shot = named("Shot", "Free kick shot", "Penalty")
    after_a_block = {
        event["id"] for last, event in pairwise(events) if tagged(last, 2101) and last["teamId"] != event["teamId"]
    }
    on_target = range(1201, 1210)
    players = player_metrics(analyse(tmp_path))
    rules = {
        "shots": is_shot,
        "goals": lambda e: is_shot(e) and tagged(e, 101),
        "shots_on_target": lambda e: named("Shot", "Free kick shot")(e) and tagged(e, *on_target),
        "penalties_taken": named("Penalty"),
        "passes": lambda e: e["eventName"] in ("Pass", "Free Kick") and not is_shot(e),
        "assists": lambda e: tagged(e, 301),
        "crosses": named("Cross"),
        "completed_crosses": named("Cross", tag=1801),
        "through_balls": lambda e: e["eventName"] == "Pass" and tagged(e, 901) and tagged(e, 1801),
        "corners_taken": named("Corner"),
        "take_ons": named("Ground attacking duel"),
        "tackles": named("Ground defending duel"),
        "tackles_won": named("Ground defending duel", tag=703),
        "aerials": named("Air duel"),
        "aerials_won": named("Air duel", tag=703),
        "interceptions": lambda e: tagged(e, 1401) and not (named("Touch")(e) and e["id"] in after_a_block),
        "clearances": named("Clearance"),
        "fouls": lambda e: e["eventName"] == "Foul",
        "yellow_cards": lambda e: tagged(e, 1702, 1703),
        "saves": lambda e: e["eventName"] == "Save attempt" and not tagged(e, 101),
        "sweeps": named("Goalkeeper leaving line"),
    }
    assert_agree(players, events, lambda event: event["playerId"], rules)
    assert players.select("pressures", "recoveries", "claims", "fouls_won").count().row(0) == (0, 0, 0, 0)


def test_a_statsbomb_match(real_data, tmp_path):
    with zipfile.ZipFile(next((real_data / "statsbomb").glob("*.zip"))) as archive:
        first = min(name for name in archive.namelist() if "events/" in name and name.endswith(".json"))
        events = json.loads(archive.read(first))
        archive.extractall(tmp_path, [first, *(name for name in archive.namelist() if "matches/" in name)])

    def word(event, *path):
        for key in path:
            event = event.get(key, {})
        return event.get("name", "")

    def typed(*names):
        return lambda event: word(event, "type") in names

    def is_completed(event):
        return "pass" in event and not word(event, "pass", "outcome")

    def in_play(event):
        return word(event, "pass", "type") not in ("Corner", "Free Kick", "Throw-in", "Goal Kick")

    def won_in_the_air(event):
        return any(isinstance(detail, dict) and detail.get("aerial_won") for detail in event.values())

    players = player_metrics(analyse(tmp_path))
    rules = {
        "shots": typed("Shot"),
        "goals": lambda e: word(e, "shot", "outcome") == "Goal",
        "shots_on_target": lambda e: (
            word(e, "shot", "outcome") in ("Goal", "Saved", "Saved to Post") and word(e, "shot", "type") != "Penalty"
        ),
        "passes": typed("Pass"),
        "completed_passes": is_completed,
        "assists": lambda e: e.get("pass", {}).get("goal_assist"),
        "crosses": lambda e: e.get("pass", {}).get("cross") and in_play(e),
        "corners_taken": lambda e: word(e, "pass", "type") == "Corner",
        "dribbles": typed("Dribble"),
        "dribbles_won": lambda e: word(e, "dribble", "outcome") == "Complete",
        "miscontrols": typed("Miscontrol"),
        "errors": typed("Error"),
        "tackles": lambda e: word(e, "duel", "type") == "Tackle" or typed("Dribbled Past")(e),
        "interceptions": lambda e: typed("Interception")(e) or word(e, "pass", "type") == "Interception",
        "blocks": typed("Block"),
        "clearances": typed("Clearance"),
        "recoveries": lambda e: typed("Ball Recovery")(e) and not e.get("ball_recovery", {}).get("recovery_failure"),
        "aerials_won": won_in_the_air,
        "aerials": lambda e: won_in_the_air(e) or word(e, "duel", "type") == "Aerial Lost",
        "pressures": typed("Pressure"),
        "fouls": typed("Foul Committed"),
        "fouls_won": typed("Foul Won"),
        "yellow_cards": lambda e: "Yellow" in word(e, "foul_committed", "card") + word(e, "bad_behaviour", "card"),
        "saves": lambda e: "Save" in word(e, "goalkeeper", "type"),
        "punches": lambda e: word(e, "goalkeeper", "type") == "Punch",
    }
    assert_agree(players, events, lambda event: event.get("player", {}).get("id"), rules)
    received = {"passes_received": lambda event: is_completed(event) and in_play(event)}
    assert_agree(players, events, lambda event: event.get("pass", {}).get("recipient", {}).get("id"), received)
