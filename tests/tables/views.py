"""Running one page's script without a browser."""

from streamlit.testing.v1 import AppTest


def one_page(page, dataset):
    import runpy
    from unittest.mock import patch

    from pages.widgets import data, layout, view

    data.use(dataset)
    view.leave_if_asked()
    layout.start("")
    with patch("streamlit.page_link"):  # It needs the whole app's navigation.
        runpy.run_module(f"pages.{page}")


def shown(dataset, page, **query):
    app = AppTest.from_function(one_page, args=(page, dataset), default_timeout=300)
    app.query_params.update(query)
    app.run()
    assert not app.exception, (page, query, app.exception[0].message, app.exception[0].stack_trace)
    return app


def advice(app):
    return " ".join(message.value for message in app.info)
