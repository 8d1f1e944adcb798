"""A home that the release of format 1 wrote opens whole."""

import os
import subprocess
import sys
from datetime import date

import pytest

from pitchrank.database import Database
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.reader import Rankings
from tests import environments, worlds
from tests.worlds import query, value

FORMAT_1 = "3b63285"
WRITE_HOME = """
import sys
from datetime import date
import pandas as pd
from pitchrank.steps import backfill, backtest, rate
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.run import open_run
from pitchrank.steps.snapshot import take_snapshots
from tests import worlds

def in_turn(jobs):
    return ((key, job()) for key, job in jobs.items())

home, source = worlds.new_home(sys.argv[1])
results = worlds.read_results(source)
past, future = (results[(results["date"] < "2025-04-29") == early] for early in (True, False))
worlds.write_results(source, pd.concat([past, future[:3].assign(home_score="NA", away_score="NA")]))
worlds.run_elo(home, source, date(2025, 4, 29))
worlds.write_results(source, results)
with open_run(home, "weekly", worlds.END) as run:
    worlds.store(run, source)
    rate.refit(run, "performance", force=False)
    take_snapshots(run)
    backfill.fill_period(run, ["performance"], date(2022, 1, 1), date(2022, 2, 28), False, in_turn)
    backtest.walk_forward(run, "elo", run.systems["elo"], date(2024, 1, 1), worlds.END, in_turn)
    check_and_publish(run)
"""
ON_RECORD = [
    "select columns(lambda c: c != 'dataset') from ranking_snapshots "
    "where kind = 'published' and snapshot_date <= '2025-06-30'",
    "select columns(lambda c: c != 'is_retracted') from forecasts",
    "select columns(lambda c: c not like '%_id') from scored_forecasts where record = 'live'",
    "select fit_id, system, fit_key, seed, max_rhat from fits",
]
COLUMNS = "select table_name, column_name from duckdb_columns() where not internal"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The home after a daily run of today's code, with what it had on record before."""
    folder = tmp_path_factory.mktemp("format 1")
    try:
        environments.release(FORMAT_1, folder / "release")
    except subprocess.CalledProcessError:
        pytest.skip(f"this checkout lacks the commit {FORMAT_1}")
    subprocess.run(
        [sys.executable, "-c", WRITE_HOME, folder / "home"],
        cwd=folder / "release",
        env=os.environ | {"PYTHONPATH": str(folder / "release" / "src")},
        check=True,
    )
    home = Home.at(folder / "home")
    worlds.add_settings(home, "catch_up_months = 2")
    before = [query(home, f"{sql} order by all") for sql in ON_RECORD], query(home, COLUMNS)
    worlds.run_on(date(2025, 7, 1), home, home.folder / "simulated")
    return home, *before


def test_every_snapshot_and_live_forecast_is_whole(upgraded):
    home, recorded, _ = upgraded
    assert all(recorded)
    assert [query(home, f"{sql} order by all") for sql in ON_RECORD] == recorded
    assert not Health.read(home).faults(date(2025, 7, 1))
    assert [run.run_id for run in Health.read(home).runs] == [3, 2, 1]
    with Database.open(home.backups / "warehouse-format-1.duckdb") as backup:
        assert backup.value("select max(format_version) from migrations") == 1


def test_every_published_column_is_still_there(upgraded):
    home, _, columns = upgraded
    assert set(columns) <= set(query(home, COLUMNS))


def test_the_old_fit_and_backfills_carry_on_beside_the_filter(upgraded):
    home, *_ = upgraded
    rankings = Rankings(home.root)
    assert rankings.table("performance")["rank_low"].notna().all()
    assert len(rankings.table("performance", "2022-02")) == len(rankings.table("goals")) == 16
    assert value(home, "select count(distinct system) from rating_draws") == 2
