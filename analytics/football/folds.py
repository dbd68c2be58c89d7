"""Cross-validation by match. A match's fold follows from its id alone, so it is the same in every dataset."""

import os
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import polars as pl
from threadpoolctl import threadpool_limits

FOLDS = 5


def fold_of(match_ids: pl.Series) -> pl.Series:
    folds = {match_id: zlib.crc32(match_id.encode()) % FOLDS for match_id in match_ids.unique()}
    return match_ids.replace_strict(folds, return_dtype=pl.Int8).cast(pl.Int8).alias("fold")


def for_each_fold[T](work: Callable[[int], T]) -> list[T]:
    """Folds run side by side with one thread each, so that results do not depend on the number of cores."""
    with threadpool_limits(1), ThreadPoolExecutor(min(FOLDS, os.cpu_count() or 1)) as pool:
        return list(pool.map(work, range(FOLDS)))
