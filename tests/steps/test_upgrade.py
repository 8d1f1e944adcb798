"""Homes and stores that the releases of earlier formats wrote open whole."""

import os
import subprocess
import sys
from datetime import date

import pytest

from pitchrank.database import Database
from pitchrank.errors import RefusedError
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.reader import Rankings
from tests import environments, worlds
from tests.lean import lean_runs
from tests.steps.stores import restore
from tests.steps.test_stores import assert_carries_on, assert_is_kept_out, copy_of, problems, stored
from tests.worlds import query, value

RELEASES = {1: "3b63285", 2: "5a73741", 3: "cab9885"}
WRITE_FORMAT_1 = """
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
WRITE_HOME = """
import sys
from datetime import date
from pathlib import Path
import pandas as pd
import pytest
from pitchrank.errors import RefusedError
from pitchrank.steps import guard
from tests import worlds
from tests.ratings.histories import squad_values

folder = Path(sys.argv[1])
home, source = worlds.new_home(folder / "site" / "production")
usual = home.settings.read_text()
stores = 'publish_to = "../../stores/public"\\nback_up_to = "../../stores/private"\\n'
home.settings.write_text(stores + usual)
values = squad_values(worlds.small_world().teams["team"], "2023-01", "2025-01")
values.to_csv(source / "squad_values.csv", index=False)
results = worlds.read_results(source)
past, future = (results[(results["date"] < "2025-04-29") == early] for early in (True, False))
worlds.write_results(source, pd.concat([past, future[:3].assign(home_score="NA", away_score="NA")]))
worlds.run_on(date(2025, 4, 29), home, source)
worlds.write_results(source, results)
worlds.run_on(worlds.END, home, source)
"""
HOLD_BACK = """
best = worlds.value(home, "select team from latest_rankings where system = 'elo' and rank = 1")
routs = results.index[results["home_team"] == best][-3:]
results.loc[routs, ["home_score", "away_score"]] = ["0", "7"]
values["value"] = values["value"].to_numpy()[::-1]
for name, spoilt in (("results", results), ("squad_values", values)):
    held = worlds.copy_home(home, folder / name)
    held.settings.write_text(usual)
    spoilt.to_csv(held.folder / "simulated" / f"{name}.csv", index=False)
    guard.TEAM_LIMIT = 1
    with pytest.raises(RefusedError, match="held back"):
        worlds.run_on(worlds.END, held, held.folder / "simulated")
"""
ON_RECORD = [
    "select columns(lambda c: c != 'dataset') from ranking_snapshots "
    "where kind = 'published' and snapshot_date <= '2025-06-30'",
    "select columns(lambda c: c != 'is_retracted') from forecasts",
    "select columns(lambda c: c not like '%_id') from scored_forecasts where record = 'live'",
    "select fit_id, system, fit_key, seed, max_rhat from fits",
]
COLUMNS = "select table_name, column_name from duckdb_columns() where not internal"


def written_by(version, script, tmp_path_factory):
    """The folder that a script has filled, run with the release of that format."""
    folder = tmp_path_factory.mktemp(f"format {version}")
    try:
        release = environments.release(RELEASES[version], folder / "release")
    except subprocess.CalledProcessError:
        pytest.skip(f"this checkout lacks the commit {RELEASES[version]}")
    subprocess.run(
        [sys.executable, "-c", script, folder / "written"],
        cwd=release,
        env=os.environ | {"PYTHONPATH": str(release / "src")},
        check=True,
    )
    return folder / "written"


def upgrade(home):
    """The home after a daily run of today's code, with its record and its columns from before."""
    before = [query(home, f"{sql} order by all") for sql in ON_RECORD], query(home, COLUMNS)
    worlds.run_on(date(2025, 7, 1), home, home.folder / "simulated")
    return home, *before


@pytest.fixture(scope="module")
def upgraded_1(tmp_path_factory):
    home = Home.at(written_by(1, WRITE_FORMAT_1, tmp_path_factory))
    worlds.add_settings(home, "catch_up_months = 2")
    return upgrade(home)


@pytest.fixture(scope="module")
def format_2(tmp_path_factory):
    """A home with its stores in `site`, and two copies of it that the guard has held back."""
    return written_by(2, WRITE_HOME + HOLD_BACK, tmp_path_factory)


@pytest.fixture(scope="module")
def upgraded_2(format_2, tmp_path_factory):
    return upgrade(copy_of(format_2 / "site", tmp_path_factory.mktemp("upgraded")).home)


@pytest.fixture(scope="module")
def upgraded_3(tmp_path_factory):
    return upgrade(Home.at(written_by(3, WRITE_HOME, tmp_path_factory) / "site" / "production"))


@pytest.mark.parametrize("version", RELEASES)
def test_every_snapshot_and_live_forecast_is_whole(request, version):
    home, recorded, _ = request.getfixturevalue(f"upgraded_{version}")
    assert all(recorded if version == 1 else recorded[:-1])  # only the first was refitted
    assert [query(home, f"{sql} order by all") for sql in ON_RECORD] == recorded
    assert not Health.read(home).faults(date(2025, 7, 1))
    assert query(home, "select run_id from runs order by all") == [(1,), (2,), (3,)]
    # Format 1 kept the runs' numbers in the warehouse alone.
    numbers = [3, None, None] if version == 1 else [3, 2, 1]
    assert [run.run_id for run in Health.read(home).runs] == numbers
    with Database.open(home.backups / f"warehouse-format-{version}.duckdb") as backup:
        assert backup.value("select max(format_version) from migrations") == version


@pytest.mark.parametrize("version", RELEASES)
def test_every_published_column_is_still_there(request, version):
    home, _, columns = request.getfixturevalue(f"upgraded_{version}")
    assert set(columns) <= set(query(home, COLUMNS))


def test_the_old_fit_and_backfills_carry_on_beside_the_filter(upgraded_1):
    home, *_ = upgraded_1
    rankings = Rankings(home.root)
    assert rankings.table("performance")["rank_low"].notna().all()
    assert len(rankings.table("performance", "2022-02")) == len(rankings.table("goals")) == 16
    assert value(home, "select count(distinct system) from rating_draws") == 2


@pytest.fixture
def few_files():
    with lean_runs(files=True):
        yield


@pytest.mark.usefixtures("few_files")
@pytest.mark.parametrize("name", ["results", "squad_values"])
def test_a_download_that_was_held_back_stays_so_until_it_is_mended(format_2, monkeypatch, name):
    """With a limit of one point, the mended data must give just the ranking that was published."""
    monkeypatch.setattr("pitchrank.steps.guard.TEAM_LIMIT", 1)
    home = Home.at(format_2 / name)
    with pytest.raises(RefusedError, match="held back"):
        worlds.run_on(worlds.END, home, home.folder / "simulated")
    worlds.run_on(worlds.END, home, format_2 / "site/production/men/simulated")
    assert not Health.read(home).faults(worlds.END)


@pytest.mark.usefixtures("few_files")
def test_the_owner_of_the_last_releases_stores_carries_on_and_no_other(
    format_2, tmp_path, monkeypatch
):
    monkeypatch.setattr("pitchrank.warehouse.backups.KEPT", {})  # so only the newest three stay
    site = copy_of(format_2 / "site", tmp_path)
    old = set(site.public.glob("men/publications/*"))
    restore(site.scratch, stored(site)[0], site.private)
    assert_is_kept_out(site, site.scratch)
    recovered = Home.at(site.root / "recovered")
    restore(recovered, "latest", site.private)
    assert problems(recovered) == ""

    for month in (2, 3):
        assert_carries_on(site, site.home, month)
    assert not any(folder.exists() for folder in old) and len(stored(site)) == 3
    assert not (site.home.backups / "warehouse.duckdb").exists()
    assert_is_kept_out(site, recovered)
