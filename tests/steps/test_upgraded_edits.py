"""A home of format 2 keeps its edits, and its matches their ids, with no download."""

import pytest

from pitchrank.flows.publish import publish
from pitchrank.home import Home
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.run import open_run
from pitchrank.warehouse import backups
from tests import worlds
from tests.steps.test_upgrade import written_by
from tests.worlds import query

pytestmark = pytest.mark.lean
WRITE_EDITED_HOME = """
import sys
import pandas as pd
from pitchrank.sources.simulator import simulate
from tests import worlds

world = simulate(teams=8, years=1, matches_per_year=100, end=worlds.END)
home, source = worlds.new_home(sys.argv[1], world)
edits = worlds.read_results(source)[-4:].assign(action=["ignore", "correct", "add", "add"])
edits.iloc[1, 3] = "7"
edits.iloc[2, 0] = "2024-01-15"
edits.iloc[3, [0, 3, 4]] = "2025-08-15", "", ""
edits.to_csv(home.edits, index=False)
worlds.run_daily(home, source)
"""
EDITED = [
    "select match_id, match_date, home_team, away_team, home_score, away_score, source "
    "from matches order by all",
    "select match_date, home_team, away_team from fixtures",
]


def test_through_publish_alone_and_through_restore(prefect, tmp_path, tmp_path_factory):
    home = Home.at(written_by(2, WRITE_EDITED_HOME, tmp_path_factory))
    before = [query(home, sql) for sql in EDITED]
    assert ([row[-1] for row in before[0]].count("edit"), len(before[1])) == (2, 1)
    restored = worlds.copy_home(home, tmp_path / "restored")

    publish(str(home.root), as_of=worlds.END)
    assert [query(home, sql) for sql in EDITED] == before

    backup = backups.find(restored, "latest")
    with open_run(restored, "restore", restoring=backup, keeps_date=True) as run:
        reconcile(run)
        assert [run.db.run(sql).fetchall() for sql in EDITED] == before
        restored.edits.unlink()
        reconcile(run)
        assert "(1 added, 1 corrected, 1 removed)" in run.summary[-1]
