"""What each row is: its `action` and `outcome`. Where the words leave that open, a question."""

import shlex
from collections.abc import Iterator

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.spreadsheet import Sheet, header_key
from analytics.football import pitch
from analytics.football.expressions import in_order
from analytics.readers.table import words
from analytics.readers.table.answers import IGNORE, Question
from analytics.readers.table.glossary import Word, word_key
from analytics.readers.table.words import AT_GOAL, PASSES, SHOTS

ACTION, OUTCOME = pl.col("action"), pl.col("outcome")
FROM_GOAL_LINE = pl.min_horizontal(pitch.X, pitch.LENGTH - pitch.X)  # Who attacks which goal is not known yet.
SHOOTING_RANGE, HEADING_RANGE = 35.0, 20.0  # Metres from the goal line.
SAME_MOVE = 20.0  # Seconds from a pass to the shot that it set up.
FAR_SHARE, FEWEST_FAR = 0.2, 2  # With more rows than this out of range, it is no list of shots.
MOST_WORDS = 60  # A column with more holds names or remarks.
UNKNOWN = "unknown"  # The action of a row whose type is not understood.
TELLS_GOALS = ACTION.is_in(["goal", "missed_shot", "own_goal"]) | (
    (ACTION.is_in(SHOTS) & (OUTCOME.is_not_null() | pl.col("goal").is_not_null()))
    | OUTCOME.is_in([*AT_GOAL, "blocked"])
).fill_null(False)
SAYS_GOAL = ((OUTCOME == "goal") | (pl.col("goal") == "yes")).fill_null(False)
TRUTH_VALUES = words.YES.split()


def default_action(sheet: Sheet, said: pl.DataFrame) -> str:
    """What the rows are in a table without a column of types."""
    has_shots = "goal" in sheet.headers or said["outcome"].is_in(AT_GOAL).any()
    return "pass" if "end_x" in sheet.headers and not has_shots else "shot"


def with_actions(sheet: Sheet, said: pl.DataFrame) -> pl.DataFrame:
    """The rows of `translated` with an `action`, as far as the words alone tell it."""
    if "type" in sheet.headers:
        action = pl.col("type").fill_null(pl.when(pl.col("typed_type").is_not_null()).then(pl.lit(UNKNOWN)))
    else:
        action = pl.lit(default_action(sheet, said))
    rows = said.with_columns(action=action, subtype=words.read_words(sheet, "subtype", words.SUBTYPES))
    rows = rows.with_columns(pl.col(*words.VOCABULARIES).replace(IGNORE, None)).drop("type")
    rows = rows.with_columns(outcome=_outcome_unless_meant_for_shots(rows))
    subtype = pl.col("subtype")
    by_keeper = pl.col("typed_type").str.contains(r"(?i)^goal ?keeper$")
    return rows.with_columns(
        action=pl.when((OUTCOME == "own_goal") | (pl.col("own_goal") == "yes"))
        .then(pl.when(ACTION.is_in([IGNORE, *words.DETAILS])).then(ACTION).otherwise(pl.lit("own_goal")))
        .when((ACTION == "pass") & subtype.is_in(PASSES))
        .then(subtype)
        .when((ACTION == "pass") & (pl.col("cross") == "yes"))
        .then(pl.lit("cross"))
        .when(((ACTION == "duel") & subtype.is_in(["tackle", "aerial"])) | (by_keeper & subtype.is_not_null()))
        .then(subtype)
        .when(ACTION.is_in([IGNORE, "yellow_card"]) & ((pl.col("card") == "red_card") | (OUTCOME == "red_card")))
        .then(pl.lit("red_card"))
        .when((ACTION == IGNORE) & ((pl.col("card") == "yellow_card") | (OUTCOME == "yellow_card")))
        .then(pl.lit("yellow_card"))
        .when((ACTION.is_null() | (ACTION == UNKNOWN)) & (OUTCOME.is_in(AT_GOAL) | (pl.col("goal") == "yes")))
        .then(pl.lit("shot"))
        .otherwise(ACTION),
        outcome=pl.when(pl.col("card") == "red_card")
        .then(pl.lit("red_card"))
        .when(ACTION == "offside_pass")
        .then(pl.lit("offside"))
        .otherwise(OUTCOME),
        situation=pl.when(ACTION.is_in(SHOTS) & subtype.is_in(["penalty", "free_kick"]))
        .then(subtype.replace("free_kick", "direct_free_kick"))
        .otherwise("situation"),
        body_part=pl.col("body_part").fill_null(pl.when(ACTION == "header").then(pl.lit("head"))),
        untyped=ACTION.is_null() | (ACTION == UNKNOWN),
    ).drop("subtype", "cross", "own_goal")


def _outcome_unless_meant_for_shots(rows: pl.DataFrame) -> pl.Expr:
    """An answer on what "successful" means for a shot leaves the word as it was for passes and duels."""
    typed = rows["typed_outcome"].drop_nulls().unique()
    usual = [text for text in typed if words.OUTCOMES.get(word_key(text)) == "success"]
    told_apart = ~ACTION.is_in(SHOTS) | (ACTION == "goal") | (ACTION == "missed_shot")
    keeps = pl.col("typed_outcome").is_in(usual) & OUTCOME.is_in(AT_GOAL) & told_apart.fill_null(True)
    return pl.when(keeps).then(pl.lit("success")).otherwise(OUTCOME)


def with_shots_found(rows: pl.DataFrame) -> pl.DataFrame:
    """A shot may be tagged by how it came about, and then its outcome gives it away. `rows` have places and times.

    But a pass may carry the outcome of the shot that it set up, and so may the keeper's save.
    """
    scored = SAYS_GOAL
    seconds, player = pl.col("seconds"), pl.col("player_id")

    def shot_at(step: int) -> pl.Expr:
        """Whether the row so many places on is a team-mate's shot, with the same result."""
        is_shot = ACTION.is_in(SHOTS) | ((ACTION == "header") & scored & (ACTION.shift(step) != "header"))
        goal = scored | (ACTION == "goal")
        same = [pl.col(name).shift(-step) == pl.col(name) for name in ("match_id", "period", "team_id")]
        by_another = (player.shift(-step) != player).fill_null(True)
        soon = (seconds.shift(-step) - seconds).abs() <= SAME_MOVE
        alike = pl.all_horizontal(is_shot.shift(-step), goal.shift(-step) == goal, soon, by_another, *same)
        return alike.fill_null(False)

    rows = in_order(rows, "match_id", "period", "seconds").with_columns(set_up=shot_at(1) | (scored & shot_at(-1)))
    set_up = pl.col("set_up")
    in_range = pl.when(ACTION == "header").then(HEADING_RANGE).otherwise(SHOOTING_RANGE) >= FROM_GOAL_LINE
    was_saved = pl.col("typed_outcome").str.contains("(?i)save")
    may_be_struck = ACTION.is_in(["header", "free_kick"])
    blocked = may_be_struck & (OUTCOME == "blocked") & in_range
    missed = OUTCOME.is_in(["no_goal", "on_target"]) & (in_range.fill_null(True) | was_saved)
    missed &= may_be_struck | (ACTION.is_in(["corner", "throw_in"]) & ~set_up)
    can_score = ACTION.is_in([*PASSES, "carry", "take_on"]) & (ACTION != "assist")
    rows = rows.with_columns(struck=(blocked | missed | (scored & can_score & ~set_up)).fill_null(False))
    struck = pl.col("struck")
    return rows.with_columns(
        pl.col("situation").fill_null(pl.when(struck & ACTION.is_in(["corner", "throw_in"])).then(ACTION)),
        action=pl.when(struck & (ACTION == "free_kick"))
        .then(pl.lit("direct_free_kick"))
        .when(struck)
        .then(pl.lit("shot"))
        .otherwise(ACTION),
        outcome=pl.when(~struck & ACTION.is_in(PASSES) & OUTCOME.is_in(AT_GOAL))
        .then(pl.when(set_up).then(pl.lit("success")).otherwise(pl.lit("fail")))
        .otherwise(OUTCOME),
        taken_for_shot=(struck & (blocked | ~may_be_struck)) | (pl.col("untyped") & (ACTION == "shot")),
        claims_goal=scored & ~ACTION.is_in([IGNORE, *words.DETAILS]),
    ).drop("set_up", "struck")


def with_goals(rows: pl.DataFrame, spadl: bool) -> pl.DataFrame:
    """Give each shot the outcome `goal` if it is one. A word that `open_words` asks about must be settled."""
    succeeded = (OUTCOME == "success") & (ACTION != "missed_shot") & (_says_scored(rows) | spadl)
    said = (pl.col("goal") == "yes").fill_null((OUTCOME == "goal") | succeeded).fill_null(False)
    by_yes = rows.select(succeeded & pl.col("goal").is_null() & pl.lit(not spadl)).to_series()
    rows = rows.with_columns(goal=ACTION.is_in(SHOTS) & ((ACTION == "goal") | said | (OUTCOME == "goal")))
    denied = OUTCOME.is_in(["no_goal", "blocked", "offside"]) | (ACTION == "missed_shot")
    for line in rows.filter(pl.col("goal") & denied)["line"].sort().head(1):
        raise TouchlineError(f"line {line} says both that it is a goal and that it is not")
    rows = rows.with_columns(pl.col("goal").fill_null(False), scored_by_yes=by_yes)
    goal_at = pl.when(pl.col("goal") | (ACTION == "own_goal")).then("seconds")
    nearest = (goal_at.forward_fill(), goal_at.backward_fill())
    accounted = pl.any_horizontal((pl.col("seconds") - at).abs() <= 60 for at in nearest).over("match_id", "period")
    for line in rows.filter("claims_goal", ~accounted.fill_null(False))["line"].sort().head(1):
        raise TouchlineError(f'line {line} ends in a goal, but is no shot: make its type "shot" or "own goal"')
    return rows.drop("claims_goal")


def doubled_shots(sheet: Sheet, rows: pl.DataFrame) -> Iterator[Question]:
    """An unknown type with a shot's outcome is a shot, unless it may be the pass or the save beside one."""
    seconds = pl.col("seconds")
    beside = pl.any_horizontal(
        ACTION.is_in(SHOTS).shift(step) & ((seconds.shift(step) - seconds).abs() <= SAME_MOVE) for step in (1, -1)
    )
    doubtful = rows.filter(beside.over("match_id", "period"), "untyped", ACTION == "shot").drop_nulls("typed_type")
    for text, line in doubtful.unique("typed_type", keep="first", maintain_order=True)["typed_type", "line"].rows():
        yield _word_question(sheet, Word("type", text, 0, None), line)


def _says_scored(rows: pl.DataFrame) -> pl.Expr:
    """In a list of shots alone that has no other word for a goal, an outcome of yes or 1 is one."""
    outcomes = {word_key(text) for text in rows["typed_outcome"].drop_nulls().unique()}
    plain = outcomes <= {*TRUTH_VALUES, *words.NO.split()} and not outcomes <= set(TRUTH_VALUES)
    return pl.lit(plain and rows["action"].is_in(["shot", "penalty", "direct_free_kick"]).all())


def open_words(sheet: Sheet, rows: pl.DataFrame, found: list[Word], spadl: bool) -> Iterator[Question]:
    """The words on which a shot, a goal or a pass's outcome hangs, and that are unknown or have two meanings."""
    could_be_shot = (FROM_GOAL_LINE <= SHOOTING_RANGE).fill_null(True) if "x" in rows.columns else pl.lit(True)
    untold = pl.col("goal").is_null() & ~_says_scored(rows) & pl.lit(not spadl)
    in_doubt = {
        "type": (ACTION == UNKNOWN) & could_be_shot,
        "outcome": ACTION.is_in([*SHOTS, *PASSES]),
        "goal": ACTION.is_in([*SHOTS, *PASSES]),
        "own_goal": pl.lit(True),
    }
    two_ways = ACTION.is_in(["shot", "penalty", "direct_free_kick"]) & untold
    for word in found:
        if word.meaning is None and word.column in in_doubt:
            doubt = in_doubt[word.column]
        elif word.meaning == "success" and word.column == "outcome":
            doubt = two_ways
        else:
            continue
        for line in rows.filter(doubt, pl.col(f"typed_{word.column}") == word.text)["line"].head(1):
            yield _word_question(sheet, word, line)


def _word_question(sheet: Sheet, word: Word, line: int) -> Question:
    if word.meaning:
        cause, meanings = "may mean that a shot was a goal, or not. Which?", "goal or no_goal"
    else:
        examples = {"type": "shot, goal, pass", "outcome": "goal, no_goal, success, fail"}.get(word.column, "yes, no")
        cause, meanings = "is not a word that Touchline knows. What does it mean?", f"such as {examples} or {IGNORE}"
    text = f'line {line}: "{word.text}" under "{sheet.headers[word.column]}" {cause}'
    return Question(
        "word", text, f"--word {shlex.quote(f'{word.text}=MEANING')}, where MEANING is {meanings}", word.key
    )


def open_columns(sheet: Sheet, spare: Sheet, rows: pl.DataFrame) -> Iterator[Question]:
    """Ask if one of the `spare` columns, whose headers are unknown, may hold the types or the goals."""
    vocabularies = {
        key: {word_key(text) for text in cells}
        for key in spare.headers
        if len(cells := spare.cells[key].drop_nulls().unique()) <= MOST_WORDS
    }
    untyped = "type" not in sheet.headers and not rows["outcome"].is_in([*AT_GOAL, "blocked", "own_goal"]).all(
        ignore_nulls=False
    )
    far = rows.filter(FROM_GOAL_LINE > SHOOTING_RANGE).height if "x" in rows.columns else 0
    unlike_shots = far >= max(FEWEST_FAR, FAR_SHARE * rows.height) and rows["action"][0] == "shot"
    scored = SAYS_GOAL | (ACTION == "goal") | ((OUTCOME == "success") & ACTION.is_in(SHOTS))
    goalless = "goal" not in sheet.headers and rows.filter(scored).is_empty()
    for key, vocabulary in vocabularies.items():
        header = spare.headers[key]
        if untyped and (_names_types(vocabulary) or (unlike_shots and any(word.isalpha() for word in vocabulary))):
            yield _column_question(header, "type", "No column is known to say what each row is")
        elif (
            goalless
            and rows["action"].is_in(SHOTS).any()
            and (meaning := _names_goals(key, vocabulary, "outcome" in sheet.headers))
        ):
            yield _column_question(
                header, meaning, "No shot is a goal so far, but a column may say which shots are goals"
            )


def _names_types(vocabulary: set[str]) -> bool:
    """Words such as "header" or "corner" may just describe a shot. "Pass" and "tackle" do not."""
    meanings = {words.ACTIONS.get(word) for word in vocabulary}
    return bool(meanings & {"pass", "tackle", "foul", "clearance", "interception", "shot", "missed_shot", "start"})


def _names_goals(key: str, vocabulary: set[str], has_outcomes: bool) -> str | None:
    if any(words.OUTCOMES.get(word) == "goal" or word in words.GOAL_IN_OTHER_LANGUAGES for word in vocabulary):
        return "outcome"
    if not has_outcomes and vocabulary & {"saved", "blocked", "offtarget", "ontarget"}:
        return "outcome"
    about_goals = key in words.GOAL_IN_OTHER_LANGUAGES or any(part in key for part in ("goal", "score", "result"))
    return "goal" if about_goals and vocabulary and vocabulary <= words.FLAGS.keys() else None


def _column_question(header: str, meaning: str, lack: str) -> Question:
    option = f"--column {shlex.quote(f'{header}={meaning}')}, or if not, --column {shlex.quote(f'{header}={IGNORE}')}"
    return Question("column", f'{lack}. Is it "{header}"?', option, header_key(header))
