"""A few events built by hand, in the common tables. Team A is at home to team B."""

from datetime import date

import polars as pl

from analytics.football.possessions import mark_possessions
from analytics.football.schema import EVENTS, FIXTURES, PEOPLE, conform
from analytics.models.xg.chances import chances


def event(kind_of_event, at=(50, 34), to=(None, None), team="A", **more):
    return {"type": kind_of_event, "team_id": team, "x": at[0], "y": at[1], "end_x": to[0], "end_y": to[1]} | more


def pass_(at=(50, 34), to=(60, 34), **more):
    return event("pass", at, to, **{"success": True, "kind": "simple"} | more)


def shot(at=(94, 34), **more):
    return event("shot", at, **{"body_part": "right_foot"} | more)


def events(*rows):
    """Unless a row says otherwise, it comes two seconds after the last and is by a new player."""
    filled, seconds = [], 0.0
    for number, row in enumerate(rows):
        seconds = row.get("seconds", seconds + 2.0)
        filled.append({"match_id": "m", "event_id": str(number), "period": 1, "player_id": f"p{number}"} | row)
        filled[-1]["seconds"] = float(seconds)
    return conform(pl.DataFrame(filled, infer_schema_length=None), EVENTS)


def actions(*rows):
    return mark_possessions(events(*rows))


def chances_of(*rows):
    fixture = {"match_id": "m", "home_team_id": "A", "away_team_id": "B", "date": date(2024, 1, 1)}
    return chances(actions(*rows), conform(pl.DataFrame([fixture]), FIXTURES), PEOPLE.to_frame())
