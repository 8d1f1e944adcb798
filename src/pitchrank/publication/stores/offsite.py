"""The store that `back_up_to` names."""

from collections.abc import Collection
from pathlib import Path, PurePosixPath

import pyarrow as pa

from pitchrank.database import Database
from pitchrank.publication.stores.store import Store
from pitchrank.warehouse import backups
from pitchrank.warehouse.contents import CONTENTS, WHOLE


class BackupStore(Store):
    SETTING, POINTER, FOLDER = "back_up_to", "latest.json", "backups"

    def names(self) -> list[str]:
        """The backups that arrived whole, oldest first."""
        return sorted(_name(folder) for folder, names in self.files.items() if WHOLE in names)

    def send(self, backup: Path, milestones: Collection[str]) -> None:
        """Make this the store's latest backup, and thin those that have one of these milestones."""
        contents, sound = backups.contents(backup), self._sound_pointer()
        if sound and sound.milestone == contents.milestone and _name(sound.folder) in self.names():
            return
        folder = self._send(backup, contents, {})
        self.remote.replace(f"{folder}/{WHOLE}", b"")
        self._point(folder, contents.sha256, contents.milestone)
        own = {each for each, held in self.ours.items() if held.milestone in milestones}
        kept = backups.worth_keeping({_name(folder), *set(map(_name, own)) & set(self.names())})
        for old in own - {folder}:
            if _name(old) not in kept:
                self.ours[old].discard(self.remote, old)

    def others(self, milestones: Collection[str]) -> list[str]:
        """The backups of other lines of history, which are never thinned."""
        own = {_name(each) for each, held in self.ours.items() if held.milestone in milestones}
        return [name for name in self.names() if name not in own]

    def fetch(self, name: str, scratch: Path) -> Path:
        """Download the backup that has this name, or the `latest`."""
        if name == "latest" and self.pointer:
            name = _name(self.pointer.folder)
        name = backups.named(self.names(), name, "that store")
        folder = f"{self.FOLDER}/{name}"
        held = self.ours.get(folder)
        for file in self.files[folder]:
            is_ours = not held or file in (CONTENTS, *held.sha256)
            if is_ours and ".." not in PurePosixPath(file).parts and not file.startswith("/"):
                self.remote.download(f"{folder}/{file}", scratch / name / file)
        return scratch / name

    def _head(self) -> str | None:
        if not self.pointer and (names := self.names()):
            return f"{self.FOLDER}/{backups.named(names, 'latest', 'that store')}"
        return self.pointer.folder if self.pointer else None

    def _unmarked(self) -> set[str]:
        return {f"{self.FOLDER}/{name}" for name in self.names()}

    def _unmarked_runs(self, folder: str, scratch: Path) -> pa.Table:
        self.remote.download(f"{folder}/{backups.WAREHOUSE}", scratch / backups.WAREHOUSE)
        with Database.open(scratch / backups.WAREHOUSE, read_only=True) as db:
            return db.arrow("select run_id, started_at from runs")


def _name(folder: str) -> str:
    return folder.rpartition("/")[2]
