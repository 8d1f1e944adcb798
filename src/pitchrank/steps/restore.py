"""Find a backup to restore, in the home or on another store."""

from contextlib import AbstractContextManager
from pathlib import Path

from pitchrank.home import Home
from pitchrank.remote import Remote, opened
from pitchrank.settings import load_settings
from pitchrank.warehouse import backups, offsite


def listed(home: Home, url: str | None) -> list[str]:
    if not url:
        return list(map(backups.describe, backups.available(home)))
    with _store(home, url) as remote:
        return offsite.listed(remote)


def find(home: Home, name: str, url: str | None) -> Path:
    if not url:
        return backups.find(home, name)
    with _store(home, url) as remote:
        return offsite.fetch(home, remote, name)


def _store(home: Home, url: str) -> AbstractContextManager[Remote]:
    return opened(url, home.dataset, load_settings(home).storage_options, "--from")
