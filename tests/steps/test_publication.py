"""What a whole publication holds, for old and new clients."""

import hashlib
import shutil
import sys
from datetime import date, timedelta

import pytest

from pitchrank.database import Database
from pitchrank.publication import shelf
from pitchrank.ratings.elo import Elo
from tests import environments, worlds
from tests.steps.analysts import LATER, analyst, kept_notes, newest, run_again
from tests.worlds import query, run_daily, value


@pytest.fixture(scope="module")
def first_duckdb(tmp_path_factory):
    """A Python with the oldest DuckDB 1.x."""
    if sys.version_info >= (3, 13):
        pytest.skip("DuckDB 1.0 has no build for this Python")
    return (
        environments.create(tmp_path_factory.mktemp("duckdb") / "env", "duckdb==1.0.0") / "python"
    )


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


def test_runs_with_nothing_new_do_not_grow_the_home(home):
    def size():
        return sum(f.lstat().st_size for f in home.folder.rglob("*") if not f.is_dir())

    sizes = []
    for day in range(8):
        run_again(home, LATER + timedelta(days=day))
        sizes.append(size())
    assert max(sizes[4:]) <= 1.1 * max(sizes[:4])
