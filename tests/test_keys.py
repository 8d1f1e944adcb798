"""An upgrade to any part of the package rebuilds all derived data."""

import os
import shutil
import subprocess
import sys

import pytest

from pitchrank.keys import code_key
from pitchrank.resources import PACKAGE

PRINT_KEY = "from pitchrank.keys import code_key; print(code_key())"


@pytest.mark.parametrize(
    "path",
    [
        None,
        "steps/month_ends.py",
        "forecasts/predictor.py",
        "sql/checks/new.sql",
        "stan/goals.stan",
    ],
)
def test_the_key_follows_the_code_and_not_its_place(tmp_path, path):
    copy = shutil.copytree(PACKAGE, tmp_path / "pitchrank")
    if path:
        with (copy / path).open("a") as file:
            file.write("\n")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    key = subprocess.check_output([sys.executable, "-c", PRINT_KEY], env=environment, text=True)
    assert (key.strip() == code_key()) == (path is None)
