"""Opening the warehouse in the present format, and backing it up."""

import shutil
from pathlib import Path

import duckdb

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.files import replacing
from pitchrank.home import Home
from pitchrank.resources import SQL
from pitchrank.warehouse import snapshots

MIGRATIONS = SQL / "migrations"


def open_warehouse(home: Home, published_snapshots: int) -> Database:
    """Open the warehouse, refusing one that has lost snapshots which were published."""
    if not home.warehouse.exists():
        if home.published.exists() or _latest_backup(home).exists():
            raise _lost(home, "is missing")
        with replacing(home.warehouse) as partial, Database.open(partial):
            home.warehouse.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    try:
        db = Database.open(home.warehouse)
    except duckdb.Error as error:
        if "lock" in str(error):
            raise PitchrankError(
                f"Another program has the private {home.warehouse} open. Close it, and query "
                f"{home.published} instead."
            ) from error
        raise _lost(home, f"cannot be opened ({error})") from error
    try:
        _migrate(db, home)
        if snapshots.published(db).count < published_snapshots:
            raise _lost(home, "lacks snapshots that were published")
    except BaseException:
        db.connection.close()
        raise
    return db


def back_up(db: Database, home: Home, to: Path | None = None) -> None:
    db.connection.checkpoint()
    with replacing(to or _latest_backup(home)) as partial:
        shutil.copyfile(home.warehouse, partial)


def _migrate(db: Database, home: Home) -> None:
    version = db.value("schema/format_version.sql")
    scripts = {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
    if version > max(scripts):
        raise PitchrankError(
            f"{home.warehouse} has format {version}, and this pitchrank knows formats up to "
            f"{max(scripts)}. Upgrade pitchrank."
        )
    if 0 < version < max(scripts):
        back_up(db, home, home.backups / f"warehouse-format-{version}.duckdb")
    for number, script in scripts.items():
        if number > version:
            with db.transaction():
                db.run(str(script))
                db.run("schema/note_migration.sql", number=number)


def _latest_backup(home: Home) -> Path:
    return home.backups / "warehouse.duckdb"


def _lost(home: Home, fault: str) -> PitchrankError:
    return PitchrankError(
        f"The warehouse {fault}, so nothing was published. Copy {_latest_backup(home)} (or a "
        f"backup of your own) to {home.warehouse}, and delete any .wal file beside it. To start "
        f"again with no history, move {home.folder} away."
    )
