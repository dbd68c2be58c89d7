"""Which dataset each provider's matches go to. A dataset never mixes providers: their ids and tagging differ."""

from collections.abc import Sequence
from itertools import count

from analytics.football.schema import Delivery
from analytics.store.dataset import Dataset, readable_datasets
from analytics.store.workspace import LONGEST_NAME, OPEN_DATA, dataset_names

Destination = tuple[Delivery, str, str | None]  # With its dataset, and why that one if it may surprise.


def destinations(deliveries: Sequence[Delivery], asked: str | None) -> list[Destination]:
    """A dataset that is `asked` for gets the provider that it has, or if it is new, the first delivery."""
    datasets = readable_datasets()
    held = dict.fromkeys(dataset_names(), "") | {dataset.name: dataset.manifest.provider for dataset in datasets}
    if asked is not None and not held.get(asked):  # If it cannot be opened, the import says why.
        held[asked] = deliveries[0].provider
    found: list[Destination] = []
    for delivery in deliveries:
        provider = delivery.provider
        if asked is None:
            name, why = _usual(delivery, datasets, held)
        elif held[asked] == provider:
            name, why = asked, None
        else:
            name = _free(f"{asked[: LONGEST_NAME - len(provider) - 4]}-{provider}", provider, held)
            why = f"Dataset {asked!r} is for {held[asked]} matches, so these {provider} ones went to {name!r}."
        if asked is None and len(deliveries) > 1:
            why = why or f"The files are from several providers, and these are the {provider} ones."
        held[name] = provider
        found.append((delivery, name, why))
    return sorted(found, key=lambda destination: destination[1] != asked)


def _usual(delivery: Delivery, datasets: list[Dataset], held: dict[str, str]) -> tuple[str, str | None]:
    """The provider's only dataset, or the only one that knows these teams, or else one named after the provider."""
    provider = delivery.provider
    theirs = [dataset for dataset in datasets if dataset.manifest.provider == provider and dataset.name != OPEN_DATA]
    if len(theirs) == 1:
        return theirs[0].name, None
    teams = {*delivery.fixtures["home_team_id"], *delivery.fixtures["away_team_id"]}
    knowing = [dataset for dataset in theirs if not teams.isdisjoint(dataset.table("teams")["team_id"])]
    name = knowing[0].name if len(knowing) == 1 else _free(provider, provider, held)
    if theirs:
        return name, f"Several datasets hold {provider} matches. To choose one yourself, use --dataset."
    return name, f"No dataset of yours held {provider} matches, so they have their own." if held else None


def _free(wanted: str, provider: str, held: dict[str, str]) -> str:
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if held.get(name, provider) == provider)
