"""A team's last matches as its next opponent studies them: form, and the chances at both ends against the league's."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from analytics.football.calendar import SEASON, team_matches
from analytics.football.results import MARGIN
from analytics.metrics.labels import LABELS
from analytics.queries import shots
from analytics.queries.actions import DAY, OWN_SCORE, VENUE
from analytics.queries.rankings import NINE_IN_TEN
from analytics.queries.scope import by_name, of_matches
from analytics.queries.scorelines import all_matches
from analytics.store.dataset import Dataset
from analytics.wording import counted, listed

LAST = 6
NOTABLE = 0.04  # xG a match beyond the league's, from which a context is worth a sentence.
VERBS = {True: "create", False: "concede"}  # By whether the chances are `theirs`.
FEWEST_FOR_SWING = 10  # Matches beyond each team's first, to tell how much a team's xG varies.
FEWEST_SHOTS = 3  # That a finding about a kind of chance or a shooter rests on.
SOURCES = {  # The contexts as a sentence names them.
    "corner": "corners",
    "direct_free_kick": "direct free kicks",
    "indirect_free_kick": "indirect free kicks",
    "outside_box": "long shots",
    "no_previous_pass": "unassisted shots in the box",
    "rebound": "rebounds",
    "second_play": "second balls",
    "cross": "crosses",
    "through_ball": "through balls",
    "back_pass": "cut-backs",
    "pass_from_box": "passes inside the box",
    "pass_to_box": "passes into the box",
    "drive_to_box": "runs into the box",
}
RESULTS = {1: "Won", 0: "Drew", -1: "Lost"}  # By the sign of the margin.
FORM = ["opponent", "date", "venue", "result", "score", "match_xg", "match_xg_against", "win_chance"]


@dataclass(frozen=True)
class Spell:
    """A team's `last` matches in any competition, before a day if one is given."""

    team_id: str
    last: int = LAST
    before: date | None = None


@dataclass(frozen=True, eq=False)
class Dossier:
    team_id: str
    team: str
    form: pl.DataFrame  # The matches, latest first.
    history: tuple[str, ...]  # All their matches up to the same day, latest first.
    league: tuple[str, ...]  # Every match of their competitions and seasons up to the same day.
    shots: pl.DataFrame  # At both ends. `theirs` says which.
    league_shots: pl.DataFrame  # By context and situation: the `league_xg` of an average team in as many matches.
    context_labels: dict[str, str]
    swing: float | None  # The standard deviation of a team's xG from match to match in that league.

    @property
    def match_ids(self) -> tuple[str, ...]:
        return tuple(self.form["match_id"])

    @property
    def compared(self) -> bool:
        """Whether there is a league beyond their own matches."""
        return len(self.league) > self.form.height

    @property
    def details(self) -> str:
        days = self.form.select(DAY).to_series().drop_nulls()
        span = " to ".join(dict.fromkeys([days[-1], days[0]])) if len(days) else "undated"
        span += ", so taken in order of id" if not len(days) and self.compared else ""
        return f"Last {f'{self.form.height} matches' if self.form.height > 1 else 'match'}, {span}"


def fixtures(dataset: Dataset) -> pl.DataFrame:
    """Every match from each side, in order of date."""
    matches = all_matches(dataset)
    endings = matches.select("match_id", "extra_time")
    return team_matches(matches).join(endings, on="match_id", maintain_order="left")


def every_team(dataset: Dataset) -> dict[str, str]:
    return by_name(fixtures(dataset).select("team_id", "team").unique("team_id", keep="last"))


def dossier(dataset: Dataset, spell: Spell) -> Dossier | None:
    """None if the team played no match before that day."""
    earlier = fixtures(dataset).filter(pl.col("date") < spell.before if spell.before else pl.lit(True))
    history = earlier.filter(team_id=spell.team_id).reverse()
    played = history.head(spell.last)
    if played.is_empty():
        return None
    sides = earlier.join(played, on=SEASON, how="semi")
    league = sides["match_id"].unique().sort()
    struck = of_matches(dataset, "shots", league).collect()
    usual = struck.group_by("context", "situation").agg(
        league_xg=pl.col("xg").sum() * played.height / (2 * len(league))
    )
    here = shots.labelled(dataset, struck.join(played, on="match_id", how="semi"))
    here = here.with_columns(theirs=pl.col("team_id") == spell.team_id)
    labels = shots.context_labels(dataset)
    return Dossier(
        spell.team_id,
        played["team"][0],
        _form(played),
        tuple(history["match_id"]),
        tuple(league),
        here,
        usual,
        labels,
        xg_swing(sides),
    )


def xg_swing(sides: pl.DataFrame) -> float | None:
    """The standard deviation of a team's xG from match to match, or None from too few."""
    free = sides.height - sides["team_id"].n_unique()
    squares = sides.select(((pl.col("xg") - pl.mean("xg").over("team_id")) ** 2).sum()).item()
    return (squares / free) ** 0.5 if free >= FEWEST_FOR_SWING else None


def _form(played: pl.DataFrame) -> pl.DataFrame:
    """`in_play` is the result by the goals, and `on_penalties` that of the shoot-out. `result` says both."""
    in_play, on_penalties = (
        margin.sign().replace_strict(RESULTS, default=None, return_dtype=pl.String)
        for margin in (MARGIN, pl.col("shoot_out_goals") - pl.col("shoot_out_goals_against"))
    )
    shoot_out = pl.format("{} on penalties", on_penalties)
    both = pl.format("{}, then {}", in_play, shoot_out.str.to_lowercase())  # A second leg.
    return played.with_columns(
        venue=VENUE,
        in_play=in_play,
        on_penalties=on_penalties,
        result=pl.coalesce(pl.when(MARGIN != 0).then(both), shoot_out, in_play),
        score=OWN_SCORE,
    ).select(
        "match_id",
        "opponent_id",
        "goals",
        "goals_against",
        *FORM[:5],
        "in_play",
        "on_penalties",
        "extra_time",
        match_xg="xg",
        match_xg_against="xg_against",
        win_chance="win",
    )


def both_ends(found: Dossier, by: str, labels: dict[str, str]) -> pl.DataFrame:
    """Shots, goals and xG for and against, and the league's xG, for each of the `labels` of the column `by`."""
    table = pl.DataFrame({by: list(labels), "how": list(labels.values())})
    for part in (
        found.shots.filter(theirs=True).group_by(by).agg(**shots.TOTALS),
        found.shots.filter(theirs=False).group_by(by).agg(**{f"{n}_against": e for n, e in shots.TOTALS.items()}),
        found.league_shots.group_by(by).agg(pl.col("league_xg").sum()),
    ):
        table = table.join(part, on=by, how="left", maintain_order="left")
    return table.fill_null(0).with_columns(league_xg=pl.when(found.compared).then("league_xg"))


def contexts(found: Dossier) -> pl.DataFrame:
    """The kinds of chance that occur, those with most xG at both ends together first."""
    table = both_ends(found, "context", found.context_labels)
    occurring = table.filter(pl.sum_horizontal("shots", "shots_against", "league_xg") > 0)
    return occurring.sort(pl.col("match_xg") + pl.col("match_xg_against"), descending=True, maintain_order=True)


def summary(found: Dossier) -> dict[str, str]:
    """A heading and a sentence or two each on their attack and their defence."""
    form, kinds, xg = found.form, contexts(found), LABELS["match_xg"].text
    said = {}
    league = f", against a league average of {xg(kinds['league_xg'].sum() / form.height)}" if found.compared else ""
    for heading, end in (("They create", ""), ("They concede", "_against")):
        each_match = xg(form[f"match_xg{end}"].sum() / form.height)
        said[heading] = f"{each_match} xG a match{league}. {_sources(kinds, end, form.height)}".strip()
    if found.swing:
        margin = xg(NINE_IN_TEN * found.swing / form.height**0.5)
        said["How sure:"] = f"Nine times in ten, such an average is within {margin} xG of a team's usual level."
    return said


def record(found: Dossier) -> str:
    form, xg = found.form, LABELS["match_xg"].text

    def tally(column: str, results: list[str]) -> str:
        return ", ".join(f"{result.lower()} {(form[column] == result).sum()}" for result in results)

    said = [f"{tally('in_play', list(RESULTS.values())).capitalize()}."]
    if form["on_penalties"].count():
        said.append(f"In shoot-outs: {tally('on_penalties', ['Won', 'Lost'])}.")
    longer = form.filter("extra_time").height
    extra_time = f", with extra time in {counted(longer, 'match')}" if longer else ""
    said.append(
        f"They scored {form['goals'].sum()} from {xg(form['match_xg'].sum())} xG, "
        f"and conceded {form['goals_against'].sum()} from {xg(form['match_xg_against'].sum())}{extra_time}."
    )
    if unvalued := found.shots["xg"].null_count():
        said.append(f"{counted(unvalued, 'shot has', 'shots have')} no place on the pitch, and so no xG.")
    return " ".join(said)


def _sources(kinds: pl.DataFrame, end: str, matches: int) -> str:
    """Where the xG at one end comes from, by the rows of `contexts`. A penalty says little about how a team plays."""
    kinds = kinds.select("context", "league_xg", xg=f"match_xg{end}", shots=f"shots{end}")
    played = kinds.filter(pl.col("context").is_in(list(SOURCES)), pl.col("xg") > 0).sort("xg", "context")
    if played.is_empty():
        return ""
    most = played.row(-1, named=True)
    aside = ", penalties aside," if (kinds["xg"] > most["xg"]).any() else ""
    share = f"{SOURCES[most['context']]} ({most['xg'] / kinds['xg'].sum():.0%}"
    if most["shots"] < FEWEST_SHOTS:
        said = f"The largest share{aside} comes from {share}), but from only {counted(most['shots'], 'shot')}"
        said += ": too few to call it a pattern."
    else:
        said = f"The largest share{aside} comes from {share}, {counted(most['shots'], 'shot')})."
    beyond = (pl.col("xg") - pl.col("league_xg")) / matches
    unusual = played.filter(beyond >= NOTABLE, pl.col("shots") >= FEWEST_SHOTS).sort(beyond, descending=True).head(2)
    if unusual.height:
        said += f" They are above the league on {listed([SOURCES[context] for context in unusual['context']])}."
    return said
