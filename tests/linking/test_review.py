from datetime import date

import polars as pl

from analytics.queries.link_review import likeliest

BORN = date(1990, 3, 24)


def test_the_likeliest_records_share_the_start_of_a_word_or_a_birth_date():
    names = ["crusaders", "depor", "papu", *(f"other {n}" for n in range(600))]
    records = pl.DataFrame({"outside_id": names, "text": names}).with_columns(
        birth_date=pl.when(pl.col("text") == "papu").then(BORN)
    )
    assert likeliest(records, "Deportivo La Coruña", None, 1)["outside_id"].item() == "depor"
    assert likeliest(records, "Alejandro Gómez", BORN, 1)["outside_id"].item() == "papu"
    assert likeliest(records, "(*", None, 3).height == 3


def test_the_rows_own_candidate_leads_however_many_share_a_first_name():
    names = ["t krul", *(f"timothy michal {n}" for n in range(600))]
    records = pl.DataFrame({"outside_id": names, "text": names}).with_columns(birth_date=pl.lit(None, pl.Date))
    found = likeliest(records, "Timothy Michael Krul", None, 6, first="t krul")["outside_id"]
    assert (found[0], found.n_unique()) == ("t krul", 6)
