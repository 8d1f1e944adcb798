"""Opening the warehouse in the present format."""

import shutil

import duckdb

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.files import is_locked, replacing
from pitchrank.home import Home
from pitchrank.resources import SQL
from pitchrank.warehouse import backups, snapshots
from pitchrank.warehouse.contents import new_stamp

MIGRATIONS = SQL / "migrations"


def open_warehouse(home: Home, published_snapshots: int) -> Database:
    """Open the warehouse, refusing one that has lost snapshots which were published."""
    if not home.warehouse.exists():
        if home.published.exists() or backups.available(home):
            raise lost(home, "is missing")
        with replacing(home.warehouse) as partial, Database.open(partial):
            home.warehouse.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    try:
        db = Database.open(home.warehouse)
    except duckdb.OutOfMemoryException:
        raise
    except duckdb.Error as error:
        if is_locked(home.warehouse):
            raise PitchrankError(
                f"Another program has the private {home.warehouse} open. Close it, and query "
                f"{home.published} instead."
            ) from error
        raise lost(home, f"cannot be opened ({error})") from error
    try:
        _migrate(db, home)
        if snapshots.published(db).count < published_snapshots:
            raise lost(home, "lacks snapshots that were published")
    except BaseException:
        db.connection.close()
        raise
    return db


def _migrate(db: Database, home: Home) -> None:
    version = db.value("schema/format_version.sql")
    scripts = {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
    if version > max(scripts):
        raise PitchrankError(
            f"{home.warehouse} has format {version}, and this pitchrank knows formats up to "
            f"{max(scripts)}. Upgrade pitchrank."
        )
    if 0 < version < max(scripts):
        db.connection.checkpoint()
        copy = home.backups / f"warehouse-format-{version}.duckdb"
        if copy.exists():  # as when a backup of that format is restored
            copy = copy.with_stem(f"{copy.stem}-{new_stamp()}")
        with replacing(copy) as partial:
            shutil.copyfile(home.warehouse, partial)
    for number, script in scripts.items():
        if number > version:
            with db.transaction():
                db.run(str(script))
                db.run("schema/note_migration.sql", number=number)


def lost(home: Home, fault: str) -> PitchrankError:
    return PitchrankError(
        f"The warehouse {fault}, so nothing was published. `pitchrank restore` lists the backups, "
        f"and `pitchrank restore latest` puts the newest back. To start again with no history, "
        f"move {home.folder} away."
    )
