"""The likely eleven, from a few matches' minutes."""

import polars as pl

from analytics.models.starters import likely_starters

POSITIONS = {"p1": "GK", "p13": "GK", "p2": "CB", "p3": "CB", "p14": "CB"}


def about(player, ago):
    return {"player_id": player, "ago": int(ago), "position": POSITIONS.get(player, "CM")}


def history(**changes):
    """Four matches of the same eleven. Each change is by `p<player>_<matches ago>`, and None leaves the player out."""
    rows = {
        f"p{player}_{ago}": {"minutes": 95.0, "started": True, "sent_off": False}
        for player in range(1, 12)
        for ago in range(1, 5)
    }
    rows |= {
        key: change and {"minutes": 95.0, "started": True, "sent_off": False} | change
        for key, change in changes.items()
    }
    return pl.DataFrame([row | about(*key.split("_")) | {"matches": 4} for key, row in rows.items() if row])


def named(**changes):
    return set(likely_starters(history(**changes)).filter("likely")["player_id"])


ELEVEN = {f"p{n}" for n in range(1, 12)}
ONCE = {"started": True}


def test_a_regular_who_was_rested_once_comes_back_for_a_stand_in_who_was_taken_off():
    assert named(p5_1=None, p12_1={"minutes": 55.0}) == ELEVEN


def test_a_player_who_was_sent_off_gives_way():
    assert named(p5_1={"minutes": 80.0, "sent_off": True}, p12_1={"minutes": 50.0, "started": False}) == ELEVEN - {
        "p5"
    } | {"p12"}


def test_there_is_one_keeper_however_likely_the_second_is():
    found = named(p1_1=None, p1_3=None, p13_1=ONCE, p13_3=ONCE, p5_1={"minutes": 20.0}, p5_2=None, p5_3=None)
    assert found == ELEVEN - {"p1"} | {"p13"}


def test_a_defender_is_replaced_by_a_defender():
    found = named(p2_1={"minutes": 5.0, "sent_off": True}, p14_2={"minutes": 30.0, "started": False}, p12_1=ONCE)
    assert found == ELEVEN - {"p2"} | {"p14"}
