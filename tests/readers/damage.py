"""Seeded harm to a provider's files, and what any match that a reader accepts must still be."""

import json
from xml.etree.ElementTree import Element

import polars as pl

from analytics.football import pitch
from analytics.football.appearances import PLAYER_MATCH, minutes_played
from analytics.football.schema import FLAGS, SCHEMAS, SHOOT_OUT
from tests.readers.feed_files import write

ODD_VALUES = (None, "", " ", "x", "7", "NaN", "inf", -1, 0, 1, 2, 5, 101, 3.5, 10**4, 1e30, -1e30, 2**70, [], {}, True)


def _places(value):
    """Each container and key in a document, by the kind of field, so that rare fields are hit as often as common."""
    found = {}

    def visit(holder, path):
        if isinstance(holder, Element):
            visit(holder.attrib, path)
        for key, item in holder.items() if isinstance(holder, dict) else enumerate(holder):
            name = item.tag if isinstance(item, Element) else "" if str(key).isdecimal() else key
            found.setdefault((*path, name), []).append((holder, key))
            if isinstance(item, dict | list | Element):
                visit(item, (*path, name))

    visit(value, ())
    return list(found.values())


def _harm(document, chance):
    """Drop, repeat or retype a field, in one record or in all."""
    places, odd = chance.choice(_places(document)), chance.choice(ODD_VALUES)
    how = chance.choice(("drop", "retype", "retype", "repeat"))
    for holder, key in reversed(places) if chance.random() < 0.3 else [chance.choice(places)]:
        if how == "drop":
            del holder[key]
        elif how == "repeat" and not isinstance(holder, dict):
            holder.insert(key, holder[key])
        elif isinstance(holder, Element):
            holder[key].text = str(odd)
        else:
            holder[key] = str(odd) if isinstance(document, Element) else odd


def write_damaged(folder, files, chance):
    """Write the files with one of them damaged, or cut short."""
    name = chance.choice(list(files))
    document = files[name] if isinstance(files[name], Element) else json.loads(json.dumps(files[name]))
    _harm(document, chance)
    file = write(folder, files | {name: document}) / name
    if chance.random() < 0.1:
        file.write_bytes(file.read_bytes()[: chance.randrange(file.stat().st_size)])
    return folder


def assert_sound(intake):
    """What the build takes for granted."""
    assert {table: getattr(intake, table).schema for table in SCHEMAS} == SCHEMAS
    fixtures, events, lineups, people = intake.fixtures, intake.events, intake.lineups, intake.people
    assert (
        fixtures.drop("season", "date", "competition_id", "estimated_lineups", "has_clock", "has_outcomes")
        .drop("recorded", "abridged", "half_minutes")
        .null_count()
        .sum_horizontal()
        .item()
        == 0
    )
    assert fixtures.select(pl.all_horizontal(pl.col("^.*_goals$").is_between(0, 200)).all()).item()
    teams = pl.concat(fixtures.select("match_id", team_id=f"{venue}_team_id") for venue in ("home", "away"))
    assert teams.is_unique().all()
    for table in (events, lineups):
        assert table.join(teams, on=teams.columns, how="anti").is_empty()
    assert events["event_id", "period", "seconds", "type", *FLAGS].null_count().sum_horizontal().item() == 0
    assert events["match_id", "event_id"].is_unique().all()
    assert events.equals(events.sort("match_id", "period", "seconds", maintain_order=True))
    assert events["period"].is_between(1, SHOOT_OUT).all() and events["seconds"].is_between(0, 4 * 3600).all()
    for column in ("x", "end_x", "keeper_x", "y", "end_y", "keeper_y"):
        assert events[column].is_between(0, pitch.LENGTH if column.endswith("x") else pitch.WIDTH).all()
    assert minutes_played(events, lineups).select(PLAYER_MATCH).drop_nulls().is_unique().all()
    assert minutes_played(events, lineups)["minutes"].is_between(0, 16 * 60).all()
    assert people["player_id"].null_count() == 0 and people["player_id"].is_unique().all()
    assert people["height"].is_finite().all()
