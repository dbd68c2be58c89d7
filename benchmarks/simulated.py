"""Two simulated seasons written as Wyscout's files, for benchmarking without the real ones."""

import json
import zipfile
from pathlib import Path
from typing import Any

import polars as pl

from analytics.demo.league import simulate_league
from analytics.football import pitch
from analytics.football.schema import PERIOD_START_MINUTE, Intake
from analytics.readers.wyscout.columns import TAGS
from analytics.readers.wyscout.events import KINDS, RESTARTS

Record = dict[str, Any]
# Wyscout's type, and its subtype when nothing more is known.
CODES = {"pass": (8, 85), "shot": (10, 100), "carry": (7, 70), "clearance": (7, 71), "duel": (1, 13), "save": (9, 91)}
CODES |= {"foul": (2, 20), "offside": (6, 0), "out": (5, 50), "whistle": (5, 51), "keeper_rush": (4, 40)}
SUBTYPES = {name: code for code, name in (*KINDS.items(), *reversed(RESTARTS.items()))}
TOUCH, SET_PIECE, DIRECT_FREE_KICK, INACCURATE = (7, 72), 3, 33, 1802


def write_simulated(folder: Path) -> Path:
    league = simulate_league(teams=14)[0]
    ids = sorted({*league.fixtures["match_id"], *league.events["team_id"], *league.people["player_id"]})
    number = {name: n for n, name in enumerate(ids, 100_000)}
    events = [_event(row, number) for row in league.events.with_row_index("id").iter_rows(named=True)]
    matches = [_match(row, league, number) for row in league.fixtures.iter_rows(named=True)]
    folder.mkdir()
    for name, records in (("events", events), ("matches", matches)):
        with zipfile.ZipFile(folder / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"{name}_Simulated.json", json.dumps(records))
    players = [{"wyId": number[id_], "shortName": name} for id_, name in league.people["player_id", "player"].rows()]
    (folder / "players.json").write_text(json.dumps(players))
    return folder


def _event(row: Record, number: dict[str, int]) -> Record:
    main, sub = CODES.get(row["type"], TOUCH)
    if row["restart"]:
        direct = (row["type"], row["restart"]) == ("shot", "free_kick")
        main, sub = SET_PIECE, DIRECT_FREE_KICK if direct else SUBTYPES[row["restart"]]
    elif row["kind"]:
        sub = SUBTYPES[row["kind"]]
    marks = row | {row["body_part"]: True, "won" if row["type"] == "duel" else "accurate": row["success"]}
    tags = [codes[0] for name, codes in TAGS.items() if marks.get(name)] + [INACCURATE] * (row["success"] is False)
    places = [(row[f"{point}x"], row[f"{point}y"]) for point in ("", "end_")]
    return {
        **{"eventId": main, "eventName": row["type"], "subEventId": sub, "subEventName": row["kind"], "id": row["id"]},
        **{f"{name}Id": number.get(row[f"{name}_id"], 0) for name in ("match", "team", "player")},
        "tags": [{"id": tag} for tag in tags],
        "positions": [
            {"x": round(100 * (x or 0) / pitch.LENGTH), "y": 0 if y is None else round(100 - 100 * y / pitch.WIDTH)}
            for x, y in places
        ],
        "matchPeriod": f"{row['period']}H",
        "eventSec": row["seconds"],
    }


def _match(row: Record, league: Intake, number: dict[str, int]) -> Record:
    def side(venue: str) -> Record:
        played = league.lineups.filter(match_id=row["match_id"], team_id=row[f"{venue}_team_id"]).with_columns(
            pl.col("player_id").replace_strict(number),
            minute=pl.col("on_period").replace_strict(PERIOD_START_MINUTE) + pl.col("on_seconds") // 60 + 1,
        )
        on, off = played.filter(started=False).sort("minute"), played.filter(sent_off=False).drop_nulls("off_period")
        swaps = zip(on["player_id"], off.sort("off_period", "off_seconds")["player_id"], on["minute"], strict=False)
        formation = {
            "lineup": [{"playerId": player} for player in played.filter("started")["player_id"]],
            "bench": [{"playerId": player} for player in on["player_id"]],
            "substitutions": [{"playerIn": a, "playerOut": b, "minute": int(minute)} for a, b, minute in swaps],
        }
        team_id = number[row[f"{venue}_team_id"]]
        return {"teamId": team_id, "side": venue, "score": row[f"{venue}_goals"], "formation": formation}

    return {
        "teamsData": {str(found["teamId"]): found for found in map(side, ("home", "away"))},
        **{"wyId": number[row["match_id"]], "competitionId": 1, "seasonId": int(row["season"][:4])},
        "dateutc": f"{row['date']} 15:00:00",
        "label": f"{row['home_team']} - {row['away_team']}, {row['home_goals']} - {row['away_goals']}",
    }
