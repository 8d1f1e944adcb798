"""Making a backup the home's state, wholly or not at all.

The backup's files are staged, and the old ones are kept in `backups/replaced/`, before any is
replaced. Until the restored state is published, a journal says how to put the old ones back.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from pitchrank.database import Database
from pitchrank.errors import MistakeError
from pitchrank.files import is_locked, replacing
from pitchrank.home import Home
from pitchrank.registry.tournaments import OTHER_DATASET
from pitchrank.validation.datasets import is_other_datasets
from pitchrank.warehouse import backups
from pitchrank.warehouse.contents import CONTENTS, WHOLE, file_hash, new_stamp

STAGE = "private/restoring"
JOURNAL = f"{STAGE}/journal.json"
WAREHOUSE = f"private/{backups.WAREHOUSE}"
LOG = f"{WAREHOUSE}.wal"


class Journal(BaseModel):
    """Files are named from the dataset's folder. `placed` has an empty hash for a removed one."""

    publication: str
    aside: str
    old: list[str]
    placed: dict[str, str]


@contextmanager
def restored(home: Home, backup: Path | None) -> Iterator[None]:
    """The home has the backup's state in the block, and keeps it unless that fails unpublished.

    With or without a backup, a restore that was killed is undone first.
    """
    _undo(home)
    try:
        if backup:
            _put_back(home, backup)
        yield
    except BaseException:
        with suppress(OSError):  # the next run tries again
            _undo(home)
        raise
    _forget(home)


def _put_back(home: Home, backup: Path) -> None:
    _check(home, backup)
    sources = {WAREHOUSE: backups.warehouse_of(backup)}
    removed = [LOG]
    if backup.is_dir():
        files = {p.relative_to(backup).as_posix(): p for p in backup.rglob("*") if p.is_file()}
        held = backups.contents(backup)
        names = set(held.sha256 if held.milestone else files) - {backups.WAREHOUSE, CONTENTS, WHOLE}
        # The warehouse comes last, so that no run in a new home can start from half a backup.
        sources = {name: path for name, path in files.items() if name in names} | sources
        own = [path.relative_to(home.folder).as_posix() for path in backups.own_files(home)]
        removed += [name for name in own if name not in sources]
    staged = {name: home.folder / STAGE / "files" / name for name in sources}
    for name, source in sources.items():
        with replacing(staged[name]) as partial:
            shutil.copy(source, partial)
            partial.chmod(partial.stat().st_mode | 0o600)

    placed = dict.fromkeys(removed, "") | {name: file_hash(path) for name, path in staged.items()}
    old = [name for name in placed if (home.folder / name).exists()]
    journal = Journal(publication=_in_force(home), aside=new_stamp(), old=old, placed=placed)
    if WAREHOUSE in old:  # a home that has none has no state to go back to
        with replacing(home.folder / JOURNAL) as partial:
            partial.write_text(journal.model_dump_json(), "utf-8")
    for name in old:
        _keep(home.folder / name, _aside(home, journal, name))
    for name in removed:
        (home.folder / name).unlink(missing_ok=True)
    for name, path in staged.items():
        (home.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.replace(home.folder / name)


def _check(home: Home, backup: Path) -> None:
    warehouse = backups.warehouse_of(backup)
    if warehouse.resolve() == home.warehouse.resolve():
        raise MistakeError(f"{backup} is the home's own warehouse, not a backup. Choose another.")
    if backups.describe(backup).endswith("damaged"):
        raise MistakeError(f"The backup {backup.name} is damaged. Choose another.")
    with Database.open(warehouse, read_only=True) as db:
        if is_other_datasets(db.mapping("feeds/tournament_counts.sql"), home.dataset):
            other = OTHER_DATASET[home.dataset]
            raise MistakeError(
                f"The backup {backup.name} holds the {other}'s matches. Restore it with "
                f"--dataset {other}."
            )
    if is_locked(home.warehouse):
        raise MistakeError(f"Another program has {home.warehouse} open. Close it first.")


def _undo(home: Home) -> None:
    """This can itself be interrupted and repeated, and needs no free space."""
    if (home.folder / JOURNAL).exists():
        journal = Journal.model_validate_json((home.folder / JOURNAL).read_bytes())
        if journal.publication == _in_force(home):
            for name, placed in journal.placed.items():
                path, kept = home.folder / name, _aside(home, journal, name)
                if name not in (WAREHOUSE, LOG) and file_hash(path) != placed:
                    continue  # it was not yet replaced, or the user has changed it since
                if name not in journal.old:
                    path.unlink(missing_ok=True)
                elif os.path.lexists(kept):
                    shutil.move(kept, path)
                    kept.unlink(missing_ok=True)  # a move onto another link to itself does nothing
            for folder, _, _ in os.walk(home.replaced / journal.aside, topdown=False):
                with suppress(OSError):
                    Path(folder).rmdir()
    _forget(home)


def _forget(home: Home) -> None:
    shutil.rmtree(home.folder / STAGE, ignore_errors=True)


def _keep(path: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(path, to, follow_symlinks=False)
    except (OSError, NotImplementedError):  # not every disk has links
        with replacing(to) as partial:
            shutil.copy(path, partial)


def _aside(home: Home, journal: Journal, name: str) -> Path:
    return home.replaced / journal.aside / name.removeprefix("private/")


def _in_force(home: Home) -> str:
    return home.current.resolve().name
