"""Every tab of every page, with its controls at both extremes, on a league, on one match and on shots alone."""

import shutil

import pytest
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.WidgetStates_pb2 import WidgetState

from analytics.build.importing import import_files
from app import PAGES
from tests.browser.conftest import serving
from tests.browser.wire import tab
from tests.wyscout_files import write_matches

SHOTS = """team,player,minute,type,x,y,outcome,pitch
Reds,R9,5,shot,95,30,goal,105x68
Reds,R9,30,shot,80,40,miss,105x68
Blues,B9,70,shot,99,36,miss,105x68
Blues,,80,shot,50,36,miss,105x68
"""
NAMES = [
    *("competition", "team", "player", "match", "shot", "pass", "method", "list", "video", "part", "dates", "before"),
    *(
        "last",
        "minutes",
        "age",
        "value",
        "position",
        "with",
        "clusters",
        "zone",
        "route",
        "context",
        "if_place",
        "spot",
    ),
]


@pytest.fixture(scope="module")
def show(demo, tmp_path_factory):
    workspace, files = tmp_path_factory.mktemp("sweep"), tmp_path_factory.mktemp("files")
    shutil.copytree(demo.folder, workspace / "demo")
    (files / "shots.csv").write_text(SHOTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(workspace))
        import_files([write_matches(files / "one", 1)], "one", lambda _: None)
        import_files([files / "shots.csv"], "shots", lambda _: None)
    with serving(workspace) as address, tab(address) as show:
        yield show


def sound(view):
    assert not view.all("exception"), view.link
    assert not [alert.body for alert in view.all("alert") if alert.format == Alert.ERROR], view.link
    assert view.all("heading"), view.link
    tables = [part for part in view.all("bidi_component") if part.component_name == "touchline_table"]
    others = {"plotly_chart", "dataframe", "alert", "text_input", "button"}
    assert tables or others & {kind for kind, _ in view}, view.link
    return view


def in_url(view, kind):
    """The controls that choose a view, as against those that change what is stored."""
    return [control for control in view.all(kind) if "-view_" in control.id and not control.id.endswith("_dataset")]


def extremes(view, end):
    """Every control at its first (0) or last (-1) value."""
    for control in in_url(view, "selectbox"):
        yield WidgetState(id=control.id, string_value=control.options[end])
    for control in in_url(view, "number_input"):
        yield WidgetState(id=control.id, double_value=(control.min, control.max)[end])
    for control in in_url(view, "slider"):
        yield WidgetState(
            id=control.id, double_array_value={"data": [(control.min, control.max)[end]] * len(control.default)}
        )
    for control in in_url(view, "checkbox"):
        yield WidgetState(id=control.id, bool_value=bool(end))


def every_tab(show, link, seen):
    yield (view := sound(show(link)))
    for group in in_url(view, "button_group"):
        labels = [option.content for option in group.options]
        fresh = [label for label in labels if label not in {*seen, *group.raw_values}]
        seen.update(labels)
        for label in fresh:
            show(link)
            opened = show(link, [WidgetState(id=group.id, string_array_value={"data": [label]})])
            assert opened.link != link
            yield from every_tab(show, opened.link, seen)


@pytest.mark.parametrize("dataset", ["demo", "one", "shots"])
@pytest.mark.parametrize("page", PAGES)
def test_a_result_or_a_message(show, page, dataset):
    for view in every_tab(show, f"{page.removeprefix('overview')}?dataset={dataset}", set()):
        for end in (0, -1):
            if changes := list(extremes(view, end)):
                view = sound(show(view.link, changes))


@pytest.mark.parametrize("nonsense", ["gone", "-1", "1e999", "nan_nan", "~", "%00%F0%9F%98%80", "9" * 30])
def test_a_stale_or_nonsense_link_falls_back(show, nonsense):
    query = "&".join(f"{name}={nonsense}" for name in NAMES)
    for page in PAGES:
        sound(show(f"{page.removeprefix('overview')}?dataset=demo&{query}"))
    for page, part in (("shots", "if"), ("opponent", "zones"), ("opponent", "moves")):
        sound(show(f"{page}?dataset=demo&{query.replace('part=', 'x=')}&part={part}"))


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("?dataset=gone", "cannot be opened here"),
        ("match?match=gone", "The match in this link is not in this dataset"),
        ("shots?shot=gone~1", "The shot in this link is not in this dataset"),
        ("opponent?team=gone", "The team in this link is not in this dataset"),
        ("opponent?dataset=demo&before=1999-01-01", "Choose a later date"),
        ("shots?dataset=demo&context=penalty&body=head", "No shot fits these filters"),
        ("rankings?dataset=demo&minutes=9999", "Lower the minutes"),
        ("shots?dataset=shots", "not with a table of shots"),
        ("match?dataset=shots&part=networks", "not with a table of shots"),
        *(
            (f"opponent?dataset=shots&part={part}", "not with a table of shots")
            for part in ("passers", "zones", "moves")
        ),
    ],
)
def test_what_cannot_be_shown_is_explained(show, link, said):
    assert any(said in alert.body for alert in sound(show(link)).all("alert"))
