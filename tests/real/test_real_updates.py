"""A home that followed a real update of the feed publishes what a fresh load does."""

import shutil
from datetime import date
from zlib import crc32

import pytest

from pitchrank.database import Database
from pitchrank.home import Home
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.restate import restate
from pitchrank.steps.run import open_run
from pitchrank.warehouse.restated import RESTATED_TABLES
from tests import worlds
from tests.lean import only_systems

RENAME, WHOLE = "2019-06-15_mass-rename", "2024-01-14_score-corrections"
UPDATES = [
    RENAME,
    "2021-07-06_results-back-to-fixtures",
    "2021-07-26_requoted-and-typo-team",
    "2022-02-13_malformed-row",
    "2022-12-07_blank-line-and-teams",
    WHOLE,
    "2024-02-19_mass-deletion",
    "2024-06-25_duplicate-placeholders",
    "2025-07-07_append-and-bad-shootout",
    "2026-06-12_leading-zero-score",
]
PUBLISHED = (WHOLE, RENAME)
"""The others are compared in the warehouse, which a publication is a function of."""
DIGEST = """
    select count(*), sum(hash(kept))
    from (select columns(lambda name: name != 'run_id') from {}) as kept
"""
LOGS = {"downloads", "match_changes", "notices", "runs", "health"}
"""These tell how a home came by its data."""


def thinned(update, folder):
    """Both versions, with all the rows that differ and the others of a sample of recent days.

    The rename changes thousands of rows, so it keeps only the recent ones of those.
    """
    shutil.copytree(update, folder, copy_function=shutil.copyfile)
    paths = [folder / version / "results.csv" for version in ("before", "after")]
    versions = [path.read_bytes().splitlines(keepends=True) for path in paths]
    before, after = ({plain(line) for line in lines} for lines in versions)
    differing = {line for line in before ^ after if update.name != RENAME or line > b"2010"}
    for path, (header, *lines) in zip(paths, versions, strict=True):
        kept = (line for line in lines if plain(line) in differing or is_sampled(plain(line)[:10]))
        path.write_bytes(b"".join([header, *kept]))
    return folder


def is_sampled(day):
    return day > b"2016" and crc32(day) % 6 == 0


def plain(line):
    return line.replace(b'"', b"").strip()


def published(home):
    """A digest of each table's and view's rows, and the names of the report's data files.

    Those names have a hash of the content.
    """
    names = {path.stem for path in home.current.glob("parquet/*")} - LOGS
    tables = {name: worlds.query(home, DIGEST.format(name))[0] for name in sorted(names)}
    files = [path.name for path in home.current.glob("report/data/*")]
    return tables, {name for name in files if name.partition(".")[0] not in LOGS}


def rated(home, source, day):
    """A digest of each derived table in the warehouse."""
    with open_run(home, "rate", day) as run:
        worlds.store(run, source, accept_changes=True)
        restate(run, in_turn)
        names = ["matches", "fixtures", "match_claims", *RESTATED_TABLES]
        return {name: run.db.run(DIGEST.format(name)).fetchone() for name in names}


@pytest.fixture(autouse=True)
def two_systems():
    """The other rule sets run the same code as `elo`."""
    with only_systems("goals", "elo"):
        yield


@pytest.mark.parametrize("update", UPDATES)
def test_every_table_and_report_file_is_that_of_a_fresh_load(shared, tmp_path, update):
    day, versions = date.fromisoformat(update[:10]), shared / "data/updates" / update
    if update == WHOLE:
        versions = shutil.copytree(versions, tmp_path / "feed", copy_function=shutil.copyfile)
        for version in versions.iterdir():
            shutil.copy(shared / "data/men/fifa_rankings.csv", version)
    else:
        versions = thinned(versions, tmp_path / "feed")
    followed, fresh = Home.at(tmp_path / "followed"), Home.at(tmp_path / "fresh")
    rated(followed, versions / "before", day)
    if update not in PUBLISHED:
        tables = rated(followed, versions / "after", day)
        assert tables["telling_matches"][0] and tables == rated(fresh, versions / "after", day)
        return
    worlds.run_daily(followed, versions / "after", day, accept_changes=True)
    # A renamed team keeps its identifier, which is part of the record.
    with Database.open(followed.warehouse) as db, open_run(fresh, "ingest", day) as run:
        run.db.append("teams", db.arrow("from teams"))
    worlds.run_daily(fresh, versions / "after", day, accept_changes=True)

    (tables, files), (fresh_tables, fresh_files) = published(followed), published(fresh)
    assert tables["telling_matches"][0] and any(name.startswith("changes-goals") for name in files)
    assert [name for name in tables if tables[name] != fresh_tables[name]] == []
    assert files == fresh_files
