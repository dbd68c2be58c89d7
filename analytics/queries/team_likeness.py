"""Why two teams play alike, in habits that a coach can count, and what a cluster's typical moves are."""

from typing import Any

import polars as pl

from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.models.styles.members import clustered
from analytics.models.styles.profile import HABITS
from analytics.queries.actions import KEY, with_names
from analytics.queries.scope import of_matches
from analytics.queries.styles import labelled, nearest_teams
from analytics.store.dataset import Dataset
from analytics.wording import counted

NOTABLE = 0.5  # Standard deviations from the average team, at which a habit is worth naming.
NAMED = 2
THIRDS = {0: "own third", 1: "midfield", 2: "final third"}
LANES = {1: "left", 0: "central", -1: "right"}
FIRMNESS = ((0.9, "Firm"), (0.6, "Fairly firm"), (0.0, "Borderline"))


def styled(dataset: Dataset, k: int) -> pl.DataFrame:
    """The teams that have a style, among k clusters, with a `label` each."""
    teams = clustered(dataset.table("styles"), dataset.table("style_clusters"), k)
    return standardised(labelled(teams.drop_nulls("cluster")))


def standardised(teams: pl.DataFrame) -> pl.DataFrame:
    """Add `z_<habit>`: how many standard deviations a team is from the mean of the fitted teams."""
    fitted = {name: pl.col(name).filter("fitted") for name in HABITS}
    scores = {f"z_{name}": (pl.col(name) - values.mean()) / values.std() for name, values in fitted.items()}
    return teams.with_columns(**{name: pl.when(z.is_finite()).then(z) for name, z in scores.items()})


def shared_habits(one: dict[str, Any], other: dict[str, Any]) -> list[str]:
    """Those in which both rows of `standardised` stand out the same way, the most marked first."""
    pairs = {name: (one[f"z_{name}"] or 0, other[f"z_{name}"] or 0) for name in HABITS}
    strength = {name: min(abs(a), abs(b)) for name, (a, b) in pairs.items() if a * b > 0}
    return sorted((name for name in strength if strength[name] >= NOTABLE), key=lambda name: -strength[name])


def _word(team: dict[str, Any], habit: str) -> str:
    return HABITS[habit].high if team[f"z_{habit}"] > 0 else HABITS[habit].low


def alike(teams: pl.DataFrame, team: dict[str, Any], count: int) -> pl.DataFrame:
    """The nearest teams, each with the habits that it has `shared` with this one."""
    nearest = nearest_teams(teams, team, count)
    words = [[_word(team, name) for name in shared_habits(team, other)[:NAMED]] for other in nearest.to_dicts()]
    said = [", ".join(some).capitalize() or "Nothing unusual" for some in words]
    return nearest.with_columns(shared=pl.Series(said, dtype=pl.String))


def why_alike(teams: pl.DataFrame, team: dict[str, Any], other: dict[str, Any]) -> str:
    """A list in Markdown."""
    usual = teams.filter("fitted").select(pl.col(*HABITS).mean()).row(0, named=True)

    def fact(name: str) -> str:
        first, second, mean = (HABITS[name].shown.format(row[name]) for row in (team, other, usual))
        return f"{first} and {second} {HABITS[name].label} (all teams: {mean})."

    shared = shared_habits(team, other)[: NAMED + 1]
    lines = [f"- **{_word(team, name).capitalize()}:** {fact(name)}" for name in shared]
    lines = lines or ["- They stand out in no habit together."]
    known = [name for name in HABITS if name not in shared and None not in (team[f"z_{name}"], other[f"z_{name}"])]
    gaps = {name: abs(team[f"z_{name}"] - other[f"z_{name}"]) for name in known}
    apart = max((name for name in gaps if gaps[name] >= NOTABLE), key=gaps.__getitem__, default=None)
    return "\n".join(lines + ([f"- **Where they differ:** {fact(apart)}"] if apart else []))


def firmness_in_words(teams: pl.DataFrame, team: dict[str, Any]) -> str:
    """In Markdown."""
    members = teams.filter("fitted", cluster=team["cluster"])
    verdict = next(word for least, word in FIRMNESS if team["firmness"] >= least)
    own, usual = map(LABELS["firmness"].text, (team["firmness"], members.select(pl.mean("firmness")).item()))
    said = [f"**{verdict}:** a **{own}** chance of being in this cluster over as many matches again."]
    if members.height > 1:
        said.append(f"The cluster's {members.height} teams average {usual}.")
    if not team["fitted"]:
        said.append(
            f"With only {counted(team['matches'], 'match')}, it is placed among the others but shapes no cluster."
        )
    return " ".join(said)


def component_ends(dataset: Dataset, vertical: str) -> dict[str, tuple[str, str]]:
    """What lies at each component's low and high end: the habit that follows it best, if any does so clearly."""
    teams, ends, free = dataset.table("styles"), {}, list(HABITS)
    for component in ("pc1", vertical):
        follows = teams.filter("fitted").select(pl.corr(name, component).fill_nan(0).fill_null(0) for name in free)
        name, r = max(follows.row(0, named=True).items(), key=lambda pair: abs(pair[1]))
        if abs(r) >= NOTABLE:
            free.remove(name)
            ends[component] = (HABITS[name].low, HABITS[name].high) if r > 0 else (HABITS[name].high, HABITS[name].low)
    return ends


def typical_moves(dataset: Dataset, k: int, cluster: int) -> pl.DataFrame:
    """A cluster's typical moves, each with who played its last pass, and that pass's `key`."""
    chosen = dataset.scan("style_clusters").filter(clusters=k, cluster=cluster)
    moves = chosen.select(pl.col("moves").explode().drop_nulls()).unnest("moves").collect()
    last = of_matches(dataset, "passes", moves["match_id"])
    last = last.select("match_id", "event_id", "team_id", "player_id", "period", "seconds")
    named = with_names(dataset, moves.join(last.collect(), on=["match_id", "event_id"], maintain_order="left"))
    start, end = (pitch.third(pitch.X.list.get(n)).replace_strict(THIRDS, return_dtype=pl.String) for n in (0, -1))
    lane = pitch.flank(pitch.Y.list.last()).replace_strict(LANES, return_dtype=pl.String)
    plural = pl.when(pl.col("passes") > 1).then(pl.lit("es")).otherwise(pl.lit(""))
    route = pl.format("{} pass{}, {} to {} {}", "passes", plural, start, lane, end)
    return named.with_columns(key=KEY, route=route, as_often=pl.col("share") / pl.col("usual"))
