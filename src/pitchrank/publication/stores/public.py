"""The store that `publish_to` names: the publication in force, and the one before."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

import duckdb
import pyarrow as pa

from pitchrank.database import Database
from pitchrank.publication import shelf
from pitchrank.publication.stores.store import Store
from pitchrank.warehouse.contents import Contents

INDEX = "index.html"
PAGE = f"report/{INDEX}"
CHANGING = ("report/data/health.js", "report/data/sibling.js")
"""The files that are replaced between publications, and so have no hash in the pointer."""


class PublicStore(Store):
    SETTING, POINTER, FOLDER = "publish_to", "current.json", "publications"

    def send(self, publication: Path, milestone: str) -> bool:
        """Make this the store's publication. Gives whether it had to travel."""
        key, before = shelf.read_manifest(publication).content_key, self.pointer
        shown, sound = self._shown_folder(), self._sound_pointer()
        if sound and sound.content_key == key and shown == sound.folder:
            if sound.milestone != milestone:
                self._point(sound.folder, sound.sha256, milestone, key)
            return False

        paths = (path for path in publication.rglob("[!.]*") if path.name != shelf.MANIFEST)
        contents = Contents.of(publication, filter(Path.is_file, paths), milestone)
        # An object store guards its files against decay, which no listing shows.
        copies = {}
        if sound and self.remote.is_object_store:
            copies = {sha256: f"{sound.folder}/{name}" for name, sha256 in sound.sha256.items()}
        folder = self._send(publication, contents, copies)
        page = (publication / PAGE).read_bytes()
        self.remote.replace(
            INDEX, page.replace(b'="static/', f'="{folder}/report/static/'.encode())
        )
        lasting = {name: sha256 for name, sha256 in contents.sha256.items() if name not in CHANGING}
        self._point(folder, lasting, milestone, key)
        # The one before stays, for those who are reading it.
        for old in set(self.ours) - {folder, before and before.folder}:
            self.ours[old].discard(self.remote, old)
        return True

    def refresh(self, files: Mapping[str, bytes]) -> None:
        """Replace files of the report in force."""
        if self.pointer:
            for name, content in files.items():
                self.remote.replace(f"{self.pointer.folder}/report/{name}", content)

    def _shown_folder(self) -> str | None:
        """The folder that the store's page shows. A page that is not exactly ours is refused."""
        if (page := self.remote.read(INDEX)) is None:
            return None
        if found := re.search(rb'="(publications/[\dT.-]+)/report/static/', page):
            original = hashlib.sha256(page.replace(found[0], b'="static/')).hexdigest()
            lists = [self.pointer, *self.ours.values()]
            if any(each and each.sha256.get(PAGE) == original for each in lists):
                return found[1].decode()
        raise self._in_the_way(INDEX)

    def _unmarked(self) -> set[str]:
        return {folder for folder, names in self.files.items() if shelf.DATABASE in names}

    def _unmarked_runs(self, folder: str, scratch: Path) -> pa.Table:
        paths = {table: scratch / f"{table}.parquet" for table in ("runs", "snapshots")}
        for path in paths.values():
            self.remote.download(f"{folder}/parquet/{path.name}", path)
        with Database(duckdb.connect()) as db:
            return db.arrow("backups/published_runs.sql", **{n: str(p) for n, p in paths.items()})
