"""Value added beside socceraction's VAEP and xT, on the leagues that played no part in the ledger's design.

    .venv-peers/bin/python benchmarks/peers/ratings.py wyscout/events.zip sums.csv Italy Spain
    python -m benchmarks.rival_ratings open sums.csv

It rewrites the figures that the Models page quotes.
"""

import sys

import polars as pl

from analytics import open_dataset
from analytics.evaluation.value_added import MEASURES, RIVALS, Samples, season_rows

THEIRS = {"VAEP": "socceraction's VAEP", "xT": "socceraction's xT"}


def compare(name: str, sums_file: str) -> pl.DataFrame:
    dataset = open_dataset(name)
    sums = pl.read_csv(sums_file, schema_overrides={"game_id": pl.String, "player_id": pl.String})
    sums = sums.rename({"game_id": "match_id"})
    season = season_rows(dataset).filter(pl.col("match_id").is_in(sums["match_id"].implode()))
    season = season.join(sums, on=["match_id", "player_id"], how="left", maintain_order="left")
    samples = Samples(dataset, season.with_columns(pl.col(*THEIRS).fill_null(0)), list(THEIRS))
    rows = [{"measure": label, **samples.scores(column)} for column, label in (MEASURES | THEIRS).items()]
    return pl.DataFrame(rows).with_columns(pl.col(pl.Float64).round(3))


if __name__ == "__main__":
    table = compare(*sys.argv[1:])
    table.write_csv(RIVALS)
    print(table)
