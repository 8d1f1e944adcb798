"""A Parquet file for each published table and view."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from pitchrank.database import Database, quoted

ROWS_IN_A_GROUP = 2**17
OPTIONS = {"compression": "zstd", "max_rows_per_page": ROWS_IN_A_GROUP, "store_schema": False}
MANY_VALUED = re.compile(r"(rating|rating_before|rating_after|match_id)$")
"""The columns that a dictionary of their values would only make larger, unless coarse."""


def exports(db: Database, folder: Path) -> list[Callable[[], None]]:
    """A job for each file, which any thread may do."""
    (folder / "parquet").mkdir()
    names = [row["name"] for row in db.rows("catalogue/objects.sql") if row["column_names"]]
    return [partial(export, Database(db.connection.cursor()), name, folder) for name in names]


def export(db: Database, name: str, folder: Path) -> None:
    """Arrow's writer is quicker than DuckDB's."""
    path = folder / "parquet" / f"{name}.parquet"
    path.unlink(missing_ok=True)  # it may be a link that the last publication shares
    rows = db.connection.sql(f"from {quoted(name)}").to_arrow_reader(ROWS_IN_A_GROUP)
    few_valued = [
        column.name
        for column in rows.schema
        if column.type == pa.float32() or not MANY_VALUED.search(column.name)
    ]
    with pq.ParquetWriter(path, rows.schema, use_dictionary=few_valued, **OPTIONS) as file:
        for group in rows:
            file.write(group)
