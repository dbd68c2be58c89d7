"""Which dataset each provider's matches go to. A dataset never mixes providers: their ids and tagging differ."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import polars as pl

from analytics.errors import advice
from analytics.football.schema import Intake
from analytics.store.dataset import Dataset, readable_datasets
from analytics.store.workspace import LONGEST_NAME, OPEN_DATA, dataset_names

Destination = tuple[Intake, str, str | None]  # With its dataset, and why that one if it may surprise.


def likely_datasets(asked: str | None) -> dict[str, list[Dataset]]:
    """By provider, the existing datasets that an import may go to."""
    found = defaultdict(list)
    for dataset in reversed(readable_datasets()):
        if dataset.name == asked or (asked is None and dataset.name != OPEN_DATA):
            found[dataset.manifest.provider].append(dataset)
    return dict(found)


def destinations(intakes: Sequence[Intake], asked: str | None) -> list[Destination]:
    """A dataset that is `asked` for gets the provider that it has, or if it is new, the first intake.

    That one comes first, and its report names everything that the import skipped.
    """
    datasets = readable_datasets()
    held = dict.fromkeys(dataset_names(), "") | {dataset.name: dataset.manifest.provider for dataset in datasets}
    if asked is not None and not held.get(asked):  # If it cannot be opened, the import says why.
        held[asked] = intakes[0].provider
    found: list[Destination] = []
    for intake in intakes:
        provider = intake.provider
        if asked is None:
            name, why = _usual(intake, datasets, held)
        elif held[asked] == provider:
            name, why = asked, None
        else:
            name = _free(f"{asked[: LONGEST_NAME - len(provider) - 4]}-{provider}", provider, held)
            why = f"Dataset {asked!r} is for {held[asked]} matches, so these {provider} ones went to {name!r}."
        if asked is None and len(intakes) > 1:
            why = why or f"The files are from several providers, and these are the {provider} ones."
        held[name] = provider
        found.append((intake, name, why))
    return _with_skips_first(sorted(found, key=lambda destination: destination[1] != asked))


def _with_skips_first(found: list[Destination]) -> list[Destination]:
    skipped = pl.col("status") == "skipped"
    reports = [intake.imports.filter(~skipped) for intake, _, _ in found]
    reports[0] = pl.concat([reports[0], *(intake.imports.filter(skipped) for intake, _, _ in found)])
    return [
        (replace(intake, imports=report), name, why) for (intake, name, why), report in zip(found, reports, strict=True)
    ]


def _usual(intake: Intake, datasets: list[Dataset], held: dict[str, str]) -> tuple[str, str | None]:
    """The provider's only dataset, or the only one that knows these teams, or else one named after the provider."""
    provider = intake.provider
    theirs = [dataset for dataset in datasets if dataset.manifest.provider == provider and dataset.name != OPEN_DATA]
    if len(theirs) == 1:
        return theirs[0].name, None
    teams = _teams(pl.concat([intake.fixtures, intake.listed]))
    whole = (dataset for dataset in theirs if not dataset.damaged_files("fixtures"))
    knowing = [dataset for dataset in whole if not teams.isdisjoint(_teams(dataset.table("fixtures")))]
    name = knowing[0].name if len(knowing) == 1 else _free(provider, provider, held)
    if theirs:
        choose = advice(command="use --dataset", page="fill in “Into dataset”")
        return name, f"Several datasets hold {provider} matches. To choose one yourself, {choose}."
    return name, f"No dataset of yours held {provider} matches, so they have their own." if held else None


def _teams(fixtures: pl.DataFrame) -> set[str]:
    return {*fixtures["home_team_id"], *fixtures["away_team_id"]}


def _free(wanted: str, provider: str, held: dict[str, str]) -> str:
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if held.get(name, provider) == provider)
