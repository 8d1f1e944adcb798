import pytest

from tests.sources.server import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running
