from types import SimpleNamespace

import pandas as pd
import pytest

from pitchrank.sources import raw
from pitchrank.validation.changes import compare
from pitchrank.validation.matches import as_matches, renamed
from pitchrank.validation.review import review
from tests.validation.feed import HEADER, MEN, NOW


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    """Review rows of results, after an earlier review if one is given, with the `changes`."""
    tmp_path = tmp_path_factory.mktemp("raw")

    def run(rows, after=None, *, registry=MEN, now=NOW, accept=False, **others):
        texts = {"results": [HEADER, *rows], **others}
        files = [
            raw.store(tmp_path, f"{name}.csv", name, "".join(f"{x}\n" for x in lines).encode())
            for name, lines in texts.items()
        ]
        previous = as_matches(after.matches if after else pd.DataFrame())
        judged = review(files, registry, previous, now=now, accept_changes=accept)
        changes = compare(renamed(previous, judged.renames), as_matches(judged.matches)).listing()
        return SimpleNamespace(**vars(judged), changes=changes)

    return run
