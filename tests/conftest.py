import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data, which has no place in the repository."""
    if not (folder := os.environ.get("PITCHRANK_TEST_DATA")):
        pytest.skip("set PITCHRANK_TEST_DATA to the folder that holds data/ and reference/")
    return Path(folder).resolve()
