"""Seeded stories of two homes that share both stores, with three things that always hold."""

import errno
import os
import random
from contextlib import nullcontext
from datetime import date, timedelta

import duckdb
import pytest
from typer.testing import CliRunner

from pitchrank.cli.main import app
from pitchrank.errors import MistakeError, PitchrankError
from pitchrank.steps import restore as finding
from pitchrank.steps.run import Run
from pitchrank.warehouse import backups
from pitchrank.warehouse.contents import file_hash
from tests import worlds
from tests.steps import stores
from tests.steps.kills import Killed, interrupted

pytestmark = pytest.mark.lean("elo", files=True)
STEPS = 20
SEEDS = [int(seed) for seed in os.environ.get("STORY_SEEDS", "0").split()]
WRITES = {
    "/private/": 12,
    "/backups/": 8,
    "/publications/": 30,
    "/current": 3,
    "/public/": 99,
    "/kept/": 9,
}
"""Parts of paths, and about how many writes a command makes there."""
FIRST = date(2025, 1, 6)
RECORD = """
select run_id, started_at, system, snapshot_date, revision
from {snapshots} join {runs} using (run_id) where kind = 'published'
"""
RETRACTED = "select run_id from runs where is_retracted"


def record(path):
    """The published snapshots of a database or of a folder of Parquet files."""
    if path.is_dir():
        files = {name: f"'{path}/{name}.parquet'" for name in ("snapshots", "runs")}
        return set(duckdb.sql(RECORD.format(**files)).fetchall())
    with duckdb.connect(path, read_only=True) as db:
        return set(db.sql(RECORD.format(snapshots="snapshots", runs="runs")).fetchall())


class Story:
    def __init__(self, root, seed):
        self.root, self.dice, self.day = root, random.Random(seed), FIRST
        self.public, self.private = root / "public", root / "kept"
        self.homes = [worlds.new_home(root / name)[0] for name in ("first", "second")]
        self.results = worlds.read_results(self.homes[0].folder / "simulated")
        self.source = root / "source"
        self.source.mkdir()
        for home in self.homes:
            home.settings.write_text(f"stopped_after_days = 999\n{home.settings.read_text()}")
            stores.use_stores(home, self.public, self.private)
        self.theirs, self.healthy_steps, self.has_concluded = {}, 0, False
        self.shown = {home: set() for home in self.homes}
        self.served, self.kept = set(), set()
        self.finished = dict.fromkeys(self.homes, False)

    def run(self, home):
        worlds.write_results(self.source, self.results[self.results["date"] < str(self.day)])
        worlds.run_daily(home, self.source, None, accept_changes=True)

    def edit(self, home):
        match = self.results[self.results["date"] < str(FIRST)].iloc[[self.dice.randrange(400)]]
        match.assign(home_score="2", away_score="1", action="correct").to_csv(
            home.edits, index=False
        )
        self.run(home)

    def retract(self, home):
        stores.retract(home, max((row[0] for row in self.shown[home]), default=1))

    def restore_latest(self, home):
        stores.restore(home, "latest", self.private)

    def restore_older(self, home):
        names = [backup.name for backup in backups.listed(home)]
        stores.restore(home, self.dice.choice(names or ["latest"]))

    def take_over(self, home):
        stores.take_over(home)

    def step(self, home, command, mishap):
        """A mishap strikes at a seeded write, in the home or in a store."""
        place = self.dice.choice(list(WRITES))
        point = self.dice.randint(1, WRITES[place])
        harm = interrupted(self.root, point, mishap, lambda path: place in path)
        status, in_force, error = status_of(home), home.current.resolve(), None
        self.has_concluded = False
        try:
            with harm if mishap else nullcontext():
                command(home)
        except (PitchrankError, Killed) as raised:
            error = raised
        print(home.root.name, command.__name__, repr(mishap), place, point, repr(error))
        if error and not mishap and home.published.exists():
            assert isinstance(error, MistakeError) or "names no backups" in str(error)
        if status_of(home) != status and not isinstance(error, MistakeError):
            self.finished[home] = self.has_concluded
        is_restore = command.__name__.startswith("restore")

        assert {path: path.read_text() for path in self.theirs} == self.theirs
        self.check_home(home, may_go_back=is_restore and home.current.resolve() != in_force)
        self.check_stores(may_go_back=command == self.take_over)
        if is_healthy(home):
            self.check_health(home, has_shared=self.has_concluded and not is_restore)
        self.leave_files()

    def check_home(self, home, may_go_back):
        """Only a restore takes anything from a publication, and it keeps what it replaced."""
        shown = record(home.published) if home.published.exists() else set()
        assert may_go_back or shown >= self.shown[home]
        if lost := self.shown[home] - shown:
            assert lost <= set().union(*map(record, home.replaced.glob("*/warehouse.duckdb")))
        self.shown[home] = shown

    def check_stores(self, may_go_back):
        """Only taking over takes anything from the public, and not even that from the backups."""
        if (self.public / "men" / "current.json").exists():
            stores.assert_whole(self.public)
            served = record(stores.served(self.public) / "parquet")
            assert may_go_back or served >= self.served
            self.served = served
        whole = (path.with_name("warehouse.duckdb") for path in self.private.rglob("whole"))
        kept = set().union(*map(record, whole))
        assert kept >= self.kept
        self.kept = kept

    def check_health(self, home, has_shared):
        self.healthy_steps += 1
        assert self.finished[home]
        assert record(home.warehouse) == self.shown[home]
        with duckdb.connect(home.warehouse, read_only=True) as db:
            retracted = db.sql("select run_id from retractions").fetchall()
        assert set(worlds.query(home, RETRACTED)) == set(retracted)
        if has_shared:
            assert self.served == self.shown[home]
            with finding.found(home, "latest", str(self.private)) as backup:
                assert record(backup / "warehouse.duckdb") == self.shown[home]
                assert file_hash(backup / "edits.csv") == file_hash(home.edits)

    def leave_files(self):
        places = [self.public, self.private, *(home.backups for home in self.homes)]
        folders = [path for place in places for path in sorted(place.glob("**/"))]
        folders = [path for path in folders if not {"replaced", backups.DRAFT} & set(path.parts)]
        for folder in self.dice.sample(folders, min(3, len(folders))):
            path = folder / f"mine {len(self.theirs)}.txt"
            path.write_text(path.name)
            self.theirs[path] = path.name


def status_of(home):
    return home.status.read_text() if home.status.exists() else ""


def is_healthy(home):
    return CliRunner().invoke(app, ["status", "--home", str(home.root)]).exit_code == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_destroyed_or_lost_and_a_healthy_status_is_true(tmp_path, seed, monkeypatch):
    story, conclude = Story(tmp_path, seed), Run.conclude

    def noting(run, failure=None):
        conclude(run, failure)
        story.has_concluded = not failure

    monkeypatch.setattr(Run, "conclude", noting)
    dice = story.dice
    remedies = [story.restore_latest, story.take_over]
    commands = [story.run, story.edit] * 2 + [story.retract, story.restore_older, *remedies]
    full_disk = OSError(errno.ENOSPC, "No space left on device")
    with worlds.on(story.day):
        story.step(story.homes[0], story.run, None)
    for _ in range(STEPS):
        story.day += timedelta(days=5)
        home = dice.choice(story.homes)
        is_kept_out = "--take-over" in status_of(home)
        command = dice.choice(remedies if is_kept_out and dice.random() < 0.5 else commands)
        with worlds.on(story.day):
            story.step(home, command, dice.choice([None, Killed, full_disk]))
    assert story.healthy_steps > 1 and len(story.kept) > 1
