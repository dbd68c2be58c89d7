"""What a pass method's values mean in one dataset."""

from analytics.models.passing.borrowing import FEWEST_TO_SEARCH, completed_passes
from analytics.models.passing.methods import METHODS, SEARCHED
from analytics.store.dataset import Dataset

ESTIMATE = " These are estimates: with so few matches, a regression fitted to the open data stands in for the search."


def is_estimated(dataset: Dataset, method: str) -> bool:
    return method in SEARCHED and completed_passes(dataset.scan("plays")) < FEWEST_TO_SEARCH


def about(dataset: Dataset, method: str) -> str:
    """The method's explanation, and whether this dataset's values are estimates of it."""
    return METHODS[method].about + ESTIMATE * is_estimated(dataset, method)
