"""A key covers its own code, and nothing else."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from pitchrank.resources import PACKAGE

PRINT_KEYS = """
import json
from pitchrank.ratings.catalogue import MEN
from pitchrank.sampling.toolchain import source
from pitchrank.steps.plan import code_key
keys = {name: MEN[name].key for name in ("goals", "performance", "elo")}
print(json.dumps(keys | {"goals fit": source(MEN["goals"].program), "restating": code_key()}))
"""


def keys_of(folder):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return json.loads(subprocess.check_output([sys.executable, "-c", PRINT_KEYS], env=environment))


@pytest.fixture(scope="module")
def usual():
    return keys_of(PACKAGE.parent)


@pytest.mark.parametrize(
    ("paths", "changed"),
    [
        (["report/static/page.css", "cli/main.py", "sql/published/movers.sql"], set()),
        (["ratings/elo.py", "stan/goals.stan"], {"elo", "goals fit"}),
        (["ratings/goals/venues.toml", "stan/performance.stan"], {"goals", "performance"}),
    ],
)
def test_an_edit_changes_only_the_keys_that_rest_on_it(usual, tmp_path, paths, changed):
    copy = shutil.copytree(PACKAGE, tmp_path / "pitchrank")
    for path in paths:
        with (copy / path).open("a") as file:
            file.write("\n\n")
    assert {name for name, key in keys_of(tmp_path).items() if key != usual[name]} == changed
