"""What stands around every page: navigation, the choice of dataset, and where its data comes from."""

import streamlit as st

from analytics import TouchlineError, dataset_names
from analytics.store.dataset import open_dataset, readable_datasets
from analytics.store.manifest import added_note
from pages.shell import browser, data, jobs, layout, mending, view
from pages.shell.text import plain
from pages.widgets import uploads

# An address of Rankings that names no tab is a link to the passers, so the menu names the first tab.
OPENS_ON = {"rankings": {"part": "metrics"}}
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="6" fill="#0B6A8F"/>'
    '<g fill="none" stroke="#fff" stroke-width="2"><path d="M16 0v32"/><circle cx="16" cy="16" r="7"/></g></svg>'
)
# Streamlit readies every element to fade on each click. One veil over a slow view is far less work for the browser.
_STYLE = """
.stApp [data-stale="true"] { opacity: 1; transition: none; }
.stApp[data-test-script-state="running"]::after {
    content: ""; position: fixed; inset: 0; z-index: 100; pointer-events: none;
    background: #FFFFFF; opacity: 0; animation: veil 0.5s 0.5s forwards;
}
@keyframes veil { to { opacity: 0.55; } }
header[data-testid="stHeader"] { display: none; }
.st-key-navigation { border-bottom: 1px solid #D9E0E5; padding-bottom: 0.6rem; }
[class*="st-key-group_"] { position: relative; padding: 0.9rem 4px 0; }
[class*="st-key-group_"]::before {
    position: absolute; top: 0; left: 0.75rem; color: #566873;
    font-size: 0.65rem; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase;
}
.st-key-links > div + div { border-left: 1px solid #D9E0E5; }
.st-key-page [data-testid="stPageLink-NavLink"] { margin-left: -0.5rem; margin-right: 0.5rem; }
[data-testid="stSelectbox"] input { text-overflow: ellipsis; }
h1 { padding: 0 0 0.7rem !important; }
div:has(> [class*="st-key-unseen_"]), div:has(> .st-key-undo:empty) { display: none; }
[data-testid="stCaptionContainer"] { opacity: 1; color: #566873; }
[class*="st-key-stacked_"] > div, [class*="st-key-stacked_"] > div > div { width: 100% !important; }
.download-notice {
    position: fixed; inset: auto 1rem 1rem; z-index: 2000000; width: fit-content; margin: auto; padding: 0.6rem 1rem;
    border-radius: 6px; font-family: "Source Sans", sans-serif; color: #FFFFFF; background: #17262F;
}
.download-notice[role="status"] { pointer-events: none; }
.download-notice[role="alert"] { background: #A8460B; }
@media (width < 640px) {
    .stApp h1 { font-size: 1.4rem; padding-bottom: 0.3rem !important; }
    .st-key-navigation { padding-bottom: 0.4rem; }
}
@media (max-width: 1260px) { div:has(> .st-key-links) { order: 1; flex: 1 0 100%; } }
"""


def show(page: st.Page, menu: dict[str, list[st.Page]]) -> None:
    view.start()
    layout.start(_STYLE + _group_names(menu))
    browser.start()
    st.set_page_config(page_title=f"{page.title} · Touchline")
    datasets = {dataset.name: dataset for dataset in readable_datasets()}
    if not datasets:
        _first_start()
        return
    labels = {name: name + (" (simulated)" if found.manifest.simulated else "") for name, found in datasets.items()}
    data.use(datasets[view.choice("dataset", labels)])

    _navigation(page, menu, labels)
    if view.leave_if_asked():
        return
    if page.title == "Tag":  # It shows nothing of the open dataset, and must work whatever state that is in.
        with st.container(key="page"):
            page.run()
        return
    with st.container(key="notices"):
        if (asked := st.query_params.get("dataset", data.dataset().name)) not in datasets:
            st.info(f"Dataset “{plain(asked)}” cannot be opened here, so this is “{plain(data.dataset().name)}”.")
        if data.dataset().manifest.simulated:
            st.badge("Simulated league: no real matches, clubs or players", color="orange")
        if note := added_note(data.dataset().manifest.added):
            st.caption(note)
    body, footer = st.container(key="page"), st.container(key="footer")
    footer.caption(plain(data.dataset().manifest.credit))
    with body:
        if mending.is_ready(data.dataset(), on_data_page=page.title == "Data"):
            page.run()


def _navigation(page: st.Page, menu: dict[str, list[st.Page]], datasets: dict[str, str]) -> None:
    """A row of links, grouped by who uses them. On a phone they fold into a menu."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="navigation", gap="xsmall"):
        st.markdown("**:primary[TOUCHLINE]**&emsp;", width="content")
        if layout.narrow():
            st.space("stretch")
            folded = st.popover(page.title, icon=":material/menu:", key=f"menu_{page.title}")  # A new key shuts it.
            links = folded.container(key="menu", gap="xsmall", width=280)
            chooser = folded.container()
        else:
            links = st.container(horizontal=True, vertical_alignment="bottom", key="links", gap=None, width="content")
            st.space("stretch")
            chooser = st.container(width=160)
        with links:
            _links(menu)
        with chooser:
            view.select("Dataset", "dataset", datasets, label_visibility="collapsed")


def _links(menu: dict[str, list[st.Page]]) -> None:
    following = view.following()
    for group, pages in menu.items():
        with st.container(horizontal=True, key=f"group_{group}", gap="xxsmall", width="content"):
            for page in pages:
                st.page_link(page, query_params=following | OPENS_ON.get(page.url_path, {}))


def _group_names(menu: dict[str, list[st.Page]]) -> str:
    """As styles, since an element for each name would be drawn again on every click."""
    return "".join(f'.st-key-group_{group}::before {{ content: "{group}"; }}' for group in menu if group)


def _first_start() -> None:
    st.title("Welcome to Touchline")
    for name in dataset_names():
        try:
            open_dataset(name)
        except TouchlineError as error:
            st.warning(plain(error))
    st.write("There is no data yet, so Touchline starts with a simulated league. It takes under a minute, offline.")
    jobs.action("Simulate a league", jobs.DEMO, type="primary")
    jobs.activity()
    st.header("Or load your own", anchor=False)
    uploads.preview(uploads.matches())


def show_error(error: Exception) -> bool:
    """In place of a traceback, which goes to the server's log."""
    advice = "This view could not be drawn. Try another, or reload the page. The server's log has the details."
    st.error(plain(error) if isinstance(error, TouchlineError) else advice)
    return True
