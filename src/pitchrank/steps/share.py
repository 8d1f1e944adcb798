"""Back up what was published, and send both to the stores that the settings name."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from pitchrank.errors import PitchrankError
from pitchrank.publication import shelf
from pitchrank.publication.stores.offsite import BackupStore
from pitchrank.publication.stores.public import PublicStore
from pitchrank.publication.stores.store import Store
from pitchrank.report import status
from pitchrank.steps.run import Run
from pitchrank.steps.stores import opened_store
from pitchrank.warehouse import backups

logger = logging.getLogger(__name__)


def share(run: Run, take_over: bool = False, *, sending: bool = True) -> None:
    """Take a backup, and upload it and the publication.

    A failure degrades the run, and the next run sends whatever is still missing.

    Neither store is written to if either holds history that the home lacks, unless it is to
    `take_over`. Without `sending`, they are only looked at.
    """
    home, settings, db = run.home, run.settings, run.db
    for topic in ("backup", BackupStore.SETTING, PublicStore.SETTING):
        run.set_problem(f"upload {topic}", None)
    key = shelf.read_manifest(home.current).content_key if sending else None
    try:
        backup = backups.take(db, home, settings.teams_file, key, run.assess(), anew=take_over)
        backups.thin(home, settings.backup_megabytes)
    except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
        run.set_problem(
            "upload backup",
            f"The ranking is published, but not backed up or uploaded: {error}. Check that "
            f"{home.backups} is writable and its disk has space, and run again.",
        )
        return
    status.refresh(home, run.health)
    milestones = backups.milestones(db)

    continued: dict[type[Store], bool] = {}
    for kind in (BackupStore, PublicStore):
        with _noting_failure(run, kind.SETTING):
            if getattr(settings, kind.SETTING):
                with opened_store(home, settings, kind) as store:
                    continued[kind] = store.is_continued_by(db)
    if not take_over and not all(continued.values()):
        setting = next(kind.SETTING for kind, is_ours in continued.items() if not is_ours)
        run.set_problem(f"upload {setting}", _refusal(setting))
        run.is_kept_out = True
        return
    if not sending:
        return

    # The backup goes first, so that whatever the public has seen can be restored.
    if BackupStore in continued:
        with _noting_failure(run, "back_up_to"), opened_store(home, settings, BackupStore) as kept:
            if continued[BackupStore]:
                kept.adopt(milestones[-1])
            kept.send(backup, milestones)
            if take_over and (others := kept.others(milestones)):
                run.say(
                    f"The store's backups of another history stay until you delete them: "
                    f"{', '.join(others)}."
                )
    if PublicStore in continued:
        with _noting_failure(run, "publish_to"), opened_store(home, settings, PublicStore) as site:
            site.adopt(milestones[-1])
            if site.send(home.current.resolve(), milestones[-1]):
                logger.info("Uploaded the publication")


@contextmanager
def _noting_failure(run: Run, setting: str) -> Iterator[None]:
    try:
        yield
    except PitchrankError as error:
        run.set_problem(f"upload {setting}", f"{error} The next run tries again.")


def _refusal(setting: str) -> str:
    return (
        f"The store at {setting} holds history that this home lacks, so nothing was uploaded. To "
        "carry on from it, run `pitchrank restore latest --from` the address of the backups. To "
        "put this home's history in its place, run `pitchrank publish --take-over`. In a home "
        "that is only for practice, remove publish_to, back_up_to and webhook_url."
    )
