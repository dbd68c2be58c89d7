"""What the peers' scripts share. Each runs in its own environment, and prints CPU seconds without its imports.

    python SCRIPT JOB PATH [NUMBER]

A peer gets its input a match to a file, already unpacked, which is what suits it best.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def actions(converter: ModuleType, events: Any) -> Any:
    """A match in SPADL. silly-kicks took this interface over from socceraction."""
    return converter.convert_to_actions(events, events["team_id"].iloc[0])


def run(jobs: Mapping[str, Callable[..., dict[str, float]]]) -> None:
    warnings.simplefilter("ignore")
    print(json.dumps(jobs[sys.argv[1]](Path(sys.argv[2]), *map(int, sys.argv[3:]))))
