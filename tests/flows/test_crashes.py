"""Kills, a full disk, and runs that meet."""

import resource
import signal
import subprocess
from datetime import date
from functools import partial

import psutil
import pytest

from pitchrank.clock import today
from pitchrank.health import Health
from pitchrank.publication.shelf import DRAFT
from tests import worlds
from tests.commands import command_line, invoke, pitchrank, start, wait_for
from tests.worlds import query, run_daily, value

pytestmark = pytest.mark.lean
LATER = date(2025, 7, 1)
STATE = "select system, team, rank, rating from monthly_rankings order by system, month, rank"


@pytest.fixture(scope="module")
def original(prefect, tmp_path_factory):
    """A published home whose source has since gained a correction, and what that must lead to."""
    home, source = worlds.new_home(tmp_path_factory.mktemp("original"), worlds.tiny_world())
    worlds.add_settings(home, "catch_up_months = 0")
    run_daily(home, source)
    results = worlds.read_results(source)
    results.loc[3, "home_score"] = "11"
    worlds.write_results(source, results)
    undisturbed = worlds.copy_home(home, tmp_path_factory.mktemp("undisturbed") / "home")
    run_daily(undisturbed, source, LATER)
    return home, query(home, STATE), query(undisturbed, STATE)


@pytest.fixture
def home(original, tmp_path):
    return worlds.copy_home(original[0], tmp_path / "home")


def run_arguments(home):
    return "run", "--source", home.folder / "simulated", "--as-of", LATER


def assert_recovers(home, original):
    _, before, after = original
    assert query(home, STATE) in (before, after)
    run_daily(home, home.folder / "simulated", LATER)
    assert query(home, STATE) == after
    assert not Health.read(home).faults(today())
    assert len(list(home.publications.iterdir())) == 1 and not home.set_aside.exists()


def test_kills_leave_a_whole_publication_and_the_next_run_recovers(home, original):
    for moment in ("Rating by goals", "Building", "Parquet"):
        with start(home, *run_arguments(home), "--no-refit") as process:
            assert any(moment in line for line in process.stderr)
            if moment == "Parquet":
                wait_for((home.publications / DRAFT / "parquet").exists)
            process.kill()
        assert "was killed" in pitchrank(home, "status", code=1).stdout
        assert query(home, STATE) == original[1]
    assert_recovers(home, original)
    assert query(home, "select run_id from runs where outcome = 'killed'") == [(2,), (3,), (4,)]


def test_a_kill_in_mid_sample_leaves_no_sampler(home, original):
    with start(home, *run_arguments(home), PITCHRANK_SAMPLER__DRAWS="1000000") as process:
        assert any("Sampling" in line for line in process.stderr)
        samplers = wait_for(psutil.Process(process.pid).children)
        process.kill()

    def ended(sampler):
        return not sampler.is_running() or sampler.status() == psutil.STATUS_ZOMBIE

    wait_for(lambda: all(map(ended, samplers)), seconds=30)
    assert query(home, STATE) == original[1]
    run_daily(home, home.folder / "simulated", LATER)
    assert "did not finish" in Health.read(home).faults(today())[0]
    invoke(home, *run_arguments(home))
    assert not Health.read(home).faults(today())


def limit_files(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_gets_one_message_early_or_late_in_a_run(home, original):
    command = command_line(home, *run_arguments(home), "--no-refit")
    for size in (2**15, 2**21):
        limit = partial(limit_files, size)
        done = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)
        assert done.returncode == 1
        assert "Traceback" not in done.stderr and "space" in done.stderr
        assert query(home, STATE) == original[1]
    assert_recovers(home, original)


def test_two_runs_started_together_take_turns(home, original):
    processes = [start(home, *run_arguments(home), "--no-refit") for _ in range(2)]
    assert [process.communicate() and process.returncode for process in processes] == [0, 0]
    assert value(home, "select max(started_at) >= min(finished_at) from runs where run_id > 1")
    assert query(home, "select max(revision) from snapshots") == [(1,)]
    assert query(home, STATE) == original[2]
