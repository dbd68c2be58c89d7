"""One definition reaches every table, the glossary and the actions behind it."""

from collections import defaultdict
from pathlib import Path

import pytest

from analytics.football.coverage import RECORDABLE
from analytics.metrics.catalogue import PLAYER_SUMS, SUBJECTS, TEAM_SUMS
from analytics.metrics.glossary import glossary
from analytics.metrics.labels import TOPICS


def test_the_glossary_is_current():
    written = (Path(__file__).parents[2] / "docs" / "glossary.md").read_text("utf-8")
    assert written == glossary() + "\n", "Run: python -m analytics.metrics.glossary > docs/glossary.md"


@pytest.mark.parametrize("sums", [PLAYER_SUMS, TEAM_SUMS])
def test_no_two_sums_share_a_name(sums):
    meanings = defaultdict(set)
    for term in sums:
        if term.source:
            meanings[term.name].add((term.source, str(term.where), str(term.of), term.needs))
    assert [name for name, found in meanings.items() if len(found) > 1] == []


def test_a_metric_is_explained_once_and_needs_what_a_source_can_record():
    labelled = {name for topic in TOPICS for name in topic.LABELS}
    for metrics in SUBJECTS.values():
        assert len({metric.label for metric in metrics.values()}) == len(metrics)
        assert labelled & set(metrics) == set()
        for metric in metrics.values():
            assert metric.help.endswith(".") and metric.group and set(metric.needs) <= set(RECORDABLE), metric.name


@pytest.mark.parametrize(("subject", "table"), [("player", "players"), ("player", "player_teams"), ("team", "teams")])
def test_every_metric_is_stored_and_described(demo, subject, table):
    described = demo.table("metrics").filter(subject=subject)
    assert described["name"].to_list() == list(SUBJECTS[subject])
    assert {*described["name"], *described["rate"].drop_nulls()} <= set(demo.table(table).columns)
