"""Copies of all that cannot be worked out again: the record, the settings and the edits.

Each is a folder named by its time. The restated history is left out, since a run rebuilds it.
"""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from pitchrank import clock
from pitchrank.database import Database, literal, quoted
from pitchrank.errors import PitchrankError
from pitchrank.files import PARTIAL, flush, is_locked, replacing
from pitchrank.home import Home
from pitchrank.warehouse.restated import RESTATED_TABLES
from pitchrank.warehouse.retention import spread

STAMP = "%Y-%m-%dT%H%M%S.%f"
DAY = 24 * 3600
KEPT = {DAY: 5, 7 * DAY: 4, 30 * DAY: 6}
"""For periods of so many seconds, how many of the last ones have their last backup kept."""
NEWEST_KEPT = 3


def listed(home: Home) -> list[Path]:
    """Oldest first."""
    return sorted(path.parent for path in home.backups.glob(f"*T*[0-9]/{home.warehouse.name}"))


def take(db: Database, home: Home, teams_file: Path | None) -> None:
    draft = home.backups / f"draft{PARTIAL}"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    _copy_record(db, draft / home.warehouse.name)
    for path in [*_own_files(home), *([home.folder / teams_file] if teams_file else [])]:
        if path.exists() and path.resolve().is_relative_to(home.folder.resolve()):
            _copy(path, draft / path.resolve().relative_to(home.folder.resolve()))
    # After a clock that ran ahead, the newest backup must still sort last.
    now = clock.now()
    for backup in listed(home):
        if _time(backup) > now:
            backup.rename(backup.with_name(now.strftime(STAMP)))
            now = clock.now()
    folder = draft.rename(home.backups / clock.now().strftime(STAMP))
    with replacing(home.backups / home.warehouse.name) as newest:
        shutil.copyfile(folder / home.warehouse.name, newest)


def thin(home: Home, megabytes: int) -> None:
    """Keep a spread over time and, past the size allowed, fewer, down to the oldest and newest."""
    backups = listed(home)
    times = {backup: _time(backup).timestamp() for backup in backups}
    kept = sorted(spread(times, KEPT) | set(backups[-NEWEST_KEPT:]))
    while len(kept) > 2 and sum(map(_bytes, kept)) > megabytes * 1e6:
        del kept[len(kept) // 2]
    for backup in set(backups) - set(kept):
        shutil.rmtree(backup)


def find(home: Home, name: str) -> Path:
    """The backup with this name, or with the only name that starts so, or in this folder."""
    backups = listed(home)
    named = backups[-1:] if name == "latest" else [b for b in backups if b.name.startswith(name)]
    if len(named) == 1:
        return named[0]
    if (Path(name).expanduser() / home.warehouse.name).is_file():
        return Path(name).expanduser().resolve()
    raise PitchrankError(
        f"'{name}' names {len(named) or 'no'} backups of {home.folder}. "
        "`pitchrank restore` lists them."
    )


def describe(backup: Path) -> str:
    try:
        with Database.open(backup / "warehouse.duckdb", read_only=True) as db:
            [held] = db.rows("runs/extent.sql")
    except duckdb.Error:
        return f"{backup.name}  damaged"
    return (
        f"{backup.name}  run {held['run_id']}, {held['match_count']:,} matches to "
        f"{held['last_match_date']}, {_bytes(backup) / 1e6:.0f} MB"
    )


def put_back(home: Home, backup: Path) -> None:
    """Make a backup the home's state. What it replaces is moved aside, never deleted."""
    if describe(backup).endswith("damaged"):
        raise PitchrankError(f"The backup {backup} is damaged. Choose another.")
    if is_locked(home.warehouse):
        raise PitchrankError(f"Another program has {home.warehouse} open. Close it first.")
    places = {
        path: home.warehouse
        if path == backup / home.warehouse.name
        else home.folder / path.relative_to(backup)
        for path in backup.rglob("*")
        if path.is_file()
    }
    aside = home.replaced / clock.now().strftime(STAMP)
    for path in {*places.values(), *_own_files(home), home.warehouse.with_suffix(".duckdb.wal")}:
        if path.exists():
            aside.mkdir(parents=True, exist_ok=True)
            shutil.move(path, aside / path.name)
    for path, place in places.items():
        _copy(path, place)


def _copy_record(db: Database, to: Path) -> None:
    db.run(f"attach {literal(to)} as backup")
    try:
        tables = set(db.column("schema/copy_schema.sql")) - set(RESTATED_TABLES)
        with db.transaction():
            for table in map(quoted, sorted(tables)):
                db.run(f"insert into backup.{table} from warehouse.{table}")
        db.run("checkpoint backup")
    finally:
        db.run("detach backup")
    flush(to)


def _own_files(home: Home) -> list[Path]:
    return [home.settings, home.edits]


def _copy(path: Path, to: Path) -> None:
    with replacing(to) as partial:
        shutil.copyfile(path, partial)


def _time(backup: Path) -> datetime:
    return datetime.strptime(backup.name, STAMP).replace(tzinfo=UTC)


def _bytes(backup: Path) -> int:
    return sum(path.stat().st_size for path in backup.rglob("*"))
