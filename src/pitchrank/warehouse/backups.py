"""Copies of all that cannot be worked out again: the record, the settings and the edits.

Each is a folder named by its time. The restated history is left out, since a run rebuilds it.
"""

import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb

from pitchrank import clock
from pitchrank.database import Database, literal, quoted
from pitchrank.errors import PitchrankError
from pitchrank.files import PARTIAL, flush, is_locked, replacing
from pitchrank.home import Home
from pitchrank.registry.tournaments import OTHER_DATASET
from pitchrank.validation.datasets import is_other_datasets
from pitchrank.warehouse.restated import RESTATED_TABLES
from pitchrank.warehouse.retention import spread

STAMP = "%Y-%m-%dT%H%M%S.%f"
DAY = 24 * 3600
KEPT = {DAY: 5, 7 * DAY: 4, 30 * DAY: 6}
"""For periods of so many seconds, how many of the last ones have their last backup kept."""
NEWEST_KEPT = 3


def listed(home: Home) -> list[Path]:
    """Oldest first."""
    folders = (path.parent for path in home.backups.glob(f"*/{home.warehouse.name}"))
    return sorted(folder for folder in folders if is_name(folder.name))


def is_name(name: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\dT\d{6}\.\d{6}", name))


def files(backup: Path) -> list[Path]:
    return [path for path in [backup, *backup.rglob("*")] if path.is_file()]


def worth_keeping(names: Collection[str]) -> list[str]:
    """The newest few, and a spread over time."""
    times = {name: _time(name).timestamp() for name in sorted(names)}
    return sorted(spread(times, KEPT) | set(list(times)[-NEWEST_KEPT:]))


def named(names: Sequence[str], name: str, place: str) -> str:
    """The last of the names for `latest`, or else the only one that starts with this."""
    found = [each for each in names if each.startswith(name)]
    if name == "latest":
        # A store keeps the names that a clock which ran ahead gave.
        due = [each for each in names if _time(each) <= clock.now() + timedelta(seconds=DAY)]
        found = list(due or names)[-1:]
    if len(found) != 1:
        raise PitchrankError(
            f"'{name}' names {len(found) or 'no'} backups of {place}. "
            "Leave out the name, and `pitchrank restore` lists them."
        )
    return found[0]


def take(db: Database, home: Home, teams_file: Path | None, ending: Mapping[str, object]) -> None:
    """`ending` is how the present run will have ended."""
    for unfinished in home.backups.glob(f"*{PARTIAL}/"):
        shutil.rmtree(unfinished)
    draft = home.backups / f"draft{PARTIAL}"
    draft.mkdir(parents=True)
    _copy_record(db, draft / home.warehouse.name, ending)
    for path in [*_own_files(home), *([home.folder / teams_file] if teams_file else [])]:
        if path.exists() and path.resolve().is_relative_to(home.folder.resolve()):
            _copy(path, draft / path.resolve().relative_to(home.folder.resolve()))
    # After a clock that ran ahead, the newest backup must still sort last.
    now = clock.now()
    for backup in listed(home):
        if _time(backup.name) > now:
            backup.rename(backup.with_name(now.strftime(STAMP)))
            now = clock.now()
    folder = draft.rename(home.backups / clock.now().strftime(STAMP))
    with replacing(home.backups / home.warehouse.name) as newest:
        shutil.copyfile(folder / home.warehouse.name, newest)


def thin(home: Home, megabytes: int) -> None:
    """Keep a spread over time and, past the size allowed, fewer, down to the oldest and newest."""
    backups = listed(home)
    kept = [home.backups / name for name in worth_keeping([backup.name for backup in backups])]
    while len(kept) > 2 and sum(map(_bytes, kept)) > megabytes * 1e6:
        del kept[len(kept) // 2]
    for backup in set(backups) - set(kept):
        shutil.rmtree(backup)


def available(home: Home) -> list[Path]:
    """The home's backups or, with none, the copy of its warehouse that the first release kept."""
    return listed(home) or list(home.backups.glob(home.warehouse.name))


def find(home: Home, name: str) -> Path:
    """The backup at this path, or the home's own that has this name.

    It is a folder, or a warehouse's file if that is all there is of it.
    """
    path = Path(name).expanduser().resolve()
    if _warehouse(path).is_file():
        is_whole = is_name(path.name) or (path / home.settings.name).exists()
        return path if is_whole else _warehouse(path)
    for lone in filter(Path.is_file, available(home)):
        if name in ("latest", lone.name):
            return lone
    return home.backups / named([backup.name for backup in listed(home)], name, str(home.folder))


def describe(backup: Path) -> str:
    try:
        with Database.open(_warehouse(backup), read_only=True) as db:
            [held] = db.rows("runs/extent.sql")
    except duckdb.Error:
        return f"{backup.name}  damaged"
    return (
        f"{backup.name}  run {held['run_id']}, {held['match_count']:,} matches to "
        f"{held['last_match_date']}, {_bytes(backup) / 1e6:.0f} MB"
    )


def put_back(home: Home, backup: Path) -> None:
    """Make a backup the home's state. What it replaces is moved aside, never deleted."""
    if _warehouse(backup).resolve() == home.warehouse.resolve():
        raise PitchrankError(f"{backup} is the home's own warehouse, not a backup. Choose another.")
    if describe(backup).endswith("damaged"):
        raise PitchrankError(f"The backup {backup} is damaged. Choose another.")
    with Database.open(_warehouse(backup), read_only=True) as db:
        if is_other_datasets(db.mapping("feeds/tournament_counts.sql"), home.dataset):
            other = OTHER_DATASET[home.dataset]
            raise PitchrankError(
                f"The backup {backup} holds the {other}'s matches. Restore it with "
                f"--dataset {other}."
            )
    if is_locked(home.warehouse):
        raise PitchrankError(f"Another program has {home.warehouse} open. Close it first.")
    places = {path: home.folder / path.relative_to(backup) for path in files(backup)}
    # The warehouse comes last, so that no run can start from half a backup.
    places.pop(_warehouse(backup), None)
    places[_warehouse(backup)] = home.warehouse
    replaced = [home.warehouse, home.warehouse.with_suffix(".duckdb.wal"), *places.values()]
    aside = home.replaced / clock.now().strftime(STAMP)
    for path in replaced + (_own_files(home) if backup.is_dir() else []):
        if path.exists():
            aside.mkdir(parents=True, exist_ok=True)
            shutil.move(path, aside / path.name)
    for path, place in places.items():
        _copy(path, place)


def _warehouse(backup: Path) -> Path:
    return backup if backup.suffix == ".duckdb" else backup / "warehouse.duckdb"


def _copy_record(db: Database, to: Path, ending: Mapping[str, object]) -> None:
    db.run(f"attach {literal(to)} as backup")
    try:
        tables = set(db.column("schema/copy_schema.sql")) - set(RESTATED_TABLES)
        with db.transaction():
            for table in map(quoted, sorted(tables)):
                db.run(f"insert into backup.{table} from warehouse.{table}")
        with Database(db.connection.cursor()) as copy:
            copy.run("use backup")
            copy.run("runs/finish.sql", **ending)
        db.run("checkpoint backup")
    finally:
        db.run("detach backup")
    flush(to)


def _own_files(home: Home) -> list[Path]:
    return [home.settings, home.edits, *home.tournaments.glob("*.toml")]


def _copy(path: Path, to: Path) -> None:
    with replacing(to) as partial:
        shutil.copyfile(path, partial)


def _time(name: str) -> datetime:
    return datetime.strptime(name, STAMP).replace(tzinfo=UTC)


def _bytes(backup: Path) -> int:
    return sum(path.stat().st_size for path in files(backup))
