"""Who was on the pitch when: substitutions, red cards, and time spent off it for treatment or for good."""

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.readers.spells import spells
from analytics.readers.statsbomb.events import ACTION, IS_SENT_OFF

STEPS_ON_OR_OFF = ACTION.is_in(["Player On", "Player Off"]).fill_null(False)
IS_CHANGE = STEPS_ON_OR_OFF | ACTION.is_in(["Substitution", "Tactical Shift"]).fill_null(False)


def convert_lineups(starters: pl.DataFrame, columns: pl.DataFrame) -> pl.DataFrame:
    """A player who steps off is back at "Player On" or, where that is missing, at their next action."""
    rows = columns.select(*PLAYER_MATCH, "replacement_id", "period", "seconds", "action", "its_card").with_row_index()
    absentees = rows.filter(action="Player Off").select(PLAYER_MATCH)
    cautioned = (ACTION == "Bad Behaviour") & ~IS_SENT_OFF
    leaves = ACTION.is_in(["Substitution", "Player Off"])
    returns = (
        rows.join(absentees, on=PLAYER_MATCH, how="semi", maintain_order="left")
        .filter(~cautioned)
        .filter(ACTION.shift().over(PLAYER_MATCH) == "Player Off", ~leaves)
    )
    coming_on = pl.concat([returns, rows.filter(action="Player On")]).with_columns(
        replacement_id="player_id", replaced=False, sent_off=False
    )
    going_off = rows.filter(leaves | IS_SENT_OFF).with_columns(replaced=leaves, sent_off=IS_SENT_OFF)
    return spells(starters, pl.concat([coming_on, going_off]).sort("index", maintain_order=True))
