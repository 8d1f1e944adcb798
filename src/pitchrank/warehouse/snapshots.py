"""The tables on record: each system's ranking as a run gave it on a date."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Literal

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database

Kind = Literal["published", "backfill"]
"""A backfill is a table that was made after its date: here, by a run with a past `--as-of`."""


@dataclass(frozen=True)
class Snapshot:
    """Where a table comes from."""

    run_id: int
    system: str
    day: date
    kind: Kind
    method: str
    last_match_date: date
    inputs_key: str
    fit_id: int | None


@dataclass(frozen=True)
class Published:
    count: int
    first_date: date | None
    newest_date: date | None


def published(db: Database) -> Published:
    return Published(**db.rows("snapshots/published.sql")[0])


def exists(db: Database, snapshot: Snapshot) -> bool:
    return bool(db.value("snapshots/exists.sql", **asdict(snapshot)))


def add(db: Database, snapshot: Snapshot, table: pd.DataFrame, draws: pd.DataFrame) -> None:
    drawn = {
        "team": pa.array(list(draws), pa.string()),
        "draws": pa.array(list(draws.to_numpy().T), pa.list_(pa.float32())),
    }
    db.run("snapshots/add.sql", rated=table, drawn=pa.table(drawn), **asdict(snapshot))
