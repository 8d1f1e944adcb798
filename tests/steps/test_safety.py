"""Analysts, failed checks and a damaged warehouse spoil no publication."""

import shutil
import subprocess
import sys
from datetime import date, timedelta

import pytest

from pitchrank.clock import today
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.ratings.elo import Elo
from pitchrank.steps.run import open_run
from pitchrank.warehouse import backups, schema
from tests import worlds
from tests.steps.analysts import ANALYST, LATER, analyst, kept_notes, newest, run_again
from tests.worlds import query, value

pytestmark = pytest.mark.lean("goals", "elo")


def test_a_reader_keeps_its_view_and_blocks_nothing(home):
    with analyst(home, "read-only") as ask:
        run_again(home)
        assert newest(home) == LATER
        assert ask("select max(snapshot_date)::text from latest_rankings") == "[('2025-06-30',)]"
    assert len(list(home.publications.iterdir())) == 1
    assert Health.read(home).analyst_files == []


@pytest.mark.parametrize("ending", ["closes", "is killed"])
def test_a_writer_spoils_nothing_and_loses_nothing(home, ending):
    with analyst(home, "read-write") as ask:
        ask("create table notes as select 'before' as note")
        run_again(home)
        ask("insert into notes values ('after')")
        assert newest(home) == LATER
        if ending == "is killed":
            ask.process.kill()
    run_again(home)
    assert kept_notes(home) == [("before",), ("after",)]


def test_a_wrong_part_of_other_teams_matches_is_not_taken_for_rounding(home):
    with Database.open(home.warehouse) as db:
        db.run("update rating_changes set scale_shift = scale_shift + 0.05 where system = 'goals'")
    with pytest.raises(PitchrankError, match="parts that do not add up"):
        run_again(home)


def test_a_failed_output_check_publishes_nothing(home, monkeypatch):
    sound = Elo.forecast
    monkeypatch.setattr(Elo, "forecast", lambda *arguments: sound(*arguments) * 1.1)
    with pytest.raises(PitchrankError, match="do not sum to 1"):
        run_again(home)
    assert newest(home) == worlds.END


@pytest.mark.parametrize("damage", ["deleted", "garbled", "older"])
def test_a_lost_warehouse_is_refused_until_its_backup_is_restored(home, damage):
    older = home.warehouse.read_bytes()
    run_again(home)
    home.warehouse.unlink()
    if damage != "deleted":
        home.warehouse.write_bytes(older if damage == "older" else b"nonsense" * 9999)
    with pytest.raises(PitchrankError, match="pitchrank restore"):
        run_again(home)
    assert newest(home) == LATER
    assert "warehouse" in Health.read(home).faults(today())[0]

    if damage == "older":
        shutil.copy(backups.listed(home)[-1] / "warehouse.duckdb", home.warehouse)
    else:
        with open_run(home, "restore", restoring=backups.find(home, "latest")):
            pass
    run_again(home, date(2025, 8, 1))
    assert value(home, "select count(*) from snapshots where kind = 'published'") == 6


def test_a_damaged_warehouse_and_an_open_one_are_told_apart(home):
    command = [sys.executable, "-c", ANALYST, home.warehouse, "read-only"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        reader.stdin.write(b"select 1\n")
        reader.stdin.flush()
        reader.stdout.readline()
        with pytest.raises(PitchrankError, match="Another program"):
            run_again(home)
    content = home.warehouse.read_bytes()
    home.warehouse.write_bytes(content[:20_000] + bytes(len(content) - 20_000))
    with pytest.raises(PitchrankError, match=r"block.*pitchrank restore"):
        run_again(home)


def test_running_out_of_memory_is_not_blamed_on_the_disk(home):
    with pytest.raises(PitchrankError, match="out of memory"), open_run(home, "weekly") as run:
        run.db.run("set memory_limit = '8MB'; select list(range) from range(100000000)")
    assert "out of memory" in Health.read(home).faults(today())[0]


def test_a_newer_format_is_refused(home):
    with Database.open(home.warehouse) as db:
        db.run("insert into migrations values (999)")
    with pytest.raises(PitchrankError, match=r"format 999.*Upgrade"):
        run_again(home)


def test_a_migration_follows_a_backup_and_keeps_the_snapshots(home, tmp_path, monkeypatch):
    published = query(home, "from ranking_snapshots")
    migrations = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    version = max(int(path.name[:3]) for path in migrations.glob("*.sql"))
    (migrations / "999_next.sql").write_text("create table added (id integer);")
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    run_again(home, worlds.END)
    assert query(home, "from ranking_snapshots") == published
    backup = home.backups / f"warehouse-format-{version}.duckdb"
    for path, expected in ((backup, version), (home.warehouse, 999)):
        with Database.open(path) as db:
            assert db.value("select max(format_version) from migrations") == expected


def test_bad_settings_fail_the_run_and_show_in_its_status(home):
    worlds.add_settings(home, "smapler = 3")
    with pytest.raises(PitchrankError, match="smapler"), open_run(home, "weekly"):
        pass
    assert "smapler" in Health.read(home).faults(today())[0]


def test_a_bad_teams_file_is_named(home):
    (home.folder / "simulated/teams.csv").write_text("team\nA\n")
    with pytest.raises(PitchrankError, match=r"teams\.csv.*columns"), open_run(home, "weekly"):
        pass


def test_status_notices_silence_and_stopped_runs(home):
    health = Health.read(home)
    assert not health.faults(today() + timedelta(days=9))
    assert "Runs have stopped" in health.faults(today() + timedelta(days=10))[0]
    silent = [health.warnings(worlds.END + timedelta(days=days)) for days in (99, 100)]
    assert ["source of results has been silent" in " ".join(texts) for texts in silent] == [
        False,
        True,
    ]
