"""The two kinds of possession: Bransen's sequences (3.2) and Madrero's attacks (3.2.2)."""

import polars as pl

from analytics.football.alike import made_alike
from analytics.football.schema import ON_BALL, SHOOT_OUT, STOPPAGES

CONTROL_SECONDS = 3.0  # Keeping the ball this long is control, even without a completed pass.

IS_ON_BALL = pl.col("type").is_in(ON_BALL)
IS_SHOT = pl.col("type") == "shot"
IS_PASS = pl.col("type") == "pass"
IS_TAKE_ON = pl.col("kind").is_in(["take_on", "dribble"]).fill_null(False)
IS_COMPLETED_PASS = IS_PASS & pl.col("success").fill_null(False)


def changes(*columns: str) -> pl.Expr:
    """True on the rows where any of the columns differs from the row above."""
    return pl.any_horizontal(pl.col(name).ne_missing(pl.col(name).shift()) for name in columns)


def actions_and_game(events: pl.DataFrame, match_order: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One batch of matches twice over: the events that all providers share, and every event of play.

    Both have the same possessions, whose ids and clock carry on from the batches before.
    """
    first = match_order["number"][0]
    game = events.filter(pl.col("period") < SHOOT_OUT).with_row_index("place")
    actions = mark_possessions(made_alike(game)).with_columns(
        pl.col("sequence_id", "attack_id").cast(pl.Int64) + first * 10**5, pl.col("clock") + first * 10**9
    )
    return actions.drop("place"), game.drop("place").hstack(_possessions_of(game, actions))


def _possessions_of(game: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """Each row's ids and clock. A player on the ball belongs with the touch that follows, if that is the team's own.

    So a recovery and the carry after it open the sequence that the first pass goes on with.
    """
    milliseconds = (pl.col("seconds") * 1000).round().cast(pl.Int64)
    known = actions.select("place", "sequence_id", "attack_id", start=pl.col("clock") - milliseconds)
    rows = game.select("place", "team_id", "type", "restart", "seconds", part=changes("match_id", "period").cum_sum())
    rows = rows.join(known, on="place", how="left", maintain_order="left")
    is_action = pl.col("start").is_not_null()
    following = pl.when(is_action & (IS_ON_BALL | pl.col("type").is_in(STOPPAGES))).then("place").backward_fill()
    leads_on = (
        ~is_action
        & pl.col("type").is_in(["carry", "touch"])
        & (IS_ON_BALL & pl.col("restart").is_null()).gather(following)
        & (pl.col("team_id").gather(following) == pl.col("team_id"))
        & (pl.col("part").gather(following) == pl.col("part"))
    )
    ids = pl.col("sequence_id", "attack_id")
    return rows.with_columns(pl.when(leads_on).then(ids.gather(following)).otherwise(ids)).select(
        ids.forward_fill().cum_max().over("part"), clock=pl.col("start").max().over("part") + milliseconds
    )


def mark_possessions(events: pl.DataFrame) -> pl.DataFrame:
    """The events of play, without shoot-outs, each with its `sequence_id` and `attack_id`.

    Duels and stoppages carry the ids of the last touch before them. `cut` marks a sequence ended by the period's
    whistle. `clock` is milliseconds on one axis that rises through the table, with a long gap between periods.
    """
    stops_play = pl.col("type").is_in(STOPPAGES) | pl.col("goal") | pl.col("own_goal")
    new_period = changes("match_id", "period")
    in_play = events.filter(pl.col("period") < SHOOT_OUT).with_columns(
        spell=(new_period | stops_play.shift(fill_value=False) | pl.col("restart").is_not_null()).cum_sum(),
        clock=new_period.cum_sum().cast(pl.Int64) * 10**8 + (pl.col("seconds") * 1000).round().cast(pl.Int64),
    )
    touches = (
        in_play.select("spell", "team_id", "type", "success", "restart", "seconds")
        .with_row_index("row")
        .filter(IS_ON_BALL)
        .with_columns(sequence_id=(changes("spell", "team_id") | IS_SHOT.shift(fill_value=False)).cum_sum())
    )
    ids = touches.select("row", "sequence_id").join(_attacks(touches), on="sequence_id")
    marked = in_play.with_row_index("row").join(ids, on="row", how="left", maintain_order="left")
    marked = marked.with_columns(pl.col("sequence_id", "attack_id").forward_fill().over("match_id", "period"))
    last = marked.filter(new_period.shift(-1, fill_value=True))["sequence_id"]
    finished = marked.filter(IS_SHOT | (stops_play & (pl.col("type") != "whistle")))["sequence_id"]
    cut = pl.col("sequence_id").is_in(last.implode()) & ~pl.col("sequence_id").is_in(finished.implode())
    return marked.with_columns(cut=cut.fill_null(False)).drop("row", "spell")


def _attacks(touches: pl.DataFrame) -> pl.DataFrame:
    """Each sequence's attack: a new one starts when play resumes, or when the other team has control."""
    takes_control = IS_COMPLETED_PASS | IS_SHOT | (pl.col("type") == "carry") | pl.col("restart").is_not_null()
    held = pl.col("seconds").max() - pl.col("seconds").min()
    sequences = touches.group_by("sequence_id", maintain_order=True).agg(
        pl.col("spell", "team_id").first(), controlled=takes_control.any() | (held >= CONTROL_SECONDS)
    )
    in_control = pl.when(pl.col("controlled") | changes("spell")).then("team_id").forward_fill()
    return sequences.with_columns(in_control=in_control).select(
        "sequence_id", attack_id=changes("spell", "in_control").cum_sum()
    )
