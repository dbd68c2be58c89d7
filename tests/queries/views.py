"""Running one page's script without a browser."""

from streamlit.testing.v1 import AppTest


def one_page(page, dataset):
    import runpy
    from unittest.mock import patch

    import streamlit as st

    from pages.shell import data, layout, view

    def component(name):
        return lambda key=None, data=None, **_: st.session_state["tables"].append(data) if name == "table" else None

    st.session_state.update(narrow=False, tables=[])
    data.use(dataset)
    view.start()
    layout.start("")
    # Links need the whole app's navigation, and components a browser.
    with patch("streamlit.page_link"), patch("pages.shell.browser.component", component):
        runpy.run_module(f"pages.{page}")


def shown(dataset, page, **query):
    app = AppTest.from_function(one_page, args=(page, dataset), default_timeout=300)
    app.query_params.update(query)
    app.run()
    assert not app.exception, (page, query, app.exception[0].message, app.exception[0].stack_trace)
    return app


def advice(app):
    return " ".join(message.value for message in app.info)


def tables(app):
    """Each table on the page, as its cells' text by column."""
    return [
        {column["name"]: [row[place] for row in table["rows"]] for place, column in enumerate(table["columns"])}
        for table in app.session_state["tables"]
    ]


def prose(app):
    """All the page's sentences."""
    kinds = (app.title, app.header, app.subheader, app.markdown, app.caption, app.info)
    return " ".join(element.value for kind in kinds for element in kind).replace("\\", "").replace("*", "")
