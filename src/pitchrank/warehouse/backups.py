"""Copies of all that cannot be worked out again: the record, the settings and the edits.

Each is a folder named by its time. The restated history is left out, since a run rebuilds it.
Each state that is backed up is a milestone: a random name, which the warehouse keeps from then on.
So a home continues a backup's line of history exactly if it has that backup's milestone.
"""

import shutil
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from pathlib import Path

import duckdb

from pitchrank import clock
from pitchrank.database import Database, literal, quoted
from pitchrank.errors import PitchrankError
from pitchrank.files import flush, replacing, typed_path
from pitchrank.home import Home
from pitchrank.keys import content_key
from pitchrank.remote import Remote
from pitchrank.warehouse.contents import Contents, file_hash, is_stamp, new_stamp, time_of
from pitchrank.warehouse.restated import RESTATED_TABLES
from pitchrank.warehouse.retention import spread

WAREHOUSE = "warehouse.duckdb"
DRAFT = ".pitchrank-draft"
DAY = 24 * 3600
KEPT = {DAY: 5, 7 * DAY: 4, 30 * DAY: 6}
"""For periods of so many seconds, how many of the last ones have their last backup kept."""
NEWEST_KEPT = 3


def listed(home: Home) -> list[Path]:
    """Oldest first."""
    folders = (path.parent for path in home.backups.glob(f"*/{WAREHOUSE}"))
    return sorted(folder for folder in folders if is_stamp(folder.name))


def available(home: Home) -> list[Path]:
    """The home's backups or, with none, the copy of its warehouse that 0.1.0 kept."""
    return listed(home) or list(home.backups.glob(WAREHOUSE))


def contents(backup: Path) -> Contents:
    if written := Contents.read(Remote(backup.parent), backup.name):
        return written
    return Contents.unlisted(Remote(backup.parent).listing(backup.name))


def milestones(db: Database) -> list[str]:
    """Oldest first."""
    return db.column("backups/milestones.sql")


def own_files(home: Home) -> list[Path]:
    return [home.settings, *home.edits_files, *sorted(home.tournaments.glob("*.toml"))]


def take(
    db: Database,
    home: Home,
    teams_file: Path | None,
    publication_key: str | None,
    ending: Mapping[str, object],
    *,
    anew: bool = False,
) -> Path:
    """The newest backup if it is undamaged and has the present state, or else a new one.

    `ending` is how the present run will have ended. With `anew`, an unchanged state is a milestone.
    With no `publication_key`, the state is that of the last milestone, as after a restore.
    """
    paths = own_files(home)
    if teams_file and (teams := (home.folder / teams_file).resolve()).is_relative_to(
        home.folder.resolve()
    ):
        paths.append(home.folder / teams.relative_to(home.folder.resolve()))
    own = Contents.of(home.folder, filter(Path.is_file, paths), "").sha256
    state_key = publication_key and content_key(publication_key, *own, *own.values())
    db.run("backups/add_milestone.sql", state_key=state_key, anew=anew)
    milestone = milestones(db)[-1]
    for newest in listed(home)[-1:]:
        if (held := contents(newest)).milestone == milestone and not held.damaged(newest):
            return newest
        # 0.2.0 kept a second copy of its newest backup.
        second = home.backups / WAREHOUSE
        if second.exists() and file_hash(second) == file_hash(newest / WAREHOUSE):
            second.unlink()

    draft = home.backups / DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    _copy_record(db, draft / WAREHOUSE, ending)
    for name in own:
        with replacing(draft / name) as partial:
            shutil.copy(home.folder / name, partial)
    written = [draft / name for name in [WAREHOUSE, *own]]
    Contents.of(draft, written, milestone).write(Remote(home.backups), DRAFT)
    # After a clock that ran ahead, the newest backup must still sort last.
    for backup in listed(home):
        if time_of(backup.name) > clock.now():
            backup.rename(backup.with_name(new_stamp()))
    return draft.rename(home.backups / new_stamp())


def worth_keeping(names: Collection[str]) -> list[str]:
    """The newest few, and a spread over time."""
    times = {name: time_of(name).timestamp() for name in sorted(names)}
    return sorted(spread(times, KEPT) | set(list(times)[-NEWEST_KEPT:]))


def thin(home: Home, megabytes: int) -> None:
    """Keep a spread over time and, past the size allowed, fewer, down to the oldest and newest."""
    backups = listed(home)
    kept = [home.backups / name for name in worth_keeping([backup.name for backup in backups])]
    while len(kept) > 2 and sum(map(_bytes, kept)) > megabytes * 1e6:
        del kept[len(kept) // 2]
    for backup in set(backups) - set(kept):
        contents(backup).discard(Remote(home.backups), backup.name)


def named(names: Sequence[str], name: str, place: str) -> str:
    """The last of the names for `latest`, or else the only one that starts with this."""
    found = [each for each in names if each.startswith(name)]
    if name == "latest":
        # A store keeps the names that a clock which ran ahead gave.
        due = [each for each in names if time_of(each) <= clock.now() + timedelta(seconds=DAY)]
        found = list(due or names)[-1:]
    if len(found) != 1:
        raise PitchrankError(
            f"'{name}' names {len(found) or 'no'} backups of {place}. "
            "Leave out the name, and `pitchrank restore` lists them."
        )
    return found[0]


def find(home: Home, name: str) -> Path:
    """The backup at this path, or the home's own that has this name.

    It is a folder, or a warehouse's file if that is all there is of it.
    """
    path = typed_path(name).resolve()
    if warehouse_of(path).is_file():
        is_whole = is_stamp(path.name) or (path / home.settings.name).exists()
        return path if is_whole else warehouse_of(path)
    for lone in filter(Path.is_file, available(home)):
        if name in ("latest", lone.name):
            return lone
    return home.backups / named([backup.name for backup in listed(home)], name, str(home.folder))


def describe(backup: Path) -> str:
    damaged = f"{backup.name}  damaged"
    if backup.is_dir() and contents(backup).damaged(backup):
        return damaged
    try:
        with Database.open(warehouse_of(backup), read_only=True) as db:
            [held] = db.rows("runs/extent.sql")
    except duckdb.Error:
        return damaged
    return (
        f"{backup.name}  run {held['run_id']}, {held['match_count']:,} matches to "
        f"{held['last_match_date']}, {_bytes(backup) / 1e6:.0f} MB"
    )


def warehouse_of(backup: Path) -> Path:
    return backup if backup.suffix == ".duckdb" else backup / WAREHOUSE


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


def _bytes(backup: Path) -> int:
    return warehouse_of(backup).stat().st_size
