"""Opening the stores that the settings name, and telling an uploaded report how a run ended."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.publication.stores.public import PublicStore
from pitchrank.publication.stores.store import Store
from pitchrank.remote import opened
from pitchrank.report import status
from pitchrank.settings import Settings, load_settings, store_address
from pitchrank.warehouse import backups

logger = logging.getLogger(__name__)

Kind = TypeVar("Kind", bound=Store)


@contextmanager
def opened_store(home: Home, settings: Settings, kind: type[Kind]) -> Iterator[Kind]:
    address = store_address(home, getattr(settings, kind.SETTING))
    with opened(address, settings.storage_options, kind.SETTING) as remote:
        yield kind(remote)


def upload_health(home: Home, health: Health, db: Database | None) -> None:
    """No run fails for want of this. It works even with a lost warehouse or a bad setting."""
    try:
        settings = load_settings(home, only=["publish_to", "storage_options"])
        if not settings.publish_to:
            return
        with opened_store(home, settings, PublicStore) as site:
            newest = [backups.contents(backup).milestone for backup in backups.listed(home)[-1:]]
            shown = site.pointer and site.pointer.milestone
            if (shown and shown in newest) or (db and site.is_continued_by(db)):
                site.refresh(status.files(home, health))
    except (PitchrankError, OSError, MemoryError) as error:
        logger.warning("The uploaded report was not told of this run. %s", error)
