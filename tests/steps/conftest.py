import pytest

from pitchrank.remote import Remote
from tests import worlds


@pytest.fixture(scope="module")
def original(leanness, written_once):
    """The small world after one run, as lean as the module's."""
    root = written_once(leanness, lambda root: worlds.run_daily(*worlds.new_home(root)))
    return worlds.Home.at(root)


@pytest.fixture
def home(original, tmp_path):
    """A published home of the test's own, in a path that needs quoting."""
    return worlds.copy_home(original, tmp_path / "it's moved")


@pytest.fixture
def source(home):
    return home.folder / "simulated"


@pytest.fixture
def sent(monkeypatch):
    """The size of each file that is uploaded or replaced from now on, by its name."""
    sizes, upload, replace = {}, Remote.upload, Remote.replace

    def noting_upload(remote, files):
        sizes.update({name: path.stat().st_size for name, path in files.items()})
        upload(remote, files)

    def noting_replace(remote, name, content):
        sizes[name] = len(content)
        replace(remote, name, content)

    monkeypatch.setattr(Remote, "upload", noting_upload)
    monkeypatch.setattr(Remote, "replace", noting_replace)
    return sizes
