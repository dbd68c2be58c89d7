"""Small Wyscout v2 files, written by hand. Team 1 (players 101 to 111) is at home to team 2 (201 to 211)."""

import json
import random

SUB_EVENTS = {
    **{"pass": (8, 85), "cross": (8, 80), "shot": (10, 100), "penalty": (3, 35), "free_kick_shot": (3, 33)},
    **{"corner": (3, 30), "goal_kick": (3, 34), "touch": (7, 72), "save": (9, 90), "foul": (2, 20)},
    **{"offside": (6, ""), "duel": (1, 10), "out": (5, 50)},
}


def record(name, player, seconds, positions=((50, 50), (60, 50)), tags=(), period="1H", team=None):
    main, sub = SUB_EVENTS[name]
    return {
        "eventId": main,
        "subEventId": sub,
        "tags": [{"id": tag} for tag in tags],
        "playerId": player,
        "positions": [{"x": x, "y": y} for x, y in positions],
        "teamId": team or player // 100,
        "matchPeriod": period,
        "eventSec": seconds,
    }


def halves(first=2820, second=2880):
    """The last events of two halves of 47 and 48 minutes."""
    return [record("pass", 101, first, tags=[1801]), record("pass", 201, second, tags=[1801], period="2H")]


def play(seed):
    """Two halves of short moves, some ending in a missed shot."""
    chance, rows = random.Random(seed), []
    for period in ("1H", "2H"):
        for start in range(0, 2700, 45):
            team, place = chance.choice((100, 200)), (chance.randint(20, 60), chance.randint(10, 90))
            for touch in range(chance.randint(1, 4)):
                to = (min(place[0] + chance.randint(0, 20), 95), chance.randint(25, 75))
                rows.append(
                    record("pass", team + chance.randint(2, 11), start + 3 * touch, (place, to), [1801], period)
                )
                place = to
            if place[0] > 78:
                rows.append(record("shot", team + chance.randint(9, 11), start + 14, (place, (0, 0)), [402], period))
            rows.append(record("out", 0, start + 20, period=period, team=team // 100))
    return rows


def sheet(match_id=1, score=(0, 0), substitutions="null", red_cards=None, **more):
    def side(team, venue):
        players = [
            {"playerId": 100 * team + n, "redCards": (red_cards or {}).get(100 * team + n, "0")} for n in range(1, 16)
        ]
        changes = [] if substitutions == "null" else [s for s in substitutions if s[0] // 100 == team]
        listed = [{"playerOut": off, "playerIn": on, "minute": minute} for off, on, minute in changes] or "null"
        formation = {"lineup": players[:11], "bench": players[11:], "substitutions": listed}
        return {"teamId": team, "side": venue, "score": score[team - 1], "scoreET": 0, "formation": formation}

    return {
        "teamsData": {"2": side(2, "away"), "1": side(1, "home")},
        "wyId": match_id,
        "competitionId": 9,
        "seasonId": 99,
        "dateutc": f"2024-03-{match_id % 28 + 1:02} 15:00:00",
        "label": "Home - Away, 0 - 0",
        "duration": "Regular",
    } | more


def numbered(records, match_id=1):
    return [{"matchId": match_id, "id": match_id * 10_000 + n} | row for n, row in enumerate(records)]


def lists(events, sheets, names=None):
    players = [
        {
            "wyId": team + n,
            "shortName": (names or {}).get(team + n, f"No. {team + n}"),
            "role": {"code2": "GK" if n == 1 else "DF" if n < 6 else "MD" if n < 9 else "FW"},
            "birthDate": "2000-01-31",
            "foot": "right",
        }
        for team in (100, 200)
        for n in range(1, 16)
    ]
    teams = [{"wyId": team, "name": (names or {}).get(team, f"Club {team}"), "officialName": ""} for team in (1, 2)]
    return {"events.json": events, "matches.json": sheets, "players.json": players, "teams.json": teams}


def write(folder, events, sheets, names=None):
    folder.mkdir(parents=True, exist_ok=True)
    for name, records in lists(events, sheets, names).items():
        (folder / name).write_text(json.dumps(records))
    return folder


def write_matches(folder, *match_ids, names=None):
    events = [row for match_id in match_ids for row in numbered(play(match_id), match_id)]
    return write(folder, events, [sheet(match_id) for match_id in match_ids], names)
