"""Analysts, moved homes, and the warehouse's safety."""

import hashlib
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import date, timedelta

import duckdb
import pytest

from pitchrank.clock import today
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.publication import shelf
from pitchrank.ratings.elo import Elo
from pitchrank.steps.run import open_run
from pitchrank.warehouse import backups, schema
from tests import environments, worlds
from tests.worlds import query, run_daily, value

LATER = date(2025, 7, 1)
ANALYST = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "read-only")
for statement in sys.stdin:
    print(connection.execute(statement).fetchall(), flush=True)
"""


@pytest.fixture(scope="module")
def first_duckdb(tmp_path_factory):
    """A Python with the oldest DuckDB 1.x."""
    if sys.version_info >= (3, 13):
        pytest.skip("DuckDB 1.0 has no build for this Python")
    return (
        environments.create(tmp_path_factory.mktemp("duckdb") / "env", "duckdb==1.0.0") / "python"
    )


def run_again(home, day=LATER):
    return run_daily(home, home.folder / "simulated", day)


def newest(home):
    return value(home, "select max(snapshot_date) from latest_rankings")


@contextmanager
def analyst(home, mode, python=sys.executable):
    """Another process's connection, as a function from a statement to its printed result."""
    if mode == "read-write":
        home.published.chmod(0o644)
    command = [python, "-c", ANALYST, home.published, mode]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(statement):
            print(statement, file=child.stdin, flush=True)
            return child.stdout.readline().strip()

        ask.process = child
        assert ask("select 1") == "[(1,)]"
        yield ask


def kept_notes(home):
    [warning] = [text for text in Health.read(home).warnings(today()) if "analyst" in text]
    folder = home.folder / warning.split()[-1].rstrip(".")
    with duckdb.connect(folder / "rankings.duckdb") as connection:
        return connection.sql("from notes").fetchall()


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


def test_duckdb_1_opens_everything_and_its_log_spoils_nothing(home, first_duckdb):
    names = query(home, "select table_name from information_schema.tables")
    counts = {name: query(home, f"select count(*) from {name}") for (name,) in names}
    with analyst(home, "read-write", first_duckdb) as ask:
        for name, count in counts.items():
            assert ask(f"select count(*) from {name}") == str(count)
        assert ask("select count(*) from ranking_at('elo', '2024-01-01')") == "[(16,)]"
        assert ask("select count(*) from published_at('goals', '2025-07-01')") == "[(16,)]"
        assert ask("select count(*) from forecast('xaa', 'XAB')") == "[(4,)]"
        ask("create table notes as select 'old client' as note")
        ask.process.kill()
    run_again(home)
    with analyst(home, "read-only", first_duckdb) as ask:
        assert ask("select count(*) from latest_rankings") == "[(64,)]"
    assert kept_notes(home) == [("old client",)]


def test_a_copy_that_followed_the_links_carries_on(original, tmp_path):
    shutil.copytree(original.root, tmp_path / "copy")
    home = worlds.Home.at(tmp_path / "copy")
    assert newest(home) == worlds.END
    run_again(home)
    assert newest(home) == LATER


def test_parquet_files_hold_the_same_rows(home):
    run_again(home, worlds.END)
    for name in ("monthly_rankings", "matches", "runs"):
        path = str(home.folder / "parquet" / f"{name}.parquet")
        assert query(home, "from read_parquet($path)", path=path) == query(home, f"from {name}")


def test_an_attached_publication_reads_its_own_packed_rows(home, tmp_path):
    other, source = worlds.new_home(tmp_path / "other")
    run_daily(other, source, date(2022, 1, 1))
    with analyst(home, "read-only") as ask:
        ask(f"attach '{other.published}' as other (read_only)")
        for view in ("elo_history", "match_ratings", "rating_changes", "rating_draws"):
            rows = "select count(*), min(columns('rating')) from "
            assert ask(f"{rows} other.{view}") == str(query(other, rows + view))


def test_the_record_is_not_rounded(home):
    listed = "select snapshot_id, team_id, rating, rating_low, attack from {} order by all"
    with Database.open(home.warehouse) as db:
        stored = db.run(listed.format("snapshot_ratings where rank > 0")).fetchall()
    assert query(home, listed.format("ranking_snapshots")) == stored
    assert any(rating != round(rating, 6) for _, _, rating, *_ in stored)


def test_a_team_has_a_change_for_every_month_from_its_debut_which_add_up(home):
    teams = """
        select
            count(*) = date_diff('month', min(month), date '2025-07-01'),
            max(abs(rating_change - own_matches - other_matches - time - squads)) < 1e-9,
            max(abs(rating - earlier - rating_change)) < 1e-9
        from (
            select *, lag(rating) over (partition by system, team order by month) as earlier
            from rating_changes
        )
        group by system, team
    """
    assert query(home, teams) == [(True, True, True)] * 4 * 16
    quiet = "select count(*) from {} where matches_played = 0 and system = 'elo'"
    assert value(home, quiet.format("packed_rating_changes")) == 0
    assert value(home, quiet.format("rating_changes")) > 0


def test_rounding_keeps_close_ratings_apart_and_tiny_chances_above_zero(tmp_path):
    home, source = worlds.new_home(tmp_path)
    worlds.add_settings(home, '[systems.flat]\nbased_on = "elo_classic"\nk = 0.02')
    with pytest.MonkeyPatch.context() as patch:
        sure = {"p_home": 1 - 3e-7, "p_draw": 2e-7, "p_away": 1e-7}
        sound = Elo.forecast
        patch.setattr(Elo, "forecast", lambda *arguments: sound(*arguments).assign(**sure))
        run_daily(home, source)
    chances = "select distinct p_home, p_draw, p_away from pairings where system = 'elo'"
    assert query(home, chances) == [tuple(sure.values())]
    ranks = """
        select bool_and(rank = by_rating), count(*) filter (rating != round(rating, 2)) > 0
        from (
            select *, rank() over (partition by month order by rating desc) as by_rating
            from restated_rankings where system = 'flat'
        )
    """
    assert query(home, ranks) == [(True, True)]


def test_only_a_change_is_built_afresh_and_a_database_is_hashed_once(home, monkeypatch):
    def built_at():
        return value(
            home, "select function_name from duckdb_functions() where schema_name='guards'"
        )

    hashed, digest, first = [], hashlib.file_digest, built_at()

    def noting_digest(file, name):
        hashed.extend([file.name] * file.name.endswith(shelf.DATABASE))
        return digest(file, name)

    monkeypatch.setattr(hashlib, "file_digest", noting_digest)
    run_again(home, worlds.END)
    assert built_at() == first and value(home, "select count(*) from runs") == 2
    assert len(hashed) == len(set(hashed)) == 2
    worlds.add_settings(home, "elo_history_from = 2024-01-01")
    run_again(home, worlds.END)
    assert built_at() != first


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
    assert value(home, "select count(*) from snapshots where kind = 'published'") == 12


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


def test_runs_with_nothing_new_do_not_grow_the_home(home):
    def size():
        return sum(f.lstat().st_size for f in home.folder.rglob("*") if not f.is_dir())

    sizes = []
    for day in range(8):
        run_again(home, LATER + timedelta(days=day))
        sizes.append(size())
    assert max(sizes[4:]) <= 1.1 * max(sizes[:4])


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
