"""Who meets whom in a tagged match: the teams and squads on offer, and what may be stored as its details."""

import re
from contextlib import suppress

import polars as pl

from analytics.errors import TouchlineError
from analytics.readers.table.intake import PROVIDER
from analytics.store import tags, user_files, videos
from analytics.store.dataset import Dataset, in_matches, open_dataset, readable_datasets
from analytics.store.tags import LONGEST_NAME, SIDES, Details, Tag, TaggedMatch, Team
from analytics.store.workspace import dataset_folder, dataset_names
from analytics.tagging.chances import read_back

FIRST_DATASET = "my-club"
RECENT = 10  # Matches from which a squad is taken.
LARGEST_SQUAD = 40
BENCH = 5  # Shirt numbers on offer beyond the starters', where no squad is given.


def own_datasets() -> list[str]:
    """Those that a tagged match can join, the latest first. A provider's matches and tagged ones do not mix."""
    return [dataset.name for dataset in readable_datasets() if dataset.manifest.provider == PROVIDER]


def team_names(dataset: Dataset) -> dict[str, str]:
    """By id."""
    fixtures = dataset.table("fixtures")
    sides = pl.concat(fixtures.select(id=f"{side}_team_id", name=f"{side}_team") for side in ("home", "away"))
    return dict(sides.drop_nulls().unique("id").sort("name").iter_rows())


def squad(dataset: Dataset, team_id: str, matches: int | None = RECENT) -> dict[str, str]:
    """The names and ids of those who played in the team's last matches, the busiest first."""
    played = dataset.table("fixtures").filter((pl.col("home_team_id") == team_id) | (pl.col("away_team_id") == team_id))
    recent = played.sort("date")["match_id"].tail(matches or played.height).to_list()
    seen = pl.concat(
        in_matches(dataset.scan(table), recent).filter(team_id=team_id).select("player_id")
        for table in ("events", "lineups")
    )
    players = seen.group_by("player_id").len().join(dataset.scan("people"), on="player_id").drop_nulls("player")
    name = pl.col("player")
    namesake = pl.col("player_id").rank("ordinal").over("player")
    unique = pl.when(namesake > 1).then(pl.format("{} ({})", name, namesake)).otherwise(name)
    busiest = players.sort("len", "player_id", descending=True).select(unique, "player_id")
    return dict(busiest.collect().iter_rows())


def typed_team(name: str, players: str, a_side: int, dataset: str) -> Team:
    """From a name, and players one to a line or with commas between. Whom the dataset knows keeps their id."""
    name = " ".join(name.split())
    listed = [" ".join(line.split()) for line in re.split(r"[\n,;]", players) if line.strip()]
    listed = listed or [str(number) for number in range(1, a_side + BENCH + 1)]
    if not name:
        raise TouchlineError("Name both teams.")
    if len(listed) > LARGEST_SQUAD:
        raise TouchlineError(f"{name} has {len(listed)} players, and a squad can have {LARGEST_SQUAD}.")
    for long in (text for text in (name, *listed) if len(text) > LONGEST_NAME):
        raise TouchlineError(f"“{long[:30]}…” is too long for a name. Put each player on a line of their own.")
    for twice in (player for player in listed if listed.count(player) > 1):
        raise TouchlineError(f"{name} has “{twice}” twice. Add a shirt number or an initial to tell them apart.")
    team_id, known = None, {}
    if dataset in own_datasets():
        stored = open_dataset(dataset)
        team_id = {other.casefold(): key for key, other in team_names(stored).items()}.get(name.casefold())
        known = squad(stored, team_id, None) if team_id else {}
    return Team(name, {player: known.get(player) for player in listed}, team_id)


def check(details: Details) -> None:
    """Refuse now what the import would refuse or misread after the match."""
    dataset_folder(details.dataset)
    if details.dataset in dataset_names() and details.dataset not in own_datasets():
        raise TouchlineError(f"Dataset “{details.dataset}” holds a provider's matches. Give tagged ones their own.")
    everyone = [(side, player) for side in SIDES for player in details.teams[side].squad]
    trial = {str(n): Tag("shot", side, player=player, x=90, y=34) for n, (side, player) in enumerate(everyone)}
    home, away = (team.name.casefold() for team in details.teams)
    shots = None
    with suppress(TouchlineError):
        shots = read_back(TaggedMatch(user_files.VERSION, "trial", details, trial)).events.filter(type="shot")
    if home == away or shots is None or shots["team_id"].n_unique() < 2:
        raise TouchlineError("Give the teams two different names, in letters or digits.")
    for key in shots.filter(pl.col("player_id").is_null() | pl.col("player_id").is_duplicated())["event_id"]:
        raise TouchlineError(f"“{everyone[int(key)][1]}” cannot be told from another player, or from an empty cell.")


def update(match_id: str, details: Details) -> None:
    """A player whose name is corrected keeps their tags, and the match keeps its video."""
    with tags.changing(match_id) as match:
        if details.dataset != match.details.dataset:
            videos.copy(match_id, dataset_folder(match.details.dataset), dataset_folder(details.dataset))
            match.imported = ""
        renamed = [_renamed(old, new) for old, new in zip(match.details.teams, details.teams, strict=True)]
        for tag in match.tags.values():
            names = renamed[1 - tag.side if tag.outcome == "own goal" else tag.side]
            tag.player = names.get(tag.player, tag.player)
            tag.replacement = names.get(tag.replacement, tag.replacement)
            if tag.assist:
                tag.assist.player = renamed[tag.side].get(tag.assist.player, tag.assist.player)
        match.details = details


def _renamed(old: Team, new: Team) -> dict[str | None, str]:
    """Where just one line was changed, or a bare shirt number has been given a name, as 9 to "9 Smith"."""
    gone = [name for name in old.squad if name not in new.squad]
    come = [name for name in new.squad if name not in old.squad]
    if len(gone) == len(come) == 1 and list(old.squad).index(gone[0]) == list(new.squad).index(come[0]):
        return {gone[0]: come[0]}
    return {number: name for number in gone for name in come if number in re.findall(r"\d+", name)}
