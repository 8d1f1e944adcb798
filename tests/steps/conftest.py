import pytest

from tests import worlds


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    home, source = worlds.new_home(tmp_path_factory.mktemp("original"))
    worlds.run_daily(home, source)
    return home


@pytest.fixture
def home(original, tmp_path):
    """A published home of the test's own, in a path that needs quoting."""
    return worlds.copy_home(original, tmp_path / "it's moved")
