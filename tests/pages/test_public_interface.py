import re

from analytics.cli.server import APP

INTERNAL = re.compile(r"\b(?:streamlit|st)\.(?:proto|runtime|web|elements)\b|from streamlit import .*(?:runtime|web)")


def test_the_product_uses_only_what_streamlit_documents():
    sources = [APP, *APP.parent.glob("pages/**/*.py"), *APP.parent.glob("analytics/**/*.py")]
    assert len(sources) > 100
    assert [source.name for source in sources if INTERNAL.search(source.read_text("utf-8"))] == []
