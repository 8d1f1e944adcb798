import gc
import os
import shutil
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from pitchrank.clock import today
from pitchrank.home import Home
from pitchrank.orchestration.session import prefect_session
from pitchrank.overheads import OBJECTS_BETWEEN_COLLECTIONS, let_threads_sleep
from tests import worlds
from tests.lean import is_lean, lean_runs

# The commands that tests start would otherwise each compile their modules.
os.environ["PYTHONDONTWRITEBYTECODE"] = ""
gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as in a command
let_threads_sleep()  # for the workers, which start after this
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

FIRST = (
    "tests/real/test_real_runs.py",
    "tests/real/",
    "tests/steps/",
    "tests/orchestration/",
    "tests/sampling/",
    "tests/flows/",
    "tests/hosting/",
)
"""The slowest files. The first installs CmdStan, which those right after it can do without."""


def pytest_collection_modifyitems(items):
    def place(item):
        return [not item.nodeid.startswith(start) for start in FIRST]

    items.sort(key=place)


@pytest.fixture(scope="module", autouse=True)
def leanness(request):
    """A module's marker `lean` has the arguments of `lean_runs`. Gives a name for them."""
    marker = request.node.get_closest_marker("lean")
    with lean_runs(*marker.args, **marker.kwargs) if marker else nullcontext():
        yield " ".join(["lean", *marker.args, *marker.kwargs]) if marker else "whole"


@pytest.fixture(scope="session")
def written_once(tmp_path_factory):
    """Gives the named folder, which the first of the workers to ask has a function write."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def folder(name, write):
        assert name.startswith("lean") or not is_lean(), f"other modules need {name} whole"
        root, written = base / name, base / f"{name}.written"
        with FileLock(base / f"{name}.lock"):
            if not written.exists():
                shutil.rmtree(root, ignore_errors=True)
                write(root)
                written.touch()
        return root

    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which has no place in the repository."""
    if not (folder := os.environ.get("PITCHRANK_TEST_DATA")):
        pytest.skip("set PITCHRANK_TEST_DATA to the folder that holds data/ and reference/")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def prefect():
    """One temporary Prefect server for every flow that the tests run, in any process."""
    with prefect_session():
        yield


@pytest.fixture(scope="session")
def demo_home(prefect, written_once):
    """A whole weekly run on a small simulated world. Copy it before changing it."""
    from pitchrank.flows.weekly import weekly

    def write(root):
        _, source = worlds.new_home(root, worlds.small_world(end=today() - timedelta(days=1)))
        weekly(str(root), source=str(source))

    return Home.at(written_once("demo home", write))
