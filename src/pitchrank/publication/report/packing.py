"""A query's rows in the compact form that `static/data.js` unpacks: column by column.

A column of numbers is their bytes. Any other column is a list of its distinct values, and the
bytes of each row's place in that list. A column with no value is null.
"""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

PART = "part"


def parts(table: pa.Table) -> Iterator[tuple[str, pa.Table]]:
    """The rows for each value of the `part` column, in their order, with a suffix for a name."""
    if PART not in table.column_names:
        yield "", table
        return
    numbers, rest = table[PART].to_numpy(), table.drop_columns(PART)
    if (numbers[1:] < numbers[:-1]).any():
        order = np.argsort(numbers, kind="stable")
        numbers, rest = numbers[order], rest.take(order)
    for number, start, count in zip(
        *np.unique(numbers, return_index=True, return_counts=True), strict=True
    ):
        yield f"-{number}", rest.slice(start, count)


def packed(table: pa.Table) -> dict[str, Any]:
    columns = {name: _column(table[name]) for name in table.column_names}
    return {"length": table.num_rows, "columns": columns}


def _column(column: pa.ChunkedArray) -> dict[str, Any] | None:
    if column.null_count == len(column):
        return None
    if pa.types.is_floating(column.type):
        return _bytes(column.to_numpy(), "float32")
    if pa.types.is_int64(column.type):
        return _bytes(column.to_numpy(), "float64")
    coded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    labels = coded.dictionary
    if pa.types.is_temporal(labels.type):
        labels = labels.cast(pa.string())
    places = _bytes(coded.indices.to_numpy(), np.min_scalar_type(len(labels)).name)
    return places | {"labels": labels.to_pylist()}


def _bytes(values: np.ndarray, kind: str) -> dict[str, Any]:
    little_endian = values.astype(np.dtype(kind).newbyteorder("<"))
    return {"type": kind, "bytes": b64encode(little_endian.tobytes()).decode()}
