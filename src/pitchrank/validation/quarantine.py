"""The rows that are held back from a download, each with its reason."""

from collections.abc import Iterable

import pandas as pd

from pitchrank.sources.tables import TextTable
from pitchrank.validation.suites import check

DUPLICATE = "duplicate of another row"
REPEAT = "same match as the day before"
COLUMNS = {"file": "str", "line": "int64", "reason": "str", "raw_text": "str"}


class Quarantine:
    """The lines held back from one table. A line keeps the first reason that it is given."""

    def __init__(self, table: TextTable) -> None:
        self.table = table
        self.reasons = dict.fromkeys(table.misshapen, "wrong field count")

    def hold(self, rows: pd.DataFrame, lines: Iterable[int], reason: str) -> pd.DataFrame:
        """Hold back `lines`, and give the other rows."""
        lines = list(lines)
        self.reasons = dict.fromkeys(lines, reason) | self.reasons
        return rows[~rows.index.isin(lines)] if lines else rows

    def sift(self, rows: pd.DataFrame, suite: str) -> pd.DataFrame:
        """Hold back the rows that fail the suite, and give the others."""
        for failure in check(rows, suite) if len(rows) else []:
            rows = self.hold(rows, failure.rows, failure.reason)
        return rows

    def keep_one(self, rows: pd.DataFrame, key: list[str], reason: str) -> pd.DataFrame:
        """Keep one of rows that are the same. Of rows that share `key` but differ, keep none."""
        rows = self.hold(rows, rows.index[rows.duplicated()], DUPLICATE)
        return self.hold(rows, rows.index[rows.duplicated(key, keep=False)], reason)


def list_held(quarantines: Iterable[Quarantine]) -> pd.DataFrame:
    rows = [
        (held.table.file.name, line, reason, held.table.raw_text(line))
        for held in quarantines
        for line, reason in sorted(held.reasons.items())
    ]
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
