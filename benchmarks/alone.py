"""Touchline's side of reading and of valuing, in a fresh process. Like the peers', it leaves out the first imports.

python -m benchmarks.alone reading|valuing PATH
"""

from pathlib import Path

import analytics
from analytics.readers.providers import read_providers
from benchmarks.peers.jobs import cpu, run


def reading(path: Path) -> dict[str, float]:
    return {"reading": cpu(lambda: read_providers([path], lambda _: None))}


def valuing(path: Path) -> dict[str, float]:
    """From the common tables to a value for every action. The ledger rests on the sequences and on xG."""
    dataset = analytics.analyse(path)
    return {
        "sequences and xG": cpu(lambda: dataset.scan("shots")),
        "the ledger": cpu(lambda: dataset.scan("credits")),
    }


if __name__ == "__main__":
    run({"reading": reading, "valuing": valuing})
