from datetime import date

import polars as pl

from analytics.linking.review import likeliest

BORN = date(1990, 3, 24)


def test_the_likeliest_records_share_the_start_of_a_word_or_a_birth_date():
    names = ["crusaders", "depor", "papu", *(f"other {n}" for n in range(600))]
    records = pl.DataFrame({"outside_id": names, "text": names}).with_columns(
        birth_date=pl.when(pl.col("text") == "papu").then(BORN)
    )
    assert likeliest(records, "Deportivo La Coruña", None, 1)["outside_id"].item() == "depor"
    assert likeliest(records, "Alejandro Gómez", BORN, 1)["outside_id"].item() == "papu"
    assert likeliest(records, "(*", None, 3).height == 3
