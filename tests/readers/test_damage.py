import os
import random
from dataclasses import replace

import polars as pl
import pytest

from analytics import TouchlineError, open_dataset
from analytics.build.importing import import_intake
from analytics.build.steps import MATCH_TABLES
from tests.readers.damage import assert_sound, write_damaged
from tests.readers.feed_files import WRITERS
from tests.readers.test_wyscout import read

SEEDS = range(int(os.environ.get("TOUCHLINE_TEST_SEEDS", "20")))


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """An intake or a message for each provider and seed."""
    found = {}
    for number, writer in enumerate(WRITERS):
        for seed in SEEDS:
            chance = random.Random(seed * len(WRITERS) + number)
            try:
                found[writer, seed] = read(write_damaged(tmp_path_factory.mktemp("damaged"), writer(7001), chance))
            except TouchlineError as error:
                found[writer, seed] = str(error)
    return found


@pytest.mark.parametrize("writer", WRITERS)
def test_damaged_files_give_a_sound_match_or_name_a_file_and_a_cause(outcomes, writer):
    for seed in SEEDS:
        if isinstance(outcome := outcomes[writer, seed], str):
            assert any(f"{name}: " in outcome for name in writer(7001)), outcome
        else:
            assert_sound(outcome)


def test_whatever_was_accepted_survives_the_build(outcomes):
    accepted = [outcome for outcome in outcomes.values() if not isinstance(outcome, str)]
    tables = {
        table: pl.concat(getattr(one, table).with_columns(match_id=pl.lit(str(n))) for n, one in enumerate(accepted))
        for table in MATCH_TABLES
    }
    people = pl.concat(one.people for one in accepted)
    import_intake(replace(accepted[0], people=people, **tables), "damaged", lambda _: None)
    dataset = open_dataset("damaged")
    assert dataset.table("matches").height == len(accepted) > len(outcomes) / 3
    assert dataset.table("shots")["xg"].is_between(0, 1).all()
