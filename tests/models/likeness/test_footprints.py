import numpy as np
import polars as pl

from analytics.models.likeness.footprints import CELLS, STARTS, TALLIES, footprints, mirror_image
from tests.incidents import events, pass_, shot


def counts_of(rows):
    table = footprints(rows.lazy())
    return dict(zip(table["player_id"], table["counts"].to_numpy(), strict=True))


def test_a_pass_counts_where_it_starts_for_the_passer_and_where_it_ends_for_the_receiver():
    played = events(pass_((10, 60), (100, 5), player_id="a", recipient_id="b"), shot((100, 5), player_id="b"))
    counts = counts_of(played)
    received = STARTS[[tally.whose for tally in TALLIES].index("receiver")]
    assert np.argwhere(counts["a"][:56].reshape(8, 7)).tolist() == [[0, 6]]
    assert np.argwhere(counts["b"][received : received + 56].reshape(8, 7)).tolist() == [[7, 0]]
    assert not counts["b"][:56].any() and not counts["a"][received : received + 56].any()


def test_the_mirror_image_of_a_match_has_the_mirror_image_of_its_footprints(league):
    match = league[0].events.filter(pl.col("match_id") == pl.first("match_id"))
    nudges = np.random.default_rng(0).uniform(-0.01, 0.01, (2, match.height))  # Off the lines between cells.
    match = match.with_columns(y=match["y"] + nudges[0], end_y=match["end_y"] + nudges[1])
    feet = {"left_foot": "right_foot", "right_foot": "left_foot"}
    mirrored = match.with_columns(pl.col("y", "end_y").neg() + 68, pl.col("body_part").replace(feet))
    counts, others = counts_of(match), counts_of(mirrored)
    assert sorted(mirror_image()) == list(range(CELLS))
    for player, own in counts.items():
        assert (own[mirror_image()] == others[player]).all() and (own != others[player]).any()
