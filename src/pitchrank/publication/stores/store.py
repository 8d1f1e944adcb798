"""What both stores share: folders named by their time, and a pointer to the one in force.

The pointer is replaced only once its folder is whole. It names a milestone, and so the one line of
history that the store belongs to.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow as pa
from pydantic import BaseModel, ValidationError

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.keys import content_key
from pitchrank.remote import Remote
from pitchrank.warehouse import backups
from pitchrank.warehouse.contents import CONTENTS, Contents, is_stamp, new_stamp


class Pointer(BaseModel):
    """`listing` is a hash of the files' sizes and times when sent. 0.2.0 wrote two fields."""

    folder: str
    sha256: dict[str, str]
    milestone: str = ""
    content_key: str = ""
    listing: str = ""


class Store(ABC):
    SETTING: str
    POINTER: str
    FOLDER: str

    def __init__(self, remote: Remote, *, read_only: bool = False) -> None:
        """A damaged pointer is refused, unless the store is only to be read."""
        self.remote, self.pointer = remote, None
        try:
            self.pointer = self._read_pointer()
        except PitchrankError:
            if not read_only:
                raise
        self.files: dict[str, list[str]] = {}
        for path in remote.listing(self.FOLDER):
            stamp, _, name = path.partition("/")
            if is_stamp(stamp):
                self.files.setdefault(f"{self.FOLDER}/{stamp}", []).append(name)
        found = {folder: Contents.read(remote, folder) for folder in self.files}
        self.ours = {folder: contents for folder, contents in found.items() if contents}

    def is_continued_by(self, db: Database) -> bool:
        """Whether this warehouse has all the history that the store has."""
        if not (head := self._head()):
            return True
        if milestone := self._milestone():
            return milestone in backups.milestones(db)
        with TemporaryDirectory() as scratch:
            try:
                theirs = self._unmarked_runs(head, Path(scratch))
            except (FileNotFoundError, duckdb.Error):
                return False
        return bool(db.value("backups/has_runs.sql", theirs=theirs))

    def adopt(self, milestone: str) -> None:
        """List the files of the folders that 0.2.0 wrote, so that they too are thinned."""
        if self._head() and not self._milestone():
            for folder in sorted(self._unmarked() - set(self.ours)):
                self.ours[folder] = Contents.unlisted(self.files[folder], milestone)
                self.ours[folder].write(self.remote, folder)

    @abstractmethod
    def _unmarked(self) -> set[str]:
        """The folders that look like those of 0.2.0, which knew no milestones."""

    @abstractmethod
    def _unmarked_runs(self, folder: str, scratch: Path) -> pa.Table:
        """The numbers and starting times of the runs that made the record in such a folder."""

    def _head(self) -> str | None:
        return self.pointer.folder if self.pointer else max(self.ours, default=None)

    def _milestone(self) -> str:
        if self.pointer:
            return self.pointer.milestone
        head = self.ours.get(self._head() or "")
        return head.milestone if head else ""

    def _sound_pointer(self) -> Pointer | None:
        """The pointer, if none of its files has been changed or removed since it was sent."""
        found = self.pointer
        return (
            found if found and found.listing == self._listing(found.folder, found.sha256) else None
        )

    def _send(self, local: Path, contents: Contents, copies: Mapping[str, str]) -> str:
        """Fill a new folder. `copies` has, by their hashes, files that are already in the store."""
        folder = f"{self.FOLDER}/{local.name}"
        if folder in self.files or not is_stamp(local.name):
            folder = f"{self.FOLDER}/{new_stamp()}"
        contents.write(self.remote, folder)
        self.ours[folder], hashes = contents, contents.sha256.items()
        self.remote.upload({f"{folder}/{n}": local / n for n, h in hashes if h not in copies})
        self.remote.copy({f"{folder}/{n}": copies[h] for n, h in hashes if h in copies})
        if self._read_pointer() != self.pointer:
            raise PitchrankError(f"Another home wrote to the store at {self.SETTING} meanwhile.")
        return folder

    def _point(self, folder: str, sha256: dict[str, str], milestone: str, key: str = "") -> None:
        listing = self._listing(folder, sha256)
        self.pointer = Pointer(
            folder=folder, sha256=sha256, milestone=milestone, content_key=key, listing=listing
        )
        self.remote.replace(self.POINTER, self.pointer.model_dump_json(indent=1).encode())

    def _listing(self, folder: str, names: Collection[str]) -> str:
        found = self.remote.listing(folder)
        return content_key(*(found.get(name, "") for name in [CONTENTS, *sorted(names)]))

    def _read_pointer(self) -> Pointer | None:
        if (text := self.remote.read(self.POINTER)) is None:
            return None
        try:
            pointer = Pointer.model_validate_json(text)
        except ValidationError:
            raise self._in_the_way(self.POINTER) from None
        if not is_stamp(pointer.folder.removeprefix(f"{self.FOLDER}/")):
            raise self._in_the_way(self.POINTER)
        return pointer

    def _in_the_way(self, name: str) -> PitchrankError:
        return PitchrankError(
            f"The store at {self.SETTING} has a file {name} that is not as pitchrank wrote it, so "
            "nothing was sent. Move that file away, or choose another address."
        )
