"""What changed after each goal, red card and substitution: the same length of play on either side of it."""

from typing import Any

import polars as pl

from analytics.metrics.labels import LABELS
from analytics.queries.review.momentum import threats
from analytics.queries.review.play import Play
from analytics.queries.story import MISSED_PENALTY, OWN_GOAL, RED_CARD, Story

WINDOW, SHORTEST_WINDOW = 15, 5  # Minutes.
# A side's share of the threat moves by this much at about one in five of all minutes, with or without a cause.
CLEAR_SHIFT = 0.25
STRONGER, WEAKER, SAME = "Stronger", "Weaker", "No clear change"
COLUMNS = [
    *("minute", "team", "what_changed", "minutes_compared"),
    *("threat_before", "threat_after", "xg_before", "xg_after", "shift"),
]
ABOUT = (
    f"Up to {WINDOW} minutes before and after, as the team that is named saw them, without the goal's own move. "
    "Only a shift that comes at about one in five of all minutes is called one. It may have other causes."
)
_LAYOUT = {
    **dict.fromkeys(COLUMNS, pl.String),
    **dict.fromkeys(("threat_before", "threat_after", "played"), pl.Float64),
    "minutes_compared": pl.Int64,
}


def before_and_after(told: Story, play: Play, substitutions: pl.DataFrame) -> pl.DataFrame:
    """In order of play, with the COLUMNS and `played`."""
    if not play.has_clock or told.match["one_sided"]:
        return pl.DataFrame(schema=_LAYOUT)
    incident = pl.col("incident")
    what = pl.when(incident == OWN_GOAL).then(pl.format("Own goal by {}", "player"))
    incidents = (
        told.incidents.filter(incident != MISSED_PENALTY)
        .join(play.events.select("event_id", "attack_id"), on="event_id", how="left")
        .with_columns(
            pl.when(incident != RED_CARD).then("attack_id"),
            what_changed=what.otherwise(pl.format("{}: {}", incident, "player")),
        )
    )
    changes = pl.concat([incidents, substitutions], how="diagonal_relaxed").sort("played", maintain_order=True)
    gains = threats(play) if play.is_whole else None
    return pl.DataFrame([compared(told, gains, change) for change in changes.iter_rows(named=True)], _LAYOUT)


def compared(told: Story, gains: pl.DataFrame | None, change: dict[str, Any]) -> dict[str, Any]:
    """`gains` are the match's `threats`, if it was recorded in full."""
    at, ours = change["played"], pl.col("home") == change["home"]
    row: dict[str, Any] = change | {"team": told.teams[not change["home"]]}
    minutes = int(min(WINDOW, at, told.periods["ends"][-1] - at))
    if minutes < SHORTEST_WINDOW:
        return row | {"shift": "Too early to say" if at < SHORTEST_WINDOW else "Too late to say"}
    other_move = pl.col("attack_id") != change["attack_id"] if change["attack_id"] is not None else pl.lit(True)
    for when, start in (("before", at - minutes), ("after", at)):
        within = pl.col("played").is_between(start, start + minutes, closed="left") & other_move
        made = (told.shots.filter(within, side)["xg"].sum() for side in (ours, ~ours))
        row[f"xg_{when}"] = "–".join(LABELS["match_xg"].text(float(xg)) for xg in made)
        if gains is not None and (some := gains.filter(within)).height:
            row[f"threat_{when}"] = some.select(pl.col("threat").filter(ours).sum() / pl.sum("threat")).item()
    if "threat_before" in row and "threat_after" in row:
        shift = row["threat_after"] - row["threat_before"]
        least = CLEAR_SHIFT * (WINDOW / minutes) ** 0.5  # A shorter spell swings more.
        row["shift"] = STRONGER if shift >= least else WEAKER if shift <= -least else SAME
    return row | {"minutes_compared": minutes}
