import polars as pl
import pytest

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.queries import player, player_passes, rankings
from analytics.queries.maps import Whose, passes_behind
from analytics.queries.passes import similar_passes
from analytics.queries.scope import scopes
from analytics.queries.search import index, search
from tests.wyscout_files import halves, numbered, record, sheet, write

NAMES = {102: "M. Özil", 103: "Fàbregas", 104: "A. Sørloth", 105: "Łukasz Piszczek", 106: "N'Golo Kanté", 107: "손흥민"}


@pytest.fixture(scope="module")
def everyone(demo, scope):
    return player.profiles(demo, scope, DEFAULT_METHOD)


@pytest.fixture(scope="module")
def incident(tmp_path_factory):
    """106 passes while level, ahead and level again, and goes off after an hour. The second goal is an own goal."""

    def passed(seconds, start, end, period="1H"):
        return record("pass", 106, seconds, (start, end), [1801], period)

    events = [
        passed(300, (70, 50), (90, 50)),
        record("shot", 109, 600, ((90, 50), (0, 0)), [101, 402]),
        passed(900, (20, 10), (30, 10)),
        passed(60, (50, 90), (40, 90), "2H"),
        record("touch", 103, 300, tags=[102], period="2H"),
        passed(400, (50, 50), (45, 50), "2H"),
        *halves(),
    ]
    folder = tmp_path_factory.mktemp("incident")
    sheets = [sheet(score=(1, 1), substitutions=[(106, 112, 60)])]
    files = write(folder / "in", numbered(events), sheets, NAMES | {1: "Atlético Madrid", 2: "Köln"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(folder))
        import_files([files], "incident", lambda _: None)
        return open_dataset("incident")


def test_minutes_and_passes_are_split_by_half_and_by_the_score(incident):
    table = player_passes.splits(incident, scopes(incident)[0], "106", DEFAULT_METHOD)
    second = incident.table("players").filter(player_id="106")["minutes"].item() - 47
    assert dict(table.select("split", "passes").rows()) == {"first": 2, "second": 2, "winning": 2, "level": 2}
    assert table["minutes"].to_list() == pytest.approx([47, second, 37 + 5, 10 + second - 5])


def test_a_pass_has_its_zones_and_is_progressive_if_it_gains_a_quarter(incident):
    passes = player_passes.passes_of(incident, scopes(incident)[0], "106", DEFAULT_METHOD).sort("period", "seconds")
    assert [player_passes.ZONES[zone] for zone in passes["origin"][:2]] == ["Centre, 70–88 m", "Left wing, 18–35 m"]
    counts = incident.table("player_matches").filter(player_id="106")
    assert counts.select("progressive_passes", "passes_into_box").row(0) == (1, 1)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *((typed, "M. Özil") for typed in ("ozil", "ÖZIL", "Oezil", "o\u0308zil", "madrid ozil")),
        ("fabregas", "Fàbregas"),
        ("sorloth", "A. Sørloth"),
        ("lukasz", "Łukasz Piszczek"),
        ("ngolo", "N'Golo Kanté"),
        ("흥민", "손흥민"),
        ("atletico", "Atlético Madrid"),
        ("koln v atletico", "Atlético Madrid 1–1 Köln"),
        ("Atletico 1-1 Koeln", "Atlético Madrid 1–1 Köln"),
        *((typed, None) for typed in ("", " ", "(*[\\", "nobody")),
    ],
)
def test_search_ignores_accents_and_case(incident, typed, found):
    assert search(index(incident), typed)["label"].first() == found


@pytest.mark.parametrize("open_play", [False, True])
def test_every_cut_of_the_passes_adds_up_to_the_ranking(demo, scope, open_play):
    value = rankings.value_column(DEFAULT_METHOD, open_play)
    for subject in (
        player.profiles(demo, scope, DEFAULT_METHOD, open_play).filter("regular").sample(4, seed=1).to_dicts()
    ):
        about = demo, scope, subject["player_id"], DEFAULT_METHOD, open_play
        passes, splits = player_passes.passes_of(*about), player_passes.splits(*about)
        cuts = [
            splits.filter(pl.col("split").is_in(["first", "second"])),
            splits.filter(pl.col("split").is_in(["winning", "level", "losing"])),
            player.form(*about[:3], value),
        ]
        assert (splits["ecom"] * splits["minutes"] / 90 - splits["summed_value"]).abs().max() < 1e-5
        for cut in cuts:
            assert cut["minutes"].sum() == pytest.approx(subject["minutes"])
        for cut in (*cuts, player_passes.zones(passes, "origin")):
            assert (cut["passes"].sum(), cut["summed_value"].sum()) == pytest.approx(
                (subject["passes"], subject["summed_value"]), abs=1e-5
            )
        for kind, rate in (
            ("excellent", "excellent_90"),
            ("progressive", "progressive_passes_90"),
        ):
            assert passes.filter(player_passes.KINDS[kind][1]).height == pytest.approx(
                subject[rate] * subject["minutes"] / 90, abs=1e-5
            )
        assert passes.filter(player_passes.KINDS["key"][1]).height == subject["key_passes"]
        assert subject["passes_90"] * subject["value_100"] / 100 == pytest.approx(subject["ecom"], abs=1e-6)


def test_the_verdict_ranks_regulars_only(everyone):
    best, cameo = everyone.filter("regular").row(0, named=True), everyone.filter(~pl.col("regular")).row(0, named=True)
    assert f"1st of {best['peers']} " in player.verdict(best, everyone)
    assert "too few minutes to be ranked" in player.verdict(cameo, everyone)
    assert [player.ordinal(n) for n in (1, 2, 3, 11, 22, 113)] == ["1st", "2nd", "3rd", "11th", "22nd", "113th"]


def test_each_method_reads_as_on_its_own_ranking(demo, scope):
    columns = ["player_id", "ecom", "ecom_low", "percentile"]
    for method in list(METHODS)[:2]:
        for ranked in rankings.passers(demo, scope, method, False).select(columns).gather_every(60).rows():
            theirs = player.by_method(demo, scope, ranked[0]).filter(method=METHODS[method].label)
            assert theirs.select(columns).row(0) == pytest.approx(ranked)


def test_the_neighbours_shown_are_those_that_ppv_averaged(demo, scope):
    for one in passes_behind(demo, Whose(scope, method="ppv"), "origin", None, False).gather_every(20).to_dicts():
        found = similar_passes(demo, one["key"])
        assert found["outcome"].mean() == pytest.approx(one["pass_value"], abs=1e-6)
        assert one["match_id"] not in found["match_id"]
        assert (found["ended"] != "No shot").equals(found["outcome"] > 0)
