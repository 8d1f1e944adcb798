"""The report's data: a file for each query in `sql/report/data`, system and part.

A file's name has a hash of its content, so an open page never gets another publication's data.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from pitchrank.database import Database
from pitchrank.report import packing
from pitchrank.resources import SQL

HASH_LENGTH = 12


def write_data(db: Database, folder: Path) -> dict[str, str]:
    """Create `folder`, and give the hash of each file, by the rest of its name."""
    folder.mkdir()
    hashes = {}
    for name, rows in _answers(db):
        files = {name: rows}
        if "part" in rows.column_names:
            files = {f"{name}-{part}": own for part, own in packing.parts(rows)}
        for file, own in files.items():
            content = packing.script(own)
            hashes[file] = hashlib.sha256(content).hexdigest()[:HASH_LENGTH]
            (folder / f"{file}.{hashes[file]}.js").write_bytes(content)
    return hashes


def _answers(db: Database) -> Iterator[tuple[str, pa.Table]]:
    """A query that takes a system is run for each."""
    systems = db.rows("report/systems.sql")
    for path in sorted((SQL / "report" / "data").glob("*.sql")):
        query = path.read_text("utf-8")
        if "$system" in query:
            for values in systems:
                yield f"{path.stem}-{values['system']}", db.arrow(query, **values)
        else:
            yield path.stem, db.arrow(query)
