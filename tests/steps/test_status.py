"""Healthy means that the last command that wrote has finished, and that its work is in force."""

import os
import resource
import signal
import subprocess
import time
from contextlib import suppress
from datetime import date

import pytest

from pitchrank.clock import today
from pitchrank.errors import MistakeError, PitchrankError
from pitchrank.health import RUNS_KEPT, Health, faults_on_disk
from pitchrank.publication import shelf
from pitchrank.steps.retract import retract_runs
from pitchrank.steps.run import open_run
from tests import worlds
from tests.commands import command_line, pitchrank
from tests.orchestration.processes import free_port

pytestmark = pytest.mark.lean("elo", files=True)


def faults(home):
    return Health.read(home).faults(today())


def fail(home, flow):
    with suppress(PitchrankError), open_run(home, flow):
        raise PitchrankError("It broke.")


@pytest.mark.parametrize("flow", ["retract", "restore", "backfill", "backtest", "ingest"])
def test_any_failed_command_is_a_fault_until_there_is_a_new_ranking(home, flow):
    fail(home, flow)
    assert faults(home) == [f"The last {flow} failed: It broke."]
    worlds.run_daily(home, home.folder / "simulated")
    assert faults(home) == []


def test_commands_that_rank_nothing_do_not_hide_a_failed_run(home):
    fail(home, "weekly")
    for _ in range(RUNS_KEPT + 1):
        with open_run(home, "ingest"):
            pass
    assert faults(home) == ["The last run failed: It broke."]


def test_a_mistake_in_asking_is_no_fault(home):
    with pytest.raises(MistakeError), open_run(home, "retract") as run:
        retract_runs(run, [99], "")
    with pytest.raises(MistakeError), open_run(home, "weekly", date.max):
        pass
    assert faults(home) == []


def test_a_run_with_no_free_byte_is_a_fault(home):
    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    time.sleep(1)  # runs are told apart by the second
    command = command_line(home, "run", "--source", home.folder / "simulated")
    done = subprocess.run(command, preexec_fn=no_room, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "disk has space" in pitchrank(home, "status", code=1).stdout
    worlds.run_daily(home, home.folder / "simulated")
    assert faults(home) == [] and not home.outdated_status.exists()


def test_a_run_that_cannot_reach_prefect_is_a_fault(home):
    time.sleep(1)
    nobody = f"http://127.0.0.1:{free_port()}/api"
    pitchrank(home, "publish", code=1, PREFECT_API_URL=nobody)
    assert "Cannot use the Prefect server" in faults(home)[0]


def test_a_damaged_publication_is_a_fault_until_the_next_run_replaces_it(home):
    names = ["parquet/matches.parquet", "rankings.duckdb", "report/index.html"]
    for name in names:
        whole = (home.current / name).read_bytes()
        (home.current / name).chmod(0o644)
        os.truncate(home.current / name, 100)
        assert f"{name} is missing or changed" in faults_on_disk(home)[0]
        assert not shelf.in_force(home, shelf.read_manifest(home.current).content_key)
        (home.current / name).write_bytes(whole)
    os.truncate(home.current / names[0], 100)
    assert names[0] in pitchrank(home, "status", code=1).stdout
    worlds.run_daily(home, home.folder / "simulated")
    assert faults_on_disk(home) == [] and (home.current / names[0]).stat().st_size > 100


def test_a_lost_warehouse_or_link_is_a_fault_before_any_run_sees_it(home):
    home.published.unlink()
    assert "rankings.duckdb is missing" in faults_on_disk(home)[0]
    home.warehouse.unlink()
    assert "warehouse is missing" in faults_on_disk(home)[0]
