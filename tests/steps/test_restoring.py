"""A restore that fails or is killed leaves the home as it was."""

import resource
import subprocess
from datetime import date

import pytest

from pitchrank.errors import PitchrankError
from pitchrank.steps.run import open_run
from pitchrank.warehouse import backups
from pitchrank.warehouse.contents import file_hash
from tests import worlds
from tests.commands import command_line
from tests.steps.kills import Killed, interrupted
from tests.steps.stores import NO_EDITS

pytestmark = pytest.mark.lean("elo")


@pytest.fixture(scope="module")
def first_later(original, tmp_path_factory):
    home = worlds.copy_home(original, tmp_path_factory.mktemp("restoring") / "later")
    worlds.add_settings(home, "# Later")
    home.edits.write_text(NO_EDITS)
    worlds.run_daily(home, home.folder / "simulated", date(2025, 7, 1))
    return home


@pytest.fixture
def later(first_later, tmp_path):
    return worlds.copy_home(first_later, tmp_path / "later")


def state(home):
    return [file_hash(path) for path in (home.warehouse, home.settings, home.edits)]


def test_a_restore_with_no_room_changes_nothing(prefect, later):
    before, backup = state(later), backups.listed(later)[0]
    limit = (backup / "warehouse.duckdb").stat().st_size // 2
    done = subprocess.run(
        command_line(later, "restore", backup.name),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "Reading or writing failed" in done.stderr
    assert state(later) == before and not later.replaced.exists()


def test_a_restore_that_cannot_publish_is_undone(later):
    before = state(later)
    with (
        pytest.raises(PitchrankError, match="checks"),
        open_run(later, "restore", restoring=backups.listed(later)[0]),
    ):
        assert not later.edits.exists()
        raise PitchrankError("The output failed the checks.")
    assert state(later) == before and list(later.replaced.iterdir()) == []


def test_a_restore_killed_at_any_write_is_undone_by_the_next_command(later):
    before, backup, point = state(later), backups.listed(later)[0], 0
    is_in_place = False
    while not is_in_place:
        point += 1
        with (
            pytest.raises(Killed),
            interrupted(later.root, point, Killed) as die,
            open_run(later, "restore", restoring=backup),
        ):
            is_in_place = True
            die()
        assert later.warehouse.exists()
        with open_run(later, "backfill") as run:
            assert run.db.value("select max(snapshot_date) from snapshots") == date(2025, 7, 1)
        assert state(later)[1:] == before[1:]
    assert point > 10


def test_an_edit_made_after_a_killed_restore_is_kept(later):
    with (
        pytest.raises(Killed),
        interrupted(later.root, 10**6, Killed) as die,
        open_run(later, "restore", restoring=backups.listed(later)[0]),
    ):
        die()
    worlds.add_settings(later, "# Since")
    with open_run(later, "backfill"):
        assert "# Since" in later.settings.read_text() and later.edits.exists()
