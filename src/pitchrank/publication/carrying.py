"""Carrying the long histories over from the last publication, up to the first month that changed.

Most runs change only the newest months, and most of the rows are older. So a new database starts as
a copy of the last, and the SQL file of each table here makes only the rows from `$since` on.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from pitchrank.database import Database, quoted
from pitchrank.publication.shelf import DATABASE

CARRIED = {
    "rating_changes": ("month", "ratings"),
    "telling_matches": ("month", "ratings"),
    "match_ratings": ("match_date", "ratings"),
    "elo_history": ("match_date", "ratings"),
    "ranking_history": ("month", "rankings"),
    "confederation_strength": ("month", "rankings"),
    "fifa_agreement": ("month", "rankings"),
}
"""Each table's column for the date, and the query in `sql/carrying` that gives its months' keys."""
KEYS = "months.json"


class Carrier:
    """`code_key` covers what no month's key does. `earlier` must be as it was written."""

    def __init__(self, folder: Path, earlier: Path | None, code_key: str) -> None:
        self._folder, self._code_key = folder, code_key
        self._keys: dict[str, dict[str, int]] = {}
        self._earlier_keys: dict[str, dict[str, int]] = {}
        if earlier and (earlier / KEYS).exists():
            self._earlier_keys = json.loads((earlier / KEYS).read_bytes()).get(code_key, {})
        if earlier and self._earlier_keys:
            shutil.copyfile(earlier / DATABASE, folder / DATABASE)

    def clear(self, db: Database) -> None:
        """Empty the copy, but for the carried tables, which go under other names."""
        for row in db.rows("catalogue/objects.sql"):
            if row["name"] in CARRIED:
                _rename(db, row["name"], f"earlier_{row['name']}")
            else:
                db.run(f"drop {row['kind']} {quoted(row['name'])}")

    @contextmanager
    def making(self, db: Database, name: str) -> Iterator[date]:
        """The day from which the block must make the table's rows."""
        if name not in CARRIED:
            yield date.min
            return
        column, query = CARRIED[name]
        since = self._first_change(db, query)
        yield since
        if self._earlier_keys:
            _rename(db, name, "later_rows")
            _rename(db, f"earlier_{name}", name)
            db.run(f"delete from {quoted(name)} where {column} >= $since", since=since)
            db.run(f"insert into {quoted(name)} from later_rows; drop table later_rows")

    def save(self) -> None:
        (self._folder / KEYS).write_text(json.dumps({self._code_key: self._keys}), "utf-8")

    def _first_change(self, db: Database, query: str) -> date:
        if query not in self._keys:
            found = db.mapping(f"carrying/{query}.sql")
            self._keys[query] = {month.isoformat(): key for month, key in sorted(found.items())}
        changed = self._keys[query].items() ^ self._earlier_keys.get(query, {}).items()
        return min((date.fromisoformat(month) for month, _ in changed), default=date.max)


def _rename(db: Database, name: str, to: str) -> None:
    db.run(f"alter table {quoted(name)} rename to {quoted(to)}")
