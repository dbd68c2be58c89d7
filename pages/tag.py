"""How do I get my match in?"""

from functools import partial

import streamlit as st

from analytics import TouchlineError, dataset_names
from analytics.store import tags, videos
from analytics.store.dataset import open_dataset
from analytics.store.tags import Details, TaggedMatch
from analytics.store.workspace import dataset_folder
from analytics.tagging import details as rules
from analytics.tagging.table import checksum, event_table
from analytics.wording import counted
from pages.sections import tag_details, tagging
from pages.shell import access, jobs, layout, view
from pages.shell.text import plain
from pages.widgets import video

FULL_SIZE = 90  # Metres. The Laws allow no shorter pitch for eleven a side.
WHAT_EACH_ADDS = """
| You tag | You get |
|---|---|
| Shots | xG with its reasons, shot maps, the verdict on the match, finishing, and a clip of each shot |
| The pass before a shot | Assists and expected assists. With as many passes as shots, xG takes them into account. |
| Every pass | Pass values, networks, moves, and the team's way of playing |
| Line-ups | Minutes played, and so figures per 90 |
| Substitutions and cards | The right minutes for those who came on or went off. Substitutions need the line-up. |
"""
WORTH_OF_XG = "xG was learned from men's professional football, eleven a side."
WORTH_WHEN_SMALL = (
    "Your pitch is stretched to full size, so the reasons give the distances of a full-size pitch. Use xG here to "
    "compare chances, players and matches with each other, and not as the number of goals to expect."
)
WORTH_WHEN_FULL = "At another level it still tells good chances from poor ones, but more or fewer of them may go in."


def start() -> None:
    st.title("Tag your own match")
    st.write("Name the teams, then tap the pitch for each shot: at the touchline, or afterwards beside a video.")
    tag_details.form(tag_details.blank(), "new", "Start tagging", lambda new: view.go(tagged=tags.create(new)))
    if tags.ids():
        st.header("Tagged matches", anchor=False)
    with st.container(gap="xxsmall"):
        for match_id in tags.ids():
            try:
                match = tags.read(match_id)
            except TouchlineError as error:
                st.warning(plain(error))
                continue
            shots = sum(tag.type == "shot" for tag in match.tags.values())
            state = f"in “{match.details.dataset}”" if match.imported else "not finished"
            view.link(plain(f"{heading(match.details)} · {counted(shots, 'shot')} · {state} →"), "tag", tagged=match_id)


def heading(details: Details) -> str:
    return f"{details.title}, {details.date.day} {details.date:%b %Y}"


def tag(match: TaggedMatch) -> None:
    details = match.details
    last_period = 4 if details.extra_time else 2
    filmed = videos.of_match(dataset_folder(details.dataset), match.id).videos
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.title(plain(heading(details)), width="content")
        if st.button("Video" if filmed else "Attach a video", type="tertiary", icon=":material/videocam:"):
            attach_video(match, last_period)
        if st.button("Teams and details", type="tertiary", icon=":material/edit:"):
            edit(match)
        view.link("All tagged matches →", "tag")
    with st.container(key="finishing"):
        outcome(match)
    if filmed:
        left, right = layout.columns()
        with left:
            video.whole(details.dataset, match.id, last_period)
    with right if filmed else st.container():
        tagging.pitch(match, partial(finish, match.id))
    is_small = details.length < FULL_SIZE or details.players < 11
    st.caption(f"{WORTH_OF_XG} {WORTH_WHEN_SMALL if is_small else WORTH_WHEN_FULL}")
    with st.expander("Shots alone are enough. What does more add?"):
        st.markdown(WHAT_EACH_ADDS)


@st.dialog("Video", on_dismiss="rerun")
def attach_video(match: TaggedMatch, last_period: int) -> None:
    folder = dataset_folder(match.details.dataset)
    now = videos.of_match(folder, match.id).videos
    if st.session_state.pop("videos_in_dialog", now) != now:
        st.rerun()
    st.session_state["videos_in_dialog"] = now
    video.attach(match.details.dataset, match.id, last_period)


@st.dialog("Teams and details", width="large", on_dismiss="rerun")
def edit(match: TaggedMatch) -> None:
    def store(details: Details) -> None:
        rules.update(match.id, details)
        st.session_state["details_stored"] = True

    if st.session_state.pop("details_stored", False):
        st.rerun()
    tag_details.form(match.details, match.id, "Save", store)
    if access.on_own_computer():
        with st.popover("Delete these tags"):
            st.write("This cannot be undone. A finished match stays in its dataset.")
            if st.button("Delete for good"):
                tags.delete(match.id)
                view.go(tagged=None)
                st.rerun()


def is_stored(match: TaggedMatch) -> bool:
    name = match.details.dataset
    return name in dataset_names() and match.id in open_dataset(name).table("fixtures")["match_id"]


def finish(match_id: str) -> None:
    """A correction may leave the match with fewer events than it had, so it replaces the stored one by force."""
    match = tags.read(match_id)
    rules.check(match.details)
    table = event_table(match)
    command = ("import", f"--dataset={match.details.dataset}", *(["--replace"] if is_stored(match) else []))
    st.session_state[f"import_{match_id}"] = jobs.start(command, [(f"{match_id}.csv", table)])
    with tags.changing(match_id) as stored:
        stored.imported = checksum(table)


def outcome(match: TaggedMatch) -> None:
    job = st.session_state.get(f"import_{match.id}")
    if job and job.running:
        jobs.progress(job)
    elif job and job.failure:
        st.error(plain(job.failure))
    elif match.imported and is_stored(match):
        with st.container(horizontal=True, vertical_alignment="center"):
            changed = match.imported != checksum(event_table(match))
            note = "It has changed since: press Finish again." if changed else "After a correction, press Finish again."
            st.markdown(f"**It is in dataset “{plain(match.details.dataset)}”.** {note}", width="content")
            elsewhere = {"dataset": match.details.dataset, "competition": None, "team": None}
            view.link("Open the match →", "match", match=match.id, **elsewhere)


if (asked := view.asked("tagged")) in tags.ids():
    tag(tags.read(asked))
else:
    if asked:
        st.info("The tagged match in this link is not on this server.")
    start()
