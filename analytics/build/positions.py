"""Correcting a player's position."""

import polars as pl

from analytics.build.runner import prepare, run_steps
from analytics.errors import TouchlineError
from analytics.football.positions import POSITIONS
from analytics.progress import Progress
from analytics.store import corrections
from analytics.store.dataset import open_dataset
from analytics.store.draft import drafting

AUTOMATIC = "AUTO"


def correct_position(player_id: str, position: str, name: str, progress: Progress) -> str:
    """Count the player in that position in every match, or as the data has it again. Returns what was done."""
    position = position.strip().upper()
    if position not in (*POSITIONS, AUTOMATIC):
        raise TouchlineError(f"{position!r} is no position. Choose among {', '.join(POSITIONS)} and auto.")
    open_dataset(name)
    with drafting(name, progress) as draft:
        prepare(draft)
        if player_id not in draft.get("lineups")["player_id"]:
            raise TouchlineError(f"No line-up of dataset {name!r} has a player with the id {player_id!r}.")
        stored = draft.get(corrections.POSITIONS)
        chosen = dict(stored.iter_rows()) | {player_id: position}
        rows = sorted(row for row in chosen.items() if row[1] != AUTOMATIC)
        if rows != stored.rows():
            draft.allow_undo("the correction of a position")
            corrections.save(draft, pl.DataFrame(rows, stored.schema, orient="row"), corrections.POSITIONS)
        run_steps(draft, progress)
        player = draft.get("people").filter(player_id=player_id)["player"].first() or f"Player {player_id}"
    if position == AUTOMATIC:
        return f"{player!s} is placed by the data again."
    return f"{player!s} now counts as {position} in every match."
