"""The restated history: which parts of which months each system has, and their rows."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Literal, NamedTuple

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database

Part = Literal["table", "backtest"]
"""A month's ranking at its end, with its reasons; or its matches' forecasts from its start."""
RESTATED_TABLES = (
    "restatements",
    "restated_months",
    "restated_ratings",
    "rating_changes",
    "match_ratings",
    "telling_matches",
    "backtest_forecasts",
)


class Entry(NamedTuple):
    part: Part
    month: date


def keys(db: Database, system: str) -> dict[Entry, str]:
    rows = db.rows("restated/months.sql", system=system)
    return {Entry(row["part"], row["month"]): row["inputs_key"] for row in rows}


def quick_months(db: Database, system: str) -> set[date]:
    """The months whose tables have not been sampled."""
    rows = db.rows("restated/months.sql", system=system)
    return {row["month"] for row in rows if row["part"] == "table" and row["method"] != "nuts"}


def requests(db: Database, system: str) -> list[Entry]:
    return [Entry(**row) for row in db.rows("restated/requests.sql", system=system)]


def request(db: Database, system: str, part: Part, months: Sequence[date]) -> None:
    db.run("restated/request.sql", system=system, part=part, months=list(months))


def forget(db: Database, system: str, entries: Collection[Entry]) -> None:
    if entries:
        db.run("restated/forget.sql", system=system, stale=pd.DataFrame(list(entries)))


def store(db: Database, system: str, tables: Iterable[tuple[str, pa.Table]]) -> None:
    for name, rows in tables:
        db.append(name, rows.append_column("system", pa.repeat(system, len(rows))))
