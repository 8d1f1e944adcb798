"""Backups on another store. A folder there is whole once it has the mark that goes last."""

from pathlib import Path

from pitchrank.files import PARTIAL, replacing
from pitchrank.home import Home
from pitchrank.remote import Remote
from pitchrank.warehouse import backups

FOLDER = "backups"
WHOLE = "whole"


def send(home: Home, remote: Remote) -> None:
    """Upload the newest backup. Those there are thinned by their own dates, not by the home's."""
    there = listed(remote)
    for backup in backups.listed(home)[-1:]:
        if backup.name not in there:
            files = {path.relative_to(backup).as_posix(): path for path in backups.files(backup)}
            remote.upload({f"{FOLDER}/{backup.name}/{name}": path for name, path in files.items()})
            remote.replace(f"{FOLDER}/{backup.name}/{WHOLE}", b"")
            there.append(backup.name)
    begun = {name.split("/")[1] for name in remote.names(FOLDER)}
    for name in set(filter(backups.is_name, begun)) - set(backups.worth_keeping(there)):
        remote.delete(f"{FOLDER}/{name}")


def fetch(home: Home, remote: Remote, name: str) -> Path:
    """Download the backup that has this name, or the `latest`."""
    chosen = backups.named(listed(remote), name, "that store")
    folder = home.backups / f"fetched{PARTIAL}" / chosen
    for path in remote.names(f"{FOLDER}/{chosen}"):
        below = path.split("/")[2:]
        if below != [WHOLE] and ".." not in below:
            with replacing(folder.joinpath(*below)) as partial:
                remote.download(path, partial)
    return folder


def listed(remote: Remote) -> list[str]:
    marks = (name.split("/") for name in remote.names(FOLDER))
    return [parts[1] for parts in marks if parts[2:] == [WHOLE] and backups.is_name(parts[1])]
