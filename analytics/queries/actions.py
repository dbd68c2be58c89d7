"""Single shots and passes: finding one, naming who and when, and the move that it was part of."""

from functools import lru_cache

import polars as pl

from analytics.football import pitch
from analytics.football.calendar import team_matches
from analytics.football.match_clock import start_minute
from analytics.football.possessions import IS_ON_BALL, IS_PASS, IS_SHOT, IS_TAKE_ON
from analytics.queries.scope import of_match, player_names
from analytics.queries.scorelines import all_matches
from analytics.store.dataset import Dataset

RUN_METRES = 8.0  # A move lists a carry of this length.
SEPARATOR = "~"
KEY = pl.concat_str("match_id", "event_id", separator=SEPARATOR)  # How a URL names a shot or pass.

# Of rows that `with_names` has given their match's `half_minutes`.
_START, _END = (start_minute(pl.col("period") + later, pl.col("half_minutes")) for later in (0, 1))
_ELAPSED = pl.col("seconds").cast(pl.Int64)
_MINUTE = _START + _ELAPSED // 60 + 1
MINUTE = pl.when(_MINUTE > _END).then(pl.format("{}+{}′", _END, _MINUTE - _END)).otherwise(pl.format("{}′", _MINUTE))
CLOCK = pl.format("{}:{}", _MINUTE - 1, (_ELAPSED % 60).cast(pl.String).str.zfill(2))

# Of a row of `calendar.team_matches`, as that side sees it.
OWN_SCORE = pl.col("score")
VENUE = pl.when("home").then(pl.lit("Home")).otherwise(pl.lit("Away"))

DAY = pl.col("date").dt.strftime("%-d %b %Y")


def find(dataset: Dataset, table: str, key: str) -> pl.DataFrame:
    match_id, _, event_id = key.rpartition(SEPARATOR)
    return of_match(dataset, table, match_id).filter(event_id=event_id)


def with_names(dataset: Dataset, actions: pl.DataFrame) -> pl.DataFrame:
    """Add `player`, `team`, `opponent`, `date`, the `match` with its score, and the `minute`.

    `played_for` is the team again, for a list of one player's actions, in which the team does not name the row.
    """
    return (
        actions.lazy()
        .join(player_names(dataset).lazy(), on="player_id", how="left", maintain_order="left")
        .join(_sides(dataset).lazy(), on=["match_id", "team_id"], how="left", maintain_order="left")
        .with_columns(pl.col("player").fill_null("Unknown player"), minute=MINUTE, played_for="team")
        .collect()
    )


@lru_cache(maxsize=4)
def _sides(dataset: Dataset) -> pl.DataFrame:
    matches = all_matches(dataset)
    titles = matches.select("match_id", "match", "half_minutes")
    return team_matches(matches).select("match_id", "team_id", "team", "opponent", "date").join(titles, on="match_id")


def match_labels(matches: pl.DataFrame) -> dict[str, str]:
    """Ids and labels, latest first, of rows with a `match` and a `date`. A label that is shared gets its id.

    People type to find one, so a score has the hyphen that a keyboard has.
    """
    label = pl.concat_str("match", DAY, separator=", ", ignore_nulls=True).str.replace_all("–", "-")
    unique = pl.when(label.is_duplicated()).then(pl.format("{} ({})", label, "match_id")).otherwise(label)
    return dict(matches.sort("date", "match_id", descending=True, nulls_last=True).select("match_id", unique).rows())


def in_move(dataset: Dataset, key: str) -> pl.DataFrame:
    """The team's touches from the start of the attack around a shot or pass to the end of that action's sequence."""
    action = find(dataset, "game", key).row(0, named=True)
    return of_match(dataset, "game", action["match_id"]).filter(
        IS_ON_BALL | IS_TAKE_ON,
        pl.col("x").is_not_null(),
        pl.col("sequence_id") <= action["sequence_id"],
        attack_id=action["attack_id"],
        team_id=action["team_id"],
    )


def move(dataset: Dataset, key: str, method: str) -> pl.DataFrame:
    """`in_move` without its slightest touches, with each pass's value and each shot's xG."""
    carried = pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y)
    is_run = (pl.col("type") == "carry") & (carried >= RUN_METRES)
    touches = in_move(dataset, key).filter((IS_ON_BALL & ~pl.col("minor")) | is_run | (pl.col("kind") == "dribble"))
    for table, values in (("passes", {"pass_value": method}), ("shots", {"chance": "xg"})):
        valued = of_match(dataset, table, key.rpartition(SEPARATOR)[0]).select("event_id", **values)
        touches = touches.join(valued, on="event_id", how="left", maintain_order="left")
    return with_names(dataset, touches).select(
        *("match_id", "event_id", "player_id", "player", "period", "seconds", "x", "y", "end_x", "end_y"),
        *("team", "match", "half_minutes", "date", "pass_value", "chance", pl.col("type").cast(pl.String)),
        key=KEY,
        rank=pl.int_range(1, pl.len() + 1),
        clock=CLOCK,
        action=_action_name(),
    )


def _action_name() -> pl.Expr:
    kinds = {"cross": "cross", "head": "header", "hand": "throw", "launch": "long ball", "high": "high pass"}
    kinds |= {kind: kind for kind in ("dribble", "recovery", "block", "miscontrol")}
    how = pl.coalesce(
        pl.when(IS_SHOT).then(pl.when("goal").then(pl.lit("goal")).otherwise(pl.lit("shot"))),
        pl.col("restart").cast(pl.String).str.replace("_", " "),
        pl.when("through").then(pl.lit("through ball")),
        pl.col("kind").cast(pl.String).replace_strict(kinds, default=None, return_dtype=pl.String),
        pl.col("type").cast(pl.String),
    )
    lost = pl.when(IS_PASS & ~pl.col("success")).then(pl.lit(", cut out")).otherwise(pl.lit(""))
    return how.str.head(1).str.to_uppercase() + how.str.slice(1) + lost
