import pandas as pd
import pytest

from pitchrank.sources import raw
from pitchrank.validation.review import review
from tests.validation.feed import HEADER, MEN, NOW


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    """Review rows of results, after an earlier review if one is given."""
    tmp_path = tmp_path_factory.mktemp("raw")

    def run(rows, after=None, *, registry=MEN, now=NOW, accept=False, **others):
        texts = {"results": [HEADER, *rows], **others}
        files = [
            raw.store(tmp_path, f"{name}.csv", name, "".join(f"{x}\n" for x in lines).encode())
            for name, lines in texts.items()
        ]
        previous = pd.DataFrame()
        if after:
            previous = pd.concat([after.matches.query("source == 'feed'"), after.overruled])
        stored = after and after.matches
        return review(files, registry, previous, now=now, accept_changes=accept, stored=stored)

    return run
