"""Find a backup to restore, in the home or on another store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pitchrank.home import Home
from pitchrank.publication.stores.offsite import BackupStore
from pitchrank.remote import address_of, opened
from pitchrank.settings import load_settings
from pitchrank.warehouse import backups


def listed(home: Home, url: str | None) -> list[str]:
    if not url:
        return list(map(backups.describe, backups.available(home)))
    with _store(home, url) as store:
        return store.names()


@contextmanager
def found(home: Home, name: str, url: str | None) -> Iterator[Path]:
    """A store's backup is downloaded to a temporary folder, which lasts for the block."""
    if not url:
        yield backups.find(home, name)
        return
    with TemporaryDirectory(prefix="pitchrank-") as scratch:
        with _store(home, url) as store:
            backup = store.fetch(name, Path(scratch))
        yield backup


@contextmanager
def _store(home: Home, url: str) -> Iterator[BackupStore]:
    options = load_settings(home, only=["storage_options"]).storage_options
    with opened(address_of(url, Path.cwd(), home.dataset), options, "--from") as remote:
        yield BackupStore(remote, read_only=True)
