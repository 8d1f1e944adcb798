"""The report's data: a file for each query in `sql/report/data`, system and part.

A file's name has a hash of its content, so an open page never gets another publication's data. It
also shows which files of the last publication still hold. They are linked and not written again,
which in most weeks spares all the decades but one.
"""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from pitchrank.database import Database
from pitchrank.keys import content_key, files_key
from pitchrank.report import packing
from pitchrank.resources import SQL

QUERIES = SQL / "report"
HASH_LENGTH = 12
THREADS = 3


@dataclass
class DataFiles:
    """Fills `folder`. `hashes` then has the hash of each file, by the rest of its name."""

    db: Database
    folder: Path
    earlier: Path | None
    hashes: dict[str, str] = field(default_factory=dict)

    def write(self) -> None:
        """A query that takes a system is run for each."""
        systems, jobs = self.db.rows("report/systems.sql"), []
        for path in sorted((QUERIES / "data").glob("*.sql")):
            query = path.read_text("utf-8")
            if "$system" in query:
                jobs += [(f"{path.stem}-{values['system']}", query, values) for values in systems]
            else:
                jobs.append((path.stem, query, {}))
        with ThreadPoolExecutor(THREADS) as pool:
            list(pool.map(lambda job: self._write(*job), jobs))

    def _write(self, name: str, query: str, values: dict[str, Any]) -> None:
        with Database(self.db.connection.cursor()) as db:
            write = self._write_history if "decade(" in query else self._write_afresh
            write(db, name, query, values)

    def _write_afresh(self, db: Database, name: str, query: str, values: dict[str, Any]) -> None:
        rows = db.arrow(query, **values)
        files = {name: rows}
        if "part" in rows.column_names:
            files = {f"{name}-{part}": own for part, own in packing.parts(rows)}
        for file, own in files.items():
            content = packing.script(own)
            self._named(file, hashlib.sha256(content).hexdigest()).write_bytes(content)

    def _write_history(self, db: Database, name: str, query: str, values: dict[str, Any]) -> None:
        """Hashing a decade's rows in the database costs far less than fetching them."""
        code = content_key(query, files_key(packing.__file__), duckdb.__version__)
        fingerprints = db.mapping(_around(query, "fingerprints.sql"), **values)
        paths = {
            part: self._named(f"{name}-{part}", content_key(code, str(fingerprint)))
            for part, fingerprint in fingerprints.items()
        }
        missing = [part for part, path in paths.items() if not self._reuse(path)]
        if missing:
            rows = db.arrow(_around(query, "later_parts.sql"), first_part=missing[0], **values)
            for part, own in packing.parts(rows):
                if part in missing:
                    paths[part].write_bytes(packing.script(own))

    def _named(self, name: str, key: str) -> Path:
        self.hashes[name] = key[:HASH_LENGTH]
        return self.folder / f"{name}.{self.hashes[name]}.js"

    def _reuse(self, path: Path) -> bool:
        """A file may be missing, cut short by a power failure, or on a disk that has no links."""
        with suppress(OSError):
            if self.earlier and packing.is_whole(self.earlier / path.name):
                path.hardlink_to(self.earlier / path.name)
        return path.exists()


def _around(query: str, outer: str) -> str:
    text = (QUERIES / outer).read_text("utf-8")
    return text.replace("data_query", f"({query.strip().removesuffix(';')})")
