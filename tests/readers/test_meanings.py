"""Records that were once read as something else."""

import json

import polars as pl
import pytest

from analytics import TouchlineError, open_dataset
from analytics.build.importing import import_intake
from analytics.files.nesting import refuse_deep_json
from analytics.football.calendar import with_seasons
from tests.readers import feed_files
from tests.readers.cup_tie import INCIDENTS, SPOT, Incident
from tests.readers.feed_files import WRITERS, opta, write, wyscout_v3, xml
from tests.readers.test_accounts import fields_of, holders
from tests.readers.test_minutes import CASES
from tests.readers.test_wyscout import read


def test_opta_events_in_one_second_follow_their_time_stamps():
    ids = read(CASES / "opta-same-second-order").events["event_id"].to_list()
    assert ids.index("8") + 1 == ids.index("9")


def test_two_opta_seasons_in_one_year_stay_two():
    seasons = with_seasons(read(CASES / "opta-two-seasons-one-year").fixtures)["season"]
    assert seasons.to_list() == ["2025 Apertura", "2025 Clausura"]


def test_a_deflected_opta_pass_fails_and_keeps_its_end(tmp_path):
    files = opta(7001)
    passed, deflected, _ = files["events.xml"].findall(".//Event[@type_id='1']")[:3]
    passed.set("outcome", "0")
    deflected.set("type_id", "61")
    row = read(write(tmp_path, files)).events.filter(event_id=passed.get("id")).row(0, named=True)
    assert (row["success"], round(row["end_x"])) == (False, 63)


@pytest.mark.parametrize(("qualifier", "kind"), [(3, "head"), (123, "hand")])
def test_optas_headed_passes_and_keepers_throws(tmp_path, qualifier, kind):
    files = opta(7001)
    files["events.xml"].find(".//Event[@type_id='1']").append(xml("Q", qualifier_id=qualifier))
    assert read(write(tmp_path, files)).events["kind"][0] == kind


@pytest.mark.parametrize("corner", [0, 100])
def test_a_blocked_cross_from_wyscout_v3_has_no_end(tmp_path, corner):
    files = wyscout_v3(7001)
    cross = files["events.json"]["events"][1]
    cross["pass"] = {"accurate": False, "height": "blocked", "endLocation": {"x": corner, "y": corner}}
    cross["type"]["secondary"] = ["cross", "cross_blocked"]
    assert read(write(tmp_path, files)).events.filter(kind="cross")["end_x", "end_y"].rows() == [(None, None)]


def forget_place(record):
    fields = fields_of(record)
    for key in ("location", "positions", "x", "y", "X-Position", "Y-Position", "coord"):
        fields.pop(key, None)
    if "start" in fields:
        fields["start"] = fields["start"] | {"x": None, "y": None} if "frame" in fields["start"] else None


@pytest.mark.parametrize("writer", WRITERS)
def test_a_goal_without_a_place_stays_with_a_warning(tmp_path, monkeypatch, writer):
    def records(files):
        found = holders(next(iter(files.values())))
        return [record for holder in found for record in (holder.values() if isinstance(holder, dict) else holder)]

    def text(record):
        return str([part.attrib | {"": part.tag} for part in record.iter()] if hasattr(record, "iter") else record)

    files = writer(7001)
    missed = [i._replace(what="miss") if i[:3] == (1, 600, "goal") else i for i in INCIDENTS]
    monkeypatch.setattr(feed_files, "INCIDENTS", missed)
    others = set(map(text, records(writer(7001))))
    (goal,) = (record for record in records(files) if text(record) not in others)
    forget_place(goal)
    intake = read(write(tmp_path, files))
    assert intake.events.filter("goal", period=1)["type", "x"].rows() == [("shot", None)]
    assert "there is no xG for 1 shot without a place" in intake.imports.filter(status="warning")["detail"].item()


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(("what", "count", "cause"), [("miss", 300, "shots"), ("goal", 60, "its score is 6")])
def test_an_implausible_match_is_refused_and_the_others_stay(tmp_path, monkeypatch, writer, what, count, cause):
    alone = writer in (feed_files.metrica, feed_files.impect)  # They pair files by their teams.
    if not alone:
        write(tmp_path / "real", writer(7001))
    more = [Incident(1, 700 + n, what, 110, SPOT) for n in range(count)]
    monkeypatch.setattr(feed_files, "INCIDENTS", sorted([*INCIDENTS, *more], key=lambda incident: incident[:2]))
    write(tmp_path / "absurd", writer(7002))
    if alone:
        with pytest.raises(TouchlineError, match=f"cannot be one real match: .*{cause}"):
            read(tmp_path)
        return
    intake = read(tmp_path)
    assert {*intake.events["match_id"], *intake.lineups["match_id"], *intake.fixtures["match_id"]} == {"7001"}
    refused = intake.imports.filter(match_id="7002", status="skipped", rows_stored=0)
    assert refused.select(pl.col("detail").str.contains(f"cannot be one real match: .*{cause}")).item()


def test_the_limit_on_nesting_is_exact_and_brackets_in_texts_do_not_count():
    refuse_deep_json(b"[" * 100 + b"]" * 100)
    refuse_deep_json(json.dumps([{"name": '"' + "[" * 500}]).encode())
    with pytest.raises(TouchlineError, match="limit of 100 levels"):
        refuse_deep_json(b" " * 2**18 + b'{"a": ' * 101 + b"1" + b"}" * 101)


def test_a_shot_without_a_place_is_among_the_shots_and_an_unlisted_player_has_no_minutes(tmp_path):
    events = json.loads((CASES / "statsbomb-shot-without-place" / "9000003.json").read_text())
    next(event for event in events if event["type"]["name"] == "Shot")["player"]["id"] = 298
    import_intake(read(write(tmp_path / "in", {"9000003.json": events})), "placeless", lambda _: None)
    dataset = open_dataset("placeless")
    assert dataset.table("shots")["xg"].is_null().to_list() == [False, True]
    assert dataset.table("player_matches").filter(player_id="298")["shots", "minutes"].rows() == [(1, None)]
