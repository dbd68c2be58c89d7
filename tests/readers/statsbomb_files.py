"""Tiny matches in StatsBomb's layout. Team 1 has players 101 to 111, and team 2 has 201 to 211."""

import json

POSITIONS = ["Goalkeeper", "Left Wing Back", *["Center Back"] * 3, *["Center Midfield"] * 3, "Left Wing"]
POSITIONS += ["Center Forward"] * 2
KEYS = {"Goal Keeper": "goalkeeper", "50/50": "50_50"}
WORDS = ("type", "outcome", "body_part", "height", "technique", "card")


def named(player):
    return {"id": player, "name": f"Player {player}"}


def event(action, player, seconds, at=(60, 40), to=None, period=1, duration=1.0, also=None, **detail):
    team = {"id": player // 100, "name": f"Club {player // 100}"}
    detail = {key: {"name": value} if key in WORDS else value for key, value in detail.items()}
    return {
        "period": period,
        "timestamp": f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}",
        "type": {"name": action},
        "possession_team": team,
        "team": team,
        **({"player": named(player), "location": list(at)} if player % 100 else {}),
        "duration": duration,
        KEYS.get(action, action.lower().replace(" ", "_")): detail | ({"end_location": list(to)} if to else {}),
    } | (also or {})


def starting_eleven(team):
    lineup = [{"player": named(team * 100 + n), "position": {"name": name}} for n, name in enumerate(POSITIONS, 1)]
    return event("Starting XI", team * 100, 0, also={"tactics": {"lineup": lineup}})


def match_events(*events, lengths=(47, 48)):
    """The events between the line-ups and the closing whistles. `lengths` are the periods' minutes."""
    ends = [event("Half End", team, m * 60, period=p) for p, m in enumerate(lengths, 1) for team in (100, 200)]
    whole = sorted([starting_eleven(1), starting_eleven(2), *events, *ends], key=lambda e: e["period"])
    return [{"id": f"e{index}", "index": index} | e for index, e in enumerate(whole, 1)]


def listing(match_id=7001, score=(0, 0), teams=(1, 2)):
    return {
        "match_id": match_id,
        "match_date": "2024-03-02",
        "competition": {"competition_id": 5, "competition_name": "League"},
        "season": {"season_id": 9, "season_name": "2023/2024"},
        "home_team": {"home_team_id": teams[0]},
        "away_team": {"away_team_id": teams[1]},
        "home_score": score[0],
        "away_score": score[1],
    }


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    return folder
