import pytest

from analytics.queries.scope import scopes


@pytest.fixture(scope="module")
def scope(demo):
    return scopes(demo)[0]
